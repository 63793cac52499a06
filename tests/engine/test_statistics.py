"""The statistics, against a plain model that remembers every game."""

import random
from dataclasses import dataclass

import pytest

from engine import four_kings, statistics
from engine_games import GAMES, loaded, packed, play_line, win, won_game
from pocket_patience.text_games.notation import new_game, parse_move, rules_of


@dataclass
class Played:
    counts: bool = False
    hinted: bool = False  # before the win
    ever_hinted: bool = False
    shown: bool = False
    lost: bool = False
    best: int = 0
    hands: int = 0
    old_hands: int = 0  # on the table at a reset
    took: tuple = ()  # moves and seconds


def expected(games):
    """The totals, the records and the list of results."""
    present = games[-1]
    games = [game for game in games if game.counts]
    won = [game for game in games if game.hands]
    streaks, results = [0], []
    for game in games:
        if game.hands:
            streaks.append(streaks[-1] + 1)
            results.insert(0, "Hinted" if game.hinted else "Won")
        elif game is not present or game.lost or game.shown:
            streaks.append(0)
            results.insert(0, "Shown" if game.shown else "Lost" if game.lost else "Left")
    scores = [game.best for game in games]
    totals = [len(games), len(won), sum(game.hinted for game in won), streaks[-1], max(streaks)]
    totals += [sum(game.hands for game in won), max(scores, default=0), sum(scores)]
    took = [game.took for game in won if game.took and not game.hinted]
    return totals, [min(each) for each in zip(*took)] or [0, 0], results[:20]


@pytest.mark.parametrize("name", GAMES)
def test_the_statistics_follow_the_model(name):
    chance, rules = random.Random(name), rules_of(name)
    deal, words = win(name)
    line = [parse_move(rules, word) for word in words]
    game, games, trail, seconds = new_game(rules, deal), [Played()], [], 0
    actions = ["follow"] * 5 + ["stray", "undo", "restart", "new", "reboot"] * 2
    actions += ["hint", "show me", "reset"]
    seen = set()
    for _ in range(700):
        action, model = chance.choice(actions), games[-1]
        for _ in range(chance.choice((1, 200)) if action in ("follow", "stray") else 0):
            if not game.moves():
                break
            on_line = action == "follow" and trail == line[: len(trail)] and trail != line
            if action == "follow" and not on_line:
                break
            trail.append(line[len(trail)] if on_line else chance.choice(game.moves()))
            game.seconds += 2
            seconds += 2
            game.play(trail[-1])
            if not model.shown:
                hands = rules.wins(game.position) - model.old_hands
                if hands and not model.hands and not model.old_hands:
                    model.took = (len(trail), seconds)
                model.counts, model.hands = True, max(model.hands, hands)
                model.best = max(model.best, game.score() - 48 * model.old_hands)
        if action == "undo" and game.done:
            game.undo()
            trail.pop()
        elif action == "restart":
            game.restart()
            trail = []
        elif action == "new":
            game.start(deal)
            games.append(Played())
            trail, seconds = [], 0
        elif action == "reboot":
            game = loaded(rules, packed(game))
        elif action == "hint":
            game.mark_hinted()
            model.hinted |= not model.hands
            model.ever_hinted = True
        elif action == "show me" and chance.random() < 0.5:
            assert game.mark_coached() == model.counts
            model.shown = True
        elif action == "reset" and chance.random() < 0.4:
            statistics.reset(game)
            hinted = model.ever_hinted
            games = [Played(hinted=hinted, ever_hinted=hinted, shown=model.shown, old_hands=9)]
            seconds = seconds if trail else 0
        games[-1].old_hands = min(games[-1].old_hands, rules.wins(game.position))
        games[-1].lost = not game.moves()
        results = [each.result for each in statistics.recent(game)]
        assert (statistics.counted(game), statistics.records(game), results) == expected(games)
        assert game.made() == len(trail)
        seen.update(results)
    assert seen >= {"Won", "Hinted", "Shown", "Left"}


@pytest.mark.parametrize("name", GAMES)
def test_a_game_counts_at_its_first_move_not_when_dealt(name):
    game = new_game(rules_of(name), 1)
    game.start(2)
    game.start(3)
    assert statistics.counted(game) == [0] * 8
    game.play(game.moves()[-1])
    game.undo()
    assert statistics.counted(game)[:2] == [1, 0]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("reset", [False, True])
def test_winning_again_after_restart_is_one_win(name, reset):
    game = won_game(name)
    if reset:
        statistics.reset(game)
    game.restart()
    play_line(game, win(name)[1])
    game.start(1)
    assert game.totals[:6] == [1, 1, 0, 1, 1, 1]


@pytest.mark.parametrize("name", GAMES)
def test_a_hint_after_a_win_counts_only_against_a_win_after_a_reset(name):
    game = won_game(name)
    game.restart()
    game.mark_hinted()
    game = loaded(game.rules, packed(game))
    assert statistics.counted(game)[:3] == [1, 1, 0]
    statistics.reset(game)
    play_line(game, win(name)[1])
    assert (statistics.counted(game)[:3], statistics.records(game)) == ([1, 1, 1], [0, 0])


def test_a_game_that_is_restarted_and_left_shows_the_moves_that_it_had():
    game = new_game(rules_of("klondike"), 1)
    play_line(game, ["d", "d"])
    game.restart()
    game.start(2)
    assert [(each.result, each.moves) for each in statistics.recent(game)] == [("Left", 2)]


def test_a_best_time_holds_nothing_from_before_a_restart_and_a_reset():
    game = won_game("freecell")
    game.seconds = 100
    game.restart()
    statistics.reset(game)
    game.seconds += 16
    play_line(game, win("freecell")[1])
    assert statistics.records(game)[1] == 16


def test_a_games_score_is_the_best_that_it_reached():
    game = won_game("four-kings")
    game.restart()
    play_line(game, ["d"])
    game.start(1)
    assert game.totals[statistics.SCORE_SUM] == 52


def test_a_hand_completed_before_a_reset_is_in_no_figure():
    game = won_game("montana")
    statistics.reset(game)
    game.play(game.moves()[-1])
    assert statistics.counted(game) == [1, 0, 0, 0, 0, 0, game.score() - 48, game.score() - 48]


def test_show_me_does_not_wipe_out_a_loss():
    game = won_game("four-kings")
    game.start(1)
    while game.moves():
        game.play(game.moves()[-1])
    game.undo()
    game.mark_coached()
    game.start(1)
    assert game.totals[:5] == [2, 1, 0, 0, 1]


def test_a_recent_game_is_dealt_again_with_its_own_options():
    game = new_game(rules_of("klondike"), 77, {"draw": "3"})
    opening = bytes(game.position)
    game.seconds = 9
    play_line(game, ["d", "d"])
    game.choose("draw", "1")
    game.start(1)
    (last,) = statistics.recent(game)
    assert (last.deal, last.result, last.moves, last.seconds) == (77, "Left", 2, 9)
    game.start(last.deal, options=last.options)
    assert (game.position, game.chosen("draw")) == (opening, "1")


def test_the_list_keeps_the_last_twenty():
    game = new_game(four_kings, 1)
    for deal in range(2, 30):
        play_line(game, ["d"])
        game.start(deal)
    assert [each.deal for each in statistics.recent(game)] == list(range(28, 8, -1))
