"""Each reason that a coach gives is checked against the positions that it speaks of."""

import copy
import random

import pytest

from engine import four_column, four_kings, klondike, montana
from engine.cards import card_name
from engine.coaches import Adviser
from engine.columns import CELLS, HOME, WHERE, pile
from pocket_patience.text_games.notation import describe, move_name, new_game, rules_of


class Hint:
    """A move that an adviser offers, with the table before and after it."""

    def __init__(self, game, adviser, move):
        self.rules, self.adviser, self.move = game.rules, adviser, move
        self.name = move_name(game.rules, move)
        self.position, self.before = game.position, describe(game)
        later = copy.copy(game)
        later.position = self.next = game.position[:]
        game.rules.apply(self.next, move)
        self.after = describe(later)

    def future(self):
        """The positions that the hints lead to from here."""
        adviser, position = copy.copy(self.adviser), self.next[:]
        adviser.coach = copy.deepcopy(adviser.coach)
        yield position
        while not self.rules.wins(position) and (move := adviser.hint(position)) is not None:
            self.rules.apply(position, move)
            yield position

    def wins(self):
        return any(self.rules.wins(position) for position in self.future())

    def count(self, measure):
        """By how much the move changes a measure of the piles."""
        return measure(self.after["piles"]) - measure(self.before["piles"])

    def empties(self, piles):
        return any(self.before["piles"][at] and not self.after["piles"][at] for at in piles)

    def scores(self):
        return self.after["score"] > self.before["score"]

    def source(self):
        return next(cards for cards in self.before["piles"] if self.name[:2] in cards)

    def under(self):
        return self.source()[: self.source().index(self.name[:2])]


def beaten(hint, depth):
    column = int(hint.name[1]) - 1
    others = [column] if depth else range(4)
    card = four_column.top(hint.position, column)
    tops = [four_column.top(hint.position, other, depth) for other in others]
    return hint.scores() and any(four_column.beats(top, card) for top in tops)


def lifts_an_ace(hint):
    cards = hint.before["piles"][int(hint.name[1]) - 1]
    return len(cards) > 1 and cards[-1][0] == "A"


def leaves_a_live_blank(hint):
    place = hint.position[montana.WHERE + (hint.move & 63)]
    follower = montana.wanted(hint.next, place)
    return not hint.next[place] and card_name(follower) in hint.after["moves"]


def lifts(table):
    return {move for move in table["moves"] if len(move) == 4}


def meant_for(row):
    def check(hint):
        places = range(hint.position[row], 13)
        ranks = [four_kings.rank_at(row, place) for place in places]
        _, plan = hint.adviser.coach.plans[hint.move]
        latest = 4 * len(hint.after["piles"][3 + int(hint.name[1])]) + int(hint.name[1]) - 1
        place = places[ranks.index(hint.position[four_kings.HELD] >> 2)]
        return plan[14 * row + place] == latest

    return check


def frees_a_bottom_card(hint):
    idle = hint.position[:]
    idle[four_kings.HELD] = four_kings.NOTHING
    return lifts(hint.after) - {move_name(four_kings, move) for move in four_kings.moves(idle)}


def is_safe(hint):
    """The cards that could lie on it are home, or can go as soon as they are free."""
    rank, suit = divmod(hint.move & 63, 4)
    return hint.scores() and all(hint.position[HOME + (suit ^ each)] >= rank - 1 for each in (1, 2))


def digs(hint):
    wanted = {card_name(card) for card in range(52) if card >> 2 == hint.position[HOME + card % 4]}
    return wanted & set(hint.under())


def face_down(piles):
    return sum(cards.count("??") for cards in piles)


def turns_one_up_later(hint):
    if hint.move != hint.adviser.choices[0]:  # a later hint may find a better plan than this one
        return any(hint.position[klondike.HIDDEN :])
    hidden = hint.position[klondike.HIDDEN :]
    return any(position[klondike.HIDDEN :] != hidden for position in hint.future())


def looks_for(hint, reason):
    name = reason.split()[-1].replace("10", "T").translate(str.maketrans("♣♦♥♠", "CDHS"))
    for position in hint.future():
        if name in map(card_name, pile(position, klondike.WASTE)[-1:]):
            return hint.name == "d"
    return False


TRUTHS = {
    "four-column": {
        "No card can move": lambda hint: hint.before["moves"] == ["d"],
        "Frees a column": lambda hint: hint.empties(range(4)),
        "A higher card beats it": lambda hint: beaten(hint, 0),
        "The card under beats it": lambda hint: beaten(hint, 1),
        "Allows a removal": lambda hint: any(m[0] == "r" for m in hint.after["moves"]),
        "Takes an ace off a pile": lifts_an_ace,
    },
    "montana": {
        "No card can move": lambda hint: hint.before["moves"] == ["d"],
        "Starts a row": lambda hint: hint.scores() and hint.name[0] == "2",
        "Lengthens a run": lambda hint: hint.scores() and hint.name[0] != "2",
        "Leads to a win": Hint.wins,
        "Makes room for a 2": lambda hint: not hint.under() and "2C@" in str(hint.after["moves"]),
        "Opens a good blank": leaves_a_live_blank,
    },
    "four-kings": {
        "Bottom cards can wait": lambda hint: hint.name == "d" and lifts(hint.before),
        "Keeps a pile for kings": lambda hint: all(
            card[0] == "K" for card in hint.after["piles"][3 + int(hint.name[1])]
        ),
        "Empties a bottom pile": lambda hint: hint.empties(range(4, 8)),
        "Frees a bottom card": frees_a_bottom_card,
        **{f"Meant for top pile {row + 1}": meant_for(row) for row in range(4)},
    },
    "klondike": {
        "Shows more of the deck": lambda hint: (
            klondike.visible(hint.next).count(255) < klondike.visible(hint.position).count(255)
        ),
        "No column needs it": is_safe,
        "Turns up a card": lambda hint: hint.count(face_down) == -1,
        "Frees a column": lambda hint: hint.empties(range(7)),
        "Helps to turn up a card": turns_one_up_later,
    },
    "freecell": {
        "No column needs it": is_safe,
        "Frees a cell": lambda hint: sum(hint.next[CELLS:WHERE]) < sum(hint.position[CELLS:WHERE]),
        "Frees a column": lambda hint: hint.empties(range(8)),
        "Digs for an ace": lambda hint: any(card[0] == "A" for card in digs(hint)),
        "Digs for a home card": digs,
        "Leads to a win": Hint.wins,
    },
}
# These play on to see whether they come true, so each is checked a few times only.
COSTLY = ("Leads", "Looks", "Helps")


@pytest.mark.parametrize(
    ("name", "deals"),
    [("four-column", 40), ("montana", 3), ("four-kings", 3), ("klondike", 4), ("freecell", 3)],
)
def test_every_reason_is_short_and_true_and_all_are_given(name, deals):
    chance, given = random.Random(1), []
    for deal in range(1, deals + 1):
        options = {"draw": "13"[deal % 2]} if name == "klondike" else {}
        game, adviser = new_game(rules_of(name), deal, options), Adviser(name)
        while not game.rules.wins(game.position) and adviser.hint(game.position) is not None:
            if game.made() % 10 == 0:
                list(adviser.ask(game.position, 0, 1))  # a next best, where that takes asking
            for move in adviser.choices:
                reason = adviser.reason(game.position, move)
                assert len(reason) <= 24
                if reason and not (reason.startswith(COSTLY) and chance.random() < 0.8):
                    hint = Hint(game, adviser, move)
                    if reason.startswith("Looks for the "):
                        assert looks_for(hint, reason)
                    else:
                        assert TRUTHS[name][reason](hint), (deal, game.done, hint.name, reason)
                        given.append(reason)
            game.play(adviser.choices[0])
    assert set(given) == set(TRUTHS[name])
