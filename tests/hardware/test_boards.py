"""Every profile, on Adafruit's drivers over simulated chips."""

import re
from dataclasses import replace

import pytest

from hardware.profiles import PROFILES, names_for
from pocket_patience.common.boards import check_settings
from pocket_patience.virtual.blinka import displayio
from pocket_patience.virtual.boards import BOARDS, describe
from pocket_patience.virtual.drive import settings_file
from pocket_patience.virtual.layers import Bitmap, Group, TileGrid
from workbench import DOWN, EVERY_BOARD, UP, Workbench, make_drive


def show_red_dot(bench, x, y):
    display = bench.board.display
    picture, palette = Bitmap(display.width, display.height, 2), displayio.Palette(2)
    palette[0], palette[1], picture[x, y] = 0xFFFFFF, 0xFF0000, 1
    display.root_group = Group()
    display.root_group.append(TileGrid(picture, pixel_shader=palette))
    display.refresh()


@pytest.mark.parametrize("name", EVERY_BOARD)
def test_a_board_draws_feels_sounds_and_saves_with_only_its_listed_libraries(tmp_path, name):
    profile = "pyportal" if name == "pynt" else re.sub(r"-(w|81|v[\d.]+)$", "", name)
    build = check_settings(settings_file(describe(name).settings), describe(name).board_id)
    drive = make_drive(tmp_path / "drive", libraries=[*build.libraries, "adafruit_register"])
    with Workbench(tmp_path / "data", name, drive) as bench:
        board = bench.board
        size = (320, 480) if profile == "titano" or "-35" in profile else (240, 320)
        assert (board.name, board.mode, board.store.kind) == (profile, "play", "file")
        assert (board.display.width, board.display.height) == size
        assert not board.display.auto_refresh

        show_red_dot(bench, 7, 300)
        assert (bench.colour_at(7, 300), bench.colour_at(8, 300)) == (0xFF0000, 0xFFFFFF)
        assert bench.stroke((7, 300), (7, 300)) == [(DOWN, 7, 300), (UP, 7, 300)]

        bench.call(lambda: board.piezo.play((1047, 35)))
        bench.advance(100)
        assert [tone[1:] for tone in bench.tones] == [(1047, 35, 1.0)]

        assert board.store.save("prefs", b"kept")
        bench.power_on()
        assert bench.board.store.load("prefs") == b"kept"
        assert not bench.faults


def test_profiles_and_simulated_boards_agree_on_board_ids():
    assert {name: PROFILES[name].ids[0] for name in PROFILES} == {
        name: board.board_id for name, board in BOARDS.items()
    }
    assert names_for("adafruit_feather_rp2040") == ["featherwing-24", "featherwing-35"]


@pytest.mark.parametrize("name", BOARDS)
def test_a_backlight_with_a_pin_follows_the_brightness(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        for percent in (0, 40):
            bench.board.set_brightness(percent)
            wanted = percent / 100 if bench.board.dimmable else 1
            assert bench.panel.brightness == pytest.approx(wanted)


@pytest.mark.parametrize("name", BOARDS)
def test_switching_off_is_dark_and_the_picture_comes_back(switch_on, name):
    handheld = switch_on(name)
    panel = handheld.machine.panel
    picture = panel.rgb()
    handheld.key("power")
    assert not any(panel.rgb())
    assert panel.brightness == (0 if handheld.shell.board.dimmable else 1)
    handheld.key("power")
    assert (panel.rgb() == picture, panel.brightness) == (True, 1)


def test_set_up_modules_and_unused_drivers_are_not_kept(switch_on):
    kept = {name for name in switch_on("featherwing-24").machine.modules if "storage" not in name}
    ours = "board keys pen piezo clock touch touch.tsc2007"
    assert {name for name in kept if name.startswith("hardware.")} == {
        f"hardware.{name}" for name in ours.split()
    }
    assert "adafruit_stmpe610" not in kept


def test_a_v1_wing_that_is_slow_to_start_is_waited_for(tmp_path):
    with Workbench(tmp_path, "featherwing-35-v1", on=False, calibrated=False) as bench:
        bench.circuit.spi_chips[1].starting = 8 * 8  # eight exchanges an attempt, 100 ms apart
        bench.power_on()
        assert bench.board.mode == "play"
        assert bench.now >= 800


def test_the_xpt2046_does_not_disturb_the_panel_on_the_same_bus(tmp_path):
    with Workbench(tmp_path, "pico") as bench:
        sent = bench.panel.bus_bytes
        assert bench.stroke((50, 50), (50, 50))
        assert bench.panel.bus_bytes == sent


@pytest.mark.parametrize("name", ["pico", "cyd"])
def test_the_xpt2046_gives_settled_positions_and_is_left_able_to_interrupt(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        for sample in ((3000, 3500), None):
            bench.glass.queued.append(sample)
            assert bench.board.pen.read() == sample
            assert bench.circuit.spi_chips[1].interrupts


@pytest.mark.parametrize(
    ("name", "settings", "rate"),
    [
        ("cyd", {}, 26_666_666),
        ("cyd-2usb", {}, 26_666_666),
        ("cyd", {"TFT_MHZ": 40}, 26_666_666),
        ("cyd", {"TFT_MHZ": 7}, 6_666_666),
        ("featherwing-24-s3", {}, 26_666_666),
        ("featherwing-24-s3", {"PANEL": "hx8357"}, 20_000_000),
    ],
)
def test_an_esp32_does_not_rebuild_its_bus_to_draw(tmp_path, name, settings, rate):
    with Workbench(tmp_path, name, **settings) as bench:
        bus = bench.circuit.wires["TFT_SCK"].owner
        before = bus.rebuilds
        show_red_dot(bench, 7, 300)
        assert (bus.frequency, bus.rebuilds) == (rate, before)


@pytest.mark.parametrize("name", ["featherwing-35", "featherwing-35-v1", "featherwing-35-cap"])
def test_the_large_wings_backlight_can_be_dimmed_far(tmp_path, name):
    with Workbench(tmp_path, name, BACKLIGHT="D11") as bench:
        bench.board.set_brightness(20)
        assert bench.panel.brightness == pytest.approx(0.2)


def test_a_crowpanels_pins_are_not_guessed_once_its_owner_has_given_one(tmp_path):
    with Workbench(tmp_path, "crowpanel-35-v2.2", MISO="TFT_MISO") as bench:
        assert 'PATIENCE_TOUCH_CS = "TP_CS" reaches no touch chip' in bench.halted
    with Workbench(
        tmp_path, "crowpanel-35-v2.2", MISO="TFT_MISO_ALT", TOUCH_CS="TP_CS_ALT"
    ) as bench:
        assert bench.stroke((9, 9), (9, 9))[0] == (DOWN, 9, 9)


def test_a_button_that_is_held_at_power_on_is_no_press(tmp_path):
    with Workbench(tmp_path, "pico", KEY_POWER="GP3") as bench:
        bench.circuit.hold("GP3", 0)
        bench.press_reset()
        bench.advance(100)
        assert bench.taken("keys") == []


def test_wired_buttons_are_debounced(tmp_path):
    with Workbench(tmp_path, "pico", KEY_A="GP2", KEY_POWER="GP3") as bench:
        for start in range(20):  # every phase of the scan
            bench.advance(start)
            for pin in ("GP2", "GP3"):
                for final in (0, None):
                    for volts in (0, None) * 4:
                        bench.circuit.hold(pin, volts)
                        bench.advance(1)
                    bench.circuit.hold(pin, final)
                    bench.advance(60)
        assert bench.taken("keys") == ["key-a", "key-power"] * 20


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("\x1b[A\x1b[B\x1bOC\x1b[1;5D", ["key-up", "key-down", "key-right", "key-left"]),
        ("AD[O 7", list("AD[O 7")),
        ("\n\r\r", ["\n"] * 3),
        ("\x7f\b", ["\b", "\b"]),
        ("\x1b[3~\x1b[Hx", ["x"]),
        ("\x1bq\x1b\x1b[A", ["q", "key-up"]),
        ("\u00e9\0\x07z", ["\u00e9", "z"]),
    ],
)
def test_what_terminals_send_becomes_keys(tmp_path, typed, keys):
    with Workbench(tmp_path) as bench:
        for char in typed:  # a sequence may arrive in pieces
            bench.type(char)
            bench.advance(10)
        assert bench.taken("keys") == keys


@pytest.mark.parametrize("name", BOARDS)
def test_a_record_says_truly_what_its_firmware_lacks(tmp_path, name):
    program = """
lacks = []
for name in ("alarm", "audioio"):
    try:
        __import__(name)
    except ImportError:
        lacks.append(name)
"""
    with Workbench(tmp_path / "data", name, make_drive(tmp_path / "drive", program)) as bench:
        assert bench.globals["lacks"] == PROFILES[name].lacks.split()


@pytest.mark.parametrize("name", ["pico", "restouch-28", "cyd", "titano"])
def test_the_backlight_comes_on_only_after_the_splash(tmp_path, name):
    program = """
from hardware.setup import connect
during = []
board = connect(lambda display: during.append(display.brightness))
"""
    drive = make_drive(tmp_path / "drive", program)
    with Workbench(tmp_path / "data", name, drive, on=False, calibrated=False) as bench:
        levels = []
        light = bench.circuit.wires["BACKLIGHT"]
        light.watchers.append(lambda: levels.append((bench.panel.asleep, light.driven or 0)))
        bench.power_on()
        assert (bench.globals["during"], bench.panel.brightness) == ([0], 1)
        if not bench.circuit.board.built_in_display:  # whose firmware lights its own console
            assert [level for level in levels if level[1]] == [(False, 1)]


@pytest.mark.parametrize("name", ["pico", "restouch-28", "featherwing-24"])
def test_the_panel_starts_in_its_data_sheets_time(tmp_path, name):
    with Workbench(tmp_path, name, calibrated=False) as bench:
        assert not bench.panel.asleep
        assert 120 < bench.now < 180


@pytest.mark.parametrize(
    ("fitted", "settings", "true_picture"),
    [
        ("cyd", {"BOARD": "cyd-2usb"}, False),
        ("cyd-2usb", {"BOARD": "cyd"}, False),
        ("cyd-2usb", {"BOARD": "cyd-2usb"}, True),
        ("cyd-2usb", {"INVERT": "yes"}, False),
        ("cyd-2usb", {"BGR": "true"}, False),
    ],
)
def test_settings_overrule_what_a_cyds_panel_says(tmp_path, fitted, settings, true_picture):
    with Workbench(tmp_path, fitted, **settings) as bench:
        assert bench.board.name == settings.get("BOARD", fitted)
        show_red_dot(bench, 7, 300)
        assert (bench.colour_at(7, 300) == 0xFF0000) == true_picture


@pytest.mark.parametrize("rotation", [90, 270])
def test_the_capacitive_wing_needs_no_calibration(tmp_path, rotation):
    with Workbench(tmp_path, "featherwing-35-cap", calibrated=False, ROTATION=rotation) as bench:
        assert bench.board.pen.calibrated
        for pixel in ((0, 0), (319, 0), (0, 479), (319, 479), (101, 333)):
            assert bench.stroke(pixel, pixel)[0] == (DOWN, *pixel)
        assert bench.flash.steps == 0


@pytest.mark.parametrize("name", ["restouch-28", "crowpanel-35"])
def test_a_panel_that_counts_upright_can_be_turned_over(tmp_path, name):
    with Workbench(tmp_path, name, ROTATION=270) as bench:
        show_red_dot(bench, 7, 300)
        assert (bench.panel.rotation, bench.colour_at(7, 300)) == (270, 0xFF0000)


def test_an_unknown_board_is_described_in_settings_alone(tmp_path):
    pins = {"SCK": "IO1", "MOSI": "IO2", "TFT_CS": "IO3", "TFT_DC": "IO4", "SDA": "A", "SCL": "B"}
    drive = make_drive(tmp_path / "drive")
    with Workbench(
        tmp_path / "data", "custom", drive, PANEL="HX8357", TOUCH="ft5336", **pins
    ) as bench:
        show_red_dot(bench, 7, 400)
        assert (bench.board.name, bench.colour_at(7, 400)) == ("custom", 0xFF0000)
        assert bench.stroke((7, 400), (7, 400))[0] == pytest.approx((DOWN, 7, 400), abs=1)


def test_one_part_of_a_listed_board_can_be_changed(tmp_path):
    with Workbench(tmp_path, "pico", PANEL="ili9488") as bench:
        show_red_dot(bench, 300, 400)
        assert (bench.board.name, bench.colour_at(300, 400)) == ("pico", 0xFF0000)


def test_a_feather_takes_another_feathers_profile(tmp_path):
    with Workbench(tmp_path, "featherwing-24-s3", BOARD="featherwing-24") as bench:
        assert bench.stroke((9, 9), (9, 9))[0] == (DOWN, 9, 9)


def test_a_feather_esp32_s3_switches_its_i2c_supply_on(tmp_path):
    with Workbench(tmp_path, "featherwing-24-s3", calibrated=False) as bench:
        assert (bench.board.mode, bench.circuit.pins["I2C_POWER"].driven) == ("play", True)


def test_naming_the_i2c_pins_that_the_firmware_holds_does_not_start_hotsync(tmp_path):
    with Workbench(tmp_path, "featherwing-35-cap", calibrated=False, SDA="SDA", SCL="SCL") as bench:
        assert bench.board.mode == "play"


@pytest.mark.parametrize(
    ("name", "package"), [("cyd", "-PICO-D4"), ("cyd", "-D0WD-V3"), ("featherwing-24-s3", "FN8")]
)
def test_an_esp32_can_sleep_deeply_whatever_its_package(tmp_path, name, package):
    with Workbench(tmp_path, replace(BOARDS[name], package=package), calibrated=False) as bench:
        assert bench.board.can_deep_sleep


def test_boot_py_turns_the_bluetooth_workflow_off(tmp_path):
    with Workbench(tmp_path, "cyd") as bench:
        assert not bench.processor.ble_workflow


def test_boot_py_leaves_only_the_drive_and_the_console_on_usb(tmp_path):
    with Workbench(tmp_path, "pico") as bench:
        assert bench.processor.has_usb
        assert not bench.processor.usb_devices
