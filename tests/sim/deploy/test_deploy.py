"""`deploy`, with a program of a few files so that each rule can be seen on its own."""

import errno
import os
import re
import shutil
import tomllib

import pytest

from deploying import PROGRAM, boot_out, contents, put, refused, succeeds
from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.destination import Folder
from pocket_patience.deploy.imports import libraries_for
from pocket_patience.flash.records import SAVES_SIZE, records_of, store_of, with_records

FEATHER = "adafruit_feather_rp2040"
pytestmark = pytest.mark.usefixtures("source")


@pytest.fixture
def written(monkeypatch):
    """The paths that deploy has written, in order."""
    paths, replace = [], Folder.replace

    def recording(folder, path, data):
        paths.extend([path] * (not path.endswith(".old")))
        replace(folder, path, data)

    monkeypatch.setattr(Folder, "replace", recording)
    return paths


def test_a_first_deploy_writes_the_saves_file_first_and_code_py_last(drive, capsys, written):
    printed = succeeds(capsys, "deploy", "--source", drive)
    order = written
    assert (order[0], order[-2:]) == ("saves.bin", ["boot.py", "code.py"])
    assert "titano" in printed
    assert "reset" in printed.splitlines()[-1]
    files = contents(drive)
    assert files["saves.bin"] == bytes(SAVES_SIZE)
    assert set(files) == set(order) | {"boot_out.txt"}
    assert set(order) - set(PROGRAM) == {
        "saves.bin",
        "settings.toml",
        "pocket-patience.lst",
        "lib/adafruit_display_text/__init__.py",
        "lib/adafruit_display_text/label.py",
        "lib/adafruit_touchscreen.py",
    }


def test_a_later_deploy_copies_only_what_changed_and_keeps_the_saves(
    drive, source, capsys, written
):
    succeeds(capsys, "deploy", "--source", drive)
    saves = with_records(b"", {"montana": b"half played"})
    put(drive, {"saves.bin": saves, "notes.txt": "mine", "lib/mine.py": "mine"})
    assert "up to date" in succeeds(capsys, "deploy", "--source", drive)
    put(source, {"engine/game.py": "RULES = 2\n"})
    expected = contents(drive) | {"engine/game.py": b"RULES = 2\n"}
    written.clear()
    assert "Done: 2 written, 0 removed" in succeeds(capsys, "deploy", "--source", drive)
    assert written == ["pocket-patience.lst", "engine/game.py", "pocket-patience.lst"]
    assert contents(drive) | {"pocket-patience.lst": b""} == expected | {"pocket-patience.lst": b""}
    assert "up to date" in succeeds(capsys, "deploy", "--source", drive)


def test_obsolete_files_go_and_so_do_their_folders(drive, source, capsys):
    succeeds(capsys, "deploy", "--source", drive)
    put(drive, {"hardware/pen.py": "edited"})
    shutil.rmtree(source / "lib/apps/old")
    (source / "hardware/pen.py").unlink()
    succeeds(capsys, "deploy", "--source", drive)
    assert [app.name for app in (drive / "lib/apps").iterdir()] == ["new"]
    assert contents(drive / "hardware") == {"pen.py.kept": b"edited"}


def test_whatever_a_stranger_left_in_the_way_is_kept_under_another_name(drive, capsys):
    theirs = {
        "code.py": b"print('theirs')",
        "boot.py": b"their boot",
        "code.txt": b"runs before code.py",
        "engine": b"a file where we need a folder",
        "palmtop.py": b"found before lib/palmtop",
        "saves.bin": b"another game's",
        "lib/adafruit_display_text/label.py": b"an older version",
    }
    put(drive, theirs | {"main.py": "harmless"})
    assert "kept your code.py as code.py.kept" in succeeds(capsys, "deploy", "--source", drive)
    put(drive, {"code.py": "a second program"})
    succeeds(capsys, "deploy", "--source", drive)
    files = contents(drive)
    assert {path: files[f"{path}.kept"] for path in theirs} == theirs
    assert files["code.py.kept2"] == b"a second program"
    assert files["code.py"] == PROGRAM["code.py"].encode()
    assert files["main.py"] == b"harmless"
    assert not {"code.txt", "palmtop.py"} & set(files)


def test_a_setting_whose_prefix_is_misspelt_is_pointed_out(drive, capsys):
    starts = ["PATIENCE-", "patience ", "PATEINCE_", "PATIENC_", "export PATIENCE_"]
    lines = [f"{start}ROTATION = 270" for start in starts]
    others = ['"PATIENCE_PIEZO" = "none"', "# PATIENCE_KEY_A = 1", "PATIENT = 1", "WIFI = 1"]
    put(drive, {"settings.toml": "\n".join(others + lines)})
    said = succeeds(capsys, "deploy", "--source", drive)
    now = (drive / "settings.toml").read_text().splitlines()
    assert [now[int(number) - 1] for number in re.findall(r"Line (\d+) of", said)] == lines


def test_a_damaged_list_removes_nothing_outside_the_program(drive, capsys):
    mine = put(drive.parent, {"outside.txt": "", "CIRCUITPY/notes.txt": ""})
    paths = ("../outside.txt", "lib/../../outside.txt", "notes.txt", mine / "outside.txt")
    put(drive, {"pocket-patience.lst": "".join(f"00000000 0 {path}\n" for path in paths)})
    succeeds(capsys, "deploy", "--source", drive)
    assert (mine / "outside.txt").exists()
    assert (drive / "notes.txt").exists()


def test_a_short_saves_file_is_grown_with_its_saves(drive, capsys):
    put(drive, {"saves.bin": with_records(b"", {"prefs": b"p"})[:9000]})
    succeeds(capsys, "deploy", "--source", drive)
    image = (drive / "saves.bin").read_bytes()
    assert (len(image), records_of(store_of(image))) == (SAVES_SIZE, {"prefs": b"p"})


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({"boot_out.txt": boot_out(version="8.2.10")}, [], "8.2.10"),
        ({"boot_out.txt": "nonsense"}, [], "version"),
        ({"boot_out.txt": bytes(70_000)}, [], "at most"),
        ({"boot_out.txt": boot_out(FEATHER)}, [], "featherwing-24 or featherwing-35"),
        ({"boot_out.txt": boot_out("qtpy_m0")}, [], "qtpy_m0"),
        ({"settings.toml": "PATIENCE_PIEZO =\n"}, [], "PATIENCE_PIEZO"),
        ({}, ["--board", "pico"], "--board titano"),
        ({}, ["--board", "palm"], "palm"),
        ({}, ["--port", "COM3"], "not both"),
        ({}, ["--mpy-cross", "no-such-compiler"], "no-such-compiler"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(drive, capsys, files, options, cause):
    before = contents(put(drive, files))
    assert cause in refused(capsys, "deploy", drive, *options)
    assert contents(drive) == before


def test_a_read_only_drive_is_told_how_to_hotsync(drive, capsys):
    drive.chmod(0o555)
    try:
        assert "hold the pen" in refused(capsys, "deploy", drive)
    finally:
        drive.chmod(0o755)
    assert list(contents(drive)) == ["boot_out.txt"]


def test_the_space_asked_for_covers_the_fullest_moment(drive, source, capsys, monkeypatch):
    """Many small files change, so their list is the largest thing that is written."""
    names = [f"engine/part{n}.py" for n in range(40)]
    put(source, dict.fromkeys(names, "A = 1\n"))
    succeeds(capsys, "deploy", "--source", drive)
    put(source, dict.fromkeys(names, "A = 2\n"))
    sizes, write = [], Folder.write

    def used():
        return sum(file.stat().st_size for file in drive.rglob("*") if file.is_file())

    def watched(*args):
        write(*args)
        sizes.append(used())

    before, listed = used(), (drive / "pocket-patience.lst").stat().st_size
    monkeypatch.setattr(Folder, "write", watched)
    monkeypatch.setattr(Folder, "space", lambda _: (2 * listed, 1))
    assert "not enough space" in refused(capsys, "deploy", "--source", drive)
    monkeypatch.setattr(Folder, "space", lambda _: (3 * listed, 1))
    succeeds(capsys, "deploy", "--source", drive)
    assert 2 * listed < max(sizes) - before <= 3 * listed


def test_space_is_checked_before_writing_and_counts_only_what_changes(
    drive, source, capsys, monkeypatch
):
    monkeypatch.setattr(Folder, "space", lambda _: (SAVES_SIZE, 512))
    assert "not enough space" in refused(capsys, "deploy", drive)
    assert list(contents(drive)) == ["boot_out.txt"]
    monkeypatch.setattr(Folder, "space", lambda _: (2 * SAVES_SIZE, 512))
    succeeds(capsys, "deploy", "--source", drive)
    monkeypatch.setattr(Folder, "space", lambda _: (4096, 512))
    put(source, {"engine/game.py": "RULES = 2\n"})
    succeeds(capsys, "deploy", "--source", drive)
    assert (drive / "engine/game.py").read_text() == "RULES = 2\n"


def test_a_plain_folder_needs_a_board_and_is_never_the_source(tmp_path, source, capsys):
    assert "--board" in refused(capsys, "deploy", tmp_path)
    assert "does not exist" in refused(capsys, "deploy", tmp_path / "CIRCUITPY", "--board", "pico")
    assert "not a folder" in refused(capsys, "deploy", source / "dev.py", "--board", "pico")
    assert "source" in refused(capsys, "deploy", source, "--board", "pico")
    assert "--port" in succeeds(capsys, "deploy", "--source", tmp_path / "new", "--board", " CYD")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_the_users_settings_are_kept_when_the_board_is_set(drive, capsys, encoding):
    theirs = '# café\r\nPATIENCE_BOARD = "featherwing-24"\r\nPATIENCE_PIEZO = "A1"\r\n[a]\r\nb = 1'
    put(drive, {"settings.toml": theirs.encode(encoding)})
    put(drive, {"boot_out.txt": boot_out(FEATHER, "9.2.8").encode(encoding)})
    assert "featherwing-24" in succeeds(capsys, "deploy", "--source", drive)
    assert (drive / "settings.toml").read_bytes().endswith(theirs.encode())
    succeeds(capsys, "deploy", "--source", drive, "--board", "featherwing-35")
    text = (drive / "settings.toml").read_bytes().decode()
    assert tomllib.loads(text) == tomllib.loads(theirs) | {
        "PATIENCE_BOARD": "featherwing-35",
        "CIRCUITPY_PYSTACK_SIZE": 2048,
        "CIRCUITPY_HEAP_START_SIZE": 131072,
    }
    assert "# café\r\n" in text


def test_an_unlisted_board_and_a_later_version_are_allowed(drive, capsys):
    put(drive, {"boot_out.txt": boot_out("raspberry_pi_pico2", "11.0.0-beta.1")})
    assert "11.0.0-beta.1" in succeeds(capsys, "deploy", "--source", drive, "--board", "pico")
    assert 'PATIENCE_BOARD = "pico"\n' in (drive / "settings.toml").read_text()


def test_the_nvm_store_leaves_the_drive_to_the_computer(drive, capsys):
    succeeds(capsys, "deploy", "--source", drive, "--store", "nvm")
    assert not {"boot.py", "saves.bin"} & set(contents(drive))
    assert "tap Done" not in succeeds(capsys, "deploy", "--source", drive)
    assert "tap Done" in succeeds(capsys, "deploy", "--source", drive, "--store", "nvm")
    assert {"boot.py", "saves.bin"} & set(contents(drive)) == {"saves.bin"}


@pytest.mark.parametrize(("read_only", "advice"), [(False, "run this"), (True, "Tap HotSync")])
def test_denied_access_is_put_down_to_the_game_only_if_it_has_the_drive(
    drive, capsys, monkeypatch, read_only, advice
):
    def denied(old, new):
        monkeypatch.setattr(Folder, "is_read_only", lambda folder: read_only)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "replace", denied)
    assert advice in refused(capsys, "deploy", "--source", drive)


def test_libraries_are_those_that_a_board_would_import():
    source = b"""
TYPE_CHECKING = False
if TYPE_CHECKING:
    import adafruit_ili9341
try:
    from typing import Any
    import adafruit_hx8357
except ImportError:
    pass
def later():
    from adafruit_displayio_layout.layouts import grid_layout
    import adafruit_tsc2007, adafruit_touchscreen
"""
    assert set(libraries_for([("code.py", source)], {"adafruit_touchscreen"})) == {
        "lib/adafruit_displayio_layout/__init__.py",
        "lib/adafruit_displayio_layout/layouts/__init__.py",
        "lib/adafruit_displayio_layout/layouts/grid_layout.py",
        "lib/adafruit_tsc2007.py",
        "lib/adafruit_bus_device/__init__.py",
        "lib/adafruit_bus_device/i2c_device.py",
    }
    with pytest.raises(BadInput, match="adafruit_absent is not installed"):
        libraries_for([("code.py", b"import adafruit_absent")], set())
