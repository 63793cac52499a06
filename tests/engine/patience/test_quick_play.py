import random

import pytest

from engine.patience.settings import HOMES
from rule_files import Table, arranged, suit, written

CHOICES = (
    ["build: " + way + " " + suits for way in ("down",) * 4 + ("up", "up or down")
     for suits in ("in suit", "alternating colours", "any suit", "same colour", "other suits")],
    ["groups: as built", "groups: any cards", "groups: none", "groups: in suit"],
    ["spaces: anything", "spaces: kings", "spaces: nothing", "spaces: nothing"],
    ["", "wrap: yes"],
    ["", "", "take back: yes"],
    ["", "", "homes: any suit", "homes: alternating colours"],
    ["", "draw: 3; passes: 2", "passes: unlimited", "deck: to the columns",
     "deck: to the columns unless one is empty", "refill: from the waste"],
    ["columns: 2", "columns: 3", "columns: 4"],
    ["", "", "decks: 2"],
)  # fmt: skip


def can_be_won(rules, position, limit=1500):
    """By trying everything; None if there is too much to try."""
    seen, waiting = {bytes(position)}, [position]
    while waiting:
        position = waiting.pop()
        if rules.wins(position):
            return True
        for move in reversed(rules.moves(position)):
            after = bytearray(position)
            rules.apply(after, move)
            if bytes(after) not in seen:
                seen.add(bytes(after))
                waiting.append(after)
        if len(seen) > limit:
            return None
    return False


def ending(rules, chance):
    """A position with few cards left, and perhaps a whole suit."""
    base = chance.choice((0, 0, 4))
    piles, left = {}, []
    alternate = rules.settings[HOMES] == 6
    for index, home in enumerate(rules.homes):
        cards = [(base + step) % 13 * 4 + (index % 4 ^ step & alternate) for step in range(13)]
        size = 0 if chance.random() < 0.05 else chance.randint(8 + rules.DECKS, 13)
        piles[rules.names[home]] = cards[:size]
        left += cards[size:]
    left.sort(key=lambda card: chance.gauss(-(((card >> 2) - base) % 13), 2))
    for card in left:
        name = chance.choice(rules.names[: len(rules.columns) + 1] + rules.names[1:3])
        piles.setdefault(name, []).append(card)
    return arranged(rules, piles, {"deck": len(piles.get("deck", ()))}, base)


def try_endings(folder, seeds):
    """How many quick moves were tried in games that could be won."""
    tried = 0
    for seed in seeds:
        chance = random.Random(seed)
        text = "; ".join(["deal: 1 round", *map(chance.choice, CHOICES)])
        rules = written(folder, text)
        position = ending(rules, chance)
        move = rules.quick_move(position)
        if move is not None and can_be_won(rules, position):
            assert move in rules.moves(position), (seed, text)
            rules.apply(position, move)
            assert can_be_won(rules, position) is not False, (seed, text)
            tried += 1
    return tried


def test_a_quick_move_never_loses_a_game_that_could_be_won(tmp_path):
    assert try_endings(tmp_path, range(300)) > 40


@pytest.mark.parametrize(
    ("title", "piles", "move"),
    [
        ("Yukon", {"c1": "?4D AS"}, "c1-h"),
        # A buried red ace may have to move onto the two, with all that lies on it.
        ("Yukon", {"c1": "?4D 2S", "c2": "AH 9C", "h1": "AS"}, None),
        ("Westcliff", {"c1": "?4D 2S", "c2": "AH 9C", "h1": "AS"}, "c1-h"),
        ("Seahaven", {"c1": "4D 9S", "c2": "AH 8H", "h1": suit("S", "A2345678")}, "c1-h"),
        # The other two of spades may need that home first.
        ("Forty Thieves", {"c1": "2S", "c2": "AS 9D", "h1": "AS"}, None),
        ("Forty Thieves", {"w": "2S", "c2": "4C 9D", "h1": "AS", "h2": "AS"}, "w-h"),
        # A king can go on an ace; and the waste's packets would change.
        ("Canfield", {"c1": "AS", "r": "?4D KH"}, None),
        ("Canfield", {"w": "2S", "s": "?9D", "h1": "AS"}, None),
        ("Canfield", {"r": "?9D 2S", "h1": "AS"}, "r-h"),
        ("Alaska", {"c1": "?4D AS"}, None),
        ("Pyramid", {"p22": "KS", "p23": "6D", "p24": "7D"}, "p22-h"),
        ("Pyramid", {"p23": "6D", "p24": "7D"}, None),
        ("Tut's Tomb", {"p1": "6D", "w": "KS"}, None),
        ("Golf", {"c1": "5S", "c2": "9S", "h1": "4S"}, None),
    ],
)
def test_what_flies_home(title, piles, move):
    assert Table(title, **piles).quick() == move


@pytest.mark.parametrize(
    ("title", "piles"),
    [
        ("Alaska", {"c1": suit("S", "KQJT98765432A"), "c2": "3D 2H 2D AH", "c3": "AD"}),
        ("Canfield", {"c1": "3S 2D AS", "c2": "3D 2S AD"}),
        ("Plain Klondike", {"c1": "4S 3D", "s": "?AS ?2D ?3S", "w": "AD 2S"}),
    ],
)
def test_a_game_in_order_finishes(title, piles):
    table = Table(title, **piles)
    for _ in range(40):
        table.play(table.quick() or "")
    assert table.rules.wins(table.position)


@pytest.mark.parametrize(
    ("deck", "piles"),
    [
        ("to the columns unless one is empty", {"r": "AS"}),  # it may have to fill the space
        ("to the columns; refill: from the reserve", {"c1": "AS", "r": "QD"}),  # to be dealt upon
    ],
)
def test_no_card_flies_home_that_the_next_deal_depends_on(tmp_path, deck, piles):
    rules = written(tmp_path, "columns: 1; deal: 1 round; deal: 2 to the reserve; deck: " + deck)
    assert Table(rules, s="?KD", **piles).quick() is None
    assert Table(rules, **piles).quick().endswith("-h")


def test_the_finish_does_not_peek():
    assert Table("Alaska", c1="?2S AS").quick() is None
