"""A rule file's help: the sentences of help.txt that its settings make true."""

from engine.patience.settings import BUILD, GROUPS, HOMES, NAMES, PACKET, PAIRS, PASSES, REFILL, WAY
from palmtop.help import Help

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.patience.rules import Patience

_LONGEST_LINE = 108  # of help.txt
_SETTINGS = NAMES.split()
_IN_SUITS = {
    1: "in suit",
    6: "in alternating colours",
    9: "in one colour",
    14: "in any suit but the same",
    15: "in any suit",
}
_RANKS = "an ace,a 2,a 3,a 4,a 5,a 6,a 7,an 8,a 9,a 10,a jack,a queen,a king"


class RulesHelp(Help):
    def paragraphs(self) -> "Iterator[str]":
        table = self.shell.app
        return paragraphs(table.RULES, table.game.position)


def paragraphs(rules: "Patience", position: bytearray) -> "Iterator[str]":
    """Lines as in an app's help.txt, for the options that this position was dealt with."""
    facts = _facts(rules, position)
    sentences: list[str] = []
    for line in _help_lines():
        when, _, text = line.partition(b"|")
        if when == b"tip" or (when == b"help" and rules.has_help):
            yield from _own(rules.path, when.decode())
        elif not line:
            if sentences:
                yield " ".join(sentences)
            sentences = []
        elif text and when[:1] != b";" and _all_hold(when, facts, position):
            sentences.append(text.decode().format(**facts))


def _help_lines() -> "Iterator[bytes]":
    """And an empty one. A board's own `readline` takes a byte at a time, and bytes are quicker
    to make there than text.
    """
    with open(__file__.rpartition("/")[0] + "/help.txt", "rb") as file:
        while block := file.read(_LONGEST_LINE):
            end = block.index(b"\n")
            file.seek(end + 1 - len(block), 1)
            yield block[:end].strip()
    yield b""


def _own(path: str, setting: str) -> list[str]:
    from engine.patience.lines import Mistake, lines

    try:
        texts = [text for _, name, text in lines(path) if text and name == setting]
    except Mistake:  # the file has changed since the game opened
        return []
    return [" " + text if text[:2] == "# " else text for text in texts]  # none is a heading


def _all_hold(conditions: bytes, facts: dict[str, object], position: bytearray) -> bool:
    for condition in conditions.split():
        word, _, values = condition.lstrip(b"!").partition(b"=")
        name = word.decode()
        value = facts[name] if name in facts else position[_SETTINGS.index(name)]
        holds = str(value).encode() in values.split(b",") if values else bool(value)
        if holds == condition.startswith(b"!"):
            return False
    return True


def _facts(rules: "Patience", position: bytearray) -> dict[str, object]:
    picked, targets, hidden, sunk, _ = rules.plan
    dealt, base, refill = list(targets), rules.base(position), position[REFILL]
    piles = rules.columns or range(rules.sources[0], rules.sources[0] + len(rules.rows))
    sources = [name for bit, name in enumerate(("reserve", "waste", "deck")) if refill >> bit & 1]
    ranks, opener = _RANKS.split(","), rules.opener(position)
    return {
        "play": rules.play,
        "total": rules.TOP_SCORE,
        "decks": "Two decks" if rules.DECKS > 1 else "One deck",
        "deck": rules.names[0] == "deck",
        "columns": len(rules.columns),
        "cells": rules.cells,
        "dealt": sum([dealt.count(pile) for pile in piles]),
        "down": sum([hidden[pile] for pile in piles]),
        "in_cells": sum([dealt.count(cell) for cell in rules.cells]),
        "reserve": rules.reserve and dealt.count(rules.reserve),
        "sunk": sunk >= 0 and ranks[sunk],
        "picked": len(picked) // 3,
        "first": picked and ranks[picked[0] >> 2],
        "started": rules.homes.start in dealt,
        "base": ranks[base],
        "last": ranks[base - 1],
        "opener": opener < 13 and ranks[opener],
        "built": rules.play == "build" and position[WAY] and rules.columns,
        "build": _IN_SUITS.get(position[BUILD]),
        "groups": _IN_SUITS.get(position[GROUPS]),
        "homes": _IN_SUITS.get(position[HOMES]),
        "packet": ("one card", "two cards", "three cards")[position[PACKET] - 1],
        "passes": position[PASSES],
        "pairs": position[PAIRS],
        "quick": rules.has_quick_play(position),
        "refill": ", or else the ".join(sources),
        "options": " and ".join([name.replace("-", " ") for name, _ in rules.OPTIONS[:-1]]),
    }
