"""Each of the ten rule files' games is won by pen at both densities, and two by keys."""

from pathlib import Path

import pytest

from checks.fresh_drawing import check_fresh
from player import change, pictures_during, quick_tap, text
from pocket_patience.text_games.notation import describe, new_game, parse_move, rules_of
from rule_files import COLLECTION
from rule_player import WAYS

# A paragraph for each game: its name, its deal and its moves. They were found by search.
_RECORDED = (Path(__file__).parents[1] / "fixtures" / "collection-wins.txt").read_text()
WINS = {words[0]: words[1:] for words in map(str.split, _RECORDED.split("\n\n"))}
BY_PEN = [(game, *how) for game in COLLECTION for how in (("tap", "titano"), ("drag", "pico"))]
BY_KEYS = [("pyramid", "keys", "pico"), ("scorpion", "keys", "pico")]


@pytest.mark.parametrize(("game", "way", "board"), BY_PEN + BY_KEYS)
def test_a_whole_game_is_won_once_and_outlasts_the_power(switch_on, game, way, board):
    handheld, (deal, *moves) = switch_on(board), WINS[game]
    handheld.open(game, deal, "sound=off", "quick=off")
    twin = new_game(rules_of(game), int(deal))
    for count, written in enumerate(moves):
        move = parse_move(twin.rules, written, twin.moves())
        WAYS[way](handheld, move)
        twin.play(move)
        assert handheld.shell.app.game.position == twin.position, (count, written)
        if count == len(moves) // 2:
            check_fresh(handheld)
    assert "You Win" in handheld.look()["text"]
    check_fresh(handheld)
    handheld.reboot()
    seen = handheld.look()
    assert (seen["app"], seen["game"]) == (game, describe(twin))
    assert seen["stats"] == {"played": 1, "won": 1}


def test_the_fountain_plays_for_a_few_seconds_and_then_the_dialog_opens(handheld):
    deal, *moves, last = WINS["golf"]
    handheld.open("golf", deal, "sound=off")
    change(handheld, lambda game: [game.play(parse_move(game.rules, move)) for move in moves])
    quick_tap(handheld, "column" + last[1])
    assert len(pictures_during(handheld, None, 1500, 100)) > 10
    assert "You Win" not in text(handheld)
    handheld.wait(3000)
    assert "The table is clear." in text(handheld)
