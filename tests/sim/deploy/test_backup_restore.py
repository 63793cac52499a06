"""Saves carried between a board's drive, a file and the simulator."""

import json
import os
from binascii import crc32

import pytest

from deploying import boot_out, contents, put, refused, succeeds
from flash_bench import boot
from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.backups import read_backup
from pocket_patience.deploy.destination import Folder
from pocket_patience.flash import Flash
from pocket_patience.flash.records import RULE_FILES_SAVED, records_of, store_of, with_records

ON_BOARD = {"calibration": b"this panel", "montana": b"on the board", "prefs": b"loud"}
IN_SIMULATOR = {"calibration": b"virtual", "montana": b"in the simulator", "four-kings": b"k"}


def holding(folder, saves):
    folder.mkdir(exist_ok=True)
    (folder / "saves.bin").write_bytes(with_records(b"", saves))
    return folder


def saves_in(folder):
    saves = records_of(store_of((folder / "saves.bin").read_bytes()))
    return {name: data for name, data in saves.items() if name != "restored"}


@pytest.fixture
def drive(tmp_path):
    return holding(tmp_path / "CIRCUITPY", ON_BOARD)


@pytest.fixture
def data(tmp_path):
    return holding(tmp_path / "data", IN_SIMULATOR)


@pytest.fixture
def backup(tmp_path, drive, capsys):
    succeeds(capsys, "backup", tmp_path / "mine.json", "--drive", drive)
    return tmp_path / "mine.json"


def test_saves_go_from_a_board_to_the_simulator_but_the_calibration_stays(backup, data, capsys):
    assert "calibration" not in backup.read_text()
    succeeds(capsys, "restore", backup, "--data", data)
    assert saves_in(data) == IN_SIMULATOR | {"montana": b"on the board", "prefs": b"loud"}


def test_what_a_restore_replaces_can_be_restored(tmp_path, drive, data, capsys):
    printed = succeeds(capsys, "restore", data / "saves.bin", "--drive", drive)
    assert saves_in(drive) == ON_BOARD | {"montana": b"in the simulator", "four-kings": b"k"}
    undo = data / "before-saves.json"
    assert str(undo) in printed
    assert "reset" in printed
    succeeds(capsys, "restore", undo, "--drive", drive)
    assert saves_in(drive) == ON_BOARD | {"four-kings": b"k"}


@pytest.mark.parametrize("kept", ["kept", "kept2"])
def test_a_kept_backup_has_an_undo_file_of_its_own(backup, data, tmp_path, capsys, kept):
    succeeds(capsys, "restore", backup.rename(f"{backup}.{kept}"), "--data", data)
    assert read_backup(tmp_path / f"before-mine.{kept}.json")["montana"] == b"in the simulator"


def test_a_restore_after_more_play_keeps_that_play(backup, data, tmp_path, capsys):
    succeeds(capsys, "restore", backup, "--data", data)
    later = {"montana": b"on the board", "prefs": b"quiet", "four-kings": b"k"}
    printed = succeeds(capsys, "restore", backup, "--data", holding(data, later))
    assert f"what it replaced is in {tmp_path / 'before-mine.json.kept'}." in printed
    assert read_backup(tmp_path / "before-mine.json") == later


def test_a_backup_keeps_the_file_that_it_replaces(backup, drive, data, capsys):
    first = backup.read_bytes()
    assert "Kept" not in succeeds(capsys, "backup", backup, "--drive", drive)
    succeeds(capsys, "backup", backup, "--data", data)
    assert backup.with_name("mine.json.kept").read_bytes() == first != backup.read_bytes()


def test_simulator_means_the_windows_own_folder(backup, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("pocket_patience.commands.play.DEFAULT_DATA", tmp_path / "home")
    assert "no saves" in refused(capsys, "backup", tmp_path / "x.json", "--simulator")
    succeeds(capsys, "restore", backup, "--simulator")
    assert saves_in(tmp_path / "home") == {"montana": b"on the board", "prefs": b"loud"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_format_1_loads_however_an_editor_saved_it(tmp_path, data, capsys, encoding):
    text = '{"format": "pocket-patience backup", "version": 1,\r\n"records": {"prefs": ["61", %d]}}'
    (tmp_path / "old.json").write_bytes((text % 3904355907).encode(encoding))
    succeeds(capsys, "restore", tmp_path / "old.json", "--data", data)
    assert saves_in(data)["prefs"] == b"a"


def edited(text, **changes):
    return json.dumps(json.loads(text) | changes)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-20], "not all of one: its JSON breaks at line"),
        (lambda text: "", "no saves"),
        (lambda text: "[" * 100_000, "not a Pocket Patience backup"),
        (lambda text: " " * 5_000_000, "over"),
        (lambda text: text.replace(b"loud".hex(), b"soft".hex()), "checksum of prefs"),
        (lambda text: edited(text, version=2), "newer"),
        (lambda text: edited(text, records=[1]), "not a Pocket Patience backup"),
        (lambda text: edited(text, records={"n": ["00" * 3501, crc32(bytes(3501))]}), "not fit"),
    ],
)
def test_a_spoilt_backup_is_refused_and_changes_nothing(backup, data, capsys, spoil, cause):
    backup.write_text(spoil(backup.read_text()))
    assert cause in refused(capsys, "restore", backup, "--data", data)
    assert saves_in(data) == IN_SIMULATOR


def test_saves_from_a_newer_version_are_left_alone(backup, drive, capsys):
    image = (drive / "saves.bin").read_bytes().replace(b"PPsv\x01\xfe", b"PPsv\x02\xfd")
    (drive / "saves.bin").write_bytes(image)
    assert "newer" in refused(capsys, "restore", backup, "--drive", drive)
    assert "newer" in refused(capsys, "backup", backup, "--drive", drive)
    assert contents(drive) == {"saves.bin": image}


def test_a_drive_that_the_game_holds_can_be_read_but_not_restored(backup, drive, capsys):
    drive.chmod(0o555)
    try:
        assert "HotSync" in succeeds(capsys, "backup", backup, "--drive", drive)
        assert "HotSync" in refused(capsys, "restore", backup, "--drive", drive)
    finally:
        drive.chmod(0o755)


def test_places_that_cannot_be_used_are_named(backup, drive, data, tmp_path, capsys):
    with Flash(data):
        assert "another simulator" in refused(capsys, "restore", backup, "--data", data)
    assert "Run deploy" in refused(capsys, "restore", backup, "--drive", tmp_path)
    assert "cannot read" in refused(capsys, "restore", tmp_path / "absent", "--drive", drive)
    assert "cannot write" in refused(capsys, "backup", tmp_path, "--drive", drive)
    assert "live saves" in refused(capsys, "backup", data / "saves.bin", "--drive", drive)
    assert "nothing" in refused(capsys, "backup", backup, "--drive", holding(drive, {}))


def test_an_incomplete_saves_file_is_not_restored(drive, data, capsys):
    before = contents(data)
    (drive / "saves.bin").write_bytes((drive / "saves.bin").read_bytes()[:100_000])
    assert "incomplete" in refused(capsys, "restore", drive / "saves.bin", "--data", data)
    assert contents(data) == before
    assert "incomplete" in succeeds(capsys, "backup", drive / "b.json", "--drive", drive)


def test_a_drive_whose_live_saves_are_in_nvm_says_so(backup, drive, source, capsys):
    succeeds(capsys, "deploy", drive, "--board", "pico", "--store", "nvm")
    before = contents(drive)
    assert "in nvm" in refused(capsys, "backup", backup, "--drive", drive)
    assert "in nvm" in refused(capsys, "restore", backup, "--drive", drive)
    assert contents(drive) == before


def test_a_simulators_nvm_is_backed_up_and_never_hides_a_restore(backup, data, tmp_path, capsys):
    def montana_after_a_start(drive, then=None):
        with Flash(data, "rp2040") as flash:
            store = boot(flash, drive)
            found = store.load("montana")
            assert not then or store.save("montana", then)
        succeeds(capsys, "backup", tmp_path / "now.json", "--data", data)
        assert read_backup(tmp_path / "now.json")["montana"] == (then or found)
        return found

    montana_after_a_start("read-only", then=b"later, in nvm")
    succeeds(capsys, "restore", backup, "--data", data)
    assert read_backup(tmp_path / "before-mine.json")["montana"] == b"later, in nvm"
    assert montana_after_a_start("read-only", then=b"later still") == b"on the board"
    assert montana_after_a_start("read-only") == b"later still"
    succeeds(capsys, "restore", backup, "--data", data)
    assert montana_after_a_start("writable", then=b"in the file") == b"on the board"
    assert montana_after_a_start("writable") == b"in the file"


def test_a_board_that_leaves_nvm_is_reached_only_after_its_reset(backup, drive, source, capsys):
    succeeds(capsys, "deploy", drive, "--board", "pico", "--store", "nvm")
    with Flash(drive, "rp2040") as flash:
        store = boot(flash, "read-only")
        assert all(store.save(name, b"in nvm") for name in ("montana", "klondike"))
    succeeds(capsys, "deploy", drive, "--board", "pico")
    assert "press reset" in refused(capsys, "backup", backup, "--drive", drive)
    assert "press reset" in refused(capsys, "restore", backup, "--drive", drive)
    copy = succeeds(capsys, "restore", drive / "saves.bin", "--data", backup.parent / "copy")
    assert "may lack them" in copy
    with Flash(drive, "rp2040") as flash:
        boot(flash)
    succeeds(capsys, "backup", backup, "--drive", drive)
    assert read_backup(backup) == {
        "montana": b"in nvm",
        "prefs": b"loud",
        "klondike": b"in nvm",
    }


def test_forget_makes_room_in_a_file_that_is_too_full_for_the_saves_in_nvm(
    backup, drive, source, capsys, monkeypatch
):
    monkeypatch.chdir(backup.parent)
    in_nvm = {"+golf": b"in nvm", "+game1": b"later, and out of reach of any copy"}
    holding(drive, {f"+game{n}": b"old" for n in range(RULE_FILES_SAVED)})
    succeeds(capsys, "deploy", drive, "--board", "pico", "--store", "nvm")
    with Flash(drive, "rp2040") as flash:
        store = boot(flash, "read-only")
        assert all(store.save(name, data) for name, data in in_nvm.items())
    succeeds(capsys, "deploy", drive)
    with Flash(drive, "rp2040") as flash:
        assert boot(flash).kind == "nvm"
    assert "forget GAME" in refused(capsys, "backup", backup, "--drive", drive)
    assert "in nvm stays" in succeeds(capsys, "forget", "game0", "game1", "--drive", drive)
    with Flash(drive, "rp2040") as flash:
        assert boot(flash).kind == "file"
    succeeds(capsys, "backup", backup, "--drive", drive)
    assert read_backup(backup) == in_nvm | {f"+game{n}": b"old" for n in range(2, RULE_FILES_SAVED)}


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_copy_of_the_saves_file_comes_back_by_reset_and_restore(drive, source, capsys, by_hand):
    succeeds(capsys, "deploy", drive, "--board", "pico")
    copy = (drive / "saves.bin").rename(drive.parent / "copy.bin")
    with Flash(drive, "rp2040") as flash:
        store = boot(flash, "no file")
        assert all(store.save(name, b"in nvm") for name in ("montana", "klondike"))
    if by_hand:
        (drive / "saves.bin").write_bytes(copy.read_bytes())
    else:
        succeeds(capsys, "deploy", drive)
    with Flash(drive, "rp2040") as flash:
        assert boot(flash).load("montana") == b"in nvm"
    succeeds(capsys, "restore", copy, "--drive", drive)
    with Flash(drive, "rp2040") as flash:
        store = boot(flash)
        assert [store.load("montana"), store.load("klondike")] == [b"on the board", b"in nvm"]
    assert read_backup(drive.parent / "before-copy.json")["montana"] == b"in nvm"


def test_a_restore_from_a_board_writes_nothing_to_it(drive, data, source, capsys, monkeypatch):
    monkeypatch.chdir(data.parent)
    succeeds(capsys, "deploy", drive, "--board", "pico")
    before = contents(drive)
    succeeds(capsys, "restore", drive / "saves.bin", "--data", data)
    assert contents(drive) == before
    assert read_backup(data.parent / "before-saves.json")["montana"] == b"in the simulator"


@pytest.mark.parametrize("lacking", ["boot.py", "saves.bin"])
def test_nvm_is_known_to_have_the_saves_though_that_deploy_was_cut_short(
    backup, drive, source, capsys, monkeypatch, lacking
):
    def replace_and_stop(folder, path, data):
        replace(folder, path, data)
        if path in ("boot.py", "code.py"):
            raise BadInput("unplugged")

    succeeds(capsys, "deploy", drive, "--board", "pico")
    (drive / lacking).unlink()
    put(source, {"code.py": "LATER = True"})
    replace = Folder.replace
    with monkeypatch.context() as patch:
        patch.setattr(Folder, "replace", replace_and_stop)
        assert "unplugged" in refused(capsys, "deploy", drive)
    succeeds(capsys, "deploy", drive)
    assert "press reset" in refused(capsys, "forget", "montana", "--drive", drive)


@pytest.mark.parametrize("name", ["", "a\nb", "é", "\ud800", "x" * 17])
def test_a_name_that_no_record_can_have_is_refused(backup, drive, capsys, name):
    content = json.loads(backup.read_text())
    content["records"][name] = content["records"]["montana"]
    backup.write_text(json.dumps(content))
    assert "no record's name" in refused(capsys, "restore", backup, "--drive", drive)
    assert "has no save of" in refused(capsys, "forget", name, "--drive", drive)


def test_a_link_that_leads_back_to_itself_is_refused(drive, tmp_path, capsys):
    loop = tmp_path / "loop"
    loop.symlink_to(loop)
    assert "loop" in refused(capsys, "backup", loop, "--drive", drive)
    assert "loop" in refused(capsys, "deploy", loop, "--board", "pico")


def test_a_backup_from_a_pipe_leaves_what_it_replaces_in_the_current_folder(
    backup, data, tmp_path, capsys, monkeypatch
):
    reading, writing = os.pipe()
    os.write(writing, backup.read_bytes())
    os.close(writing)
    monkeypatch.chdir(tmp_path)
    succeeds(capsys, "restore", f"/dev/fd/{reading}", "--data", data)
    os.close(reading)
    assert read_backup(tmp_path / f"before-{reading}.json")["montana"] == b"in the simulator"


def test_a_backup_says_if_version_1_may_have_left_saves_in_nvm(backup, drive, capsys):
    put(drive, {"boot.py": "", "boot_out.txt": boot_out()})
    assert "not been reset" in succeeds(capsys, "backup", backup, "--drive", drive)
    for line in ("boot.py output:\r\n", "boot.py Ausgabe:\r\n"):
        put(drive, {"boot_out.txt": boot_out() + line})
        assert "not been reset" not in succeeds(capsys, "backup", backup, "--drive", drive)
