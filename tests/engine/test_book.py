"""A book holds its coach's own games, so it changes no hint of a game played straight through."""

import pytest

from engine import montana
from engine.coaches import Adviser
from engine.coaches.book import recall
from engine.deals import listed
from pocket_patience.text_games.notation import new_game, rules_of


def recalled(game):
    return [move for move in recall(game.rules, game.deal, game.position[:52]) if move is not None]


@pytest.mark.parametrize(
    ("name", "list_name"),
    [("montana", "winnable"), ("montana", "winnable-0"), ("freecell", "winnable")],
)
@pytest.mark.parametrize("place", [0, 250, 499])
def test_a_new_adviser_with_the_book_agrees_with_an_old_one_without(name, list_name, place):
    deal = list(listed(name, list_name))[place]
    game, old = new_game(rules_of(name), deal), Adviser(name)
    while not game.wins:
        move = old.hint(game.position)
        assert Adviser(name).hint(game.position, deal) == move
        game.play(move)


def test_it_has_nothing_for_other_deals_or_off_its_line():
    last = max(listed("montana", "winnable-0"))
    assert recalled(new_game(montana, last))
    for deal in (5, last + 1, last + 2, 999_999_999):
        assert not recalled(new_game(montana, deal))
    game = new_game(montana, 1)
    game.play(montana.REDEAL)
    assert not recalled(game)
    assert Adviser("montana").hint(game.position, 1) in game.moves()
