"""The whole handheld in deep sleep: when it goes, what wakes, and power cuts all around it."""

import pytest

from player import pixels, position, taps, text

MINUTE = 60_000


def in_a_game(switch_on, board, minutes=1, **options):
    handheld = switch_on(board, **options)
    handheld.unplug()
    if minutes is not None:
        handheld.shell.prefs.deep_sleep = minutes
    handheld.open("four-column", 1)
    handheld.tap("deck")
    return handheld


def test_it_goes_after_ten_minutes_off_and_then_does_nothing_for_weeks(switch_on):
    handheld = in_a_game(switch_on, "pico", None)
    machine = handheld.machine
    handheld.wait(2 * MINUTE + 10 * MINUTE - 3000)  # it switches itself off first
    assert handheld.asleep
    assert not machine.deep_asleep
    handheld.wait(6000)
    assert machine.deep_asleep
    before = machine.flash.steps, machine.panel.bus_bytes
    machine.advance(6 * 7 * 24 * 60 * MINUTE)
    assert (machine.flash.steps, machine.panel.bus_bytes, machine.boots) == (*before, 1)


@pytest.mark.parametrize("board", ["restouch-28", "cyd-2usb", "crowpanel-35", "featherwing-24-s3"])
def test_a_long_press_on_the_deck_wakes_it_quietly_to_the_same_picture(switch_on, board):
    handheld = in_a_game(switch_on, board)
    machine, before = handheld.machine, (pixels(handheld), position(handheld))
    handheld.key("power")
    handheld.wait(MINUTE + 2000)
    assert (machine.deep_asleep, machine.panel.asleep, machine.panel.brightness) == (True, True, 0)
    tones = len(machine.tones)
    handheld.down("deck")
    handheld.wait(7000)  # long enough for HotSync, and then for calibration
    handheld.up()
    handheld.wait(500)
    assert (pixels(handheld), position(handheld)) == before
    assert (machine.boots, machine.panel.brightness, len(machine.tones)) == (2, 1, tones)
    handheld.tap("deck")
    assert position(handheld)["stock"] == before[1]["stock"] - 4


@pytest.mark.parametrize(("board", "minutes"), [("pico", 0), ("pico2", 1), ("titano", 1)])
def test_without_deep_sleep_a_tap_wakes_the_same_program(switch_on, board, minutes):
    handheld = in_a_game(switch_on, board, minutes)
    before = pixels(handheld)
    handheld.key("power")
    handheld.wait(MINUTE + 2000)
    handheld.tap("deck")
    assert (handheld.machine.boots, pixels(handheld)) == (1, before)


def test_on_a_computer_it_goes_only_once_it_is_unplugged(switch_on):
    handheld = in_a_game(switch_on, "pico")
    handheld.plug()
    handheld.key("power")
    handheld.wait(MINUTE + 2000)
    assert not handheld.machine.deep_asleep
    handheld.unplug()
    handheld.wait(100)
    assert handheld.machine.deep_asleep


def test_a_flat_battery_in_deep_sleep_loses_nothing(switch_on):
    handheld = in_a_game(switch_on, "featherwing-24-s3")
    before = position(handheld)
    handheld.key("power")
    handheld.wait(MINUTE + 2000)
    handheld.reboot()
    assert position(handheld) == before


@pytest.mark.parametrize("step", [1, 2, 9, 17, 18, 19, 30, 34, 35, 36, 51, 200])
def test_a_power_cut_on_the_way_in_or_out_leaves_one_of_the_last_two_positions(switch_on, step):
    handheld = in_a_game(switch_on, "pico")
    handheld.wait(10_000)
    saved = position(handheld)
    handheld.tap("deck")
    latest = position(handheld)
    taps(handheld, "Menu", "Deal Number", "4", "Tips")  # so that the screen is saved too
    handheld.cut(step)
    handheld.key("power")
    handheld.wait(MINUTE + 2000)
    handheld.open("four-column")
    assert not handheld.machine.processor.drive.lost
    assert position(handheld) in ([saved, latest] if step <= 17 else [latest])
    assert "Damaged" not in text(handheld)


def test_the_launcher_shows_the_fuel_gauges_charge(switch_on):
    handheld = switch_on("featherwing-24-s3")
    pictures = set()
    for handheld.machine.circuit.gauge.percent in (100, 50, 15):
        handheld.reboot()
        pictures.add(pixels(handheld))
    assert len(pictures) == 3
