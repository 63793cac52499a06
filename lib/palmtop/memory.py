"""The one owner of memory: it decides what is loaded, kept and let go.

All of the program is twice what a Pico's heap holds, so code lasts only as long as its form. Apps
just import what they need, when they need it. What came with a dialog goes when that closes, and
what came with an app goes when the app is left. If the heap is short before then, the app is asked
to `shed` what it can make again, and the code that it has imported since it opened goes too.
"""

import gc
import struct
import sys

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from types import ModuleType

    from palmtop.form import Form
    from palmtop.shell import Shell

# The heap is short with less than this free: 16 KB of a board, for a coach takes 11.
_ROOM = 4000 * struct.calcsize("l")
# What dialogs share. It stays until the heap is short, and an alert opens 90 ms sooner for it.
_HANDY = ("palmtop.dialog", "palmtop.paragraphs", "palmtop.alert", "palmtop.menu")
_SPARE_NAMES = const(200)


def _load(name: str) -> "ModuleType":
    __import__(name)
    return sys.modules[name]


def unload(names: "Iterable[str]") -> None:
    """Objects that were made from these modules go on working, and keep what they use."""
    for name in names:
        del sys.modules[name]
        package, _, child = name.rpartition(".")
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)


def discard(names: "Sequence[str]") -> None:
    """Unload those of these modules that are loaded, when nothing will use them again.

    They are emptied too, or one stale pointer on the firmware's stack could keep them all.
    """
    for name in names:
        if name in sys.modules:
            module = sys.modules[name]
            unload((name,))
            module.__dict__.clear()


def grow_name_table() -> None:
    """Use up some names, so that the firmware's table of them grows while there is room.

    That table holds every name that has ever been loaded. At name 1,261 it takes 7.7 KB in one
    piece, which a heap in the middle of a game seldom has. With these, that step comes as the card
    table is first loaded. The next is at 2,541, which the whole program does not reach.
    """
    for number in range(_SPARE_NAMES):
        hasattr(gc, str(number))
    # A restart loads these when nothing more can grow, so their names must be in the table already.
    _load("palmtop.recovery")
    unload(("palmtop.recovery", "palmtop.resume"))


def _short() -> bool:
    free: int = gc.mem_free()  # type: ignore[attr-defined]
    if free < _ROOM:
        gc.collect()
        free = gc.mem_free()  # type: ignore[attr-defined]
    return 0 < free < _ROOM  # 0 is from a firmware that cannot tell


class Memory:
    """`ahead` names the modules that games share, and `to_open` those that they need only once."""

    def __init__(self, shell: "Shell", ahead: str, to_open: str) -> None:
        self._shell = shell
        self._ahead, self._to_open = ahead, to_open  # kept as text, which is smaller than a list
        self._resident = tuple(sys.modules)
        self._of_app: tuple[str, ...] = ()  # what the app cannot do without
        self._before_dialog: list[tuple[str, ...]] = []  # what was loaded as each dialog opened
        self._count = 0  # of the modules, when the heap was last looked at
        self._crowded = False  # whether this app has had to shed

    def _loaded(self, but: tuple[str, ...] = ()) -> tuple[str, ...]:
        return tuple([name for name in sys.modules if not (name in self._resident or name in but)])

    def _early(self) -> tuple[str, ...]:
        return tuple(self._ahead.split() + self._to_open.split())

    def load_ahead(self) -> "Iterator[ModuleType]":
        """Steps for while the player chooses. They open a game 400 ms sooner."""
        return map(_load, self._early() + _HANDY)

    def make_form(self, path: str, args: "Sequence[object]") -> "Form":
        """Import the class that `path` names, and make one: the app, or else a dialog."""
        self._make_room()
        is_app = not self._shell.forms
        if not is_app:
            self._before_dialog.append(self._loaded())
        module, _, name = path.rpartition(".")
        kind = getattr(_load(module), name)
        if is_app:
            self._of_app = self._loaded(but=tuple(self._to_open.split()) + _HANDY)
        form: Form = kind(self._shell, *args)
        if is_app:  # what its __init__ has imported was needed only to open
            unload(self._loaded(but=self._of_app + _HANDY))
        return form

    def dialog_closed(self) -> None:
        unload(self._loaded(but=self._before_dialog.pop() + (() if self._crowded else _HANDY)))

    def app_closed(self, keep_ahead: bool) -> None:
        self._before_dialog, self._crowded = [], False
        unload(self._loaded(but=_HANDY + (self._early() if keep_ahead else ())))
        self.tidy()

    def tidy(self) -> None:
        """Collect the garbage at a quiet moment, and not in the middle of a card's flight."""
        gc.collect()

    def allows_background(self) -> bool:
        """Not in an app that has had to shed. The heap is looked at when code has come or gone."""
        if not self._crowded and self._count != len(sys.modules):
            self._make_room()
            self._count = len(sys.modules)
        return not self._crowded

    def _make_room(self) -> None:
        if _short():
            self.shed()

    def shed(self) -> None:
        """Let go of all that is kept only for speed."""
        shell, needed = self._shell, self._of_app
        if shell.forms:
            self._crowded = True
            shell.background(None)
            shell.app.shed()
            shell.switcher.catalogue, shell.switcher.cells = [], []
        if self._before_dialog:
            needed += _HANDY + self._loaded(but=self._before_dialog[0])
        unload(self._loaded(but=needed if shell.forms else self._early()))

    def give_up_screen(self) -> None:
        """Make room to save before a restart. Nothing can be painted afterwards.

        The canvas and its fonts are 18 KB or more, and the panel keeps its picture without them.
        """
        screen = self._shell.screen
        screen.bitmap.deinit()  # type: ignore[attr-defined]
        for bitmap in (screen.tints, screen.standard.atlas, screen.bold.atlas):
            bitmap.deinit()  # type: ignore[attr-defined]
