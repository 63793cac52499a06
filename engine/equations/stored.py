"""Reads the record that `book` describes.

It is apart from `book` because it is wanted only for a moment, as the list opens.
"""

from engine.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    # An equation's fields: joined, or apart while it is edited, so that no key copies them all.
    Entry = str | list[str]

_LONGEST_FIELD = const(200)  # bytes, more than can be typed in any field but the lines
_STYLES = b"  1 2 3 4 5 6 7 8 9 10 11 12 .0 .1 .2 .3 .4 .5 .6 .7 .8 .9 "
# Loan's first line in format 1 divided by zero at a rate of 0.
_OLD_PAYMENT = b"payment = amount * rate/1200 / (1 - (1 + rate/1200)^(-12*years))"
_PAYMENT = b"payment = amount / annuity(rate/1200, 12*years)"


def _opened(entry: bytes, version: int) -> str:
    """A stored entry in today's format, or "" if it makes no sense."""
    fields = entry.split(b"\t")
    if len(fields) % 3:
        return ""
    style = fields[0][fields[0][:1] == b"?" :]
    style = style[version > 2 and style[:1] == b"," :]
    others = fields[:2] + fields[3:]
    if (
        b" " in style
        or b" " + style + b" " not in _STYLES
        or max(map(len, others)) > _LONGEST_FIELD
        or min(b" ".join(others) + fields[2].replace(b"\n", b"")) < 32
        or (version == 1 and (style or max(entry) > 126))
    ):
        return ""
    if version == 1 and _OLD_PAYMENT in entry:
        lines = fields[2].split(b"\n")
        fields[2] = b"\n".join([_PAYMENT if line == _OLD_PAYMENT else line for line in lines])
        entry = b"\t".join(fields)
    try:
        return entry.decode()
    except UnicodeError:
        return ""


def _neighbour(entry: bytes, version: int) -> str:
    """Where a form feed was damaged, two entries run together. This is the second, or ""."""
    fields = entry.split(b"\t")
    for at in range(3, len(fields) - 1):
        # Its marks are lost, so it is marked unfinished, and its owner sees its lines first.
        found = b"=" in fields[at + 1] and _opened(b"\t".join([b"?"] + fields[at:]), version)
        if found:
            return found
    return ""


def read(pieces: "Iterable[bytes]", entries: "list[Entry]") -> tuple[bytes, bool]:
    """Add each sound equation to `entries`. Gives the two first bytes, and whether all were."""
    head, rest, sound = b"", b"", True
    for piece in pieces:
        head, piece = head + piece[: 2 - len(head)], piece[2 - len(head) :]
        parts = (rest + piece).split(b"\f")
        rest = parts.pop()
        for part in parts:
            entry = _opened(part, head[0])
            if not entry:
                entry, sound = _neighbour(part, head[0]), False
            if entry:
                entries.append(entry)
    return head, sound and not rest
