"""The simulated flash: each port's steps, and the folder that holds it."""

import subprocess
import sys

import pytest

from flash_bench import boot, payload, was_cut
from pocket_patience.common.errors import BadInput
from pocket_patience.flash import PORTS, Flash, PowerCut
from pocket_patience.flash.block_driver import DIRECTORY_SECTOR
from pocket_patience.flash.records import LARGEST_IMAGE, SAVES_SIZE

BLOCK = b"b" * 512


@pytest.mark.parametrize(("port", "erases"), [("samd51", 1), ("rp2040", 1), ("esp32", 3)])
def test_blocks_of_one_sector_share_an_erase_only_where_there_is_a_cache(tmp_path, port, erases):
    with Flash(tmp_path, port, skew=0) as flash:
        flash.open_saves().write(BLOCK * 3)
        flash.sync()
        assert flash.drive.chip.erases == {1: erases}
        assert flash.steps == erases * 17
        assert flash.open_saves().read(2048) == BLOCK * 3 + bytes(512)


@pytest.mark.parametrize(("port", "kept"), [("samd51", False), ("rp2040", False), ("esp32", True)])
def test_power_off_loses_the_cached_sector(tmp_path, port, kept):
    with Flash(tmp_path, port) as flash:
        file = flash.open_saves()
        file.write(BLOCK)
        flash.power_off()
        assert (flash.open_saves().read(512) == BLOCK) == kept
        with pytest.raises(PowerCut):
            file.write(BLOCK)


def test_a_samd51_skips_the_erase_for_a_blank_block(tmp_path):
    (tmp_path / "saves.bin").write_bytes(b"\xff" * 512)
    with Flash(tmp_path, "samd51") as flash:
        flash.open_saves().write(BLOCK)
        assert (flash.steps, flash.drive.image()[:512]) == (2, BLOCK)


def test_a_cut_harms_the_rest_of_the_sector(tmp_path):
    with Flash(tmp_path, "rp2040", skew=0) as flash:
        flash.open_saves().write(BLOCK)
        assert was_cut(flash, 4, flash.sync)
        image = flash.drive.image()
        assert image[:512] == BLOCK
        assert image[512:768] not in (bytes(256), b"\xff" * 256)
        assert image[768:4097] == b"\xff" * 3328 + b"\0"
    assert (tmp_path / "saves.bin").read_bytes() == image


def test_closing_a_written_file_rewrites_the_directory(tmp_path):
    with Flash(tmp_path) as flash:
        with flash.open_saves() as file:
            file.write(BLOCK)
        assert flash.drive.chip.erases[DIRECTORY_SECTOR] == 1


@pytest.mark.parametrize(
    ("port", "size", "blank", "first", "second"),
    [("samd51", 8192, 255, 17, 17), ("rp2040", 4096, 255, 1, 17), ("esp32", 8192, 0, 3, 3)],
)
def test_nvm_takes_each_ports_steps(tmp_path, port, size, blank, first, second):
    with Flash(tmp_path, port) as flash:
        assert (len(flash.nvm), flash.nvm[-1]) == (size, blank)
        flash.nvm[3:5] = b"hi"
        assert flash.steps == first
        flash.nvm[4] = ord("o")
        assert flash.steps == first + second
        with pytest.raises(ValueError, match="lengths"):
            flash.nvm[0:2] = b"abc"
    with Flash(tmp_path, port) as flash:
        assert flash.nvm[2:6] == bytes([blank, *b"ho", blank])


def test_one_folder_opens_with_every_port(tmp_path):
    for port in PORTS:
        with Flash(tmp_path, port) as flash:
            store = boot(flash)
            store.save("ports", (store.load("ports") or b"") + port.encode())
    with Flash(tmp_path) as flash:
        assert flash.record("ports") == "".join(PORTS).encode()


def test_seeding_takes_no_steps_and_is_kept(tmp_path):
    with Flash(tmp_path) as flash:
        flash.cut(1)
        flash.seed("calibration", b"c")
        assert flash.steps == 0
    with Flash(tmp_path) as flash:
        assert boot(flash).load("calibration") == b"c"


@pytest.mark.parametrize("size", [0, 1, 3600, 5000, SAVES_SIZE - 1])
def test_a_truncated_image_keeps_what_is_left_and_says_so(tmp_path, capsys, size):
    with Flash(tmp_path) as flash:
        flash.seed("prefs", b"p")
    saves = tmp_path / "saves.bin"
    saves.write_bytes(saves.read_bytes()[:size])
    (tmp_path / "nvm-samd51.bin").write_bytes(payload(1, size % 9000))
    with Flash(tmp_path) as flash:
        store = boot(flash)
        assert store.load("prefs") == (b"p" if size >= 5000 else None)
        assert store.save("game", b"g")
    assert saves.stat().st_size == SAVES_SIZE
    Flash(tmp_path).close()
    assert capsys.readouterr().err == f"{saves} was cut short; using the saves that are left.\n"


def test_what_cannot_be_a_flash_is_refused_and_left_unlocked(tmp_path):
    saves = tmp_path / "saves.bin"
    saves.write_bytes(bytes(LARGEST_IMAGE + 1))
    with pytest.raises(BadInput, match="too large"):
        Flash(tmp_path)
    with pytest.raises(BadInput, match="not a folder"):
        Flash(saves)
    saves.unlink()
    saves.mkdir()
    with pytest.raises(BadInput, match=r"saves\.bin"):
        Flash(tmp_path)
    saves.rmdir()
    Flash(tmp_path).close()


HOLDER = """
import pathlib, sys
from pocket_patience.flash import Flash
from hardware.storage.file_store import FileStore
flash = Flash(pathlib.Path(sys.argv[1]))
print(FileStore(flash.open_saves(), flash.sync).save("game", b"synced"), flush=True)
sys.stdin.read()
"""


def test_a_second_simulator_is_refused_until_the_first_is_killed(tmp_path):
    command = [sys.executable, "-P", "-c", HOLDER, str(tmp_path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert first.stdout.readline().strip() == b"True"
        with pytest.raises(BadInput, match="another simulator"):
            Flash(tmp_path, "rp2040")
        first.kill()
    with Flash(tmp_path) as flash:
        assert flash.record("game") == b"synced"
