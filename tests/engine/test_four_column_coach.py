import random
from itertools import permutations

import pytest

from engine import four_column as rules
from engine.coaches import Adviser
from engine.coaches.four_column_table import WEIGHTS, endings
from engine.deals import listed
from pocket_patience.text_games.notation import move_name, new_game, parse_card
from pocket_patience.text_games.self_play import play

adviser = Adviser(rules.NAME)


def table(*columns, deck=""):
    position = rules.deal(bytearray(52), 0, b"\0")
    for index, text in enumerate([*columns, deck]):
        cards = bytes(map(parse_card, text.split()))
        start = rules.COLUMNS + 13 * index
        position[index] = len(cards)
        position[start : start + len(cards)] = cards
    return position


def after(position, move):
    position = bytearray(position)
    rules.apply(position, move)
    return position


def hint(position):
    return move_name(rules, adviser.hint(position))


def can_win(position):
    """By trying every move, with the deck out."""
    waiting, seen = [position], set()
    while waiting:
        position = waiting.pop()
        piles = tuple(bytes(rules.pile(position, column)) for column in range(4))
        if rules.wins(position):
            return True
        if piles not in seen:
            seen.add(piles)
            waiting += [after(position, move) for move in rules.moves(position)]
    return False


def test_it_wins_every_listed_deal():
    deals = list(listed(rules.NAME, "winnable"))
    assert len(set(deals)) >= 500
    assert [deal for deal in deals if not play(rules.NAME, deal, {}).won] == []
    assert len(deals) / deals[-1] > 0.026  # they are the first that it wins, so this is its rate


def test_the_weights_fit_the_marks():
    assert len(adviser.coach.weights) == WEIGHTS


@pytest.mark.parametrize("deck", ["", "2C 2D 2H 2S", "2C 2D 2H 2S 3C 3D 3H 3S"])
def test_it_avoids_the_ace_lock(deck):
    position = table("5D AC AH", "AD", "9D AS", "", deck=deck)
    assert rules.ace_locked(after(position, rules.SHIFT + 3))
    assert hint(position) == "m34"


def test_it_deals_sooner_than_lock_and_locks_only_to_end_the_game():
    columns = "AD", "5H AC AS", "AH", ""
    assert hint(table(*columns, deck="2C 2D 2H 2S")) == "d"
    assert hint(table(*columns)) == "m24"


def test_hints_end_any_game_and_depend_on_the_position_alone():
    chance = random.Random(1)
    for deal in range(1, 150):
        game = new_game(rules, deal)
        for _ in range(chance.randrange(40)):
            if game.moves():
                game.play(chance.choice(game.moves()))
        while game.moves():
            move = adviser.hint(game.position)
            assert move in game.moves()
            assert move == Adviser(rules.NAME).hint(game.position)
            game.play(move)
            assert game.done < 200


def test_with_the_deck_out_it_wins_whenever_a_win_is_there():
    chance, outcomes = random.Random(2), []
    for _ in range(150):
        cards = [*chance.sample(["5C", "9C", "5D", "9D", "5H", "KS"], 4), "AC", "AD", "AH", "AS"]
        chance.shuffle(cards)
        position = table(*(" ".join(cards[start::3]) for start in range(3)), "")
        outcomes.append(can_win(position))
        while rules.moves(position):
            rules.apply(position, adviser.hint(position))
        assert rules.wins(position) == outcomes[-1]
    assert set(outcomes) == {True, False}


def test_before_the_last_deal_it_picks_the_move_that_wins_most_orders():
    chance, mattered = random.Random(3), 0
    for _ in range(12):
        a, b, c = chance.sample(["AC", "AD", "AH"], 3)
        deck = ["AS", "3S", "4" + a[1], "5" + b[1]]
        columns = f"{a} KS", f"9{chance.choice(['S', a[1]])} {c}", b, ""
        wins = {}
        for name, move in (("m14", rules.SHIFT + 3), ("m24", rules.SHIFT + 7)):
            wins[name] = 0
            for order in permutations(deck):
                position = after(table(*columns, deck=" ".join(order)), move)
                while rules.moves(position):
                    rules.apply(position, adviser.hint(position))
                wins[name] += rules.wins(position)
        assert wins[hint(table(*columns, deck=" ".join(deck)))] == max(wins.values())
        mattered += wins["m14"] != wins["m24"]
    assert mattered


def test_an_ending_is_not_searched_again_in_another_order():
    low_first = [bytes([0, 5]), bytes([2, 7]), b"", b""]
    assert len(list(endings(low_first))) == 1
