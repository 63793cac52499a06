"""Whether a rule file's lines, each right in itself, make a game that fits and can be won."""

from engine.patience import (
    BUILD,
    DECK,
    HOMES,
    PACKET,
    PASSES,
    REFILL,
    RUNS,
    SHOWN,
    SUITS,
    WAY,
    WIN,
    WRAP,
)
from engine.patience.wording import Mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.patience.rules import Patience

    Faults = Iterator[tuple[str, str]]  # the settings to blame, likeliest first, and the message

_ROW = 10  # piles
_BUILDING = ("groups", "group limit", "spaces", "homes", "take back")
_OF_OTHER_GAMES = {
    "build": ("pairs",),
    "sequence": _BUILDING + ("pairs",),
    "pairs": _BUILDING + ("build", "wrap"),
}
_NEVER = "This could never be won: "


def check(
    rules: "Patience", values: list[set[int]], said: dict[str, tuple[int, str]], home_line: int
) -> None:
    """`values` has every byte that the options can give each setting."""
    if 1 in values[RUNS] and home_line:
        raise Mistake(home_line, _NEVER + "homes that take whole runs must start empty.")
    picked = rules.plan[0]
    if picked and picked[0] == picked[1] and values[SUITS] != {4}:
        raise Mistake(home_line, "To deal a card by its name, keep all 4 suits.")
    for faults in (_idle(rules, values, said), _piles(rules, values), _winning(rules, values)):
        for names, text in faults:
            lines = [said[name][0] for name in names.split(", ") if name in said]
            raise Mistake(lines[0] if lines else 0, text)


def _idle(rules: "Patience", values: list[set[int]], said: dict[str, tuple[int, str]]) -> "Faults":
    """Settings that promise what the game would not do."""
    for name in _OF_OTHER_GAMES[rules.play]:
        if name in said and not said[name][1].startswith("no"):
            yield name, f'"{name}" has no meaning with "play: {rules.play}". Remove one of the two.'
    if rules.names[0] != "deck":
        if "deck" in said or 1 in values[SHOWN] or rules.plan[4]:
            yield (
                "deck, deck top",
                "The deal leaves no cards for a deck. Deal fewer, or do without.",
            )
    elif 1 in values[DECK] and rules.play != "sequence":
        yield "deck", 'Only a game with "play: sequence" can turn its deck to home.'
    elif max(values[DECK]) > 1 and not rules.columns:
        yield "deck", "This game has no columns for its deck to go to."
    elif rules.waste and values[DECK] != {0}:
        yield "deck", "An option cannot take the waste away. Make a second file for the other game."
    for name, setting in (("draw", PACKET), ("passes", PASSES)):
        if values[setting] != {1} and not rules.waste:
            yield name, f'"{name}" needs cards left in the deck, and "deck: to the waste".'
    for sources in values[REFILL]:
        for bit, name in enumerate(("reserve", "waste", "deck")):
            if sources >> bit & 1 and not (name in rules.names and rules.columns):
                yield "refill", f"To refill from the {name}, a game needs one, and columns."


def _piles(rules: "Patience", values: list[set[int]]) -> "Faults":
    above = len(rules.names) - len(rules.columns) - len(rules.places)
    # The screen has room for a second row of these or of the columns, but not for both.
    if above > _ROW and (rules.places or len(rules.columns) > _ROW):
        yield (
            "cells, columns",
            f"Only {_ROW} more piles fit with so wide a table, not {above}. Have fewer.",
        )
    first = rules.sources[0]
    dealt = [target for target in rules.plan[1] if target < first + len(rules.places)]
    if len(dealt) < len(rules.places):
        yield (
            "deal",
            f'Only {len(dealt)} of {len(rules.places)} places get a card. Try "deal: the places".',
        )
    if 1 in values[WIN] and min(rules.plan[1] + b"\xff") >= (rules.waste or rules.homes.start):
        yield "win", "The table is clear from the start. Deal some cards to it."
    if (
        len(rules.plan[0]) // 3 + rules.plan[1].count(bytes((rules.homes.start,)))
        == rules.TOP_SCORE
    ):
        yield "deal", "The deal sends every card home. Deal some to the table."


def _winning(rules: "Patience", values: list[set[int]]) -> "Faults":
    ways, suits = values[WAY], values[BUILD]
    one_suit, has_deck = 1 in values[SUITS], rules.names[0] == "deck"
    if rules.play == "pairs":
        if len(rules.sources) < 2:
            yield "columns", _NEVER + "a pair needs two free cards. Have more columns."
        return
    if one_suit and 6 in suits and ways != {0}:
        yield "build, suits", 'One suit has one colour. Write "build: down in any suit".'
    if rules.play == "sequence":
        if 0 in ways:
            yield "build", _NEVER + 'here "build" says what goes home, like "build: up or down".'
        if not has_deck and (2 in values[WRAP] or (0 in values[WRAP] and ways != {3})):
            yield "wrap, build", _NEVER + 'with no deck, the sequence needs "wrap: yes".'
        if not has_deck and suits & {1, 9} and values[SUITS] != {1}:
            yield "build", _NEVER + "with no deck, the sequence must be able to change colour."
        return
    if one_suit and 6 in values[HOMES]:
        yield "homes", _NEVER + "one suit cannot alternate colours. Have 2 or 4 suits."
    if 1 in values[RUNS]:
        if not rules.columns or ways & {0, 2} or 2 in values[WRAP]:
            yield (
                "build, wrap, homes",
                _NEVER + "whole runs need columns that build down from a king.",
            )
        if [1 for home in values[HOMES] for build in suits if not home & build]:
            yield (
                "build, homes",
                _NEVER + 'columns cannot build what homes take. Try "build: down in any suit".',
            )
