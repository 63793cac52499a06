"""The real program, deployed to a folder and booted from there."""

import pytest

from deploying import contents, put, refused, succeeds
from pocket_patience.common.paths import device_root
from pocket_patience.deploy.deployed_board import board_for
from pocket_patience.deploy.program import program_files
from pocket_patience.driving.handheld import Handheld
from pocket_patience.virtual.machine import Machine

DRIVERS = {
    "titano": {"touchscreen"},
    "pyportal": {"touchscreen"},
    "featherwing-24": {"ili9341", "stmpe610", "tsc2007"},
    "featherwing-35": {"hx8357", "stmpe610", "tsc2007"},
    "cyd": {"ili9341", "st7789"},
    "pico": {"ili9341"},
    "pico2": {"ili9341"},
    "cyd-2usb": {"ili9341", "st7789"},
    "restouch-28": {"st7789"},
    "crowpanel-35": set(),
    "featherwing-24-s3": {"ili9341", "tsc2007", "max1704x", "register"},
    "featherwing-35-cap": {"hx8357", "ft5336", "register"},
}


def deployed(tmp_path, capsys, board, *options):
    succeeds(capsys, "deploy", tmp_path / "drive", "--board", board, *options)
    return tmp_path / "drive"


def play_a_move(handheld):
    handheld.open("four-column", 1)
    handheld.tap("deck")
    return handheld.look()["game"]


@pytest.mark.parametrize("board", DRIVERS)
def test_each_board_boots_plays_and_saves_from_what_was_deployed(tmp_path, capsys, board):
    drive = deployed(tmp_path, capsys, board)
    files = contents(drive)
    libraries = {file.stem.removeprefix("adafruit_") for file in drive.glob("lib/adafruit_*")}
    assert libraries - {"display_text", "displayio_layout"} == DRIVERS[board]
    assert board_for(drive, None) == board
    with Handheld(board, tmp_path / "data", drive) as handheld:
        assert handheld.look()["app"] == "launcher"
        assert handheld.shell.board.store.kind == "file"
        assert play_a_move(handheld)["stock"] == 48
        assert handheld.machine.faults == []
    with Machine(board, tmp_path / "data") as machine:
        assert machine.flash.record("four-column")
    assert contents(drive) == files


@pytest.mark.parametrize("missing", ["lib/adafruit_ili9341.mpy", "hardware/pen.mpy"])
def test_nothing_on_the_computer_stands_in_for_a_missing_file(tmp_path, capsys, missing):
    drive = deployed(tmp_path, capsys, "pico")
    (drive / missing).unlink()
    with Machine("pico", tmp_path / "data", drive) as machine:
        machine.power_on()
        assert missing.removeprefix("lib/")[:-4].replace("/", ".") in machine.halted


def test_condensed_source_plays(tmp_path, capsys):
    with Handheld(
        "pico", tmp_path / "data", deployed(tmp_path, capsys, "pico", "--source")
    ) as pico:
        assert play_a_move(pico)["stock"] == 48


def test_a_game_in_nvm_is_still_there_once_the_file_store_is_set_up(tmp_path, capsys):
    drive = deployed(tmp_path, capsys, "pico", "--store", "nvm")
    with Handheld("pico", tmp_path / "data", drive) as handheld:
        assert handheld.shell.board.store.kind == "nvm"
        position = play_a_move(handheld)
    with Handheld("pico", tmp_path / "data", deployed(tmp_path, capsys, "pico")) as handheld:
        assert handheld.shell.board.store.kind == "file"
        handheld.open("four-column")
        assert handheld.look()["game"] == position


def test_a_game_travels_by_backup_to_a_board_with_another_panel(tmp_path, capsys):
    with Handheld("pyportal", tmp_path / "one") as handheld:
        position = play_a_move(handheld)
    succeeds(capsys, "backup", tmp_path / "saves.json", "--data", tmp_path / "one")
    succeeds(capsys, "restore", tmp_path / "saves.json", "--data", tmp_path / "two")
    with Handheld("cyd", tmp_path / "two") as handheld:
        handheld.open("four-column")
        assert handheld.look()["game"] == position


def test_every_file_of_the_device_folders_is_deployed():
    files = program_files(device_root(), "titano")
    for folder in ("engine", "hardware", "lib"):
        for path in contents(device_root() / folder):
            hidden = "__pycache__" in path or "/." in f"/{path}"
            hidden |= path.endswith(".pyi") or path.startswith("notation/")
            assert hidden or f"{folder}/{path}" in files


@pytest.mark.parametrize(
    ("board", "other"), [("pico", "titano"), ("featherwing-35", "featherwing-24")]
)
def test_run_boots_a_folders_own_board_and_refuses_another(tmp_path, capsys, board, other):
    (tmp_path / "script").write_text("tap Prefs\nlook")
    command = ("run", tmp_path / "script", "--drive", deployed(tmp_path, capsys, board))
    assert f'"{board}"' in succeeds(capsys, *command)
    assert f"give --board {board}" in refused(capsys, *command, "--board", other)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda pen, clock: pen[:-9], "hardware/pen.mpy is damaged"),
        (lambda pen, clock: clock, "hardware/pen.mpy is damaged"),
        (lambda pen, clock: b"M" + pen[1:], "incompatible .mpy file: hardware/pen.mpy"),
    ],
)
def test_a_compiled_file_that_is_not_ours_does_not_run_our_source(tmp_path, capsys, spoil, cause):
    drive = deployed(tmp_path, capsys, "pico")
    files = contents(drive)
    (drive / "hardware/pen.mpy").write_bytes(
        spoil(files["hardware/pen.mpy"], files["hardware/clock.mpy"])
    )
    with Machine("pico", tmp_path / "data", drive) as machine:
        machine.power_on()
        assert cause in machine.halted


def test_a_partly_compiled_drive_has_the_same_compiled_files(tmp_path, capsys):
    part = contents(deployed(tmp_path, capsys, "pico", "--source"))
    whole = contents(deployed(tmp_path, capsys, "pico"))
    compiled = {path: data for path, data in part.items() if path.endswith(".mpy")}
    assert "engine/coaches/patience.mpy" in compiled
    assert compiled.items() <= whole.items()


def test_an_owners_source_runs_in_place_of_the_compiled_file(tmp_path, capsys):
    drive = deployed(tmp_path, capsys, "pico")
    (drive / "pocket-patience.lst").unlink()  # so the compiler must vouch for the others
    (drive / "hardware/pen.py").write_text("\nraise KeyError('mine')")
    with Machine("pico", tmp_path / "data", drive) as machine:
        machine.power_on()
        assert "mine" in machine.halted
    assert 'pen.py", line 2' in capsys.readouterr().err


def test_another_programs_package_of_the_same_name_is_set_aside(tmp_path, capsys):
    theirs = {"hardware/__init__.py": b"import neopixel", "lib/apps/__init__.mpy": b"theirs"}
    put(tmp_path / "drive", theirs)
    files = contents(deployed(tmp_path, capsys, "pico"))
    assert {path: files[f"{path}.kept"] for path in theirs} == theirs
    assert files.keys().isdisjoint(theirs)


def test_a_drive_of_another_release_is_refused_by_name(tmp_path, capsys):
    (tmp_path / "pocket-patience.lst").write_text("# Format 2.\n# Board: pico\n")
    (tmp_path / "script").write_text("look\n")
    said = refused(capsys, "run", tmp_path / "script", "--drive", tmp_path)
    assert "holds release 1.1" in said
