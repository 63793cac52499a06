"""A game as bytes. The record is a header, then these sections, whose sizes end the header:

    names      of the options, with commas between; a game may gain options, in any order
    options    a byte each for the next game, then a byte each for this one
    recent     the last games, as engine.statistics keeps them
    base       the position that Undo can go back to; empty when that is the deal itself
    joins      a bit for each move, lowest first: whether one tap made it and the move before
    history    the moves since the base, of `width` bytes each

Numbers are little-endian. Reading is in engine.loading, which need not stay on the heap.
"""

import struct
from array import array
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game

VERSION = 2
# The attributes of a Game that the header holds, in its order.
FIELDS = "marks done deal dropped seconds carried wins best win_moves win_seconds"
# The version, FIELDS, drawn, totals, records, a move's width and the sections' sizes.
HEADER = "<BBH8I3H8I2IB6H"
RESULT = "<IBHH"  # of a recent game: deal, result, moves, seconds. Its options follow


def pieces(game: "Game") -> list[bytes]:
    """The record in parts, so that it needs no large block of the heap."""
    history = game.history
    pages = history.pages
    pages = [page for page in [page[history.first :] for page in pages[:1]] + pages[1:] if page]
    width = 2 if pages and max(map(max, pages)) > 255 else 1
    sections = [
        ",".join([option[0] for option in game.rules.OPTIONS]).encode(),
        bytes(game.options) + game.dealt_with,
        game.recent,
        b"" if crc32(game.base) == game.opening else bytes(game.base),
        game.joins.to_bytes(len(history) + 7 >> 3, "little") if game.joins else b"",
    ]
    numbers = [VERSION] + [getattr(game, name) for name in FIELDS.split()]
    numbers += game.drawn + game.totals + game.records + [width] + list(map(len, sections))
    numbers.append(width * len(history))
    sections += [bytes(page if width == 2 else array("B", page)) for page in pages]
    return [struct.pack(HEADER, *numbers)] + sections


def pack(game: "Game") -> bytes:
    return b"".join(pieces(game))


def unpack(game: "Game", data: "bytes | list[bytes]") -> None:
    """Load a record, whole or in pieces, into a new Game.

    Raises ValueError if any of it makes no sense. The game then holds the rest of it, and is
    ready to play, unless its `deal` is still 0.
    """
    from engine.loading import load

    if not load(game, list(data) if isinstance(data, list) else [bytes(data)]):
        raise ValueError("not a saved game")
