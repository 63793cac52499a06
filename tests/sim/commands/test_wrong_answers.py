"""A beginner's slips in an added game are named in that game's own files."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from deploying import put, refused, succeeds
from pocket_patience.commands import cli
from pocket_patience.text_games.added_modules import expose_added
from pocket_patience.text_games.notation import GAMES

EXAMPLE = Path(__file__).parents[3] / "examples" / "sir_tommy"
RULES, APP = "engine/sir_tommy.py", "lib/apps/sir_tommy/app.py"
ROUTE = "return move >> 4, move & 15"
IN_THE_RULES = [
    ("return position\n", "return list(position)\n", r"line 25: deal returned \[52, .* bytearray"),
    ("return position\n", "return position * 4\n", "deal returned .* up to 1,500 bytes"),
    ("return legal", "pass", "moves returned None"),
    ("return legal", "yield from legal", "moves returned a generator"),
    ("return legal", "return [(0, 1)]", r"moves returned \[\(0, 1\)\], .* list of ints"),
    ("[target] += 1", "[target] += 1; return position", "apply returned bytearray.* in place"),
    ("position[2:6])", "position[2:6]) / 1", "score returned 0.0"),
    ("return score(position) // 52", "pass", "wins returned None"),
    ("def wins", "def won", "must have wins"),
    (", state: int, options: bytes", "", r"deal must take \(cards, state, options\)"),
    ("OPTIONS = ()", 'OPTIONS = ("draw", ("1", "3"))', "'draw' as a row of OPTIONS"),
    ("OPTIONS = ()", 'OPTIONS = (("draw", (1, 3)),)', "a row of OPTIONS, .* in strings"),
    ("OPTIONS = ()", 'OPTIONS = (("aces", ("out")),)', "'out'. as a row of OPTIONS"),
    ("OPTIONS = ()", 'OPTIONS = (("aces", ()),)', "a row of OPTIONS"),
    ("OPTIONS = ()", "OPTIONS = None", "None as OPTIONS"),
]
IN_THE_APP = [
    ("37, 17, 1)", "37, 17)", r"\('top1', 37, 17\) as a row of PILES"),
    ("37, 17, 1)", "140, 17, 1)", "'top1' at 140, 17, where a card of 29 by 34 leaves the screen"),
    ("37, 17, 1)", "37, -1, 1)", "'top1' at 37, -1"),
    ("((3, 116, 29, 11),)", "(3, 116, 29, 11)", "3 as a row of COUNTERS"),
    ("else cards", "else cards or None", "look returned None"),
    ("look(self, ", "look(", r"look must take \(self, spot\)"),
    (ROUTE, "return 'deck', 'drawn'", "route returned .'deck'"),
    (ROUTE, "return 0, 10", r"route returned \(0, 10\)"),
    ("def furnish", "def counts(self): return 0\n    def furnish", "counts returned 0"),
    ("class App", "class Tommy", "must have App"),
    ("RULES = rules", "", "App must have RULES"),
]
COACH = "engine/coaches/sir_tommy.py"
IN_THE_COACH = [
    ("yield 999", "visible", "sir_tommy.py: think yielded 999, which is no legal move"),
    ("return 1", "visible", "think returned 1, but must yield"),
    ("yield; return 1", "visible", "think returned 1, but must yield"),
    ("yield 1", "visible(position): pass\ndef other", "visible returned None"),
    ("yield 1", "shown", "with a coach must have visible"),
]


@pytest.fixture
def changed(tmp_path):
    def change(file, old, new):
        folder = tmp_path / "mine"
        shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("__pycache__"))
        text = (folder / file).read_text()
        assert text.count(old) == 1
        (folder / file).write_text(text.replace(old, new))
        return folder

    yield change
    expose_added(None)


def coached(changed, body, visible="visible"):
    folder = changed(RULES, "def wins", f"def {visible}(position): return position[:]\ndef wins")
    put(folder, {COACH: f"class Coach:\n    def think(self, position): {body}\n"})
    return folder


@pytest.mark.parametrize(("body", "visible", "cause"), IN_THE_COACH)
def test_a_slip_in_a_coach_is_named(switch_on, changed, capsys, body, visible, cause):
    folder = coached(changed, body, visible)
    assert re.search(cause, refused(capsys, "replay", "sir-tommy", 1, "--hint", "--games", folder))
    handheld = switch_on("pico", games=folder)
    handheld.open("sir-tommy", 1)
    handheld.tap("Find")
    assert re.search(cause, handheld.machine.faults.pop())


def test_a_misnamed_coach_class_is_named(changed, capsys):
    folder = put(coached(changed, "yield 1"), {COACH: "class Tommy: ..."})
    words = "replay", "sir-tommy", 1, "--hint", "--games", folder
    assert "sir_tommy.py must have Coach" in refused(capsys, *words)


def test_autoplay_names_a_slip_that_a_worker_meets(changed, capsys):
    words = "autoplay", "sir-tommy", "--deals", "1-2", "--json"
    assert "no legal move" in refused(capsys, *words, "--games", coached(changed, "yield 999"))


def test_autoplay_ends_with_the_fault_that_a_worker_meets(changed):
    folder = coached(changed, "yield misspelt")
    with pytest.raises(NameError, match="misspelt"):
        cli.main(["autoplay", "sir-tommy", "--deals", "1-2", "--games", str(folder)])


def test_deploy_refuses_rules_that_import_what_is_not_there(changed, tmp_path, capsys):
    folder = changed(RULES, "OPTIONS = ()", "from engine import helpr\nOPTIONS = ()")
    said = refused(capsys, "deploy", tmp_path / "drive", "--board", "pico", "--games", folder)
    assert re.search(r"sir_tommy.py, line \d+: there is no engine/helpr.py", said)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot catch a request to terminate")
def test_a_game_that_loops_can_be_stopped_and_its_line_is_named(changed):
    folder = changed(RULES, "return legal", "print('looping')\n    while True: pass")
    start = "from pocket_patience.common import signals; signals.PATIENCE_S = 0.1\n"
    start += "from pocket_patience.commands import cli; cli.main()"
    command = [sys.executable, "-P", "-c", start, "run", "-", "--board", "pico", "--games", folder]
    with subprocess.Popen(command, stdin=PIPE, stderr=PIPE, text=True) as process:
        try:
            print("open sir-tommy 1", file=process.stdin, flush=True)
            assert process.stderr.readline() == "looping\n"
            process.terminate()
            assert process.wait(60) == 1
        finally:
            process.kill()
        assert re.search(r'sir_tommy.py", line \d+, in moves', process.stderr.read())


def test_autoplay_gives_up_on_a_coach_that_never_ends(monkeypatch, capsys):
    monkeypatch.setattr("pocket_patience.text_games.self_play.MOST_MOVES", 5)
    said = refused(capsys, "autoplay", "four-column", "--deals", "1-1", "--json")
    assert "not ended deal 1 in 5 moves" in said


@pytest.mark.parametrize("answer", ["[1]", "{'piles': [[255]]}"])
def test_a_slip_in_describe_is_named(changed, capsys, answer):
    folder = changed(RULES, "def wins", f"def describe(position): return {answer}\ndef wins")
    assert "describe returned" in refused(capsys, "replay", "sir-tommy", 1, "--games", folder)


def test_look_uses_an_added_games_module_of_notation(changed, capsys, tmp_path):
    folder = changed(RULES, "def wins", "def wins")
    put(folder, {"engine/notation/sir_tommy.py": "def describe(position): return {'mine': 7}"})
    put(tmp_path, {"script.txt": "open sir-tommy 1\nlook\n"})
    assert '"mine": 7' in succeeds(capsys, "run", tmp_path / "script.txt", "--games", folder)


@pytest.mark.parametrize(("old", "new", "cause"), IN_THE_RULES)
def test_replay_names_a_slip_in_the_rules(changed, capsys, old, new, cause):
    said = refused(capsys, "replay", "sir-tommy", 1, "--games", changed(RULES, old, new))
    assert re.search(f"sir_tommy.py.*{cause}", said)


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [(RULES, *IN_THE_RULES[0]), *((APP, *slip) for slip in IN_THE_APP)],
)
def test_the_handheld_names_a_slip_at_each_try(switch_on, changed, file, old, new, cause):
    handheld = switch_on("pico", games=changed(file, old, new))
    for _ in range(2):
        handheld.open("sir-tommy", 1)
        if handheld.game:
            handheld.tap("deck")
        assert handheld.look()["app"] == "launcher"
        assert re.fullmatch(f".*{Path(file).name}.*{cause}.*\n", handheld.machine.faults.pop())
        handheld.machine.faults.clear()


def test_an_answer_that_a_board_takes_is_taken(switch_on, changed):
    handheld = switch_on("pico", games=changed(APP, "cards = bytes(", "cards = list("))
    handheld.open("sir-tommy", 1)
    handheld.tap("deck")
    assert (handheld.game.made(), handheld.machine.faults) == (1, [])


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_of_one_of_our_apps_would_pass(switch_on, monkeypatch, game):
    monkeypatch.setattr("pocket_patience.driving.added_games._OURS", ())
    handheld = switch_on("pico")
    handheld.open(game, 1)
    app = handheld.shell.app
    assert app.look.__wrapped__
    for _ in range(3):
        handheld.in_shell(lambda shell: shell.later(app.play, app.moves()[-1]))
    assert (handheld.look()["app"], handheld.machine.faults) == (game, [])
