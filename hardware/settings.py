"""Reads the PATIENCE_ lines of settings.toml.

Not with os.getenv: its results differ between CircuitPython 9 and 10, it cannot report a misspelt
name, and it misses what follows a byte order mark. The file may hold passwords, so a message
repeats no more of a line than a setting's name and its one word.
"""

from micropython import const

_LARGEST = const(8192)
_LONGEST_WORD = const(32)


class SetupError(Exception):
    """Something that the owner must put right. The message names the setting or the part."""


def read_settings(only: str = "") -> dict[str, str]:
    """Names without their prefix, and values without their quotes, all in upper case.

    If `only` lists names, all other lines are passed over, mistakes and all.
    """
    try:
        with open("/settings.toml", "rb") as file:
            return parse(file.read(_LARGEST + 1), only)
    except OSError:
        return {}


def parse(raw: bytes, only: str = "") -> dict[str, str]:
    """See `read_settings`."""
    if len(raw) > _LARGEST:
        raise SetupError("settings.toml is larger than %d bytes." % _LARGEST)
    if b"\0" in raw[:8]:
        raw = _narrow(raw)
    found = {}
    number = 0
    for line in raw.upper().replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n"):
        number += 1
        if b"PATIENCE" not in line:
            continue
        left, equals, right = _ascii(line.split(b"#")[0]).partition("=")
        names, words = left.replace(":", " : ").split(), right.split()
        name = names[0][:_LONGEST_WORD] if names else ""
        if not name.startswith("PATIENCE_") or (only and name[9:] not in only.split()):
            continue
        if name == "PATIENCE_SIZE" and words:  # 240x320, 240 x 320 or [240, 320]
            words = ["".join([char for char in right if char.isdigit()]) or "?"]
        if len(names) > 1 or not (equals and words):
            complaint = 'needs a value, as in NAME = "value"'
        elif len(words) > 1 or len(words[0]) > _LONGEST_WORD or "=" in right:
            complaint = "takes one short word, on a line of its own"
        elif name[9:] in found:
            complaint = "is set twice"
        else:
            found[name[9:]] = words[0]
            continue
        raise SetupError("Line %d: %s %s." % (number, name, complaint))
    return found


def _narrow(raw: bytes) -> bytes:
    """The plain characters of UTF-16 or UTF-32, in either byte order."""
    step = 4 if b"\0\0" in raw[:4] else 2
    low = step - 1 if raw[0] in (0, 0xFE) else 0
    kept = bytearray()
    for at in range(low, len(raw) - step + 1 + low, step):
        if not raw[at ^ 1]:
            kept.append(raw[at])
    return bytes(kept)


def _ascii(line: bytes) -> str:
    """Quotes, tabs and no-break spaces become spaces. All else that is not plain is dropped."""
    kept = bytearray()
    for byte in line:
        if byte in (9, 34, 39, 0xA0):
            kept.append(32)
        elif 32 <= byte < 127:
            kept.append(byte)
    return str(kept, "ascii")
