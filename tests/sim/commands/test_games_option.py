"""`--games DIR`: rule files and app folders, in the commands and on the simulated drive."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from deploying import put, refused, succeeds
from pocket_patience.commands.cli import main
from pocket_patience.common.games import list_games
from pocket_patience.common.games_folder import added_files, files_to_boot
from pocket_patience.common.left_out import left_out
from pocket_patience.common.paths import device_root
from pocket_patience.text_games.added_modules import expose_added

YUKON = Path(__file__).parents[3] / "examples" / "yukon"
GOLF = (device_root() / "games" / "Golf.txt").read_text()


@pytest.fixture(autouse=True)
def forget_added_modules():
    yield
    expose_added(None)


def opening(capsys, game, *more):
    return json.loads(succeeds(capsys, "replay", game, "--json", *more))


def test_the_project_lists_its_fifteen_in_the_launchers_order():
    names = list(list_games())
    assert names[:5] == ["four-column", "montana", "four-kings", "klondike", "freecell"]
    assert (len(names), names[5:]) == (15, sorted(names[5:]))


@pytest.mark.parametrize("typed", ["will-o-the-wisp", "will-o'-the-wisp", "WILL O' THE WISP"])
def test_a_rule_file_goes_by_its_name_or_its_title(tmp_path, capsys, typed):
    put(tmp_path, {"Will o' the Wisp.TXT": GOLF, "README.txt": "", "._Foo.txt": "", "a.md": ""})
    assert opening(capsys, typed, "--games", tmp_path) == opening(capsys, "golf")
    assert "will-o-the-wisp" in refused(capsys, "replay", "foo", "--games", tmp_path)
    assert "unknown game" in refused(capsys, "replay", typed)


def test_an_added_rule_file_wins_over_one_of_ours(tmp_path, capsys):
    put(tmp_path, {"games/spider.txt": GOLF})
    assert opening(capsys, "spider", "--games", tmp_path) == opening(capsys, "golf")


@pytest.mark.parametrize("layout", ["as the drive", "in a folder", "side by side"])
def test_an_added_app_wins_over_our_rule_file(tmp_path, capsys, layout):
    if layout == "side by side":
        shutil.copytree(YUKON / "lib/apps", tmp_path, dirs_exist_ok=True)
        shutil.copy(YUKON / "engine/yukon.py", tmp_path)
    else:
        shutil.copytree(YUKON, tmp_path / ("x" * (layout == "in a folder")), dirs_exist_ok=True)
    assert added_files(tmp_path).keys() == added_files(YUKON).keys()
    assert "AH@home" in opening(capsys, "yukon", "--games", tmp_path)["moves"]
    assert "AH@home" not in opening(capsys, "yukon")["moves"]


@pytest.mark.parametrize(
    ("files", "name", "added"),
    [
        (["pack/games/A.txt", "Makefile"], "", ["games/A.txt"]),
        (["a/app.txt", "a/help.txt"], "a", ["lib/apps/a/app.txt", "lib/apps/a/help.txt"]),
        (["prefs/app.txt"], "", ["lib/apps/prefs/app.txt"]),
        (["A.txt", "out/code.py", "out/lib/palmtop/x.py", "out/games/B.txt"], "", ["games/A.txt"]),
    ],
    ids=["a folder of such folders", "an app's own folder", "a tool", "beside a deployed copy"],
)
def test_only_the_games_are_added(tmp_path, files, name, added):
    folder = put(tmp_path, dict.fromkeys(files, "")) / name
    assert (list(added_files(folder)), list(left_out(folder))) == (added, [])


def test_a_game_may_import_the_most_of_its_rules(tmp_path, capsys):
    rules = "from engine.four_column import *\nNAME = 'easy'\ndef wins(position): return True\n"
    put(tmp_path, {"easy/app.txt": "", "easy.py": rules})
    result = succeeds(capsys, "autoplay", "easy", "--deals", "1", "--json", "--games", tmp_path)
    assert json.loads(result) == {"deal": 1, "won": True, "moves": []}


def test_a_slip_in_added_code_is_named(tmp_path, capsys):
    put(tmp_path, {"easy/app.txt": "", "easy.py": "\ndef ("})
    assert "easy.py, line 2: " in refused(capsys, "replay", "easy", "--games", tmp_path)


def test_autoplay_hands_the_folder_to_its_workers(capsys):
    lines = succeeds(capsys, "autoplay", "yukon", "--deals", "1-2", "--json", "--games", YUKON)
    assert ["@" in json.loads(line)["moves"][0] for line in lines.splitlines()] == [True, True]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("Klondike.txt", "an app has the name"),
        ("my_game.txt", "My Game.txt has the name"),
        ("Aces Up.rtf", "not plain text"),
        ("Aces Up", "does not end in .txt"),
        ("Aces Up.rules", "does not end in .txt"),
        ("Aces Up.icon.txt", "no rule file has its name"),
        ("Tommy.py", "no app's folder"),
        ("tommy/app.py", "no app.txt"),
        ("coaches/peaks.py", "engine/coaches/"),
        ("more/Aces Up.txt", "Rule files go beside it"),
    ],
)
def test_a_file_that_is_left_out_is_named(tmp_path, capsys, file, cause):
    put(tmp_path, {file: GOLF, "My Game.txt": GOLF})
    assert main(["replay", "my-game", "--games", str(tmp_path)]) == 0
    (said,) = capsys.readouterr().err.splitlines()
    assert f"{file.partition('/')[0]}' is left out" in said
    assert cause in said


@pytest.mark.parametrize(
    ("files", "name", "cause"),
    [
        ({}, "nowhere", "cannot read"),
        ({"a.md": ""}, "", "has no games"),
        ({"Mine.rtf": ""}, "", "Mine.rtf' is left out, as it is not plain text"),
        ({"Mine": GOLF}, "", "Mine' is left out, as its name does not end in .txt"),
        ({"Mine?.txt": GOLF}, "", "allows no '?' in a name"),
        ({"tommy/app.py": "", "tommy.py": ""}, "", "tommy' is left out, as it has no app.txt"),
        ({"Mine.txt": ""}, "Mine.txt", "is a file"),
        ({"My App/app.txt": ""}, "", "rename"),
        ({"screen/app.txt": ""}, "", "rename"),
        ({"cards/app.txt": "", "cards.py": ""}, "", "a part of the program has that name"),
        ({"table/app.txt": ""}, "", "a part of the program has that name"),
        ({"prefs/app.txt": "", "prefs.py": ""}, "", "a part of the program has that name"),
        ({"lib/apps/equations/app.txt": "", "engine/equations.py": ""}, "", "has that name"),
        ({"tommy/app.txt": "Tommy".encode("utf-16")}, "", "app.txt is not UTF-8"),
        ({"tommy/app.txt": "", "tommy.py": b"# caf\xe9"}, "", "tommy.py is not UTF-8"),
        ({"code.py": "", "lib/palmtop/x.py": ""}, "", "the whole program"),
        ({f"{number}.txt": "" for number in range(91)}, "", "100 rule files at most"),
    ],
)
def test_a_bad_folder_is_refused(tmp_path, capsys, files, name, cause):
    assert cause in refused(capsys, "replay", "golf", "--games", put(tmp_path, files) / name)


@pytest.mark.parametrize("command", ["replay", "run"])
def test_an_app_whose_rules_are_misplaced_is_told_where_they_go(tmp_path, capsys, command):
    games = put(tmp_path / "mine", dict.fromkeys(["a_b/app.txt", "a_b/app.py", "a_b/a_b.py"], ""))
    script = put(tmp_path, {"script.txt": "open a-b"}) / "script.txt"
    said = refused(capsys, command, script if command == "run" else "a-b", "--games", games)
    assert "no rules module: that is a_b.py, beside the app's folder" in said


@pytest.mark.parametrize("words", [["run", "script.txt"], ["web", "--out", "site"]])
def test_an_app_without_its_code_is_not_booted(tmp_path, capsys, monkeypatch, words):
    files = {"script.txt": "", "mine/a/app.txt": "", "mine/a/main.py": ""}
    monkeypatch.chdir(put(tmp_path, files))
    assert "app.txt has no app.py beside it" in refused(capsys, *words, "--games", "mine")


def test_one_of_our_apps_may_be_given_another_title_alone(tmp_path):
    assert list(files_to_boot(put(tmp_path, {"prefs/app.txt": "Set"}))) == [
        "lib/apps/prefs/app.txt"
    ]


def test_the_command_that_deploy_suggests_plays_an_added_app(tmp_path, capsys):
    games = shutil.copytree(YUKON, tmp_path / "Jo's $games")
    said = succeeds(capsys, "deploy", tmp_path / "drive", "--board", "titano", "--games", games)
    options = shlex.split(said.partition("pocket-patience play ")[2])
    script = tmp_path / "script.txt"
    script.write_text("open yukon 1\nlook\n")
    assert "AH@home" in json.loads(succeeds(capsys, "run", script, *options))["game"]["moves"]
    assert "added earlier" in succeeds(capsys, "deploy", tmp_path / "drive", "--source")


@pytest.mark.parametrize("missing", ["engine/yukon.py", "lib/apps/yukon/app.py"])
def test_deploy_refuses_an_app_that_could_not_open(tmp_path, capsys, missing):
    games, drive = shutil.copytree(YUKON, tmp_path / "games"), tmp_path / "drive"
    (games / missing).unlink()
    said = refused(capsys, "deploy", drive, "--board", "titano", "--games", games)
    assert f"no {missing.removeprefix('lib/apps/yukon/')}" in said
    assert not (drive / "code.py").exists()


@pytest.mark.parametrize(("start", "end"), [("", "\r"), ("\ufeff", " \t\r"), ("\ufeff", "\r\n")])
def test_added_text_reads_the_same_with_any_line_ends(tmp_path, switch_on, start, end):
    texts = {
        "lib/apps/yukon/app.txt": ["Gold Rush", "0"],
        "lib/apps/yukon/help.txt": ["# Goal", "Strike it rich."],
    }
    files = {path: (start + end.join([*lines, ""])).encode() for path, lines in texts.items()}
    handheld = switch_on("pico", games=put(shutil.copytree(YUKON, tmp_path / "mine"), files))
    assert handheld.look()["text"][1] == "Gold Rush"
    handheld.open("yukon", 1)
    for place in ("Menu", "Options", "Help"):
        handheld.tap(place)
    assert handheld.look()["text"] == ["Yukon Help", "Goal", "Strike it rich.", "Done"]
