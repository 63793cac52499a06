"""No way out of the program rewrites the drive's directory, where a power cut wipes the drive."""

from unittest import mock

import pytest

from pocket_patience.flash.block_driver import DIRECTORY_SECTOR
from workbench import Workbench, make_drive

CTRL_C, CTRL_D = "\3", "\4"
CHIPS = ["titano", "pico", "pico2", "cyd", "featherwing-24-s3"]
SAVING = """
import sys, supervisor
from hardware.setup import connect
board = connect()
if board.store.load("prefs") is None:
    board.store.save("prefs", b"kept")
    %s
"""
CARELESS = """
import alarm, board, os, supervisor, time
file = open("/saves.bin", "r+b")
file.write(bytes(512))
os.sync()
time.sleep(1)
%s
"""


def rewrites(bench):
    return bench.flash.drive.chip.erases[DIRECTORY_SECTOR]


@pytest.mark.parametrize(
    "ending",
    [
        "pass",
        "1 / 0",
        "supervisor.reload()",
        "alarm.exit_and_deep_sleep_until_alarms(alarm.pin.PinAlarm(board.GP12, value=False))",
    ],
)
def test_the_firmware_closes_a_written_file_and_a_cut_then_wipes_the_drive(tmp_path, ending):
    with Workbench(
        tmp_path / "data", "pico", make_drive(tmp_path / "d", CARELESS % ending)
    ) as bench:
        bench.cut(1)
        bench.advance(1500)
        assert rewrites(bench) == 1
        bench.power_on()
        assert "wiped" in bench.halted


@pytest.mark.parametrize(
    "name", ["pico", "restouch-28", "cyd", "crowpanel-35", "featherwing-24-s3"]
)
def test_deep_sleep_and_waking_write_nothing(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        bench.processor.usb = False
        bench.board.store.save("prefs", b"kept")
        steps = bench.flash.steps
        bench.call(bench.board.deep_sleep)
        assert bench.deep_asleep
        bench.wake()
        assert (bench.board.woke, bench.flash.steps) == (b"", steps)


@pytest.mark.parametrize("name", CHIPS)
@pytest.mark.parametrize("ending", ["pass", "1 / 0", "sys.exit()", "supervisor.reload()"])
def test_a_program_that_ends_keeps_its_message_on_the_panel(tmp_path, name, ending):
    with Workbench(tmp_path / "data", name, make_drive(tmp_path / "d", SAVING % ending)) as bench:
        bench.advance(60_000)
        assert (bench.boots, rewrites(bench)) == (1, 0)
        assert any(bench.panel.rgb())
        bench.press_reset()
        assert (bench.globals["board"].store.load("prefs"), rewrites(bench)) == (b"kept", 0)


@pytest.mark.parametrize("name", CHIPS)
def test_ctrl_c_leads_to_the_repl_or_back_to_play(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        for key, halted in ((CTRL_D, None), (CTRL_C, "code.py ended")):
            bench.board.store.save("prefs", key.encode())
            bench.call(lambda: bench.board.piezo.play((440, 5000)))
            bench.type(CTRL_C)
            bench.advance(200)
            assert "KeyboardInterrupt" in bench.halted
            assert bench.sounding is None
            bench.type(key)
            bench.advance(200)
            assert (bench.halted, rewrites(bench)) == (halted, 0)
        bench.press_reset()
        assert (bench.board.mode, bench.board.store.load("prefs")) == ("play", CTRL_C.encode())


def test_a_second_ctrl_c_that_is_raised_as_on_circuitpython_9_leads_to_the_repl(tmp_path):
    with Workbench(tmp_path, "pico") as bench:
        bench.board.store.save("prefs", b"kept")
        bench.board.piezo.stop = mock.Mock(side_effect=KeyboardInterrupt)
        bench.type(CTRL_C)
        bench.advance(400)
        assert (bench.halted, rewrites(bench)) == ("code.py ended", 0)


def test_a_third_ctrl_c_still_ends_in_a_reset(tmp_path):
    with Workbench(tmp_path, "pico") as bench:
        bench.board.store.save("prefs", b"kept")
        bench.board.piezo.stop = bench.board.restart = mock.Mock(side_effect=KeyboardInterrupt)
        bench.type(CTRL_C)
        bench.advance(400)
        assert (bench.boots, rewrites(bench)) == (2, 0)


def test_ctrl_c_lights_the_console_of_a_handheld_that_is_off(tmp_path):
    with Workbench(tmp_path, "pico") as bench:
        bench.call(lambda: bench.board.set_brightness(0))
        bench.type(CTRL_C)
        bench.advance(200)
        assert bench.panel.brightness == 1


def test_ctrl_c_in_boot_py_prints_nothing_for_boot_out_txt(tmp_path, capsys):
    with Workbench(tmp_path, "featherwing-24-v1") as bench:
        bench.type(CTRL_C)
        bench.press_reset()
        assert (bench.board.mode, capsys.readouterr().err) == ("hotsync", "")


def test_a_wrong_setting_that_is_found_after_a_write(tmp_path):
    with Workbench(tmp_path, "titano", KEY_A="TFT_CS", calibrated=False) as bench:
        assert "PATIENCE_KEY_A" in bench.halted
        assert (bench.flash.steps > 0, rewrites(bench)) == (True, 0)


@pytest.mark.parametrize("name", CHIPS)
def test_hotsync_a_fresh_start_and_a_brownout(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        for leave in (
            lambda: bench.call(bench.board.start_afresh),
            lambda: bench.power_on(safe_mode="BROWNOUT"),
            lambda: bench.call(lambda: bench.board.restart("hotsync")),
        ):
            assert bench.board.store.save("prefs", bytes([bench.boots]))
            leave()
        bench.type(CTRL_C)
        bench.advance(200)
        assert (bench.boots, rewrites(bench)) == (4, 0)
