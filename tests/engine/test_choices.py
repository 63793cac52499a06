"""The statistics of each choice of options, against games that never had another."""

import random
from types import SimpleNamespace

import pytest

from engine import choices, four_kings, klondike, montana, statistics
from engine.game import Game
from engine_games import loaded, packed, play_line, win
from pocket_patience.text_games.notation import new_game


def test_each_choice_has_the_totals_of_its_own_games():
    chance, game, alone = random.Random(1), Game(klondike), {}
    for _ in range(40):
        options = bytes(chance.randrange(len(values)) for _, values in klondike.OPTIONS)
        deal, line = win("klondike-3" if options[0] else "klondike")
        line = line[: chance.choice((0, 1, 20) if options[4] else (1, 200))]
        hinted, seconds = chance.random() < 0.3, chance.randrange(1, 9000)
        made = statistics.chosen(game, options)
        for each in [game] + [alone.setdefault(choice, Game(klondike)) for choice in made]:
            each.start(deal, options=options)
            each.seconds = seconds
            if hinted:
                each.mark_hinted()
            play_line(each, line)
        game = loaded(klondike, packed(game))
        for choice, other in alone.items():
            expected = statistics.figures(other, leaving=choice not in made)
            assert statistics.figures(game, choice) == expected
    assert len(alone) == 8
    assert statistics.figures(game, "passes=unlimited")[statistics.WON] > 3
    assert len(game.choices) < 150
    statistics.reset(game)
    assert {sum(statistics.figures(game, choice)) for choice in alone} == {0}


def test_options_that_leave_the_game_the_same_cost_nothing():
    game = new_game(four_kings, 1, {"level": "hard", "quick": "on"})
    play_line(game, ["d"])
    game.start(2)
    assert game.choices == b""


def test_every_choice_of_montana_is_kept():
    game = Game(montana)
    for redeals in range(10):
        game.start(1, options=bytes((redeals, redeals & 1, 0, 0, 0)))
        game.play(game.moves()[-1])
    game.start(1)
    played = [statistics.figures(game, f"redeals={count}")[0] for count in range(10)]
    assert (played, statistics.figures(game, "random-blanks=off")[0]) == ([1] * 10, 5)


def test_past_the_limit_the_choice_played_longest_ago_goes():
    game = SimpleNamespace(choices=b"", totals=[2**31 - 1])
    figures = [2**31 - 1, 64, 63, 0, 1, 128, -1, -(2**31) + 1, 8192, 65]
    for number in [*range(choices.MOST), 0, choices.MOST]:
        choices.keep(game, f"size={number}", figures)
    kept = [choices.earlier(game, f"size={number}") == figures for number in range(25)]
    assert kept == [True, False] + [True] * 23


@pytest.mark.parametrize("seed", range(3))
def test_changed_bytes_never_give_more_wins_than_games(seed):
    chance, game = random.Random(seed), new_game(klondike, 1)
    play_line(game, ["d"])
    game.start(1)
    whole = game.choices
    for _ in range(200):
        changed = bytearray(whole)
        changed[chance.randrange(len(whole))] = chance.randrange(256)
        game.choices = bytes(changed)
        for choice in statistics.chosen(game, game.dealt_with):
            played, won = statistics.figures(game, choice)[:2]
            assert 0 <= won <= played <= 1
