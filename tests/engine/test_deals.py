from types import SimpleNamespace

import pytest

from engine import four_kings, freecell, klondike, montana
from engine.deals import level_of, listed, new_deal
from engine.game import Game


def test_each_draw_of_klondike_walks_round_its_own_list():
    game, offered = Game(klondike), {"1": [], "3": []}
    game.choose("winnable", "on")
    for draw in "13" * 500:
        game.choose("draw", draw)
        offered[draw].append(new_deal(game))
    assert sorted(offered["1"]) == list(listed("klondike", "winnable"))
    assert sorted(offered["3"]) == list(listed("klondike", "winnable-3"))


def test_freecell_offers_listed_deals():
    game = Game(freecell)
    game.choose("winnable", "on")
    assert {new_deal(game) for _ in range(500)} == set(listed("freecell", "winnable"))


def test_every_deal_has_the_level_that_lists_it():
    names = ("easy", "normal", "hard")
    levels = {deal: level for level in names for deal in listed("four-kings", level)}
    for deal in range(1, max(levels) + 3):
        assert level_of(SimpleNamespace(rules=four_kings, deal=deal)) == levels.get(deal, "random")


@pytest.mark.parametrize(
    ("option", "value", "name"),
    [
        ("redeals", "9", "winnable"),
        ("redeals", "1", "winnable-0"),
        ("redeals", "0", "winnable-0"),
        ("random-blanks", "off", "winnable-0"),
    ],
)
def test_montana_counts_on_no_re_deal_that_its_settings_do_not_give(option, value, name):
    game = Game(montana)
    game.choose("winnable", "on")
    game.choose(option, value)
    assert {new_deal(game) for _ in range(500)} == set(listed("montana", name))
