"""Starts the handheld: first a picture, and once the board is connected, the shell."""

import struct
import sys

from bitmaptools import readinto
from displayio import Bitmap, Group, Palette, TileGrid

from palmtop.memory import GAVE_UP, RESTARTED, short, unload
from palmtop.prefs import FIELDS, LAUNCHER, VERSION, Prefs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from hardware.board import Board
    from palmtop.shell import Shell

_HERE = __file__.rpartition("/")[0]
_APPS = _HERE.rpartition("/")[0] + "/apps"
_TUNE = (1000, 70)
# What each of the preferences' FIELDS may be.
_FOUR = range(4)
_ALLOWED = (
    range(3),
    _FOUR,
    _FOUR,
    (25, 50, 75, 100),
    range(5),
    (0, 1, 10, 30, 60),
    range(256),
    range(2),
)
_GAME_AND_STEP = 50500  # bytes, for Pyramid, which is the largest
_ONE_MORE = 23000  # bytes, to load another of those modules


def start(board: "Board") -> "Shell":
    """The shell, with its first screen queued."""
    _discard(board.set_up_by.split())
    board.set_up_by = ""  # `del` would leave the text in the heap
    # After the splash, as they take a second.
    from palmtop.shell import Shell

    if board.woke == RESTARTED:  # the pen was up as it began, so any touch is a new one
        board.pen.ignore = False
    roles = _read_roles()
    names, for_calc = roles.pop("names"), roles.pop("names-for-calc")
    shell = Shell(board, roles)
    prefs = shell.prefs
    whole = _read_prefs(prefs, shell.saver.load("prefs", VERSION))
    shell.screen.use_theme(prefs.theme)
    if not whole:
        shell.saver.trouble = "damaged"
    prefs.before_calc = _installed(shell, prefs.before_calc)
    first = LAUNCHER if board.woke == GAVE_UP else _installed(shell, prefs.last_app)
    if first in shell.switcher.calc_apps:
        names += " " + for_calc
    if first != LAUNCHER:
        shell.later(_load_names, shell, names)
    shell.launch(first)
    if first != LAUNCHER:  # a dialog that comes back needs all the room that it had
        shell.later(_discard, [__name__])
    if board.woke is None:
        shell.sound(_TUNE)
    elif board.woke == GAVE_UP:
        shell.saver.trouble, shell.faults.stopped = "memory", prefs.last_app
    elif board.woke:
        shell.later(_resume, shell)
    shell.later(_calibrate_if_needed, shell)
    shell.later(_show, shell)
    if first == LAUNCHER:  # which leaves room, so it need not wait
        shell.later(_load_names, shell, names)
        shell.later(_discard, [__name__])
    return shell


def splash(display: "BusDisplay") -> None:
    """The product's name on black, which takes the least time to send."""
    with open(f"{_HERE}/art/splash-{display.width}.bin", "rb") as file:
        w, h = struct.unpack("<HH", file.read(4))
        art, colours, layers = Bitmap(w, h, 4), Palette(4), Group()
        readinto(art, file, 2, 1, True)
    colours[1], colours[2] = 0xC4D4AC, 0x9CAC88
    x, y = (display.width - w) // 2, (display.width - h) // 2
    layers.append(TileGrid(art, pixel_shader=colours, x=x, y=y))
    display.root_group = layers
    display.refresh()


def _discard(names: list[str]) -> None:
    """Unload those of these modules that are loaded, when nothing will use them again.

    They are emptied too, or one stale pointer on the firmware's stack could keep them all.
    """
    modules = [sys.modules[name] for name in names if name in sys.modules]
    unload([module.__name__ for module in modules])
    for module in modules:
        module.__dict__.clear()


def _load_names(shell: "Shell", modules: str) -> None:
    """Load some modules and let them go, so that the firmware knows their names from now on.

    It keeps every name in a table, which at name 1,261 takes 7.7 KB in one piece. A heap in the
    middle of a game seldom has that. With these, the step comes as the first app is loaded.
    A board with no room for both the step and a game goes without, for as long as it can.
    """
    before = shell.memory.loaded()
    shell.memory.tidy()
    for name in () if short(_GAME_AND_STEP) else modules.split():
        if short(_ONE_MORE):  # they do not all fit at once
            unload(shell.memory.loaded(before))
            shell.memory.tidy()
        __import__(name)
        shell.listen()
    unload(shell.memory.loaded(before))


def _read_prefs(prefs: Prefs, record: "bytes | None") -> bool:
    """False if any of the record makes no sense. That part keeps its default."""
    if record is None:
        return True
    end = {b"\1": 6, b"\2": 8}.get(record[:1], 9)  # of the values, in each format
    whole = len(record) > end and record[0] > 0
    for name, allowed, value in zip(FIELDS.split(), _ALLOWED, record[1:end] if whole else b""):
        if value in allowed:
            setattr(prefs, name, value)
        else:
            whole = False
    apps = record[end:]
    if apps and min(apps) >= 32 and max(apps) <= 126:
        prefs.last_app, prefs.before_calc, page = (apps.decode() + "  ").split(" ")[:3]
        prefs.page = int(page) if page.isdigit() else 0
        return whole
    return False


def _read_roles() -> dict[str, str]:
    """Each line is a role, then the names of those that have it."""
    with open(_APPS + "/roles.txt", "rb") as file:  # bytes are quicker to make than text
        lines = [line for line in file.read().split(b"\n") if line and not line.startswith(b"#")]
    parted = [line.strip().decode().partition(" ") for line in lines]
    return {role: names for role, _, names in parted if role}


def _installed(shell: "Shell", name: str) -> str:
    """The name of the app or the game if it is there, and else the launcher's."""
    if name == LAUNCHER or ("." not in name and shell.switcher.folder(name)):
        return name
    from palmtop.catalogue import rule_file  # which goes as the first app opens

    return name if rule_file(name) else LAUNCHER


# These three may run once this module has been emptied, so they use none of its names.


def _resume(shell: "Shell") -> None:
    from palmtop import memory, resume

    memory.unload(("palmtop.resume",))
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
