"""Who gets the drive at start-up; sleep, the battery gauge and brownouts."""

from dataclasses import replace

import pytest

from pocket_patience.virtual.boards import BOARDS
from workbench import DOWN, EVERY_BOARD, Workbench, make_drive


def power_on_with_the_pen_held(bench):
    bench.touch(100, 100)
    bench.power_on()
    bench.lift()


def computer_has_the_drive(bench):
    return not bench.processor.drive.writable


@pytest.mark.parametrize("name", EVERY_BOARD)
def test_the_pen_held_at_power_up_gives_hotsync_and_nothing_is_saved(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        assert not computer_has_the_drive(bench)
        power_on_with_the_pen_held(bench)
        assert bench.board.mode == "hotsync"
        assert computer_has_the_drive(bench) == bench.board.has_drive == bench.processor.has_usb
        assert bench.board.pen.calibrated
        steps = bench.flash.steps
        assert not bench.board.store.save("prefs", b"new")
        assert bench.flash.steps == steps


@pytest.mark.parametrize("name", ["titano", "pico", "cyd", "pico2", "featherwing-24-s3"])
def test_restart_reaches_each_mode_and_power_up_forgets_it(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        bench.touch(5, 5)  # the tap that asked for it may not have ended
        for boots, mode in enumerate(("hotsync", "calibrate", "hotsync", "play", "hotsync"), 2):
            bench.call(lambda mode=mode: bench.board.restart(mode))
            assert (bench.boots, bench.board.mode) == (boots, mode)
            assert computer_has_the_drive(bench) == (mode == "hotsync" and name != "cyd")
        bench.lift()
        bench.power_on()
        assert (bench.board.mode, bench.board.store.kind) == ("play", "file")


@pytest.mark.parametrize("late", [False, True])
def test_an_esp32_reaches_calibration_whichever_restart_clears_its_memory(tmp_path, late):
    with Workbench(tmp_path, "cyd") as bench:
        bench.processor.late_esp32 = late
        bench.touch(5, 5)
        bench.power_on()
        bench.call(lambda: bench.board.restart("calibrate"))
        assert bench.board.mode == "calibrate"


def test_a_computer_writing_to_the_drive_does_not_restart_an_unsaved_game(tmp_path):
    with Workbench(tmp_path, read_only=True) as bench:
        assert not bench.modules["hardware.board"].supervisor.runtime.autoreload


def test_the_hold_that_asks_for_calibration_is_not_its_first_tap(tmp_path):
    with Workbench(tmp_path) as bench:
        bench.touch(5, 5)
        bench.call(lambda: bench.board.restart("calibrate"))
        bench.advance(500)
        bench.lift()
        assert bench.feed() == []
        assert bench.stroke((9, 9), (9, 9))[0] == (DOWN, 9, 9)


def test_a_brush_of_the_screen_at_power_up_is_not_a_held_pen(tmp_path):
    with Workbench(tmp_path) as bench:
        bench.glass.queued.extend([(2000, 2000)] * 3)
        bench.power_on()
        assert bench.board.mode == "play"


def test_a_broken_code_py_cannot_lock_the_owner_out(tmp_path):
    drive = make_drive(tmp_path / "drive", "def (")
    with Workbench(tmp_path / "data", drive=drive) as bench:
        assert "SyntaxError" in bench.halted
        assert any(bench.panel.rgb()), "the traceback is on the panel"
        power_on_with_the_pen_held(bench)
        assert computer_has_the_drive(bench)


def test_no_broken_file_can_lock_the_owner_out(tmp_path):
    drive = make_drive(tmp_path / "drive", libraries=["adafruit_touchscreen"])
    with Workbench(tmp_path / "data", drive=drive) as bench:
        for file in sorted(drive.rglob("*.py")):
            whole = file.read_bytes()
            file.write_bytes(b"def (")
            power_on_with_the_pen_held(bench)
            assert computer_has_the_drive(bench), file
            file.write_bytes(whole)


def test_if_only_boot_py_fails_play_waits_rather_than_save_elsewhere(tmp_path):
    with Workbench(tmp_path, "featherwing-24-v1") as bench:
        bench.circuit.spi_chips[1].starting = 8 * 12  # longer than boot.py waits
        bench.power_on()
        assert bench.board.mode == "hotsync"


def test_before_boot_py_has_run_play_waits_as_in_hotsync(tmp_path):
    with Workbench(tmp_path, read_only=True) as bench:
        assert (bench.board.mode, bench.board.store.kind) == ("hotsync", "file")


@pytest.mark.parametrize("usb", [True, False])
@pytest.mark.parametrize("name", EVERY_BOARD)
def test_a_dozing_board_catches_a_short_tap_and_a_key(tmp_path, name, usb):
    with Workbench(tmp_path, name) as bench:
        bench.processor.usb = usb
        bench.globals["asleep"] = True
        for phase in range(0, 40, 3):
            bench.advance(500 + phase)
            bench.touch(30, 40)
            bench.advance(40)
            bench.lift()
            assert (DOWN, 30, 40) in bench.taken("pen")
        bench.press("power")
        bench.advance(20 if usb else 2100)
        assert bench.taken("keys") == ["key-power"]
        has_pen_alarm = bench.circuit.board.processor == "RP2040" and not name.endswith("v1")
        assert bool(bench.processor.light_sleeps) == (has_pen_alarm and not usb)


@pytest.mark.parametrize("name", ["titano", "featherwing-24"])
@pytest.mark.parametrize("hours", [4, 220, 230, 1000, 10_000])
def test_a_board_that_was_left_off_on_a_charger_still_wakes(tmp_path, name, hours):
    with Workbench(tmp_path, name, uptime=hours * 3_600_000) as bench:
        bench.processor.usb = False
        bench.globals["asleep"] = True
        bench.advance(5000)
        bench.touch(30, 40)
        bench.advance(60)
        assert bench.taken("pen") == [(DOWN, 30, 40)]


def test_a_pin_alarm_takes_its_value_by_keyword_only(tmp_path):
    program = "import alarm, board; alarm.pin.PinAlarm(board.GP12, False)"
    with Workbench(tmp_path / "data", "pico", make_drive(tmp_path / "drive", program)) as bench:
        assert "TypeError" in bench.halted


def test_the_battery_gauge_follows_the_voltage(tmp_path):
    with Workbench(tmp_path, "pico", BATTERY="VOLTAGE_MONITOR", BATTERY_DIVIDER=3) as bench:

        def charge(volts):
            bench.circuit.hold("VOLTAGE_MONITOR", volts / 3)
            return bench.board.battery()

        assert [charge(volts) for volts in (0, 3.0, 3.825, 4.2, 5)] == [None, 0, 50, 100, 100]
        curve = [charge(millivolts / 1000) for millivolts in range(3300, 4250, 10)]
        assert curve == sorted(curve)


@pytest.mark.parametrize("name", [name for name in BOARDS if name != "featherwing-24-s3"])
def test_there_is_no_gauge_without_a_battery_pin(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        assert bench.board.battery() is None


def test_safe_mode_restarts_after_a_brownout_only(tmp_path):
    with Workbench(tmp_path) as bench:
        bench.power_on(safe_mode="BROWNOUT")
        assert bench.board.mode == "play"
        for reason in ("HARD_FAULT", "USER"):
            bench.power_on(safe_mode=reason)
            assert bench.halted == "it is in safe mode"
            assert computer_has_the_drive(bench)


def test_the_feathers_fuel_gauge_is_read_and_never_reset(tmp_path):
    with Workbench(tmp_path, "featherwing-24-s3") as bench:
        gauge = bench.circuit.gauge
        for gauge.percent, shown in ((0, 0), (37.4, 37), (104, 100)):
            assert bench.board.battery() == shown
        assert gauge.resets == 0


def test_an_older_feather_plays_without_its_gauge(tmp_path):
    with Workbench(tmp_path, replace(BOARDS["featherwing-24-s3"], fuel_gauge=False)) as bench:
        assert bench.board.battery() is None
