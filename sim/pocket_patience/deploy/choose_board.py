"""Which board this is: from --board, boot_out.txt and settings.toml."""

import codecs
import re

from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import expose_engine
from pocket_patience.deploy.destination import Destination
from pocket_patience.deploy.plan import Write

expose_engine()

from hardware import profiles, settings  # noqa: E402

__all__ = ["BOOT_OUT", "board_name", "board_setting", "choose_board", "profiles"]

BOOT_OUT = "boot_out.txt"
_SETTINGS = "settings.toml"
_LARGEST = 65_536
_OLDEST, _NEWEST = 9, 10
_BOARD_LINE = re.compile(rb"^[^\w#\r\n]*PATIENCE_BOARD\b[^\r\n]*\r?\n?", re.IGNORECASE | re.M)


def board_name(text: str) -> str:
    """A profile's name, as someone typed it."""
    name = text.strip().lower()
    if name not in profiles.PROFILES:
        raise BadInput(f"unknown board {text!r}: choose from {', '.join(profiles.PROFILES)}")
    return name


def board_setting(destination: Destination) -> str:
    """PATIENCE_BOARD in the destination's settings, or ""."""
    try:
        found = settings.parse(destination.read_at_most(_SETTINGS, _LARGEST) or b"")
    except settings.SetupError as error:
        raise BadInput(f"{_SETTINGS} on {destination.name}: {error}") from None
    return found.get("BOARD", "").lower()


def choose_board(destination: Destination, asked: str | None) -> tuple[str, list[Write]]:
    """The profile, and the change to settings.toml that makes the board choose it, if any."""
    board_id = _read_boot_out(destination)
    setting = board_setting(destination)
    fitting = profiles.names_for(board_id or "")
    allowed = fitting or list(profiles.PROFILES)
    board = asked or (fitting[0] if len(fitting) == 1 else setting)
    if board not in allowed:
        if not board_id:
            cause = f"{destination.name} has no {BOOT_OUT} to say which board it is"
        elif fitting:
            cause = f"{BOOT_OUT} says that this board's id is {board_id}"
        else:
            cause = f"no profile is made for the {board_id}, though one may fit"
        raise BadInput(f"{cause}: give --board {' or '.join(allowed)}")

    found_unaided = profiles.names_for(board_id or profiles.PROFILES[board][0]) == [board]
    if setting == board or (found_unaided and not setting):
        return board, []
    toml = destination.read_at_most(_SETTINGS, _LARGEST) or b""
    return board, [Write(_SETTINGS, _with_board(toml, board), len(toml))]


def firmware_version(destination: Destination) -> int | None:
    """CircuitPython's major version. None for a plain folder."""
    text = _as_utf8(destination.read_at_most(BOOT_OUT, _LARGEST) or b"").decode(errors="replace")
    version = re.search(r"CircuitPython\s+(\d{1,3})\.", text, re.IGNORECASE)
    return int(version[1]) if version else None


def _read_boot_out(destination: Destination) -> str | None:
    """The board's id, having checked the version. None for a plain folder."""
    data = destination.read_at_most(BOOT_OUT, _LARGEST)
    if data is None:
        return None
    text = _as_utf8(data).decode(errors="replace")
    version = re.search(r"CircuitPython\s+((\d{1,3})\.\S+)", text, re.IGNORECASE)
    if not version:
        raise BadInput(
            f"{BOOT_OUT} on {destination.name} does not give a CircuitPython version: "
            "press the board's reset button, which rewrites it"
        )
    if int(version[2]) < _OLDEST:
        raise BadInput(
            f"this board has CircuitPython {version[1]}: install {_OLDEST} or {_NEWEST}, "
            "from circuitpython.org/downloads"
        )
    if int(version[2]) > _NEWEST:
        print(f"Note: this is written for CircuitPython {_OLDEST} and {_NEWEST}, not {version[1]}.")
    board_id = re.search(r"Board\s+ID\s*:\s*([\w.-]+)", text, re.IGNORECASE)
    return board_id[1] if board_id else "board"


def _with_board(toml: bytes, board: str) -> bytes:
    """The setting goes first, since TOML would take it for part of any table above it."""
    toml = _as_utf8(toml)
    line_end = "\r\n" if b"\r\n" in toml else "\n"
    toml = re.sub(rb"\r(?!\n)", b"\n", toml)
    return f'PATIENCE_BOARD = "{board}"{line_end}'.encode() + _BOARD_LINE.sub(b"", toml)


def _as_utf8(data: bytes) -> bytes:
    """CircuitPython itself reads neither UTF-16 nor a byte order mark."""
    if b"\0" in data[:4]:
        data = data.decode("utf-16-be" if data[0] in (0, 0xFE) else "utf-16-le", "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)
