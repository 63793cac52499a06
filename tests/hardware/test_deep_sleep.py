"""Deep sleep, in the hardware layer alone: the pins, the panel, the reset and the waking tap."""

import pytest

from workbench import DOWN, Workbench, make_drive

SLEEPERS = ["pico", "restouch-28", "cyd", "cyd-2usb", "crowpanel-35", "featherwing-24-s3"]
SLEEPERS += ["crowpanel-35-v2.2"]


def fall_asleep(bench, note=b"h"):
    bench.processor.usb = False
    bench.call(lambda: bench.board.deep_sleep(note))
    bench.advance(3_600_000)
    return bench.deep_asleep


@pytest.mark.parametrize("name", SLEEPERS)
def test_it_sleeps_dark_and_a_long_press_wakes_it_and_does_nothing_else(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        assert bench.board.woke is None
        for boots, note in enumerate((b"", b"\xff"), 2):
            assert fall_asleep(bench, note)
            assert (bench.panel.asleep, bench.panel.brightness) == (True, 0)
            assert bench.panel.select.level == 1, "or noise could wake the panel"
            bench.touch(30, 40)
            bench.advance(8000)
            bench.lift()
            assert (bench.boots, bench.board.woke, bench.board.mode) == (boots, note, "play")
            assert bench.board.store.kind == "file"
            assert not bench.panel.asleep
            assert bench.feed() == []
            assert bench.stroke((9, 9), (9, 9))[0] == (DOWN, 9, 9)
        bench.call(lambda: bench.board.restart("play"))
        assert bench.board.woke is None
        assert not bench.faults


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("titano", {}),
        ("pico2", {}),
        ("featherwing-35-cap", {"BACKLIGHT": "D11", "TOUCH_IRQ": "D6"}),
        ("featherwing-24", {}),
        ("featherwing-24", {"BACKLIGHT": "D11"}),
        ("featherwing-24-v1", {"BACKLIGHT": "D11"}),
        ("pico", {"TOUCH_IRQ": "none"}),
        ("pico", {"BACKLIGHT": "none"}),
        ("featherwing-24-s3", {"TOUCH_IRQ": "RX"}),
        ("featherwing-24-s3", {"BACKLIGHT": "RX"}),
    ],
)
def test_it_stays_up_where_nothing_could_wake_it_or_the_light_would_be_on(tmp_path, name, settings):
    with Workbench(tmp_path, name, **settings) as bench:
        assert not bench.board.can_deep_sleep
        bench.processor.usb = False
        bench.call(bench.board.deep_sleep)
        assert (bench.deep_asleep, bench.boots) == (False, 1)


def test_it_stays_up_for_a_computer_for_the_pen_and_for_hotsync(tmp_path):
    with Workbench(tmp_path, "pico") as bench:
        bench.call(bench.board.deep_sleep)
        bench.processor.usb = False
        bench.touch(5, 5)
        bench.advance(30)
        bench.call(bench.board.deep_sleep)
        bench.power_on()
        bench.lift()
        bench.advance(100)
        assert bench.board.mode == "hotsync"
        bench.call(bench.board.deep_sleep)
        assert bench.processor.deep_sleeps == 0


@pytest.mark.parametrize("name", ["pico", "featherwing-24-s3"])
def test_a_wired_power_button_wakes_it_and_does_not_switch_it_off_again(tmp_path, name):
    with Workbench(tmp_path, name, KEY_POWER="A1", KEY_A="A2") as bench:
        assert fall_asleep(bench)
        bench.circuit.hold("A1", 0)
        bench.advance(3000)
        assert (bench.board.woke, bench.taken("keys")) == (b"h", [])


@pytest.mark.parametrize("name", SLEEPERS)
@pytest.mark.parametrize("after_ms", [300, 2500, 4900])
def test_a_tap_on_the_way_into_deep_sleep_is_not_lost(tmp_path, name, after_ms):
    with Workbench(tmp_path, name) as bench:
        bench.processor.usb = False
        start = bench.now + after_ms

        def tap():
            bench.glass.pen = (30, 40) if 0 <= bench.now - start < 60 else None

        bench.processor.clock.background.append(tap)
        bench.call(lambda: bench.board.deep_sleep(b"h"))
        bench.advance(6000)
        assert (bench.deep_asleep, bench.board.woke, bench.panel.asleep) == (False, b"h", False)


@pytest.mark.parametrize("name", ["pico", "cyd"])
def test_after_a_power_cut_in_deep_sleep_the_held_pen_means_hotsync_again(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        assert fall_asleep(bench)
        bench.touch(5, 5)
        bench.power_on()
        assert (bench.board.woke, bench.board.mode, bench.deep_asleep) == (None, "hotsync", False)


@pytest.mark.parametrize("name", ["featherwing-24", "featherwing-24-s3"])
def test_the_simulator_shows_a_careless_deep_sleep_lit_and_with_its_panel_awake(tmp_path, name):
    program = """
import alarm, board
from hardware.panel import Panel
from hardware.wiring import Wiring
Panel(Wiring()).open()
alarm.exit_and_deep_sleep_until_alarms(alarm.pin.PinAlarm(board.D6, value=False))
"""
    drive = make_drive(tmp_path / "drive", program)
    with Workbench(tmp_path / "data", name, drive, BACKLIGHT="D11") as bench:
        assert (bench.deep_asleep, bench.panel.asleep, bench.panel.brightness) == (True, False, 1)
