"""A game finds its coach by name, so a wrong name on either is told to the programmer."""

import shutil

import pytest

from deploying import put, refused, succeeds
from pocket_patience.commands.cli import main
from pocket_patience.common.misnamed import check_names
from pocket_patience.common.paths import device_root
from pocket_patience.text_games.added_modules import expose_added

COACH = "class Coach:\n    def think(self, position): yield 1\n"
NAME = 'NAME = "sir-tommy"'


@pytest.fixture
def mine(tmp_path):
    yield shutil.copytree(device_root() / "examples/sir_tommy", tmp_path / "mine")
    expose_added(None)


def rename(folder, line):
    rules = folder / "engine/sir_tommy.py"
    rules.write_text(rules.read_text().replace(NAME, line))
    return folder


@pytest.mark.parametrize(
    "path",
    [
        "engine/coaches/tommy.py",
        "engine/coaches/sir-tommy.py",
        "engine/coaches/Sir_Tommy.py",
        "engine/coaches/golf.py",
        "engine/coach/sir_tommy.py",
        "engine/sir_tommy_coach.py",
        "lib/apps/sir_tommy/coach.py",
    ],
)
def test_a_coach_that_no_game_would_find_is_named(mine, capsys, path):
    assert main(["replay", "sir-tommy", "--hint", "--games", str(put(mine, {path: COACH}))]) == 0
    (said,) = capsys.readouterr().err.splitlines()
    assert f"{mine / path} is no game's coach" in said
    assert said.endswith("Sir Tommy would have engine/coaches/sir_tommy.py")


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"sir_tommy.py": COACH, "klondike.py": COACH, "patience.py": COACH},
        {"sir_tommy.py": "from engine.coaches.greedy import Coach", "greedy.py": COACH},
        {"sir_tommy.py": "from . import greedy\nCoach = greedy.Coach", "greedy.py": COACH},
        {"sir_tommy/__init__.py": COACH},
    ],
)
def test_a_coach_that_is_used_is_not_named(mine, files):
    put(mine, {f"engine/coaches/{name}": text for name, text in files.items()})
    assert check_names(mine) == []


@pytest.mark.parametrize(
    "line",
    [
        'NAME = "klondike"\nfrom engine.cards import *',
        "NAME: str = 'klondike'  # a copy",
        "from engine.klondike import *",
        "from engine.klondike import (\n    NAME,\n)",
    ],
)
@pytest.mark.parametrize(
    "words",
    [["replay", "sir-tommy", "--hint"], ["run", "-"], ["deploy", "drive", "--board", "titano"]],
    ids=["replay", "run", "deploy"],
)
def test_a_game_that_kept_anothers_name_is_refused(mine, capsys, monkeypatch, line, words):
    monkeypatch.chdir(mine.parent)
    said = refused(capsys, *words, "--games", rename(mine, line))
    assert 'sir_tommy.py has the NAME "klondike", and would get the coach of that name' in said
    assert 'write NAME = "sir-tommy"' in said


def test_rules_that_have_no_app_yet_may_have_a_coach(mine):
    put(mine, {"engine/next.py": 'NAME = "next"', "engine/coaches/next.py": COACH})
    assert check_names(mine) == []


@pytest.mark.parametrize(
    "lines",
    [
        f"{NAME}\nfrom engine.cards import *",
        "from engine.tommys_base import *",
        'NAME = "sir" + "-tommy"',
        'NAME = "sir_tommy"',
        f'{NAME}\n"""It was:\nNAME = "klondike"\n"""',
        'from engine.klondike import *\nNAME = __name__[7:].replace("_", "-")',
    ],
)
def test_a_name_that_is_right_is_not_refused_however_it_is_written(mine, lines):
    files = {"engine/tommys_base.py": NAME, "engine/coaches/sir_tommy.py": COACH}
    assert check_names(put(rename(mine, lines), files)) == []


def test_a_copy_is_told_that_its_lists_of_deals_stay_behind(mine, capsys):
    rename(mine, 'NAME = "klondike"\nHAS_LISTS = True')
    assert "HAS_LISTS = False" in refused(capsys, "replay", "sir-tommy", "--games", mine)


def test_a_name_that_would_get_the_rule_files_coach_is_refused(mine, capsys):
    said = refused(capsys, "replay", "sir-tommy", "--games", rename(mine, 'NAME = "patience"'))
    assert said.strip().endswith('the coach of that name: write NAME = "sir-tommy"')


def test_a_name_that_is_no_other_games_does_no_harm(mine, capsys):
    succeeds(capsys, "replay", "sir-tommy", "--hint", "--games", rename(mine, 'NAME = "tommy"'))


def test_a_coach_is_told_of_the_name_that_hides_it(mine, capsys):
    put(rename(mine, 'NAME = "tommy"'), {"engine/coaches/sir_tommy.py": COACH})
    said = refused(capsys, "replay", "sir-tommy", "--games", mine)
    assert 'has the NAME "tommy", and would not find its coach: write NAME = "sir-tommy"' in said


def test_a_game_in_the_checkout_is_checked_too(mine, monkeypatch):
    put(mine, {"engine/coaches/tommy.py": COACH})
    (mine / "engine/coaches/.#tommy.py").symlink_to("nowhere")  # as Emacs locks a file
    for module in ("games", "misnamed"):
        monkeypatch.setattr(f"pocket_patience.common.{module}.device_root", lambda: mine)
    (said,) = check_names(None)
    assert "tommy.py is no game's coach" in said
