"""Each write, rename, removal and sync of each command fails in turn, and it is run again."""

import errno
import itertools
import os
import shutil
from pathlib import Path

import pytest

from deploying import PROGRAM, boot_out, contents, put, succeeds
from flash_bench import boot, payload
from pocket_patience.commands.cli import main
from pocket_patience.common.output_file import LocalFiles, write_file
from pocket_patience.flash import Flash
from pocket_patience.flash.records import CARRIED, RESTORED, records_of, store_of, with_records

WIFI = b'CIRCUITPY_WIFI_PASSWORD = "only here"\n'
SAVES = {"calibration": b"c", "montana": payload(1, 1200), "prefs": b"p"}
OTHER_SAVES = {"montana": payload(2, 1200), "freecell": payload(3, 600)}


class Disk:
    """Fails at one step. A write then stops half-way, and a rename has removed its destination.

    A disk that is "unplugged" fails from there on. One that "garbles" reports no failure.
    """

    def __init__(self, patch, step, fault):
        self.failed = False
        self._left, self._fault = step, fault
        write, replace = LocalFiles.write, os.replace

        def half_write(files, path, data, at=None):
            gone = self.failed and fault == "unplugged"
            if not self._fails():
                return write(files, path, data, at)
            if not gone:
                write(files, path, data[: len(data) // 2], at)
            if fault != "garbles":
                raise OSError(errno.EIO, "Input/output error")
            return None

        def half_replace(old, new):
            gone = self.failed and fault == "unplugged"
            if fault != "garbles" and self._fails():
                if not gone and "CIRCUITPY" in Path(new).parts:  # only FAT does so
                    os.close(os.open(new, os.O_CREAT))
                    os.remove(new)
                raise OSError(errno.EIO, "Input/output error")
            replace(old, new)

        patch.setattr(LocalFiles, "write", half_write)
        patch.setattr(os, "replace", half_replace)
        patch.setattr(os, "fsync", self._guarded(lambda handle: None))
        for name in ("unlink", "mkdir", "rmdir"):
            patch.setattr(Path, name, self._guarded(getattr(Path, name)))

    def _fails(self):
        self._left -= 1
        self.failed |= self._left == 0
        return self._left == 0 or (self.failed and self._fault == "unplugged")

    def _guarded(self, function):
        def guarded(*arguments, **options):
            # Those that have nothing to do, such as making a folder that exists, are not steps.
            if self._fault != "garbles" and not any(options.values()) and self._fails():
                raise OSError(errno.EIO, "Input/output error")
            return function(*arguments, **options)

        return guarded


@pytest.fixture(params=["fails once", "unplugged", "garbles"])
def in_turn(request, tmp_path, capsys, monkeypatch):
    """Yields what a clean run leaves in `tmp_path / "work"`, then the same after each failure."""

    def run(*words):
        work, start = tmp_path / "work", tmp_path / "start"
        shutil.copytree(work, start)
        succeeds(capsys, *words)
        yield contents(work)
        for step in itertools.count(1):
            shutil.rmtree(work)
            shutil.copytree(start, work)
            with monkeypatch.context() as patch:
                disk = Disk(patch, step, request.param)
                code = main([str(word) for word in words])
            printed = capsys.readouterr()
            if not disk.failed:
                assert step > 2
                return
            if code:
                assert (code, printed.err.count("\n")) == (2, 1)
                assert not {"Done:", "Restored", "Backed"} & set(printed.out.split())
                assert "damaged" not in succeeds(capsys, *words)
            yield contents(work)

    return run


@pytest.mark.parametrize("upgrade", [False, True])
def test_deploy(tmp_path, source, capsys, in_turn, upgrade):
    drive = put(tmp_path / "work/CIRCUITPY", {"boot_out.txt": boot_out("adafruit_feather_rp2040")})
    put(source, {"lib/palmtop/shell.py": ""})
    if upgrade:
        put(source, {"engine/added.py": "ADDED = 1"})
        succeeds(capsys, "deploy", drive, "--board", "featherwing-35", "--source")
        (source / "engine/added.py").unlink()
        put(drive, {"engine/game.py": "RULES = 'mine'", "lib/apps/old/app.txt": "Mine"})
        put(drive, {"saves.bin": with_records(b"", SAVES), "hardware/pen.py": "PEN = 'mine'"})
        put(source, {path: f"# new\n{PROGRAM[path]}" for path in ("boot.py", "engine/game.py")})
        shutil.rmtree(source / "lib/apps/old")
    else:
        put(drive, {"code.py": "their program"})
    put(drive, {"settings.toml": WIFI})
    clean, *others = in_turn("deploy", drive, "--board", "featherwing-35")
    assert WIFI in clean["CIRCUITPY/settings.toml"]
    theirs = {b"ADDED = 1", b"RULES = 'mine'", b"PEN = 'mine'", b"Mine"}
    assert (theirs if upgrade else {b"their program"}) <= set(clean.values())
    del clean["CIRCUITPY/saves.bin"]
    for files in others:
        saves = records_of(store_of(files.pop("CIRCUITPY/saves.bin")))
        saves.pop(CARRIED, None)  # a board left without its boot.py may have saved in nvm
        assert (files, saves) == (clean, SAVES if upgrade else {})


def test_backup(tmp_path, in_turn):
    work = put(tmp_path / "work", {"CIRCUITPY/saves.bin": with_records(b"", SAVES), "b": "older"})
    clean, *others = in_turn("backup", work / "b", "--drive", work / "CIRCUITPY")
    assert clean["b.kept"] == b"older"
    assert all(files == clean for files in others)


@pytest.mark.parametrize(("option", "place"), [("--drive", "CIRCUITPY"), ("--data", "data")])
def test_restore(tmp_path, in_turn, option, place):
    restoring = OTHER_SAVES | {"prefs": b"other"}
    images = {f"{place}/saves.bin": SAVES, "copy.bin": restoring}
    work = put(tmp_path / "work", {path: with_records(b"", images[path]) for path in images})
    clean, *others = in_turn("restore", work / "copy.bin", option, work / place)
    for files in (clean, *others):
        store = store_of(files[f"{place}/saves.bin"])
        saves = records_of(store)
        assert all(name.encode() in saves[RESTORED] for name in restoring)
        del saves[RESTORED]
        assert (saves, store.take_trouble()) == (SAVES | restoring, None)
        assert files["before-copy.json"] == clean["before-copy.json"]
        assert not [path for path in files if "pocket-patience" in path]


@pytest.mark.parametrize("drive", ["writable", "no file"])
@pytest.mark.parametrize("fault", ["fails once", "unplugged"])
def test_the_simulators_folder_has_each_save_or_says_why_not(tmp_path, monkeypatch, drive, fault):
    for step in itertools.count(1):
        with Flash(tmp_path / str(step)) as flash:
            assert boot(flash, drive).save("prefs", b"p")
        with monkeypatch.context() as patch, Flash(tmp_path / str(step)) as flash:
            store, disk = boot(flash, drive), Disk(patch, step, fault)
            assert all(store.save(name, data) for name, data in OTHER_SAVES.items())
        failure = flash.failure
        with Flash(tmp_path / str(step)) as flash:
            found = records_of(boot(flash, drive))
        assert found.pop("prefs") == b"p"
        assert found.items() <= OTHER_SAVES.items()
        assert found == OTHER_SAVES or failure.endswith(".bin: Input/output error")
        assert not list((tmp_path / str(step)).glob("*.new"))
        if not disk.failed:
            assert (failure, step > 2) == (None, True)
            break


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_a_named_file_keeps_its_link_and_mode_and_a_device_is_written_to(tmp_path):
    put(tmp_path, {"real": "old"})
    (tmp_path / "real").chmod(0o600)
    (tmp_path / "link").symlink_to("real")
    write_file(tmp_path / "link", b"new")
    assert contents(tmp_path) == {"real": b"new", "link": b"new"}
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(tmp_path / "pipe", b"through")
        assert reader.read() == b"through"
