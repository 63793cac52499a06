import pytest

from engine.cards import LAST_DEAL
from engine_games import GAMES
from oracle import recorded
from pocket_patience.text_games import notation
from pocket_patience.text_games.notation import describe, new_game, parse_cards, parse_move


def same_opening(rules, deal, cards):
    numbered = new_game(rules, deal)
    given = new_game(rules, deal, cards=parse_cards(rules, cards))
    return numbered.position == given.position


@pytest.mark.parametrize("name", GAMES)
def test_deal_numbers_give_the_recorded_cards(name):
    rules = notation.rules_of(name)
    for line in recorded(name):
        if line["deal"] <= LAST_DEAL:
            assert same_opening(rules, line["deal"], line.get("ms_cards") or line["cards"])


@pytest.mark.parametrize("name", GAMES)
def test_every_recorded_game_agrees(name):
    rules = notation.rules_of(name)
    for line in recorded(name):
        options = line.get("options", {"random-blanks": "off"})
        numbered = line.get("numbered", True)
        cards = None if numbered else parse_cards(rules, line["cards"])
        game = new_game(rules, line["deal"] if numbered else 1, options, cards)
        for move, legal in zip(line["moves"].split(), line["legal"], strict=True):
            assert sorted(describe(game)["moves"]) == sorted(legal.split()), (line["deal"], move)
            game.play(parse_move(rules, move))
        end = describe(game)
        assert end["piles"] == line.get("piles", end["piles"])
        assert rules.wins(game.position) == (line["end"] == "won")
        if line["end"] == "blocked":
            assert end["moves"] == ["d"]
        elif name != "montana":
            assert end["status"] == {"cut": "playing"}.get(line["end"], line["end"])
        if "after_redeal" in line:
            game.play(rules.REDEAL)
            assert describe(game)["piles"] == line["after_redeal"]
