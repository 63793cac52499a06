"""A game as bytes: a header, both sets of options, the base position and the moves since."""

import struct
from array import array

from engine.game import Game

VERSION = 1
_HEADER = "<BBBHH5I3H8I"


def pack(game: Game) -> bytes:
    numbers = [VERSION, game.marks, len(game.options), len(game.base), game.done]
    numbers += [game.deal, game.reached, game.wins, game.points, game.best]
    header = struct.pack(_HEADER, *(numbers + game.drawn + game.totals))
    return header + game.options + game.dealt_with + game.base + bytes(list(game.history))


def unpack(game: Game, data: bytes) -> None:
    """Load into a new Game. Raises ValueError for what `pack` did not write."""
    start = struct.calcsize(_HEADER)
    if len(data) < start or data[0] != VERSION:
        raise ValueError("not a saved game")
    numbers = list(struct.unpack_from(_HEADER, data))
    count, size, done = numbers[2:5]
    base = start + 2 * count
    if count != len(game.options) or len(data) < base + size + done:
        raise ValueError("not a saved game")
    game.marks, game.done = numbers[1], done
    game.deal, game.reached, game.wins, game.points, game.best = numbers[5:10]
    game.drawn = numbers[10:13]
    game.totals = numbers[13:]
    game.options[:] = data[start : start + count]
    game.dealt_with = data[start + count : base]
    game.base = bytearray(data[base : base + size])
    game.history = array("H", list(data[base + size :]))
    game.replay()
