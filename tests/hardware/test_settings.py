"""settings.toml: what it can change, and what a mistake in it looks like."""

from dataclasses import replace

import pytest

from hardware.settings import parse
from pocket_patience.virtual.boards import BOARDS
from workbench import Workbench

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
        ("pico", 'PATIENCE_TOUCH_CS = "none"', "PATIENCE_TOUCH_CS", True),
        ("pico", 'PATIENCE_SCK = "GP9"', "PATIENCE_SCK, PATIENCE_MOSI and", False),
        ("cyd", 'PATIENCE_TOUCH_CS = "IO22"', "reaches no touch chip", True),
        ("featherwing-24", "#", "PATIENCE_BOARD must be featherwing-24 or featherwing-35", False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_without_a_traceback(tmp_path, capsys, name, line, message, on_panel):
    with Workbench(tmp_path, name, settings=line.encode(), calibrated=False) as bench:
        assert message in bench.halted
        assert not bench.faults
        assert any(bench.panel.rgb()) == on_panel
        assert ("hold the pen" in bench.halted) == (
            bench.processor.drive.writable and name != "cyd"
        )
    assert capsys.readouterr().err.count(message) == 1
