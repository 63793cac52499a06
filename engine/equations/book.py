"""The saved equations, and their record in flash.

Format 2 is a version byte, a byte that is 1 for degrees and 0 for radians, then UTF-8 text: each
equation and a form feed. An equation's fields are parted by tabs: its marks; its name; its lines;
then a name, its label and its last input, for any names. The marks are "?" while it is unfinished,
then how outputs are shown: nothing for six digits, "12" for twelve, or ".2" for two decimals.

Format 1 is ASCII and has only the "?". Nothing grows when it is read, so a full book still fits.
"""

from engine.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

VERSION = 2
MOST_EQUATIONS = 40
MOST_BYTES = 3500
TEXT_BYTES = 3250  # editing stops here, so that a full book still has room for inputs

_LONGEST_FIELD = const(200)  # bytes, more than can be typed in any field but the lines
_STYLES = b"  1 2 3 4 5 6 7 8 9 10 11 12 .0 .1 .2 .3 .4 .5 .6 .7 .8 .9 "
# Loan's first line in format 1 divided by zero at a rate of 0.
_OLD_PAYMENT = b"payment = amount * rate/1200 / (1 - (1 + rate/1200)^(-12*years))"
_PAYMENT = b"payment = amount / annuity(rate/1200, 12*years)"
_SHIPPED = (
    b"\x02\x01"
    b"\tQuadratic\tx1 = (-b + sqrt(b^2 - 4*a*c)) / (2*a)\nx2 = (-b - sqrt(b^2 - 4*a*c)) / (2*a)"
    b"\ta\t\t1\tb\t\t-3\tc\t\t2\f"
    b".2\tLoan\tpayment = amount / annuity(rate/1200, 12*years)\n"
    b"total = payment * 12 * years\ninterest = total - amount"
    b"\tamount\tAmount\t200000\trate\tYearly rate, %\t6\tyears\tYears\t30"
    b"\tpayment\tMonthly payment\t\ttotal\tTotal paid\t\tinterest\tInterest paid\t\f"
    b"\tOhm's Law\tI = V / R\nP = V * I"
    b"\tV\tVoltage, V\t12\tR\tResistance, ohms\t100\tI\tCurrent, A\t\tP\tPower, W\t\f"
)


class Equation:
    """One entry of a book, opened. `labels` and `typed` (the last inputs) go by name.

    Outputs have so many significant `digits`, or so many decimals if `fixed`.
    """

    def __init__(self, entry: str) -> None:
        fields = entry.split("\t")
        self.unfinished, self.name, self.lines = "?" in fields[0], fields[1], fields[2]
        self.digits, self.fixed = int(fields[0].lstrip("?.") or 6), "." in fields[0]
        self.labels: dict[str, str] = {}
        self.typed: dict[str, str] = {}
        for at in range(3, len(fields), 3):
            self.labels[fields[at]], self.typed[fields[at]] = fields[at + 1 : at + 3]

    def pack(self, names: "list[str] | None" = None) -> str:
        """With `names`, what was kept for any others is dropped."""
        style = "." * self.fixed + str(self.digits)
        fields = ["?" * self.unfinished + style * (style != "6"), self.name, self.lines]
        for name in sorted(set(list(self.labels) + list(self.typed))):
            label, typed = self.labels.get(name, ""), self.typed.get(name, "")
            if (label or typed) and (names is None or name in names):
                fields += [name, label, typed]
        return "\t".join(fields)


def _opened(entry: bytes, version: int) -> str:
    """A stored entry in today's format, or "" if it makes no sense."""
    fields = entry.split(b"\t")
    if len(fields) % 3:
        return ""
    style = fields[0][fields[0][:1] == b"?" :]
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


class Book:
    """Entries stay packed, which takes a fraction of the heap."""

    BLANK = "?\t\t"

    def __init__(self, record: "bytes | None" = None) -> None:
        """The equations that are shipped, or a record's. ValueError if it is not one of ours."""
        if not self.read((record or _SHIPPED,)):
            raise ValueError("not saved equations")

    def read(self, pieces: "Iterable[bytes]") -> bool:
        """Take the sound equations of a record that comes in pieces. False if any part is not."""
        self.entries: list[str] = []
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
                    self.entries.append(entry)
        self.degrees = head[1:] != b"\0"
        return sound and not rest and len(head) == 2 and 0 < head[0] <= VERSION and head[1] < 2

    def size(self) -> int:
        return 2 + len(self.entries) + sum(map(len, map(str.encode, self.entries)))

    def put(self, index: int, entry: str, limit: int = MOST_BYTES) -> bool:
        """Replace an entry, unless that makes the record grow past `limit`."""
        growth = len(entry.encode()) - len(self.entries[index].encode())
        fits = growth <= 0 or self.size() + growth <= limit
        if fits:
            self.entries[index] = entry
        return fits

    def pieces(self) -> "Iterator[bytes]":
        """The record, an entry at a time, since a board may have no block of its whole size."""
        yield bytes((VERSION, self.degrees))
        for entry in self.entries:
            if entry != self.BLANK:
                yield entry.encode()
                yield b"\f"

    def record(self) -> bytes:
        return b"".join(self.pieces())
