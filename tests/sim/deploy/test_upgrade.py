"""Deploying over what an earlier release, a maker's clone or the owner left on the drive."""

import codecs
import shutil
from binascii import crc32

import pytest

from deploying import PROGRAM, contents, put, succeeds
from pocket_patience.deploy import compiler, releases
from pocket_patience.flash.records import with_records

pytestmark = pytest.mark.skipif(not compiler.bundled_compiler(), reason="needs mpy-cross")
either_way = pytest.mark.parametrize("options", [[], ["--source"]], ids=["compiled", "source"])
each_release = pytest.mark.parametrize("release", ["1.0", "1.1", "2.0"])

LIST = "pocket-patience.lst"
OLD = PROGRAM | {
    "engine/game.py": "RULES = 0\nOLD = True\n",
    "lib/apps/new/help.txt": "Old help.\n",
    "lib/palmtop/retired.py": "RETIRED = 1\n",
    "lib/palmtop/shell/loop.py": "LOOP = 1\n",
}
ADDED = {
    "lib/apps/sir_tommy/app.txt": "Sir Tommy\n",
    "lib/apps/sir_tommy/app.py": "import adafruit_register.i2c_bit\n",
    "lib/apps/sir_tommy/art/icon.bin": "icon",
    "lib/apps/sir_tommy/scores.json": "[]",
    "lib/apps/new/makers_helper.py": "HELP = 1\n",
    "engine/sir_tommy.py": "from engine.game import RULES\n",
    "hardware/makers_chip.py": "CHIP = 1\n",
}
RESAVED = {
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "BOM": lambda data: codecs.BOM_UTF8 + data,
    "both": lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
}


@pytest.fixture
def old_drive(drive, source):
    """Writes the drive as a release did, from a clone that has these files."""
    put(source, {"lib/apps/new/help.txt": "New help.\n"})
    for shipped in releases.shipped().values():
        shipped |= {path: crc32(text.encode()) for path, text in OLD.items()}

    def write(release, files=OLD):
        lines = [f"# Format {1 if release == '1.0' else 2}."]
        lines += ["# Release: 2.0"] * (release == "2.0")
        for path, text in files.items():
            data, made_from = text.encode(), ""
            if release != "1.0" and path.endswith(".py") and "/" in path:
                path, data, made_from = path[:-2] + "mpy", b"C" + data, f" {crc32(data):08x}"
            put(drive, {path: data})
            lines.append(f"{crc32(data):08x} {len(data)} {path}{made_from}")
        return put(drive, {LIST: "\n".join(lines), "saves.bin": with_records(b"", {})})

    return write


@pytest.fixture
def differences(drive, tmp_path, capsys):
    """Deploys, and gives what it printed and how the drive then differs from a new one."""
    fresh = put(tmp_path / "fresh", contents(drive))

    def deploy(*options):
        printed = succeeds(capsys, "deploy", drive, *options)
        assert "up to date" in succeeds(capsys, "deploy", drive, *options)
        succeeds(capsys, "deploy", fresh, *options)
        found, expected = contents(drive), contents(fresh)
        assert set(expected) <= set(found)
        del found[LIST]
        return printed, {path: data for path, data in found.items() if data != expected.get(path)}

    return deploy


@either_way
@each_release
def test_an_upgrade_leaves_the_saves_and_nothing_else(differences, old_drive, release, options):
    saves = {"saves.bin": with_records(b"", {"sir-tommy": b"half played"})}
    put(old_drive(release), saves)
    assert differences(*options)[1] == saves


@either_way
@each_release
@pytest.mark.parametrize("by_hand", [False, True])
def test_an_added_game_stays(differences, old_drive, release, options, by_hand):
    added = ADDED | {"lib/adafruit_register/i2c_bit.py": "BIT = 1\n"}
    before = contents(old_drive(release))
    drive = put(old_drive(release), added) if by_hand else old_drive(release, OLD | added)
    theirs = {path: data for path, data in contents(drive).items() if path not in before}
    printed, left = differences(*options)
    assert (left, len(left)) == (theirs, len(added))
    assert ("you added stays: lib/apps/sir_tommy, engine/sir_tommy." in printed) != by_hand


@either_way
def test_a_clone_and_the_installed_command_take_turns(drive, source, tmp_path, capsys, options):
    installed = contents(source)
    put(source, ADDED)
    succeeds(capsys, "deploy", drive, *options)
    with_game = contents(drive)
    assert "lib/apps/sir_tommy/scores.json" in with_game
    shutil.rmtree(source)
    put(source, installed)
    assert "up to date" in succeeds(capsys, "deploy", drive, *options)
    assert contents(drive) == with_game
    put(source, ADDED | {"engine/sir_tommy.py": "BETTER = True\n"})
    assert "kept" not in succeeds(capsys, "deploy", drive, *options)
    [rules] = drive.glob("engine/sir_tommy.*")
    assert b"BETTER" in rules.read_bytes()


@either_way
@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_a_makers_file_is_kept_when_the_project_takes_its_name(
    differences, old_drive, source, release, options
):
    old_drive(release, OLD | {"engine/yukon.py": "THEIRS = 1\n", "engine/same.py": "SAME = 1\n"})
    put(source, {"engine/yukon.py": "OURS = 1\n", "engine/same.py": "SAME = 1\n"})
    [(path, data)] = differences(*options)[1].items()
    assert path in ("engine/yukon.py.kept", "engine/yukon.mpy.kept")
    assert b"THEIRS" in data


@either_way
@each_release
@pytest.mark.parametrize(
    "path",
    ["engine/game.py", "lib/palmtop/retired.py", "lib/apps/new/help.txt"],
)
def test_an_edit_of_what_has_changed_or_gone_is_set_aside(
    differences, old_drive, release, options, path
):
    put(old_drive(release), {path: OLD[path] + "MINE = 1\n"})
    printed, left = differences(*options)
    assert left == {f"{path}.kept": OLD[path].encode() + b"MINE = 1\n"}
    assert f"kept your {path} as {path}.kept: ours has changed or gone" in printed


@either_way
@each_release
@pytest.mark.parametrize("path", ["hardware/pen.py", "lib/apps/new/app.txt"])
def test_an_edit_of_what_is_the_same_stays_until_it_changes(
    differences, old_drive, source, release, options, path
):
    put(old_drive(release), {path: "MINE = 1\r\n"})
    printed, left = differences(*options)
    assert (left, f"Your {path} stays" in printed) == ({path: b"MINE = 1\r\n"}, True)
    put(source, {path: "CHANGED = 1\n"})
    assert differences(*options)[1] == {f"{path}.kept": b"MINE = 1\r\n"}


def test_an_edit_that_outlived_an_earlier_change_is_set_aside(differences, old_drive):
    releases.shipped()["1.0"]["hardware/pen.py"] = crc32(b"PEN = 0\n")
    put(old_drive("1.1"), {"hardware/pen.py": "PEN = 0  # mine\n"})
    assert differences()[1] == {"hardware/pen.py.kept": b"PEN = 0  # mine\n"}


@either_way
@each_release
@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_a_file_that_was_only_saved_again_is_no_edit(
    differences, old_drive, release, options, resave
):
    texts = {path: text for path, text in OLD.items() if path.endswith((".py", ".txt"))}
    put(old_drive(release), {path: resave(text.encode()) for path, text in texts.items()})
    printed, left = differences(*options)
    assert (left, "your" in printed.lower()) == ({}, False)


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_a_windows_clone_deploys_the_same_program(drive, source, capsys, resave):
    succeeds(capsys, "deploy", drive)
    put(source, {path: resave(PROGRAM[path].encode()) for path in PROGRAM if "art/" not in path})
    assert "up to date" in succeeds(capsys, "deploy", drive)


@pytest.mark.parametrize(
    ("path", "data"),
    [
        ("hardware/pen.py", "PEN = 2\n".encode("utf-8-sig")),
        ("hardware/pen.py", "PEN = 2\n".encode("utf-16")),
        ("lib/apps/new/app.txt", "Café\n".encode("cp1252")),
        ("lib/apps/old/art/icon.bin", b"my icon"),
        ("hardware/pen.mpy", b"their own"),
    ],
)
def test_what_the_board_might_not_read_is_set_aside(differences, old_drive, path, data):
    put(old_drive("2.0"), {path: data})
    assert differences()[1] == {f"{path}.kept": data}


@pytest.mark.parametrize(("left", "is_edit"), [("", False), ("A = 1\nB", False), ("A = 1\n", True)])
def test_a_file_cut_short_is_mended_but_deleted_lines_are_an_edit(
    differences, drive, source, left, is_edit
):
    put(source, {"engine/game.py": "A = 1\nB = 2\n"})
    differences("--source")
    put(drive, {"engine/game.py": left})
    assert differences("--source")[1] == ({"engine/game.py": left.encode()} if is_edit else {})


def test_a_folder_that_would_hide_a_module_is_set_aside_with_what_is_theirs(differences, old_drive):
    put(old_drive("1.1"), {"lib/palmtop/shell/notes.txt": "mine"})
    assert differences()[1] == {"lib/palmtop/shell.kept/notes.txt": b"mine"}


@pytest.mark.parametrize("release", ["1.0", "2.0"])
def test_a_drive_whose_list_was_lost_is_not_filled_with_copies(old_drive, capsys, release):
    drive = old_drive("1.0", {path: OLD[path] for path in PROGRAM})
    if release == "2.0":
        succeeds(capsys, "deploy", drive, "--source")
    put(drive, {LIST: ""})
    assert "kept" not in succeeds(capsys, "deploy", drive)


def test_the_releases_are_listed():
    assert "lib/palmtop/keeper.py" in releases.shipped()["1.0"]
    assert "lib/apps/klondike/app.txt" in releases.shipped()["1.1"]
