"""Lines of text, however an editor or a shell has encoded them."""

import codecs
import io
import unicodedata
from collections.abc import Iterator

from pocket_patience.common.errors import BadInput

LONGEST_LINE = 1_000_000

_HIDDEN = "\ufeff\u200b\x1a"  # what editors leave in a file unseen
# What word processors put in for the plain characters.
_PLAIN = str.maketrans(
    "\u2018\u2019\u201c\u201d\u201e\u00a0\u2009\u202f\u2013\u2212",
    '\'\'"""   --',
    _HIDDEN,
)
_ENDS = f" \t\r\n{_HIDDEN}"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("as-windows-1252", _as_windows_1252)


def plain(text: str) -> str:
    """The text with plain quotes, spaces and hyphens."""
    return text.translate(_PLAIN)


def is_text(character: str) -> bool:
    """Whether it can be typed: anything but a control code or half of a surrogate pair."""
    return unicodedata.category(character) not in ("Cc", "Cs")


def excerpt(text: str) -> str:
    """Some input, quoted and short enough for a message."""
    return repr(text[:60] + "..." * (len(text) > 60))


def numbered_lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Each line as soon as it has arrived, with its number. Only its ends are cleaned."""
    text = io.TextIOWrapper(stream, _encoding(stream.peek(2)[:2]), errors="as-windows-1252")
    number = 0
    while line := text.readline(LONGEST_LINE + 1):
        number += 1
        if "\0" in line:
            raise BadInput(f"line {number}: this is not a text file")
        if len(line.rstrip("\n")) > LONGEST_LINE:
            raise BadInput(f"line {number}: a line has at most {LONGEST_LINE:,} characters")
        yield number, line.strip(_ENDS)


def _encoding(start: bytes) -> str:
    if start == codecs.BOM_UTF16_LE or start[1:] == b"\0":
        return "utf-16-le"
    if start == codecs.BOM_UTF16_BE or start[:1] == b"\0":
        return "utf-16-be"
    return "utf-8"
