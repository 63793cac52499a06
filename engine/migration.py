"""Brings an older record up to date: one of an earlier version, or with other options."""

import struct

from engine.marks import BEGUN, COACHED, UNTIMED
from engine.saving import FIELDS, RESULT, VERSION, take

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.protocols import Options, Played

# Version 1 had this header, both sets of options, the base, and then a byte for each move.
_HEADER_1 = "<BBBHH5I3H8I"
# Version 2 lacked the seal, the position and the trailer.
_HEADER_2 = "<BBH8I3H8I2IB6H"
# Version 3 lacked the choices, and its scores had no sign.
_HEADER_3 = "<BBH8I3H8I2IIB7H"
_SIZES_3 = 14  # bytes


def from_older_version(options: "Options", pieces: list[bytes]) -> list[bytes]:
    if pieces[0][0] < 3:
        pieces = _to_version_3(options, pieces)
    header = take(pieces, struct.calcsize(_HEADER_3))
    return [bytes((VERSION,)) + header[1:-_SIZES_3] + bytes(2) + header[-_SIZES_3:]] + pieces


def _to_version_3(known: "Options", pieces: list[bytes]) -> list[bytes]:
    form = _HEADER_1 if pieces[0][0] == 1 else _HEADER_2
    header = take(pieces, struct.calcsize(form))
    if len(header) < struct.calcsize(form):
        return []
    numbers = list(struct.unpack(form, header))
    if form == _HEADER_1:
        return _from_version_1(known, numbers, pieces)
    width, names, options, recent, base, joins, history = numbers[-7:]
    numbers = [3] + numbers[1:-7] + [0, width, names, options, recent, 0, base, joins, history]
    return [struct.pack(_HEADER_3, *numbers)] + pieces


def _from_version_1(known: "Options", numbers: list[int], pieces: list[bytes]) -> list[bytes]:
    _, marks, count, size, done, deal, reached, wins, _, best = numbers[:10]
    drawn, totals = numbers[10:13], numbers[13:]
    if marks or done or reached:
        marks |= UNTIMED
    if marks & COACHED and not wins:  # it did not count, and is not to begin now
        marks &= ~BEGUN
        best = 0
    fields = {"marks": marks, "done": done, "deal": deal, "wins": wins, "best": best}
    fields["carried"] = max(0, reached - wins)
    names = ",".join([option[0] for option in known[:count]]).encode()
    moves = max(0, sum(map(len, pieces)) - 2 * count - size)
    sizes = [len(names), 2 * count, 0, 0, size, 0, moves]
    numbers = [3] + [fields.get(name, 0) for name in FIELDS.split()]
    numbers += drawn + totals + [0, 0, 0, 1] + sizes
    return [struct.pack(_HEADER_3, *numbers), names] + pieces


def inherit(game: "Played", stored: list[bytes]) -> None:
    """All the earlier games were played with the default of any option that is new."""
    from engine.choices import keep
    from engine.statistics import chosen

    for choice in chosen(game, bytes(len(game.options))) if game.totals[0] else ():
        if choice.partition("=")[0].encode() not in stored:
            keep(game, choice, game.totals + game.records)


def with_options(
    stored: list[bytes], known: list[bytes], options: bytes, recent: bytes
) -> tuple[bytes, bytes]:
    """Those two sections, saved with the `stored` names, for the `known`. New ones are default."""
    count = len(stored)

    def fitted(values: bytes) -> bytes:
        chosen = dict(zip(stored, values))
        return bytes([chosen.get(name, 0) for name in known]) if len(values) == count else b"\xff"

    head = struct.calcsize(RESULT)
    games = [recent[start : start + head + count] for start in range(0, len(recent), head + count)]
    options = fitted(options[:count]) + fitted(options[count:])
    return options, b"".join([each[:head] + fitted(each[head:]) for each in games])
