"""Starts the handheld: first a picture, then the board's other parts, then the shell."""

import os
import struct

from bitmaptools import readinto
from displayio import Bitmap, Group, Palette, TileGrid

from palmtop.memory import discard, grow_name_table, unload
from palmtop.prefs import LAUNCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busdisplay import BusDisplay

    from hardware.board import Board
    from palmtop.shell import Shell

_HERE = __file__.rpartition("/")[0]
_APPS = _HERE.rpartition("/")[0] + "/apps"
_TUNE = (1000, 70)


def start(connect: "Callable[..., Board]", set_up_only: str) -> "Shell":
    """The shell, on the board that `connect` gives, with its first screen queued.

    `set_up_only` names the modules that have done their work once the board is connected.
    """
    board = connect(_splash)
    discard(set_up_only.split())
    unload((__name__,))
    from palmtop.shell import Shell  # after the splash, as it takes a second

    shell = Shell(board, _read_roles())
    prefs = shell.prefs
    if prefs.damaged:
        shell.saver.trouble = "damaged"
        shell.later(shell.save)  # so that it is said only once
    prefs.before_calc = _installed(prefs.before_calc)
    app = _installed(prefs.last_app)
    if app != LAUNCHER:
        grow_name_table()
    shell.launch(app)
    if board.woke is None:
        shell.sound(_TUNE)
    elif board.woke:
        shell.later(_resume, shell)
    shell.later(_calibrate_if_needed, shell)
    shell.later(_show, shell)
    if app == LAUNCHER:  # which has room, and so need not wait for it
        shell.later(grow_name_table)
    return shell


def _splash(display: "BusDisplay") -> None:
    """The product's name on black, which takes the least time to send."""
    with open(f"{_HERE}/art/splash-{display.width}.bin", "rb") as file:
        w, h = struct.unpack("<HH", file.read(4))
        art, colours, layers = Bitmap(w, h, 4), Palette(4), Group()
        readinto(art, file, 2, 1, True)
    colours[1], colours[2] = 0xB4C49C, 0x8C9C78
    x, y = (display.width - w) // 2, (display.width - h) // 2
    layers.append(TileGrid(art, pixel_shader=colours, x=x, y=y))
    display.root_group = layers
    display.refresh()


def _read_roles() -> dict[str, str]:
    """Each line is a role, then the names of those that have it."""
    with open(_APPS + "/roles.txt") as file:
        lines = [line.strip().partition(" ") for line in file.read().split("\n")]
    return {role: names for role, _, names in lines if role not in ("", "#")}


def _installed(name: str) -> str:
    """The app's name if it is there, and else the launcher's."""
    try:
        files = os.listdir(f"{_APPS}/{name.replace('-', '_')}")
    except OSError:
        return LAUNCHER
    return name if "." not in name and ("app.mpy" in files or "app.py" in files) else LAUNCHER


def _resume(shell: "Shell") -> None:
    from palmtop import resume

    unload(("palmtop.resume",))
    resume.read(shell)


def _calibrate_if_needed(shell: "Shell") -> None:
    board = shell.board
    needed = board.mode == "calibrate" or (board.mode == "play" and not board.pen.calibrated)
    if needed and len(shell.forms) == 1:  # else it has been resumed
        shell.stack.push("palmtop.digitizer.Digitizer", ())


def _show(shell: "Shell") -> None:
    shell.inputs.show_cursor()
    shell.screen.refresh()
    shell.apply_prefs()  # after a deep sleep there was no splash, and the panel is still dark
