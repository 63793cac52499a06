"""Which deal New offers: any at all, or the next of a list that an option chooses.

A list is a file beside this one: GAME-winnable.bin, GAME-LEVEL.bin, GAME-winnable-3.bin for a draw
of three, or GAME-winnable-0.bin for deals that are won with no re-deal. It holds the gaps between
ascending deal numbers, each a little-endian 16-bit number; the first is counted from 0. Gaps are
added by `sum`, which is far quicker than a loop.
"""

import os
from array import array

from engine.cards import LAST_DEAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.game import Game


def _blocks(game_name: str, list_name: str) -> "list[array[int]]":
    """A list's gaps, in blocks small enough for a crowded heap."""
    blocks = []
    with open(__file__.rpartition("__init__")[0] + game_name + "-" + list_name + ".bin", "rb") as f:
        while data := f.read(128):
            blocks.append(array("H", data))
    return blocks


def listed(game_name: str, list_name: str) -> "Iterator[int]":
    """The deal numbers of a list, ascending."""
    number = 0
    for gaps in _blocks(game_name, list_name):
        for gap in gaps:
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
            elif options.get("redeals") in ("0", "1") or options.get("random-blanks") == "off":
                list_name, chosen = "winnable-0", 2  # the usual list counts on the usual re-deals
            blocks = _blocks(game.rules.NAME, list_name)
            place = (game.drawn[chosen - 1] or chance) % sum(map(len, blocks)) + 1
            game.drawn[chosen - 1] = place
            number = 0
            for gaps in blocks:
                number += sum(gaps[: max(place, 0)])
                place -= len(gaps)
            return number
    return chance % LAST_DEAL + 1


def level_of(game: "Game") -> str:
    """The level that lists this game's deal; the default level if none does."""
    levels = game.rules.OPTIONS[0][1]
    for level in levels[1:]:
        rest = game.deal
        for gaps in _blocks(game.rules.NAME, level):
            if rest > sum(gaps):
                rest -= sum(gaps)
                continue
            for gap in gaps:
                rest -= gap
                if not rest:
                    return level
            break
    return levels[0]
