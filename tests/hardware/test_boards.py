"""Every profile, on Adafruit's drivers over simulated chips."""

import re

import pytest

from hardware.profiles import PROFILES, libraries, names_for
from pocket_patience.virtual.boards import BOARDS
from pocket_patience.virtual.blinka import displayio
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
    profile = "pyportal" if name == "pynt" else re.sub(r"-(w|v[\d.]+)$", "", name)
    drive = make_drive(tmp_path / "drive", libraries=[*libraries(profile), "adafruit_register"])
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
    assert {name: PROFILES[name][0] for name in PROFILES} == {
        name: board.board_id for name, board in BOARDS.items()
    }
    assert names_for("adafruit_feather_rp2040") == ["featherwing-24", "featherwing-35"]


@pytest.mark.parametrize("name", BOARDS)
def test_brightness_zero_is_dark_and_the_picture_comes_back(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        show_red_dot(bench, 1, 1)
        picture = bench.panel.rgb()
        bench.board.set_brightness(0)
        assert bench.panel.brightness == 0 or not any(bench.panel.rgb())
        bench.board.set_brightness(40)
        assert bench.panel.rgb() == picture
        assert bench.panel.brightness == pytest.approx(0.4 if bench.board.dimmable else 1)


def test_set_up_modules_and_unused_drivers_are_not_kept(tmp_path):
    with Workbench(tmp_path, "featherwing-24") as bench:
        kept = {name for name in bench.modules if "storage" not in name}
    ours = "setup modules board keys pen piezo clock buzzer touch touch.tsc2007"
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
