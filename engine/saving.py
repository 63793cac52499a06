"""A game as bytes. The record is a header, then these sections, whose sizes end the header:

    choices    the statistics of each choice of options, as engine.choices keeps them
    names      of the options, with commas between; a game may gain options, in any order.
               Rules that can be edited add a semicolon and their EDITION
    options    a byte each for the next game, then a byte each for this one
    recent     the last games, as engine.statistics keeps them
    position   the present one, so that a long game opens with no replay; empty in a short game
    base       the position that Undo can go back to; empty when Undo reaches the deal
    joins      a bit for each move, lowest first: whether one tap made it and the move before
    history    the moves since the base, of `width` bytes each

What follows a position serves only Undo and Redo. A trailer marks it as the record's spare part,
which a full store may cut off (docs/saves.md). Numbers are little-endian. engine.loading reads.
"""

import struct
from array import array
from binascii import crc32

from engine.marks import OVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.protocols import Played

VERSION = 4
# The attributes of a Game that the header holds, in its order.
FIELDS = "marks done deal dropped seconds carried wins best win_moves win_seconds"
# The version, FIELDS, drawn, totals, records, the seal, a move's width and the sections' sizes.
HEADER = "<BBH5Ii2I3H6I2i2IIB8H"
RESULT = "<IBHH"  # of a recent game: deal, result, moves, seconds. Its options follow
TRAILER_SIZE = 6
SHORT_GAME = 32  # moves
_PART = 127  # bytes: a crowded heap may have no gap for a copy of a whole position


def pieces(game: "Played", over: bool = False) -> list[bytes]:
    """The record in small parts. `over` says that there is no move left."""
    count, pages = len(game.history), game.history.used_pages()
    width = 1
    for page in pages:
        if width == 1 and max(array("H", page)) > 255:
            width = 2
    names = ",".join([option[0] for option in game.rules.OPTIONS])
    edition = getattr(game.rules, "EDITION", "")
    sections: list[bytes | bytearray] = [
        (names + ";" + edition if edition else names).encode(),
        bytes(game.options) + game.dealt_with,
        game.recent,
        game.position if count > SHORT_GAME else b"",
        game.base if game.dropped or crc32(game.base) != game.opening else b"",
        game.joins.to_bytes(count + 7 >> 3, "little") if game.joins else b"",
    ]
    sizes = list(map(len, sections)) + [width * count]
    numbers = [VERSION] + [getattr(game, name) for name in FIELDS.split()]
    if over and edition:
        numbers[1] |= OVER
    numbers += game.drawn + game.totals + game.records + [seal(game), width]
    numbers += [len(game.choices)] + sizes
    record = [struct.pack(HEADER, *numbers), game.choices]
    for section in sections:
        record += [bytes(section[at : at + _PART]) for at in range(0, len(section), _PART)]
    record += pages if width == 2 else [bytes(array("B", array("H", page))) for page in pages]
    if count > SHORT_GAME:
        record.append(struct.pack("<H4s", sum(sizes[4:]) + TRAILER_SIZE, b"\xffCut"))
    return record


def seal(game: "Played") -> int:
    """A checksum that ties the position to the base and the moves that led to it."""
    crc = crc32(game.position, crc32(game.base, game.done))
    for page in game.history.used_pages():
        crc = crc32(page, crc)
    return crc


def take(pieces: list[bytes], count: int) -> bytes:
    """The next bytes of a record, which leave `pieces`."""
    taken = b""
    while pieces and len(taken) < count:
        piece = pieces.pop(0)
        wanted = count - len(taken)
        if len(piece) > wanted:
            pieces.insert(0, memoryview(piece)[wanted:])  # type: ignore[arg-type]
        taken += piece[:wanted]
    return taken
