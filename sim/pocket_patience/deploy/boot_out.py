"""What a board says of itself in boot_out.txt."""

import re
from typing import NamedTuple

from pocket_patience.common.errors import BadInput
from pocket_patience.common.text_input import encoding_of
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
    text = data.decode(encoding_of(data), "replace")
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
