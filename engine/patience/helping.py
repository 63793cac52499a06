"""A game's help: the sentences of help.txt that its settings make true."""

from engine import patience
from engine.patience.lines import Mistake, lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.patience.rules import Patience

_IN_SUITS = {
    1: "in suit",
    6: "in alternating colours",
    9: "in one colour",
    14: "in any suit but the same",
    15: "in any suit",
}
_RANKS = "an ace,a 2,a 3,a 4,a 5,a 6,a 7,an 8,a 9,a 10,a jack,a queen,a king"


def paragraphs(rules: "Patience", position: bytearray) -> "Iterator[str]":
    """Lines as in an app's help.txt, for the options that this position was dealt with."""
    facts = _facts(rules, position)
    sentences: list[str] = []
    for line in _help_lines():
        when, _, text = line.strip().partition("|")
        if when in ("help", "tip"):
            yield from _own(rules.path, when)
        elif not (when or text):
            if sentences:
                yield " ".join(sentences)
            sentences = []
        elif when[:1] != ";" and all(_holds(word, facts, position) for word in when.split()):
            sentences.append(text.format(**facts))


def _help_lines() -> "Iterator[str]":
    """And an empty one. They are read in blocks, as a board reads a line a byte at a time."""
    with open(__file__.rpartition("helping")[0] + "help.txt") as file:
        rest = ""
        while block := file.read(128):
            *whole, rest = (rest + block).split("\n")
            yield from whole
    yield ""


def _own(path: str, setting: str) -> list[str]:
    try:
        return [text.lstrip("# ") for _, name, text in lines(path) if text and name == setting]
    except Mistake:  # the file has changed since the game opened
        return []


def _holds(condition: str, facts: dict[str, object], position: bytearray) -> bool:
    name, _, values = condition.lstrip("!").partition("=")
    value = facts[name] if name in facts else position[getattr(patience, name)]
    return (str(value) in values.split(",") if values else bool(value)) != (condition[0] == "!")


def _rank(rank: int) -> str:
    return _RANKS.split(",")[rank] if 0 <= rank < 13 else ""


def _facts(rules: "Patience", position: bytearray) -> dict[str, object]:
    _, targets, hidden, sunk, _ = rules.plan
    dealt, base, refill = list(targets), rules.base(position), position[patience.REFILL]
    piles = rules.columns or range(rules.sources[0], rules.sources[0] + len(rules.places))
    sources = [name for bit, name in enumerate(("reserve", "waste", "deck")) if refill >> bit & 1]
    return {
        "play": rules.play,
        "total": rules.TOP_SCORE,
        "decks": "Two decks" if rules.DECKS > 1 else "One deck",
        "deck": rules.names[0] == "deck",
        "columns": len(rules.columns),
        "cells": rules.cells,
        "dealt": sum([dealt.count(pile) for pile in piles]),
        "down": sum([hidden[pile] for pile in piles]),
        "reserve": rules.reserve and dealt.count(rules.reserve),
        "sunk": _rank(sunk),
        "started": rules.homes.start in dealt,
        "base": _rank(base),
        "last": _rank((base - 1) % 13),
        "opener": _rank(rules.opener(position)),
        "built": rules.play == "build" and position[patience.WAY] and rules.columns,
        "build": _IN_SUITS.get(position[patience.BUILD]),
        "groups": _IN_SUITS.get(position[patience.GROUPS]),
        "homes": _IN_SUITS.get(position[patience.HOMES]),
        "packet": ("one card", "two cards", "three cards")[position[patience.PACKET] - 1],
        "passes": position[patience.PASSES],
        "pairs": position[patience.PAIRS],
        "refill": ", or else the ".join(sources),
        "options": " and ".join([name.replace("-", " ") for name, _ in rules.OPTIONS[:-1]]),
    }
