"""The virtual board: its time, its imports, its drive and its wires."""

import sys
import threading

import pytest

from pocket_patience.common.errors import BadInput
from pocket_patience.virtual.boards import BOARDS
from pocket_patience.virtual.machine import KEYS, Machine
from workbench import Workbench, make_drive


@pytest.fixture
def run(tmp_path):
    """Runs a code.py to its end or its first sleep, on a drive with only the files given."""
    machines = []

    def run(program, board="titano", **files):
        drive = tmp_path / f"drive{len(machines)}"
        for name, text in {"code": program, **files}.items():
            file = drive / (name.replace("__", "/", 2) + ".py")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        machines.append(Machine(board, drive.with_suffix(".data"), drive))
        machines[-1].power_on()
        return machines[-1]

    yield run
    for machine in machines:
        machine.close()


def test_time_moves_only_when_advanced_and_sleeps_are_exact(run):
    machine = run("import time\nwoke = []\nwhile 1: time.sleep(0.025); woke += [time.monotonic()]")
    assert (machine.now, machine.halted, machine.boots) == (0, None, 1)
    for _ in range(8):
        machine.advance(10)
    assert (machine.now, machine.globals["woke"]) == (80, [0.025, 0.05, 0.075])


def test_two_machines_share_nothing_and_leave_no_thread(tmp_path):
    threads = threading.active_count()
    with Workbench(tmp_path / "a") as one, Workbench(tmp_path / "b", "pico") as other:
        one.touch(5, 6)
        for key in KEYS:
            other.press(key)
        for _ in range(20):
            one.advance(10)
            other.advance(10)
        assert (one.taken("pen"), one.taken("keys")) == ([(1, 5, 6)], [])
        assert other.taken("pen") == []
        assert other.taken("keys") == [f"key-{key}" for key in KEYS]
        assert one.modules["hardware.pen"] is not other.modules["hardware.pen"]
        assert one.modules["hardware.pen"] is not sys.modules.get("hardware.pen")
    assert threading.active_count() == threads


def test_one_data_folder_serves_every_board(tmp_path):
    for count, name in enumerate([*BOARDS, "pynt", "pyportal"]):
        with Workbench(tmp_path, name) as bench:
            assert (bench.board.store.load("prefs") or b"") == b"x" * count
            bench.board.store.save("prefs", b"x" * (count + 1))
            assert bench.stroke((200, 9), (200, 9))[0] == (1, 200, 9)


def test_starting_a_calibrated_board_writes_nothing(tmp_path):
    Workbench(tmp_path, "pico").close()
    with Workbench(tmp_path, "pico") as bench:
        assert bench.flash.steps == 0


def test_calibrating_the_simulator_does_not_hide_damaged_saves(tmp_path, capsys):
    Workbench(tmp_path, "pico").close()
    assert not capsys.readouterr().err
    saves = tmp_path / "saves.bin"
    saves.write_bytes(b"?" * saves.stat().st_size)
    Workbench(tmp_path, "pico").close()
    assert "Some saves were damaged" in capsys.readouterr().err


def test_every_pixel_is_hit_exactly(tmp_path):
    with Workbench(tmp_path) as bench:
        for y in range(480):
            assert bench.stroke(*[(y % 320, y)] * 2)[0] == (1, y % 320, y)


def test_a_cut_restarts_the_board_from_its_own_thread_or_from_a_call(tmp_path):
    program = "import time\nfrom hardware.setup import connect\nboard = connect()\n"
    program += "while 1: time.sleep(1); board.store.save('prefs', b'own')"
    with Workbench(tmp_path / "data", drive=make_drive(tmp_path / "drive", program)) as bench:
        bench.cut(1)
        bench.advance(1500)
        assert (bench.boots, bench.board.store.load("prefs")) == (2, None)
        bench.cut(1)
        bench.call(lambda: bench.board.store.save("prefs", b"called"))
        assert (bench.boots, bench.board.store.load("prefs")) == (3, None)
        assert not bench.faults


def test_pulling_the_power_gives_the_program_no_chance_to_save(tmp_path):
    program = "import time\nfrom hardware.setup import connect\nboard = connect()\n"
    program += "try: time.sleep(9)\nfinally: board.store.save('prefs', b'late')"
    with Workbench(tmp_path / "data", drive=make_drive(tmp_path / "drive", program)) as bench:
        bench.board.piezo.play((440, 1000))
        bench.advance(30)
        bench.power_off()
        assert bench.flash.record("prefs") is None
        assert (bench.sounding, bench.tones[0][1:3], bench.panel.brightness) == (None, (440, 30), 0)


def test_a_program_that_only_resets_is_given_up_on(run):
    assert "over and over" in run("import microcontroller\nmicrocontroller.reset()").halted


def test_faults_are_kept_without_the_simulators_frames(run, capsys):
    machine = run("import traceback\ntraceback.print_exception(KeyError(7))\nimport a", a="1 / 0")
    assert [fault.splitlines()[-1] for fault in machine.faults] == [
        "KeyError: 7",
        "ZeroDivisionError: division by zero",
    ]
    assert machine.faults[1].count("File ") == 2
    assert capsys.readouterr() == ("", "".join(machine.faults))


@pytest.mark.parametrize(
    "statement",
    [
        "import typing",
        "import functools",
        "import pocket_patience",
        "import engine",
        "import hardware.setup",
        "import adafruit_touchscreen",
        "import adafruit_display_text",
        "from os import path",
        "from random import shuffle",
        "from bitmaptools import replace_color",
    ],
)
def test_only_the_firmware_and_the_drive_can_be_imported(run, statement):
    assert "ImportError" in run(statement).halted


def test_modules_look_as_on_a_drive_and_can_be_unloaded(run):
    program = """
import os, sys
from kit import part
first, names, text = part.made, os.listdir("/lib/kit"), open("lib/kit/base.py").read()
del sys.modules["kit.part"], sys.modules["kit"].part
from kit import part
"""
    files = {
        "lib__kit__part": "from .base import X\nmade: Nowhere = [X]",
        "lib__kit__base": "X = 1",
    }
    seen = run(program, **files).globals
    assert (seen["part"].__file__, seen["names"]) == ("/lib/kit/part.py", ["base.py", "part.py"])
    assert seen["text"] == "X = 1"
    assert seen["first"] == seen["part"].made
    assert seen["first"] is not seen["part"].made


@pytest.mark.parametrize(
    ("board", "statement", "error"),
    [
        ("titano", "open('/x', 'w')", "Errno 30"),
        ("titano", "open('/saves.bin', 'rb')", "Errno 2"),
        ("titano", "open('/../../etc/hosts')", "Errno 2"),
        ("titano", "import storage; storage.remount('/')", "visible via USB"),
        ("titano", "board.GP1", "AttributeError"),
        ("pico", "board.DISPLAY", "AttributeError"),
        ("pico", "board.SPI", "AttributeError"),
        ("pico", "import audioio", "ImportError"),
        ("titano", "DigitalInOut(board.D3), DigitalInOut(board.A1)", "D3 in use"),
        ("titano", "DigitalInOut(board.TFT_BACKLIGHT)", "in use"),
        ("titano", "PWMOut(board.SPEAKER)", "ValueError"),
        ("titano", "PWMOut(board.D3)", "RuntimeError"),
        ("titano", "PWMOut(board.D4).frequency = 440", "AttributeError"),
        ("titano", "PWMOut(board.D4, frequency=0)", "ValueError"),
        ("titano", "PWMOut(board.D4).duty_cycle = 65536", "ValueError"),
        ("pico", "PWMOut(board.GP2), PWMOut(board.GP3, variable_frequency=True)", "RuntimeError"),
        ("pico", "SPI(board.GP2, board.GP11)", "Invalid pins"),
        ("pico", "SPI(board.GP2, board.GP3).write(b'')", "requires lock"),
        ("featherwing-24-v1", "board.I2C()", "No pull up"),
    ],
)
def test_it_refuses_what_a_board_refuses(run, board, statement, error):
    imports = "import board\nfrom digitalio import *\nfrom pwmio import *\nfrom busio import *\n"
    assert error in run(imports + statement, board).halted.splitlines()[-1]


def test_bad_arguments_are_bad_input_and_lock_nothing(tmp_path):
    with pytest.raises(BadInput, match="unknown board 'palm'"):
        Machine("palm", tmp_path)
    with pytest.raises(BadInput, match=r"no code\.py"):
        Machine("titano", tmp_path, drive=tmp_path)
    with Machine("TITANO", tmp_path) as machine, pytest.raises(BadInput, match="unknown key"):
        machine.press("shift")
