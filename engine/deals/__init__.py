"""Which deal New offers: any at all, or the next of a list that an option chooses.

A list is a file beside this one: GAME-winnable.bin, GAME-LEVEL.bin, GAME-winnable-3.bin for a draw
of three, GAME-winnable-DRAW-PASSES.bin for a limit on passes, or GAME-winnable-0.bin for deals that
are won with no re-deal. It holds the gaps between ascending deal numbers, each a little-endian
16-bit number; the first is counted from 0. Gaps are added by `sum`, which is far quicker than a
loop.
"""

import os
from array import array

from engine.cards import LAST_DEAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.game import Game

# Where in `Game.drawn` each list keeps its place. Those for a limit on passes share the last.
_SLOTS = {"winnable": 0, "winnable-3": 1, "winnable-0": 1, "easy": 0, "normal": 1, "hard": 2}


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


def list_name(options: dict[str, str]) -> str:
    """The list that New offers under these options; "" for any deal at all."""
    if options.get("winnable") != "on":
        return options["level"] if options.get("level") in _SLOTS else ""
    if options.get("passes") in ("1", "3"):
        return "winnable-" + options["draw"] + "-" + options["passes"]
    if options.get("draw") == "3":
        return "winnable-3"
    if options.get("redeals") in ("0", "1") or options.get("random-blanks") == "off":
        return "winnable-0"  # the usual list's wins may need both of the usual re-deals
    return "winnable"


def new_deal(game: "Game") -> int:
    """A list is entered at random and then walked round, so no deal repeats until all have."""
    chance = int.from_bytes(os.urandom(6), "little")
    options = game.rules.OPTIONS if getattr(game.rules, "HAS_LISTS", False) else ()
    name = list_name({option: game.chosen(option) for option, _ in options})
    if not name:
        return chance % LAST_DEAL + 1
    blocks, slot = _blocks(game.rules.NAME, name), _SLOTS.get(name, 2)
    place = game.drawn[slot] = (game.drawn[slot] or chance) % sum(map(len, blocks)) + 1
    number = 0
    for gaps in blocks:
        number += sum(gaps[: max(place, 0)])
        place -= len(gaps)
    return number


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
