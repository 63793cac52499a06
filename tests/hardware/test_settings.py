"""settings.toml: what it can change, and what a mistake in it looks like."""

from dataclasses import replace

import pytest

from hardware.settings import SetupError, parse
from pocket_patience.common.boards import check_settings
from pocket_patience.common.errors import BadInput
from pocket_patience.virtual.boards import BOARDS
from pocket_patience.virtual.drive import settings_file
from workbench import Workbench, make_drive

CLEAN = 'WIFI_KEY = "a#b"\nPATIENCE_PIEZO = "D4"  # on the white socket\nPATIENCE_ROTATION = 270\n'


@pytest.mark.parametrize(
    "raw",
    [
        CLEAN.encode(),
        CLEAN.partition("\n")[2].encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").strip().encode(),
        CLEAN.replace(" = ", "\t=\u00a0 ").lower().encode(),
        CLEAN.replace('"', "'").replace("270", '"270"').encode(),
        (CLEAN + '# PATIENCE_BOARD = "pico"\n\x1a').encode(),
        *(
            ("\ufeff" * mark + CLEAN.replace('"D4"', "\u201cD4\u201d")).encode(encoding)
            for encoding in ("utf-8", "utf-16-le", "utf-16-be")
            for mark in (0, 1)
        ),
        CLEAN.replace('"D4"', "\u201cD4\u201d").encode("cp1252"),
    ],
)
def test_settings_read_the_same_however_they_were_saved(raw):
    assert parse(raw) == {"PIEZO": "D4", "ROTATION": "270"}


def test_pins_can_be_moved(tmp_path):
    pins = {"SCK": "GP10", "MOSI": "GP11", "MISO": "GP8", "TFT_CS": "gp9", "TOUCH_CS": "GP5"}
    with Workbench(tmp_path, "pico", TFT_RESET="none", BACKLIGHT="None", **pins) as bench:
        assert bench.stroke((9, 9), (9, 9))[0] == (1, 9, 9)
        assert bench.panel.bus_bytes
        assert not bench.circuit.pins["GP18"].owner
        assert not bench.board.dimmable


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_simulator_wires_what_the_board_reads(tmp_path, encoding):
    text = "patience_touch_cs = \u201cGP5\u201d\rPATIENCE_TFT_CS\u00a0= 'gp9'"
    with Workbench(tmp_path, "pico", settings=text.encode(encoding)) as bench:
        assert bench.stroke((9, 9), (9, 9))[0] == (1, 9, 9)
        assert not bench.panel.asleep


def test_a_wing_with_its_light_wired_can_be_dimmed(tmp_path):
    with Workbench(tmp_path, "featherwing-35", BACKLIGHT="D5") as bench:
        bench.board.set_brightness(0)
        assert bench.panel.brightness == 0


def test_an_unknown_board_runs_once_a_profile_is_chosen(tmp_path):
    other_feather = replace(BOARDS["featherwing-24"], board_id="other_feather", settings={})
    with Workbench(tmp_path, other_feather) as bench:
        assert "On this other_feather, PATIENCE_BOARD must be crowpanel-35 or " in bench.halted
    for unfit in ("titano", "cyd", "pico"):
        with Workbench(tmp_path, other_feather, BOARD=unfit) as bench:
            assert "PATIENCE_" in bench.halted
            assert not bench.faults
    with Workbench(tmp_path, other_feather, BOARD="FeatherWing-24") as bench:
        assert bench.board.name == "featherwing-24"


@pytest.mark.parametrize(
    ("name", "line", "message", "on_panel"),
    [
        ("titano", 'PATIENCE_PIEZO = "D99"', 'PATIENCE_PIEZO = "D99" is not a pin', True),
        ("titano", 'PATIENCE_PIEZO = "DISPLAY"', "PATIENCE_PIEZO", True),
        ("titano", 'PATIENCE_PEIZO = "D4"', "PATIENCE_PEIZO is not a setting", True),
        ("titano", 'PATIENCE_TFT_CS = "D4"', "PATIENCE_TFT_CS is not a setting", True),
        ("titano", "PATIENCE_ROTATION = 0", "PATIENCE_ROTATION must be 90 or 270", True),
        ("titano", "PATIENCE_ROTATION", "PATIENCE_ROTATION needs a value", True),
        ("titano", "PATIENCE_KEY_A=D3\nPATIENCE_KEY_A=D4", "PATIENCE_KEY_A is set twice", True),
        ("titano", 'PATIENCE_BOARD = "pico"', "PATIENCE_BOARD must be titano.", True),
        ("titano", 'PATIENCE_KEY_A = "TFT_CS"', 'PATIENCE_KEY_A = "TFT_CS" cannot be used', True),
        ("titano", 'PATIENCE_KEY_A = "TOUCH_XL"', 'PATIENCE_KEY_A = "TOUCH_XL"', True),
        ("titano", 'PATIENCE_PIEZO = "TOUCH_YU"', 'PATIENCE_PIEZO = "TOUCH_YU"', True),
        ("titano", "#" * 8193, "larger than 8192 bytes", True),
        ("pico", 'PATIENCE_BATTERY = "GP2"', 'PATIENCE_BATTERY = "GP2" cannot be used', True),
        ("pico", "PATIENCE_BATTERY_DIVIDER = 1.5", "PATIENCE_BATTERY_DIVIDER must be", True),
        ("pico", 'PATIENCE_KEY_A = "GP17"', "is also the pin of PATIENCE_KEY_A", True),
        ("pico", 'PATIENCE_KEY_A = ""', "PATIENCE_KEY_A needs a value", True),
        ("pico", "PATIENCE_KEY_A=GP2\nPATIENCE_KEY_A=GP3", "PATIENCE_KEY_A is set twice", True),
        ("pico", 'PATIENCE_ROTATION = "270";', "PATIENCE_ROTATION takes one short word", True),
        ("pico", "PATIENCE_BACKLIGHT = GP15", "is also the pin of PATIENCE_BACKLIGHT", True),
        ("pico", 'PATIENCE_TOUCH = "xpt2406"', "PATIENCE_TOUCH must be", True),
        ("pico", 'PATIENCE_MISO = "GP99"', 'PATIENCE_MISO = "GP99" is not a pin', True),
        ("pico", "PATIENCE_BGR = perhaps", "PATIENCE_BGR must be yes or no", True),
        ("pico", 'PATIENCE_TOUCH_CS = "none"', "PATIENCE_TOUCH_CS", True),
        ("pico", 'PATIENCE_PANEL = "builtin"', "PATIENCE_PANEL: no display is built in", False),
        ("pico", 'PATIENCE_TOUCH = "resistive"', "PATIENCE_TOUCH: no touch pins", True),
        ("pico", 'PATIENCE_SCK = "GP9"', "PATIENCE_SCK, PATIENCE_MOSI and", False),
        ("cyd", 'PATIENCE_TOUCH_CS = "IO22"', "reaches no touch chip", True),
        ("cyd", 'PATIENCE_TOUCH_CS = "IO35"', 'PATIENCE_TOUCH_CS = "IO35" cannot be used', True),
        ("cyd", 'PATIENCE_BACKLIGHT = "IO35"', 'PATIENCE_BACKLIGHT = "IO35" cannot be used', False),
        ("cyd", 'PATIENCE_TFT_DC = "IO35"', 'PATIENCE_TFT_DC = "IO35" cannot be used', False),
        ("featherwing-24", "#", "PATIENCE_BOARD must be featherwing-24 or featherwing-35", False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_without_a_traceback(tmp_path, capsys, name, line, message, on_panel):
    with Workbench(tmp_path, name, settings=line.encode(), calibrated=False) as bench:
        assert message in bench.halted
        assert not bench.faults
        assert any(bench.panel.rgb()) == on_panel
        in_hotsync = "TOUCH_CS" in line if name == "cyd" else not bench.processor.drive.writable
        assert ("hold the pen" in bench.halted) != in_hotsync
    assert capsys.readouterr().err.count(message) == 1


@pytest.mark.parametrize(
    "line",
    [
        "PATIENCE_PIEZO hunter2",
        'PATIENCE_PIEZO"hunter2"',
        "PATIENCE_PIEZO:hunter2",
        "PATIENCE_PIEZO\u00a0hunter2 = 3",
        'PATIENCE_PIEZO CIRCUITPY_WIFI_PASSWORD = "hunter2"',
        'PATIENCE_PIEZO = "D4"CIRCUITPY_WIFI_PASSWORD = "hunter2"',
        "PATIENCE_PIEZO = D4 hunter2",
        "PATIENCE_PIEZO = key=hunter2",
    ],
)
def test_a_broken_line_is_named_by_number_and_setting_and_no_secret_is_repeated(line):
    with pytest.raises(SetupError, match=r"^Line 3: PATIENCE_PIEZO ") as error:
        parse(f"# a\r\n\r\n{line}".encode())
    assert "hunter" not in str(error.value).lower()


def test_other_programs_may_speak_of_patience():
    assert parse(b'[patience]\npatience = 5\nMY_PATIENCE = 1\nWIFI = "a patience_b = c"\n') == {}


@pytest.mark.parametrize("size", ["240x320", "320X240", "240 \u00d7 320", "[240, 320]"])
def test_a_size_is_read_however_it_is_written(size):
    assert check_settings(f"PATIENCE_SIZE = {size}".encode(), "raspberry_pi_pico").name == "pico"


OWN = "PANEL=st7789 TOUCH=tsc2007 SCK=A MOSI=B TFT_CS=C TFT_DC=D"


def toml(settings):
    return "".join(f"PATIENCE_{setting}\n" for setting in settings.split()).encode()


@pytest.mark.parametrize(
    ("board_id", "settings", "message"),
    [
        ("other", "", "PATIENCE_BOARD must be .* or custom"),
        ("other", "BOARD=custom", "PATIENCE_PANEL must be builtin or hx8357"),
        ("other", "PANEL=st7789", "PATIENCE_TOUCH must be ft5336"),
        ("other", OWN + " SIZE=240x240", "PATIENCE_SIZE must be 240x320 with this panel"),
        ("other", OWN + " SIZE=large", "PATIENCE_SIZE must be"),
        ("other", OWN + " SDA=E", "PATIENCE_SCL is missing"),
        ("other", OWN + " INVERT=perhaps", "PATIENCE_INVERT must be yes or no"),
        ("other", OWN + " TFT_MHZ=32000000", "PATIENCE_TFT_MHZ must be from 1 to 80"),
        ("other", OWN + " PIEZO=A", "also the pin of"),
        ("other", OWN.replace("tsc2007", "xpt2046"), "PATIENCE_MISO is missing"),
        ("raspberry_pi_pico", "TOUCH=tsc2007", "PATIENCE_SDA is missing"),
        ("raspberry_pi_pico", "KEY_A=D5", '"D5" is not a pin of this board'),
        ("raspberry_pi_pico", "KEY_A=A0 KEY_B=GP26", "also the pin of"),
        ("raspberry_pi_pico", "BOARD=cyd", "must be pico or restouch-28"),
    ],
)
def test_the_desktop_refuses_what_the_board_would(board_id, settings, message):
    with pytest.raises(BadInput, match=message):
        check_settings(toml(settings), board_id)


def test_a_board_of_ones_own_shows_a_mistake_on_its_panel(tmp_path):
    own = "BOARD=custom PANEL=ili9341 SCK=GP18 MOSI=GP19 MISO=GP16 TFT_CS=GP17 TFT_DC=GP20"
    settings = toml(own + " TFT_RESET=GP21 BACKLIGHT=GP22 TOUCH=xpt2046 TOUCH_CS=GP13 KEY_A=GP99")
    with Workbench(tmp_path, "pico", settings=settings, calibrated=False) as bench:
        assert "PATIENCE_KEY_A" in bench.halted
        assert any(bench.panel.rgb())


def test_the_desktop_names_the_drivers_of_an_owners_board():
    build = check_settings(toml(OWN + " GAUGE=max17048 DRIVE=no"), "other")
    assert build.libraries == ("adafruit_max1704x", "adafruit_st7789", "adafruit_tsc2007")
    assert (build.name, build.has_drive, build.drive_kb) == ("custom", False, None)


@pytest.mark.parametrize("name", BOARDS)
def test_the_desktop_finds_each_board_as_it_finds_itself(name):
    board = BOARDS[name]
    build = check_settings(settings_file(board.settings), board.board_id)
    assert build.name == name.removesuffix("-2usb")  # which only its panel can tell


def test_a_setting_that_needs_another_driver_asks_for_a_deploy(tmp_path):
    drive = make_drive(tmp_path / "drive", libraries=["adafruit_ili9341"])
    with Workbench(tmp_path / "data", "pico", drive, PANEL="st7789", calibrated=False) as bench:
        assert "adafruit_st7789" in bench.halted
        assert "Run deploy again" in bench.halted
        assert not bench.faults
