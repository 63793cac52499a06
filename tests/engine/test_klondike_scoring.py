"""Klondike's scorings and its limit on passes, with the finish, the notice and the coach."""

import random
from collections import Counter

import pytest

from engine import checks, klondike, statistics
from engine.coaches import Adviser
from engine.dead_end import DeadEnd
from engine_games import loaded, packed, play_line, wander, win
from klondike_solver import has_a_way_on
from laying_out import klondike_position
from pocket_patience.text_games.notation import describe, move_name, new_game

STANDARD, VEGAS = 1, 2


def standard_points(before, after, move, draw):
    """What a move earns, from what a player sees of it."""
    if move == "d":
        return 0 if before["stock"] else {"1": -100, "3": -20}[draw]
    source = next(at for at, pile in enumerate(before["piles"]) if move[:2] in pile)
    turned = str(before["piles"]).count("??") - str(after["piles"]).count("??")
    if move.endswith("home"):
        return 10 + 5 * turned
    return 5 if source == 11 else -15 if source >= 7 else 5 * turned


@pytest.mark.parametrize("draw", "13")
@pytest.mark.parametrize("passes", ["unlimited", "1", "3"])
def test_points_and_passes_follow_the_rules_and_undo_takes_them_back(draw, passes):
    chance, earned = random.Random(1), set()
    for deal in range(1, 5):
        games = [
            new_game(klondike, deal, {"draw": draw, "passes": passes, "scoring": scoring})
            for scoring in ("cards", "standard", "vegas")
        ]
        scores, turns, game = [0], 0, games[1]
        while game.moves() and game.done < 150:
            before = describe(game)
            may_turn = before["piles"][11] and (passes == "unlimited" or turns + 1 < int(passes))
            assert ("d" in before["moves"]) == bool(before["stock"] or may_turn)
            move = "d" if "d" in before["moves"] and chance.random() < 0.5 else None
            move = move or chance.choice(before["moves"])
            for each in games:
                play_line(each, [move])
            turns += move == "d" and not before["stock"]
            points = standard_points(before, describe(game), move, draw)
            earned.add(points)
            scores.append(max(0, scores[-1] + points))
            assert (game.score(), games[2].score()) == (scores[-1], 5 * games[0].score() - 52)
        assert checks.possible(game, game.position)
        game = loaded(klondike, packed(game))
        for score in scores[-2:-20:-1]:
            game.undo()
            assert game.score() == score
    assert earned >= {0, 5, 10, 15} | ({-15} if passes == "unlimited" else set())


@pytest.mark.parametrize("scoring", ["standard", "vegas"])
def test_a_win_for_points_is_saved_and_counted(scoring):
    deal, moves = win("klondike")
    game = new_game(klondike, deal, {"scoring": scoring})
    score = 0
    for move in moves:
        before = describe(game)
        play_line(game, [move])
        score = max(0, score + standard_points(before, describe(game), move, "1"))
    assert score > 255
    score = score if scoring == "standard" else 208
    game.start(2)
    totals = statistics.counted(loaded(klondike, packed(game)))
    assert totals == [1, 1, 0, 1, 1, 1, score, score]


def ruled(position, passes=0, scoring=0):
    position[klondike.PASSES], position[klondike.SCORING] = passes, scoring
    return position


@pytest.mark.parametrize(
    ("stock", "passes", "scoring", "finishes"),
    [
        ("TD JD QD KD", 1, VEGAS, True),
        ("KD QD JD TD", 1, VEGAS, True),
        ("JD KD TD QD", 1, VEGAS, False),
        ("JD KD TD QD", 2, VEGAS, True),
        ("JD KD TD QD", 0, VEGAS, True),
        ("JD KD TD QD", 0, STANDARD, False),  # turning the waste over would cost 100
        ("KD QD JD TD", 0, STANDARD, True),
    ],
)
def test_the_finish_starts_only_if_it_ends_in_a_win_that_costs_nothing(
    stock, passes, scoring, finishes
):
    position = klondike_position("KS", "KH", homes="KC 9D QH QS", stock=stock)
    position, line = ruled(position, passes, scoring), []
    while (move := klondike.quick_move(position)) is not None:
        assert move in klondike.moves(position)
        klondike.apply(position, move)
        line.append(move_name(klondike, move))
    assert (klondike.wins(position), "d" in line) == (finishes, finishes)


def noticed(position):
    dead_end = DeadEnd()
    dead_end.proved(position)
    while dead_end.steps:
        dead_end.step()
    return dead_end.proved(position)


@pytest.mark.parametrize(("waste", "dead"), [("8D KC", True), ("KC 8D", False)])
def test_after_the_last_pass_only_the_wastes_top_can_help(waste, dead):
    columns = ("?AC 9C", "?AH 7S", *["?2C 3C"] * 5)
    assert noticed(ruled(klondike_position(*columns, waste=waste), 1)) == dead


@pytest.mark.parametrize(("scoring", "dead"), [(0, True), (STANDARD, False), (VEGAS, False)])
def test_points_that_can_still_be_earned_are_something_useful(scoring, dead):
    assert noticed(ruled(klondike_position("?2H 9C", waste="AD"), 1, scoring)) == dead


@pytest.mark.parametrize(("draw", "passes"), ["11", "13", "31", "33"])
def test_the_coach_keeps_to_the_limit_and_no_notice_is_false(draw, passes):
    chance, adviser, verdicts = random.Random(2), Adviser("klondike"), Counter()
    for deal in range(1, 8):
        game, met = new_game(klondike, deal, {"draw": draw, "passes": passes}), set()
        list(wander(game, chance, chance.choice((0, 30))))
        while (move := adviser.hint(game.position)) is not None:
            assert set(adviser.choices) <= set(game.moves())
            assert bytes(game.position) not in met
            met.add(bytes(game.position))
            game.play(move)
        while klondike.DRAW in game.moves():  # it gave up, so drawing must bring nothing home
            game.play(klondike.DRAW)
            assert max(game.moves(), default=0) <= klondike.DRAW
        if game.moves():
            verdicts[has_a_way_on(game.position, 300), noticed(game.position)] += 1
    assert not verdicts[True, True]
    assert verdicts[False, True]
