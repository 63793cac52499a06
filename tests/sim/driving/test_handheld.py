"""A Handheld's commands on a board that is in a deep sleep, and on an owner's drive."""

import shutil
from pathlib import Path

import pytest

from pocket_patience.commands import cli
from pocket_patience.common.errors import BadInput
from pocket_patience.driving import script

EXAMPLE = Path(__file__).parents[3] / "examples/sir_tommy"


@pytest.fixture
def sleeper(switch_on):
    handheld = switch_on("pico")
    handheld.open("four-column", 1)
    handheld.tap("deck")
    handheld.shell.prefs.deep_sleep = 5
    for line in ("unplug", "key power", "wait 320000"):
        script.obey(handheld, line)
    assert handheld.machine.deep_asleep
    assert handheld.asleep
    return handheld


@pytest.mark.parametrize(
    "line", ["open four-column", "tap deck", "key a", "type a", "stroke 80 170 80 180 80 190"]
)
def test_any_action_only_wakes_it_to_the_game_it_left(sleeper, line):
    boots = sleeper.machine.boots
    script.obey(sleeper, line)
    seen = sleeper.look()
    assert (sleeper.asleep, sleeper.machine.boots) == (False, boots + 1)
    assert (seen["app"], seen["game"]["stock"]) == ("four-column", 48)


def test_open_starts_another_game(sleeper):
    sleeper.open("montana", 7)
    assert (sleeper.asleep, sleeper.look()["app"]) == (False, "montana")


def test_it_can_be_looked_at_and_put_away_without_waking(sleeper):
    sleeper.settle()
    assert sleeper.look()["app"] == "four-column"
    assert sleeper.machine.deep_asleep


def test_open_finds_a_game_that_is_only_on_the_drive(switch_on, tmp_path):
    assert cli.main(["deploy", str(tmp_path), "--board", "titano", "--source"]) == 0
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    handheld = switch_on("titano", drive=tmp_path)
    handheld.open("Sir-Tommy", 7, "sound=off")
    assert (handheld.look()["app"], handheld.shell.app.game.deal) == ("sir-tommy", 7)
    with pytest.raises(BadInput, match="redeals"):
        handheld.open("sir-tommy", 7, "redeals=1")
    with pytest.raises(BadInput, match="unknown game"):
        handheld.open("equations")
