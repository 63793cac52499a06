import random

import pytest

from engine import montana as rules
from engine.coaches import Adviser
from engine.coaches import montana as coach
from engine.coaches.montana_table import WON, Table
from engine.deals import listed
from pocket_patience.text_games.notation import new_game
from pocket_patience.text_games.self_play import play


@pytest.fixture
def hasty(monkeypatch):
    """For what must hold however long the coach thinks."""
    monkeypatch.setattr(coach, "_FIRST_EFFORT", 3000)
    monkeypatch.setattr(coach, "_OPENING", 6000)
    monkeypatch.setattr(coach, "_EFFORT", 1500)


def test_it_wins_a_sample_of_the_listed_deals():
    deals = list(listed(rules.NAME, "winnable"))
    assert len(set(deals)) >= 500
    assert [deal for deal in deals[::34] if not play(rules.NAME, deal, {}).won] == []
    assert len(deals) / deals[-1] > 0.55  # they are the first that it wins, so this is its rate


def test_trial_games_keep_to_the_rules():
    for deal in range(1, 200):
        game = new_game(rules, deal)
        played, stepped, line = Table(game.position), Table(game.position), bytearray()
        played.play_out(line, 0, 250)
        for code in line:
            assert stepped.move(code) in game.moves()
            game.play(stepped.move(code))
            stepped.step(code)
        assert game.moves() == [rules.REDEAL]
        assert played.left == stepped.left == Table(game.position).left
        runs = game.position[rules.RUNS : rules.REDEALS]
        assert played.worth() == sum(run * (27 - run) for run in runs) < WON


@pytest.mark.parametrize("forgetful", [False, True])
@pytest.mark.parametrize("blanks", ["on", "off"])
@pytest.mark.parametrize("redeals", "029")
def test_hints_end_the_game_without_repeating_a_position(hasty, redeals, blanks, forgetful):
    hands = 0
    for deal in range(1, 5):
        game = new_game(rules, deal, {"redeals": redeals, "random-blanks": blanks})
        adviser, seen = Adviser(rules.NAME), set()
        while game.moves():
            position = bytes(game.position[:52] + game.position[rules.RUNS :])
            assert position not in seen
            seen.add(position)
            move = (Adviser(rules.NAME) if forgetful else adviser).hint(game.position)
            assert move in game.moves()
            assert (move == rules.REDEAL) == (game.moves() == [rules.REDEAL])
            game.play(move)
        hands += rules.wins(game.position)
    assert hands or redeals != "9"  # so later hands were played too


def test_a_new_plan_never_begins_by_moving_a_2_between_first_places(hasty):
    chance, tempted = random.Random(1), 0
    for deal in range(1, 60):
        game = new_game(rules, deal, {"redeals": "0"})
        while moves := game.moves():
            twos = [move for move in moves if move & 63 < 8]
            shifts = [two for two in twos if game.position[rules.WHERE + (two & 63)] % 13 == 0]
            if shifts:
                tempted += 1
                assert Adviser(rules.NAME).hint(game.position) not in shifts
            game.play(chance.choice(moves))
    assert tempted > 50


def test_interruptions_change_no_hint(hasty):
    chance, game = random.Random(2), new_game(rules, 3)
    calm, disturbed = Adviser(rules.NAME), Adviser(rules.NAME)
    while game.moves():
        for _ in zip(range(chance.randrange(6)), disturbed.think(game.position)):
            pass
        move = calm.hint(game.position)
        assert disturbed.hint(game.position) == move
        game.play(move)


def test_the_plan_is_kept_when_the_player_runs_ahead_on_it():
    game, adviser = new_game(rules, 2), Adviser(rules.NAME)
    adviser.hint(game.position)
    table, worth = Table(game.position), adviser.coach.best
    for code in adviser.coach.plan[:3]:
        game.play(table.move(code))
        table.step(code)
    adviser.hint(game.position)
    assert adviser.coach.done == 3
    assert adviser.coach.best >= worth


def test_new_advisers_with_the_same_notes_play_as_one_old_one(hasty):
    game, old, notes = new_game(rules, 5), Adviser(rules.NAME), []
    while game.moves():
        move = old.hint(game.position)
        assert Adviser(rules.NAME, notes).hint(game.position) == move
        game.play(move)
    assert game.made() > 60
