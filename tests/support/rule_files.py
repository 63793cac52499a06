"""Rule files, and positions of their games, for tests."""

import re
from pathlib import Path

from engine.patience.reader import read
from engine.patience.settings import BASE, STARTS
from engine.patience.wording import FIXED, PHRASES, REPEATED
from pocket_patience.common.paths import device_root
from pocket_patience.text_games import notation

SHIPPED = sorted((device_root() / "games").glob("*.txt"))
OTHERS = sorted((Path(__file__).parents[1] / "fixtures" / "games").glob("*.txt"))
SETTINGS = [*PHRASES, *FIXED, *REPEATED]
VALUES = {name: re.findall("(?:^|, )(.*?)=", ", ".join(its[1:])) for name, its in PHRASES.items()}
COLLECTION = ["-".join(path.stem.lower().split()) for path in SHIPPED]


def titled(title):
    return read(str(next(path for path in SHIPPED + OTHERS if path.stem == title)))


def written(folder, text, title="Mine"):
    """The rules of a file with these lines, which semicolons may part."""
    path = folder / f"{title}.txt"
    path.write_text(text.replace("; ", "\n"), encoding="utf-8")
    return read(str(path))


def arranged(rules, piles, hidden=None, base=0, options=None):
    """A position with these lists of cards, by the names of their piles."""
    position = notation.new_game(rules, 1, options).position[:STARTS]
    position[BASE] = base
    position.append(STARTS + 2 * len(rules.names) + 1)
    for name in rules.names:
        position.append(position[-1] + len(piles.get(name, ())))
    position += bytes((hidden or {}).get(name, 0) for name in rules.names)
    return position + bytes(card for name in rules.names for card in piles.get(name, ()))


class Table:
    """A game at a position like `c1="?2D 5H 4S"`, where ? is face down. Cards may be left out."""

    def __init__(self, title, base="A", options=None, **written_piles):
        self.rules = rules = titled(title) if isinstance(title, str) else title
        self.keys = notation.declared(rules, "keys")
        piles, hidden = {}, {}
        for key, text in written_piles.items():
            name = rules.names[self.keys.index(key)]
            piles[name] = [notation.parse_card(card.lstrip("?")) for card in text.split()]
            hidden[name] = text.count("?")
        self.position = arranged(rules, piles, hidden, "A23456789TJQK".index(base), options)

    def __getitem__(self, key):
        index = self.keys.index(key)
        hidden, cards = (
            self.rules.hidden(self.position, index),
            self.rules.pile(self.position, index),
        )
        return " ".join("?" * (at < hidden) + notation.card_name(c) for at, c in enumerate(cards))

    def moves(self, start=""):
        names = [notation.move_name(self.rules, move) for move in self.rules.moves(self.position)]
        return {name for name in names if name.startswith(start)}

    def play(self, moves):
        for name in moves.split():
            legal = self.rules.moves(self.position)
            move = notation.parse_move(self.rules, name, legal)
            assert move in legal, name
            self.rules.apply(self.position, move)
        return self

    def quick(self):
        move = self.rules.quick_move(self.position)
        return None if move is None else notation.move_name(self.rules, move)


def suit(letter, ranks="A23456789TJQK"):
    return " ".join(rank + letter for rank in ranks)
