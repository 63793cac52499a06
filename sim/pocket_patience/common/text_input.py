"""Lines of text, however an editor or a shell has encoded them."""

import io
import unicodedata
from collections.abc import Iterator

from pocket_patience.common.errors import BadInput

LONGEST_LINE = 1_000_000
WHOLE_SCRIPT = 1 << 20  # bytes: a buffer in which a script's first accent is sure to be seen
UNICODE = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
ENCODINGS = (*UNICODE, "cp1252")

_HIDDEN = "\ufeff\u200b\x1a"  # what editors leave in a file unseen
# What word processors put in for the plain characters.
_PLAIN = str.maketrans(
    "\u2018\u2019\u201c\u201d\u201e\u00a0\u2009\u202f\u2013\u2212",
    '\'\'"""   --',
    _HIDDEN,
)
_ENDS = f" \t\r\n{_HIDDEN}"


def encoding_of(data: bytes, among: tuple[str, ...] = ENCODINGS) -> str:
    """Plain ASCII is taken for UTF-8, since more may follow it down a pipe."""
    import chardet  # slow to import, and the window has no use for it

    found = chardet.detect(
        data, include_encodings=("ascii", *among), max_bytes=WHOLE_SCRIPT, no_match_encoding="utf-8"
    )["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)


def is_utf8(data: bytes) -> bool:
    """Whether a board reads it as text. A zero byte is the sign of UTF-16."""
    return data.decode(errors="replace").encode() == data and b"\0" not in data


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
    """Each line as soon as it has arrived, with its number. Only its ends are cleaned.

    What is in the stream's buffer at the start decides the encoding.
    """
    text = io.TextIOWrapper(stream, encoding_of(stream.peek()), errors="replace")
    number = 0
    while line := text.readline(LONGEST_LINE + 1):
        number += 1
        if "\0" in line:
            raise BadInput(f"line {number}: this is not a text file")
        if len(line.rstrip("\n")) > LONGEST_LINE:
            raise BadInput(f"line {number}: a line has at most {LONGEST_LINE:,} characters")
        yield number, line.strip(_ENDS)
