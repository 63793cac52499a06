"""Requests that are sound but unusual, and surroundings that fail."""

import pytest

from deploying import refused, succeeds
from pocket_patience.common.errors import BadInput
from pocket_patience.driving import links

REFILLING = "columns: 4\ndeal: 1 round\noption refill: none = no, deck = from the deck\n"


def test_a_link_keeps_an_option_that_begins_as_a_tracker_does(tmp_path):
    (tmp_path / "Mine.txt").write_text(REFILLING)
    link = links.read("?game=mine&deal=5&refill=deck&ref=news&ref_src=x", tmp_path)
    assert link.options == {"refill": "deck"}


def test_a_game_is_known_by_a_title_that_does_not_spell_its_name(switch_on, capsys):
    assert succeeds(capsys, "replay", "4 Column") == succeeds(capsys, "replay", "four-column")
    handheld = switch_on("pico")
    handheld.open("4 Column", 3)
    assert (handheld.look()["app"], handheld.game.deal) == ("four-column", 3)


def test_a_deal_of_a_rule_file_with_a_mistake_is_refused(switch_on, tmp_path):
    (tmp_path / "Broken.txt").write_text("nonsense here")
    with pytest.raises(BadInput, match=r"Broken\.txt, line 1"):
        switch_on("pico", games=tmp_path).open("broken", 5)


def test_a_shot_may_go_to_the_home_folder(switch_on, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    switch_on("pico").shot("~/mine.png")
    assert (tmp_path / "mine.png").is_file()


def test_a_path_that_the_system_refuses_is_bad_input(capsys):
    assert "x" * 300 in refused(capsys, "run", "-", "--drive", "x" * 300)
