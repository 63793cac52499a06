"""A virtual board that runs the hardware layer alone, under a loop that logs its input."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

from pocket_patience.common.boards import DRIVERS
from pocket_patience.common.paths import device_root
from pocket_patience.flash import SAVES_FILE
from pocket_patience.virtual.boards import BOARDS, VARIANTS
from pocket_patience.virtual.drive import installed_library
from pocket_patience.virtual.machine import Machine
from pocket_patience.virtual.processor import Reset

EVERY_BOARD = [*BOARDS, *VARIANTS]
ONE_OF_EACH_TOUCH_CHIP = ["titano", "featherwing-24", "featherwing-24-v1", "pico"]
DOWN, MOVE, UP = 1, 2, 3

_PROGRAM = """
import time
from hardware.setup import connect

board = connect()
board.set_brightness(100)
pen, keys, asleep = [], [], False
while True:
    event, key = board.pen.poll(), board.keys.poll()
    if event:
        pen.append((event, board.pen.x, board.pen.y))
    if key:
        keys.append(key)
    if asleep:
        board.doze()
    else:
        time.sleep(min(10, board.piezo.tick() or 10) / 1000)
"""


def make_drive(folder, program=_PROGRAM, libraries=None):
    """A drive with the hardware layer, a code.py, and all the drivers or those named."""
    shutil.copytree(
        device_root() / "hardware",
        folder / "hardware",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    for name in ("boot.py", "safemode.py"):
        shutil.copy(device_root() / name, folder)
    (folder / "lib").mkdir()
    for name in [*DRIVERS, "adafruit_register"] if libraries is None else libraries:
        library = installed_library(name)
        if library.is_dir():
            shutil.copytree(library, folder / "lib" / name)
        else:
            shutil.copy(library, folder / "lib")
    (folder / SAVES_FILE).touch()
    (folder / "code.py").write_text(program)
    return folder


@cache
def _shared_drive():
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    return make_drive(Path(folder))


class Workbench(Machine):
    """Keyword arguments in upper case are settings, without their prefix."""

    def __init__(self, data, board="titano", drive=None, on=True, settings=None, **options):
        named = {f"PATIENCE_{key}": options.pop(key) for key in list(options) if key.isupper()}
        super().__init__(board, data, drive or _shared_drive(), settings or named, **options)
        if on:
            self.power_on()

    @property
    def board(self):
        assert not self.halted, self.halted
        return self.globals["board"]

    def press_reset(self):
        """The reset button, at its worst: what the chip can keep across a reset is kept."""

        def press():
            raise Reset

        self.call(press)

    def taken(self, log):
        """Empties "pen" or "keys", and returns what it held."""
        events, self.globals[log] = self.globals[log], []
        return events

    def feed(self, *samples):
        """Give raw samples, then no contact. Returns the pen's events."""
        self.glass.queued.extend(samples)
        self.advance(10 * len(samples) + 60)
        return self.taken("pen")

    def stroke(self, *pixels):
        """`feed`, in pixels."""
        return self.feed(*(pixel and self.glass.raw(*pixel) for pixel in pixels))

    def colour_at(self, x, y):
        at = 3 * (y * self.panel.width + x)
        return int.from_bytes(self.panel.rgb()[at : at + 3])
