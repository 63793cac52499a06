"""The rules that the recorded games do not reach, and the faults that other programs shipped."""

import random

import pytest

from engine import deals, four_column, four_kings, montana, statistics
from engine.cards import LAST_DEAL
from engine.game import Game
from engine_games import loaded, packed
from pocket_patience.text_games.notation import (
    card_name,
    describe,
    new_game,
    parse_card,
    parse_move,
)
from winning_lines import win

SUITS = "CDHS"


def game_on(rules, cards, moves="", **options):
    """A game whose first cards are `cards`; the rest follow in deck order."""
    first = [parse_card(name) for name in cards.split()]
    deck = first + [card for card in range(52) if card not in first]
    game = new_game(rules, 1, options, bytes(deck))
    play(game, moves)
    return game


def play(game, moves):
    for name in moves.split():
        move = parse_move(game.rules, name)
        assert move in game.moves(), name
        game.play(move)


def runs(*lengths):
    """Montana rows that begin with runs of these lengths, each followed by a blank."""
    rows = []
    for suit, length in zip(SUITS, lengths):
        ranks = "23456789TJQK"
        rows += [rank + suit for rank in ranks[:length] + "A" + ranks[length:][::-1]]
    return " ".join(rows)


def test_aces_are_high_and_only_a_higher_card_of_the_suit_removes():
    game = game_on(four_column, "AH KH 2S 3D", "d")
    assert describe(game)["moves"] == ["d", "r2"]


def test_an_empty_column_makes_no_card_removable():
    game = game_on(four_column, "AH KH 2S 3D", "d r2")
    assert sorted(describe(game)["moves"]) == ["d", "m12", "m32", "m42"]


def test_the_shortcut_removes_the_card_and_leaves_the_column_empty():
    game = game_on(four_column, "AH 3S 9C 9D 5H 2S 4S 8C", "d d r2 r2 m12")
    assert describe(game)["piles"][:2] == [["AH"], []]
    assert game.score() == 3


def test_the_shortcut_never_removes_an_ace():
    game = game_on(four_column, "KH 3S 9C 9D AH 2S 4S 8C", "d d r2 r2 m12")
    assert describe(game)["piles"][:2] == [["KH"], ["AH"]]


@pytest.mark.parametrize(
    ("cards", "locked"),
    [
        ("AC AD AH AS 2C 2D 2H 2S", False),
        ("2C AD AH AS AC 2D 2H 2S", True),
        ("2C 2D AH AS AC 3D 3H 3S", False),
    ],
)
def test_the_ace_lock(cards, locked):
    assert four_column.ace_locked(game_on(four_column, cards, "d d").position) == locked


def test_48_removed_wins_even_with_aces_stacked():
    position = bytearray(four_column.DECK)
    position[0] = 4
    position[four_column.COLUMNS : four_column.COLUMNS + 4] = bytes(range(4))
    assert (four_column.wins(position), four_column.moves(position)) == (1, [])


def test_a_first_place_takes_only_a_2():
    game = game_on(montana, "KC KD KH KS QC QD QH QS JC JD JH JS 5H AC")
    legal = describe(game)["moves"]
    assert "6H" not in legal
    assert {f"2{suit}@2" for suit in SUITS} <= set(legal)


def test_nothing_follows_a_king_or_a_blank():
    assert describe(game_on(montana, "KC AC AD 5H AH AS"))["moves"] == ["d", "6H"]


def test_the_score_falls_when_a_2_leaves_its_run():
    game = game_on(montana, runs(5, 0, 0, 0))
    assert game.score() == 5
    play(game, "2C@2")
    assert (game.score(), game.best) == (1, 1)


def test_a_redeal_of_deal_1():
    game = new_game(montana, 1)
    play(game, "d")
    row = [name.replace("--", "A") for name in describe(game)["piles"][0]]
    assert row == ["8H", "5C", "5H", "9C", "TC", "3S", "7D", "JH", "4S", "QD", "5S", "KC", "9H"]


def test_the_second_hand_of_deal_23():
    game = game_on(montana, runs(12, 12, 12, 11))
    game.position[montana.STATE :] = new_game(montana, 23).position[montana.STATE :]
    play(game, "KS")
    assert " ".join(describe(game)["piles"][0]) == "3H 2D 2S 8S JC 7S 2H 9C JH 4H 9S 6D TC"
    assert (game.score() // 48, game.status(), game.done) == (1, "playing", 0)


def test_fixed_blanks_follow_the_runs():
    game = game_on(montana, runs(3, 0, 12, 7), "d", **{"random-blanks": "off"})
    assert [row.index("--") for row in describe(game)["piles"]] == [3, 0, 12, 7]


def test_a_redeal_scores_at_once_and_can_end_the_hand():
    scores = set()
    for state in range(1, 40):
        game = game_on(montana, runs(12, 12, 12, 10))
        game.position[montana.STATE :] = (state * 99991).to_bytes(4, "little")
        play(game, "d")
        if game.wins:
            assert describe(game)["redeals"] == 1
        else:
            rows = describe(game)["piles"]
            assert game.score() == 46 + (rows[3][10] == "QS")
        scores.add(min(game.score(), 48))
    assert scores == {46, 47, 48}


def test_restart_brings_back_the_same_deal_and_redeals():
    game, tables = new_game(montana, 777), []
    for _ in range(2):
        game.play(game.moves()[1])
        play(game, "d d")
        tables.append(describe(game))
        game.choose("redeals", "9")  # for the next game only
        game.restart()
    assert tables[0] == tables[1]


@pytest.mark.parametrize(("undo", "undoable"), [("last", 1), ("unlimited", 3)])
def test_montana_undo_stops_at_its_option_and_at_a_redeal(undo, undoable):
    game = new_game(montana, win("montana")[0], {"undo": undo})
    play(game, " ".join(win("montana")[1][:3]))
    assert game.done == undoable
    play(game, "d")
    assert (game.done, game.next_redo()) == (0, None)


def test_montana_ends_when_no_move_and_no_redeal_is_left():
    game = game_on(montana, "KC AC KD AD KH AH KS AS", redeals="0")
    assert (game.status(), game.moves()) == ("lost", [])


def nearly_complete(game, chance):
    """Lay a table one move from complete, as the end of a long hand would."""
    order = [4 * rank + suit for suit in chance.sample(range(4), 4) for rank in (*range(1, 13), 0)]
    order[-1], order[-2] = order[-2], order[-1]
    fresh = montana.deal(bytearray(order[::-1]), 0, game.dealt_with)
    game.position[: montana.REDEALS] = fresh[: montana.REDEALS]


@pytest.mark.parametrize("blanks", ["on", "off"])
def test_soak_of_thousands_of_hands_and_redeals(blanks):
    chance = random.Random(5)
    game = new_game(montana, 9, {"random-blanks": blanks})
    while game.wins < 2000:
        game.position[montana.REDEALS] = 2
        for _ in range(12):
            if len(game.moves()) > 1:
                game.play(chance.choice([move for move in game.moves() if move]))
        game.play(montana.REDEAL)
        assert sorted(game.position[:52]) == [0] * 4 + list(range(4, 52))
        nearly_complete(game, chance)
        game.play(game.position[51])
        assert game.score() >= 48 * game.wins
        again = loaded(montana, packed(game))
        assert again.position == game.position
        game = again
    totals = statistics.counted(game)
    assert totals[:2] == [1, 1]
    assert totals[statistics.HANDS] == 2000
    assert totals[statistics.BEST_SCORE] >= 96000


def test_the_four_sequences():
    ranks = [
        "".join(card_name(4 * four_kings.rank_at(pile, n))[0] for n in range(13))
        for pile in range(4)
    ]
    assert ranks == ["A23456789TJQK", "2468TQA3579JK", "369Q258JA47TK", "48Q37J26TA59K"]


def test_a_drawn_card_is_placed_before_anything_else_moves():
    game = new_game(four_kings, 1)
    play(game, "d b1 d b1 d")  # 2D lies free on the first bottom pile
    assert describe(game)["moves"] == ["b1", "b2", "b3", "b4"]


def test_new_picks_its_deal_from_urandom(monkeypatch):
    monkeypatch.setattr(
        deals.os, "urandom", lambda count: (LAST_DEAL + 41).to_bytes(count, "little")
    )
    assert deals.new_deal(Game(montana)) == 42


@pytest.mark.parametrize(
    ("rules", "option", "value"),
    [(four_column, "winnable", "on"), (montana, "winnable", "on")]
    + [(four_kings, "level", level) for level in ("easy", "normal", "hard")],
)
def test_new_repeats_no_listed_deal_until_the_list_is_used_up(rules, option, value):
    listed = list(deals.listed(rules.NAME, option if value == "on" else value))
    game = new_game(rules, 1, {option: value})
    drawn = [deals.new_deal(game) for _ in range(len(listed) // 2)]
    again = loaded(rules, packed(game))
    drawn += [deals.new_deal(again) for _ in range(len(listed) - len(drawn))]
    assert len(listed) >= 500
    assert sorted(drawn) == listed
    if rules is four_kings:
        assert deals.level_of(new_game(rules, drawn[0])) == value
        assert deals.level_of(new_game(rules, LAST_DEAL)) == "random"
