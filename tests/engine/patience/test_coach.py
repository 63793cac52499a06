"""The coach of the rule files."""

import random

import pytest

from engine.coaches import Adviser, patience
from engine.coaches.patience_judge import Judge
from engine.patience.reader import read
from engine.patience.settings import STARTS, TURNS, WEIGHTS
from pocket_patience.text_games.notation import move_name, new_game
from rule_files import OTHERS, SHIPPED, Table, titled, written

every_file = pytest.mark.parametrize("path", SHIPPED + OTHERS, ids=lambda path: path.stem)
shipped = pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)


@pytest.fixture
def hasty(monkeypatch):
    """Searches that end long before their goals, which is when hints could go round."""
    limits = {"_EFFORT": 900, "_OPEN_EFFORT": 900, "_ROOM": 5, "_ROOM_WITH_PLACES": 5}
    for name, value in limits.items():
        monkeypatch.setattr(patience, name, value)


def followed(rules, position):
    """Yields each hint before it is made, and fails if a position comes twice."""
    adviser, met = Adviser(rules), set()
    while (move := adviser.hint(position)) is not None:
        assert bytes(position) not in met
        met.add(bytes(position))
        yield adviser
        rules.apply(position, move)


def choices(rules, position):
    adviser = Adviser(rules)
    adviser.hint(position)
    return adviser.choices


def hints(table):
    return [move_name(table.rules, move) for move in choices(table.rules, table.position)]


def face_down(rules, position):
    return [rules.hidden(position, n) for n, name in enumerate(rules.names) if name != "deck"]


@every_file
def test_hints_are_legal_and_end_whatever_the_weights(hasty, path):
    rules, chance = read(str(path)), random.Random(path.stem)
    for deal in (1, 2):
        position = new_game(rules, deal).position
        for adviser in followed(rules, position):
            assert len(set(adviser.choices)) == len(adviser.choices)
            assert set(adviser.choices) <= set(rules.moves(position))
        rules.weights = {word: chance.randint(-99, 99) for word in WEIGHTS.split()}


@every_file
def test_it_gives_up_only_when_the_deck_has_nothing_to_play(hasty, path):
    rules = read(str(path))
    position = new_game(rules, 3).position
    list(followed(rules, position))
    if rules.names[0] != "deck" or rules.wins(position):
        return
    for _ in range(2 * rules.TOP_SCORE if rules.waste else 0):
        moves = rules.moves(position)
        assert not [move for move in moves if rules.route(position, move)[0] == rules.waste]
        if rules.DRAW not in moves:
            break
        rules.apply(position, rules.DRAW)
    if not rules.waste and rules.size(position, 0):  # too few cards are left to fill the spaces
        assert max(rules.size(position, column) for column in rules.columns) == 1


@shipped
def test_no_hint_depends_on_a_hidden_card_or_on_earlier_hints(hasty, path):
    rules, chance = read(str(path)), random.Random(1)
    position = new_game(rules, 4).position
    for adviser in followed(rules, position):
        places = [
            position[STARTS + pile] + depth
            for pile in range(bool(position[TURNS]), len(rules.names))
            for depth in range(rules.hidden(position, pile))
        ]
        twin = position[:]
        for place, other in zip(places, chance.sample(places, len(places))):
            twin[place] = position[other]
        assert choices(rules, twin) == adviser.choices


@shipped
def test_reasons_are_true(hasty, path):
    rules = read(str(path))
    position = new_game(rules, 5).position
    for adviser in followed(rules, position):
        for move in adviser.choices:
            source, after = rules.route(position, move)[0], position[:]
            rules.apply(after, move)
            emptied = "" if rules.size(after, source) else rules.names[source]
            truths = {
                "": True,
                "Shows more of the deck": move == rules.DRAW and not after[TURNS],
                "Completes a run": rules.score(after) >= rules.score(position) + 13,
                "Turns up a card": face_down(rules, after) < face_down(rules, position),
                "Frees a cell": emptied.startswith("cell"),
                "Frees a column": emptied.startswith("column"),
            }
            reason = adviser.reason(position, move)
            if reason == "Leads to a win":
                list(followed(rules, after))
                assert rules.wins(after)
            else:
                assert truths[reason], reason


def test_spider_fills_its_spaces_so_that_the_deck_can_deal(hasty):
    deck = " ".join(["?5C"] * 10)
    table = Table("Spider", s=deck, c1="KC QC JC TC 9C 8C 7C 6C 5C 4C 3C")
    for _ in followed(table.rules, table.position):
        pass
    assert not table.rules.size(table.position, 0)


@pytest.mark.parametrize(("deck", "under"), [("", ""), ("?5C", "?2C"), ("?5C", "")])
def test_a_run_is_parted_to_complete_another(deck, under):
    columns = {f"c{n}": "KC" for n in range(3, 11)}
    piles = {"c1": under + " KC QC JC TC 9C 8C 7C 6C", "c2": "7C 6C 5C 4C 3C 2C AC"}
    assert hints(Table("Spider", s=deck, **piles, **columns))[0] == "c2-c1:5"


def test_a_card_is_turned_up_before_the_deck_deals():
    columns = {f"c{n}": "KC" for n in range(3, 11)}
    table = Table("Spider", s="?5C", c1="?2C 8C", c2="9C", **columns)
    assert hints(table) == ["c1-c2", "d"]


def test_a_files_weights_change_the_hint():
    table = Table("Golf", s="?5C", h1="5D", c1="4C", c2="KC KD 6C")
    table.rules.weights = {"tall": 50, "pile": 0}
    assert hints(table)[0] == "c2-h"
    table.rules.weights = {"tall": 0, "pile": 50}
    assert hints(table)[0] == "c1-h"


def test_a_sequence_takes_the_card_that_has_fewest_left_to_go_on():
    for gone, best in (("3C 3D 3H 3S", "c1-h"), ("7C 7D 7H 7S", "c2-h")):
        table = Table("Golf", s="?KC", h1=gone + " 5D", c1="4C", c2="6C")
        table.rules.weights = {"scarce": 500}
        assert hints(table)[0] == best


def test_a_knot_is_a_run_that_lies_right_on_the_run_that_should_follow_it():
    def parts(cards):
        table = Table("Scorpion", c1=cards, c2="KC")
        table.rules.weights = dict.fromkeys(WEIGHTS.split(), 0) | {"knot": 100}
        return "c1-c2:2" in hints(table)

    assert parts("TC 9C QC JC")
    assert not parts("TH 9H QC JC")
    assert not parts("TC 2H QC JC")


@pytest.mark.parametrize(
    ("title", "c1", "c2", "tried"),
    [
        ("Seahaven", "KD 5C 9D 8S", "JH 6C", True),  # the 5 can go on the 6
        ("Seahaven", "KD 5C 9D 8S 3S", "JH 6C", False),  # but lies too deep for two cells
        ("Seahaven", "KD 5C 9D 8S", "JH 6H", False),
        ("Plain FreeCell", "KD 5C 9D 8S", "JH 6H", True),
        ("Seahaven", "KD AC 9D 8S", "JH 6H", True),
        ("Seahaven", "?KD ?5C 9D 8S", "JH 6H", True),
        ("Seahaven", "9D 8S", "JH 6H", True),  # the column can be emptied
        ("Seahaven", "2D KD 8S", "", True),
        ("Seahaven", "2D KD 8S", "JH 6H", False),
    ],
)
def test_a_cell_is_filled_only_on_the_way_to_a_card_that_can_be_played(title, c1, c2, tried):
    others = {f"c{n}": "2S" for n in range(3, len(titled(title).columns) + 1)}
    table = Table(title, c1=c1, c2=c2, f1="4D", f2="4H", **others)
    shown = table.rules.visible(table.position)
    judge = Judge(table.rules, shown)
    assert "c1-f" in table.moves()
    assert ("c1-f" in [move_name(table.rules, move) for move in judge.moves(shown)]) == tried


def test_a_deal_to_the_columns_is_weighed_once_its_last_card_shows(tmp_path):
    rules = written(tmp_path, "columns: 2; deal: 1 round; deck: to the columns; deck top: face up")
    assert hints(Table(rules, s="4S", c1="2C 9C", c2="5H")) == ["s-c2", "d"]


def test_moves_that_gain_nothing_get_no_hint():
    table = Table("Yukon", c1="?2C 9S 8H", c2="?3C 9C")
    assert table.rules.moves(table.position)
    assert hints(table) == []


@pytest.mark.parametrize(("title", "deal"), [("Pyramid", 3)])
def test_a_win_that_is_remembered_is_the_one_that_a_new_coach_finds(title, deal):
    rules = titled(title)
    position, remembered = new_game(rules, deal).position, 0
    for adviser in followed(rules, position):
        if adviser.coach.plan:
            remembered += 1
            assert choices(rules, position) == adviser.choices
    assert rules.wins(position)
    assert remembered > 5
