"""Refusals and help."""

import pytest

from apps.patience.help import paragraphs
from engine.patience import settings
from engine.patience.refusals import refusal
from pocket_patience.text_games.notation import new_game
from rule_files import Table, titled, written


@pytest.mark.parametrize(
    ("title", "piles", "attempt", "why"),
    [
        ("Spider", {"s": "?4C", "c1": "5C"}, "s 1 s", "Fill every column first"),
        ("Spider", {"c1": "5C"}, "s 0 s", "The deck is out"),
        ("Spider", {"c1": "5C 4H", "c2": "6C"}, "c1 2 c2", "Those are not a run in suit"),
        ("Spider", {"c1": "AC"}, "c1 1 h1", "Only whole runs go home"),
        ("Spider", {"c1": "4C", "c2": "9H"}, "c1 1 c2", "That takes an 8"),
        ("Spider", {"c1": "?4C 3C"}, "c1 2 c1", "That card is face down"),
        ("Yukon", {"c1": "4C", "c2": "JH"}, "c1 1 c2", "That takes a black 10"),
        ("Whitehead", {"c1": "4C", "c2": "JH"}, "c1 1 c2", "That takes a red 10"),
        ("Yukon", {"c1": "4C", "c2": "AH"}, "c1 1 c2", "Nothing goes on an ace"),
        ("Yukon", {"c1": "4C"}, "c1 1 c2", "A space takes only a king"),
        ("Yukon", {"c1": "4C"}, "c1 1 c1", "No place for that card"),
        ("Yukon", {"c1": "4C", "h1": "AC 2C"}, "c1 1 h3", "Its home needs the 3"),
        ("Yukon", {"c1": "4C", "h1": "AC 2C"}, "h1 1 c1", "Cards stay home"),
        ("Scorpion", {"c1": "4C", "c2": "KD"}, "c1 1 c2", "Needs a queen of diamonds"),
        ("Canfield", {"c1": "4C 3H 2C", "c2": "4S"}, "c1 2 c2", "Move one card, or them all"),
        ("Canfield", {"c1": "4C", "c2": "AS"}, "c1 1 c2", "That takes a red king"),
        ("Forty Thieves", {"c1": "4C 3C"}, "c1 2 c2", "Only the top card moves"),
        ("Forty Thieves", {"c1": "4C", "w": "5D"}, "c1 1 w", "Nothing can be put there"),
        ("Seahaven", {"c1": "KC QC JC TC 9C 8C"}, "c1 6 c2", "Only 5 cards can move"),
        ("Seahaven", {"f1": "KC"}, "f1 1 f2", "It is in a cell already"),
        ("Golf", {"c1": "4C", "h1": "9S"}, "c1 1 c1", "The pile takes an 8 or 10"),
        ("Golf", {"c1": "AC", "h1": "KS"}, "c1 1 h1", "The pile takes a queen"),
        ("Pyramid", {"p1": "KC", "p2": "4S"}, "p1 1 p1", "That card is covered"),
        ("Pyramid", {"p2": "5C", "p3": "4S"}, "p2 1 p3", "It pairs with an 8"),
        ("Pyramid", {"p2": "5C", "s": "4S"}, "s 1 p2", "It pairs with a 9"),
    ],
)
def test_a_refusal_says_why(title, piles, attempt, why):
    table = Table(title, **piles)
    source, count, target = attempt.split()
    source, target = table.keys.index(source), table.keys.index(target)
    assert refusal(table.rules, table.position, source, int(count), target) == why


def help_of(rules, **options):
    return "\n".join(paragraphs(rules, new_game(rules, 1, options).position))


@pytest.mark.parametrize(
    ("title", "options", "told"),
    [
        ("Spider", {}, "Two decks, all of one suit. 54 cards go to 10 columns, 44 of them face"),
        ("Spider", {"suits": "2"}, "Two decks, in two suits."),
        ("Spider", {}, "Columns build down in any suit. A run in suit moves as one."),
        ("Canfield", {}, "Each home builds up in suit, from a jack to a 10."),
        ("Canfield", {}, "An empty column fills by itself from the reserve. After that it takes"),
        ("Seahaven", {}, "one card more than there are free cells.\nAn empty column takes only a"),
        ("Golf", {}, "one rank above or below the top card there, in any suit. King and ace never"),
        ("Black Hole", {}, "One deck. One card, an ace, starts at home. 51 cards go to"),
        ("Beleaguered Castle", {}, "One deck. 4 cards start at home, each an ace. 48 cards go"),
        ("Seahaven", {}, "50 cards go to 10 columns, face up. 2 cards go to the cells."),
        ("Pyramid", {}, "Quick Play takes the free kings away."),
        ("Pyramid", {}, "Clear the table."),
        ("Pyramid", {"win": "all"}, "Clear all 52 cards"),
        ("Pyramid", {}, "turns the waste over, for 3 passes in all."),
    ],
)
def test_help_tells_the_rules_in_play(title, options, told):
    assert told in help_of(titled(title), **options)


def test_help_has_the_usual_headings_and_the_file_s_own_words(tmp_path):
    own = "HELP: Gran's #1: “Easy”; tip: # Wait; tip: #2 is best"
    rules = written(tmp_path, "columns: 8; deal: the rest; " + own)
    lines = help_of(rules).split("\n")
    headings = [line[2:] for line in lines if line.startswith("# ")]
    assert headings == ["Goal", "Deal", "Moves", "Scoring", "Tips"]
    assert {'Gran\'s #1: "Easy"', " # Wait", "#2 is best"} <= set(lines)


@pytest.mark.parametrize(
    ("lines", "sentence", "said"),
    [
        ("play: sequence; refill: from the deck", "fills by itself from the deck", True),
        ("win: table clear; refill: from the deck", "may be left in the deck", False),
        ("build: none; groups: any cards", "moves with all that lie on it", True),
        ("play: pairs; refill: from the deck", "Quick Play", False),
        ("play: pairs; refill: from waste then deck", "Quick Play", False),
        ("build: none; take back: yes", "may come back", True),
        ("cells: 2; cells take: nothing; group limit: free cells", "one card more", False),
    ],
)
def test_help_follows_settings_that_bear_on_each_other(tmp_path, lines, sentence, said):
    rules = written(tmp_path, "columns: 7; deal: 3 rounds; " + lines)
    assert (sentence in help_of(rules)) == said


def test_the_help_knows_each_setting_by_its_place():
    places = [getattr(settings, name) for name in settings.NAMES.split()]
    assert places == list(range(settings.BASE))
