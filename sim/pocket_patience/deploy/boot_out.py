"""What a board says of itself in boot_out.txt."""

import codecs
import re
from typing import NamedTuple

from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.destination import Destination

BOOT_OUT = "boot_out.txt"
OLDEST, NEWEST = 9, 10
_LARGEST = 65_536


class Firmware(NamedTuple):
    version: str
    major: int
    board_id: str
    chip: str  # in lower case, such as "rp2350a"


def read_firmware(destination: Destination) -> Firmware | None:
    """None for a plain folder. A version that is too old is refused."""
    data = destination.read_at_most(BOOT_OUT, _LARGEST)
    if data is None:
        return None
    text = as_utf8(data).decode(errors="replace")
    version = re.search(r"CircuitPython\s+((\d{1,3})\.\S+)(?:.* with +(\S+))?", text, re.IGNORECASE)
    if not version:
        raise BadInput(
            f"{BOOT_OUT} on {destination.name} does not give a CircuitPython version: "
            "press the board's reset button, which rewrites it"
        )
    if int(version[2]) < OLDEST:
        raise BadInput(
            f"this board has CircuitPython {version[1]}: install {OLDEST} or {NEWEST}, "
            "from circuitpython.org/downloads"
        )
    board_id = re.search(r"Board\s+ID\s*:\s*([\w.-]+)", text, re.IGNORECASE)
    chip = (version[3] or "").lower()
    return Firmware(version[1], int(version[2]), board_id[1] if board_id else "board", chip)


def as_utf8(data: bytes) -> bytes:
    """A text file however it was saved. CircuitPython reads no UTF-16 or byte order mark."""
    if b"\0" in data[:4]:
        width = 32 if b"\0\0" in data[:4] else 16
        order = "be" if data[0] in (0, 0xFE) else "le"
        data = data.decode(f"utf-{width}-{order}", "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)
