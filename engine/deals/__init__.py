"""Which deal New offers: any at all, or the next of a list that an option chooses.

A list is a file beside this one: GAME-winnable.bin, GAME-winnable-3.bin for a draw of three, or
GAME-LEVEL.bin. It holds the gaps between ascending deal numbers, each a little-endian 16-bit
number; the first is counted from 0. Gaps are added by `sum`, which is far quicker than a loop.
"""

import os
from array import array

from engine.cards import LAST_DEAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.game import Game


def _gaps(game_name: str, list_name: str) -> "array[int]":
    with open(__file__.rpartition("__init__")[0] + game_name + "-" + list_name + ".bin", "rb") as f:
        return array("H", f.read())


def listed(game_name: str, list_name: str) -> "Iterator[int]":
    """The deal numbers of a list, ascending."""
    number = 0
    for gap in _gaps(game_name, list_name):
        number += gap
        yield number


def new_deal(game: "Game") -> int:
    """A list is entered at random and then walked round, so no deal repeats until all have."""
    chance = int.from_bytes(os.urandom(6), "little")
    options = {name: values[at] for (name, values), at in zip(game.rules.OPTIONS, game.options)}
    for (option, values), chosen in zip(game.rules.OPTIONS, game.options):
        if chosen and option in ("winnable", "level"):
            list_name = values[chosen] if option == "level" else option
            if option == "winnable" and options.get("draw") == "3":
                list_name, chosen = "winnable-3", 2
            gaps = _gaps(game.rules.NAME, list_name)
            place = game.drawn[chosen - 1] = (game.drawn[chosen - 1] or chance) % len(gaps) + 1
            return sum(gaps[:place])
    return chance % LAST_DEAL + 1


def level_of(game: "Game") -> str:
    """The level that lists this game's deal; the default level if none does."""
    levels = game.rules.OPTIONS[0][1]
    for level in levels[1:]:
        gaps, rest = _gaps(game.rules.NAME, level), game.deal
        while len(gaps) > 1:  # keep the half in which the deal would lie
            middle = len(gaps) // 2
            lower = sum(gaps[:middle])
            gaps, rest = (gaps[:middle], rest) if rest <= lower else (gaps[middle:], rest - lower)
        if rest == gaps[0]:
            return level
    return levels[0]
