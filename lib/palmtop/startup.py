"""Starts the handheld: first a picture, then the board's other parts, then the shell."""

import os
import struct

from bitmaptools import readinto
from displayio import Bitmap, Group, Palette, TileGrid

from hardware.modules import borrowed, claim_names, forget, load, resolve, settle, spent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hardware.board import Board, Display
    from palmtop.shell import Shell

_HERE = __file__.rpartition("/")[0]
_TUNE = (1000, 70)


def start(connect: "Callable[..., Board]") -> "Shell":
    """The shell, on the board that `connect` gives, with its first screen queued."""
    forget(__name__)
    board = connect(_splash)
    shell: Shell = resolve("palmtop.shell.Shell")(board)
    prefs = shell.prefs
    for part in (shell, prefs, shell.saver, shell.inputs, shell.screen, board.pen, board.keys):
        spent(type(part))
    for path in ("palmtop.canvas.Canvas", "palmtop.form_stack.FormStack"):
        spent(resolve(path))
    spent(load("hardware.storage"), "open_store _open_file")
    forget("hardware.setup")
    settle()
    prefs.origin = _installed(prefs.origin)
    if prefs.damaged:
        shell.saver.trouble = "damaged"
        shell.later(shell.save)  # so that it is said only once
    app = _installed(prefs.app)
    claim = claim_names, _HERE + "/names.txt", shell.listen
    if app != "launcher":  # any other app may leave no room for the names' table
        shell.later(*claim)
    shell.launch(app)
    if board.mode != "hotsync" and (board.mode == "calibrate" or not board.pen.calibrated):
        shell.open("palmtop.digitizer.Digitizer")
    if board.woke is None:
        shell.sound(_TUNE)
    elif board.woke:
        shell.later(_resume, shell, board.woke)
    shell.later(shell.later, _show, shell)
    if app == "launcher":
        shell.later(shell.later, *claim)
    return shell


def _splash(display: "Display") -> None:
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


def _installed(name: str) -> str:
    """The app's name if it is there, and else the launcher's."""
    try:
        files = os.listdir(f"{_HERE.rpartition('/')[0]}/apps/{name.replace('-', '_')}")
    except OSError:
        return "launcher"
    return name if "." not in name and ("app.mpy" in files or "app.py" in files) else "launcher"


def _resume(shell: "Shell", note: bytes) -> None:
    with borrowed("palmtop.resume") as resume:
        resume.read(shell, note)


def _show(shell: "Shell") -> None:
    shell.inputs.show_cursor()
    shell.screen.refresh()
    shell.apply_prefs()  # after a deep sleep there was no splash, and the panel is still dark
    spent(load("hardware.modules"), "settle spent")
