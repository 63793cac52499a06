"""Follows docs/add-a-game.md on a copy of the project, and plays the game that it adds."""

import re
import runpy
import shutil
from pathlib import Path

import pytest

from checks.fresh_drawing import check_fresh
from checks.text_fit import text_faults
from engine.game import Game
from player import command, names, taps, text
from pocket_patience.commands.cli import main

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "sir_tommy"
PAGE = (ROOT / "docs" / "add-a-game.md").read_text(encoding="utf-8")
SOURCES = [path.read_text() for path in EXAMPLE.rglob("*.py")]
PILES = ["deck", "drawn"] + [row + digit for row in ("top", "bottom") for digit in "1234"]


class Rules:
    def __init__(self):
        vars(self).update(runpy.run_path(str(EXAMPLE / "engine" / "sir_tommy.py")))


def simple_win():
    """The first deal won by building when possible, else covering the nearest higher card."""
    rules = Rules()

    def cost(position, move):
        source, target = move >> 4, move & 15
        if target < 6:
            return -(target > 1)
        rank = rules.pile(position, source)[-1] >> 2
        under = rules.pile(position, target)
        gap = (under[-1] >> 2 if under else 13) - rank
        return gap if gap >= 0 else 20 - gap

    for deal in range(1, 1000):
        game = Game(rules)
        game.start(deal)
        while game.moves():
            game.play(min(game.moves(), key=lambda move: cost(game.position, move)))
        if game.wins:
            return deal, game.history
    raise AssertionError("no deal was won")


@pytest.fixture
def drive(tmp_path):
    assert main(["deploy", str(tmp_path), "--board", "titano"]) == 0
    for folder in re.search(r"cp -r (.*) \.\n", PAGE)[1].split():
        shutil.copytree(ROOT / folder, tmp_path / Path(folder).name, dirs_exist_ok=True)
    return tmp_path


def test_the_page_quotes_the_example_which_is_short():
    excerpts = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert excerpts
    assert all(any(excerpt in source for source in SOURCES) for excerpt in excerpts)
    assert sum(source.count("\n") for source in SOURCES) <= 150


def test_sir_tommy_is_found_played_won_and_kept(switch_on, drive):
    handheld, (deal, moves) = switch_on(drive=drive), simple_win()
    assert names(handheld)[3] == "Sir Tommy"
    taps(handheld, "Sir Tommy", "Find")
    assert "No hints in this game" in text(handheld)
    command(handheld, "Deal Number")
    handheld.type(f"{deal}\n")
    command(handheld, "Settings")
    taps(handheld, "Off", "OK")
    for count, move in enumerate(moves):
        source, target = PILES[move >> 4], PILES[move & 15]
        if source == "deck":
            handheld.key("b") if count % 2 else handheld.tap("deck")
        elif count % 3:
            taps(handheld, *[source] * (source != "drawn"), target)
        else:
            handheld.drag(source, target)
        if count == 60:
            assert text_faults(handheld) == []
            check_fresh(handheld)
    assert "You Win" in text(handheld)
    handheld.reboot()
    assert handheld.look()["stats"] == {"played": 1, "won": 1}


def test_the_launcher_pages_when_there_are_more_than_nine_apps(switch_on, drive):
    for number in range(3):
        folder = drive / "lib" / "apps" / f"extra{number}"
        folder.mkdir()
        (folder / "app.txt").write_bytes(f"\ufeff Extra Long Title {number}\r\n".encode())
    handheld = switch_on(drive=drive)
    assert text_faults(handheld) == []
    handheld.tap("Scroll Down")
    assert names(handheld)[:2] == ["Extra Long Title 1", "Extra Long Title 2"]
