import pytest

from oracle import recorded
from pocket_patience.text_games.notation import (
    describe,
    new_game,
    parse_cards,
    parse_move,
    rules_of,
)
from rule_files import COLLECTION


def table(piles):
    """With the homes in any order."""
    homes = sorted(cards for key, cards in piles.items() if key[0] == "h" and cards)
    return {key: cards for key, cards in piles.items() if key[0] != "h"}, homes


def seen(game):
    described = describe(game)
    return table({**described["piles"], "stock": described["stock"]})


@pytest.mark.parametrize("name", COLLECTION)
def test_every_recorded_game_agrees(name):
    rules = rules_of(name)
    for line in recorded(name):
        options = line["options"]
        game = new_game(rules, line["deal"], options)
        cards = parse_cards(rules, line["cards"], options)
        assert game.position == new_game(rules, 1, options, cards).position
        assert seen(game) == table(line["opening"])
        for move, legal in zip(line["moves"].split(), line["legal"], strict=True):
            assert sorted(describe(game)["moves"]) == sorted(legal.split()), (line["deal"], move)
            game.play(parse_move(rules, move, game.moves()))
        assert seen(game) == table(line["piles"])
        assert game.status() == {"cut": "playing"}.get(line["end"], line["end"])
