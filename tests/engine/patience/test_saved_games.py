"""Saves of the rule files' games, as version 2.0 wrote them.

A change to a rule file or to its reader that alters an EDITION would end these games.
"""

from pathlib import Path

import pytest

from engine import statistics
from engine.game import Game
from engine.loading import load
from rule_files import titled, written

FIXTURES = Path(__file__).parents[2] / "fixtures"


def opened(rules, path):
    game = Game(rules)
    assert load(game, [path.read_bytes()])
    return game


@pytest.mark.parametrize(
    ("title", "deal", "score"),
    [
        ("Canfield", 7, 2),
        ("Forty Thieves", 7, 1),
        ("Golf", 7, 21),
        ("Pyramid", 7, 16),
        ("Scorpion", 10, 0),
        ("Seahaven", 9, 0),
        ("Spider", 7, 0),
        ("Spiderette", 8, 0),
        ("TriPeaks", 7, 21),
        ("Yukon", 7, 2),
    ],
)
def test_a_game_under_way_goes_on(title, deal, score):
    game = opened(titled(title), FIXTURES / "rule-files-4" / f"{title}.bin")
    assert (game.deal, game.done, game.score(), game.status()) == (deal, 20, score, "playing")


def test_a_lost_game_is_lost_under_its_own_rules_and_under_edited_ones(tmp_path):
    edited = written(tmp_path, "play: sequence; columns: 1; deal: 1 round", "Golf")
    for rules, deal in ((titled("Golf"), 7), (edited, 0)):
        game = opened(rules, FIXTURES / "golf-lost-4.bin")
        assert game.deal == deal
        assert [(each.deal, each.result) for each in statistics.recent(game)] == [(7, "Lost")]
