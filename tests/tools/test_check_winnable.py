"""A sample of every list is won through interruptions, and the check can fail."""

import pytest

import check_winnable
from engine.coaches import book
from pocket_patience.text_games.notation import GAMES

LISTS = [(game, name) for game in GAMES for name in check_winnable.lists(game)]


def test_new_offers_thirteen_lists():
    assert len(LISTS) == 13


@pytest.mark.parametrize(("game", "name"), LISTS)
def test_a_sample_is_won_through_interruptions(game, name):
    part = slice(8, None, 250 if game == "four-kings" else 100)
    assert set(check_winnable.faults(game, name, part, seed=2)) == {""}


def test_without_its_book_montana_fails_the_check(monkeypatch):
    monkeypatch.setattr(book, "recall", lambda *_: ())
    assert any(check_winnable.faults("montana", "winnable-0", slice(5), seed=2))
