"""The lines that deploy puts in a board's settings.toml. Every other line stays."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from pocket_patience.common.boards import parse
from pocket_patience.common.errors import BadInput
from pocket_patience.common.text_input import UNICODE, encoding_of

SETTINGS = "settings.toml"
PYSTACK = 2048  # bytes of Python stack: CircuitPython 10's default, where 9 gives 1,536
_PREFIX = b"PATIENCE_"
_PYSTACK_NAME = "CIRCUITPY_PYSTACK_SIZE"
_HEAP_NAME = "CIRCUITPY_HEAP_START_SIZE"
_WHOLE_HEAP, _PARTED_HEAP = 131072, 65536
_BLUETOOTH_NAME = "CIRCUITPY_BLE_WORKFLOW"


def with_board(toml: bytes, name: str) -> bytes:
    return _with_line(toml, "PATIENCE_BOARD", f'"{name}"')


def with_bluetooth_off(toml: bytes) -> bytes:
    """Unless its owner has chosen."""
    if _firmware_value(toml, _BLUETOOTH_NAME) is not None:
        return toml
    return _with_line(toml, _BLUETOOTH_NAME, "false")


def with_heap_in_few_pieces(toml: bytes, may_be_parted: bool) -> bytes:
    """For an RP2, unless its owner has chosen. A heap that doubles from 8 KB ends in six pieces,
    and each collection of it then takes a third longer.

    The firmware does not survive a size that it cannot find in one piece. So where a display may
    part an RP2040's 166 KB, this asks for well under half.
    """
    if _firmware_value(toml, _HEAP_NAME) is not None:
        return toml
    return _with_line(toml, _HEAP_NAME, str(_PARTED_HEAP if may_be_parted else _WHOLE_HEAP))


def with_enough_stack(toml: bytes) -> bytes:
    """An owner's larger stack stays, and is moved to where the firmware can read it if need be."""
    if _number(_firmware_value(toml, _PYSTACK_NAME) or b"") >= PYSTACK:
        return toml
    written = _lines_of(_PYSTACK_NAME).findall(_plain(toml))
    sizes = [_number(value.translate(None, b" \t\"'_")) for value in written]
    return _with_line(toml, _PYSTACK_NAME, str(max([PYSTACK, *sizes])))


def near_misses(toml: bytes) -> Iterator[str]:
    """Notes on lines that look like our settings. They are not refused: they may be another's."""
    for number, line in enumerate(_plain(toml).upper().splitlines(), 1):
        start = line.split(b"#")[0].strip().removeprefix(b"EXPORT ")[: len(_PREFIX)]
        if SequenceMatcher(None, start, _PREFIX).ratio() > 0.85 and not parse(line):
            yield f"Line {number} of {SETTINGS} is passed over: it does not begin with PATIENCE_."


def _firmware_value(toml: bytes, name: str) -> bytes | None:
    """As supervisor/shared/settings.c reads it: the first such line, above any table."""
    above_tables = re.split(rb"(?m)^\s*\[", toml)[0]
    found = re.search(rb"(?m)^[ \t]*%b[ \t]*=([^#\n]*)" % name.encode(), above_tables)
    return found[1].strip() if found else None


def _number(value: bytes) -> int:
    """Nought for what the firmware would not take as a size."""
    return int(value, 0) if re.fullmatch(rb"[1-9]\d{0,8}|0x[0-9a-fA-F]{1,7}", value) else 0


def _lines_of(name: str) -> re.Pattern[bytes]:
    """Each line that is meant to set this name, however it is typed, and its value."""
    return re.compile(rb"(?im)^[^\w#\r\n]*%b\b[^\w#\r\n]*([^#\r\n]*).*\n?" % name.encode())


def _plain(toml: bytes) -> bytes:
    """In the encoding and with the line ends that CircuitPython itself reads.

    Bytes of any other code page stay as they are: they may be a password's.
    """
    try:
        text = toml.decode(encoding_of(toml, UNICODE), "surrogateescape")
        return re.sub(r"\r(?!\n)", "\n", text).encode(errors="surrogateescape")
    except UnicodeError:
        raise BadInput(f"{SETTINGS} is damaged: save it again as UTF-8") from None


def _with_line(toml: bytes, name: str, value: str) -> bytes:
    """The line goes first, since TOML would take it for part of any table above it."""
    toml = _plain(toml)
    end = "\r\n" if b"\r\n" in toml else "\n"
    return f"{name} = {value}{end}".encode() + _lines_of(name).sub(b"", toml)
