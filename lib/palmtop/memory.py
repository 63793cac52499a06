"""The one owner of memory: it decides what is loaded, kept and let go.

All of the program is twice what a Pico's heap holds, so code lasts only as long as its form. Apps
just import what they need, when they need it. What came with a dialog goes when that closes, and
what came with an app goes when the app is left. If the heap is short before then, the app is asked
to `shed` what it can make again, and the code that it has imported since it opened goes too.
"""

import gc
import sys

from hardware.clock import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from types import ModuleType

    from palmtop.form import Form
    from palmtop.shell import Shell

GAVE_UP = b"\2"  # the note for a start that is to say that the heap ran out
# The heap is short with less than this free. A coach takes 12 KB, and needs gaps to fit in.
_ROOM = 19000
_GAME = 43000  # what the card table and a game take
_SPARE_NAMES = 175
_TIDY_MS = 200  # so soon after a collection, another would find little
# What dialogs share. It stays until the heap is short, and an alert opens 90 ms sooner for it.
_HANDY = ("palmtop.dialog", "palmtop.paragraphs", "palmtop.alert", "palmtop.menu")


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


def _free() -> int:
    return gc.mem_free() or _ROOM + _GAME  # type: ignore[attr-defined]  # 0 if it cannot tell


class Memory:
    """`ahead` names the modules that games share, and `to_open` those that they need only once."""

    def __init__(self, shell: "Shell", ahead: str, to_open: str) -> None:
        self._shell = shell
        self._ahead, self._to_open = ahead, to_open  # kept as text, which is smaller than a list
        self._resident = set(sys.modules)
        self._of_app: tuple[str, ...] = ()  # what the app cannot do without
        self._before_dialog: list[tuple[str, ...]] = []  # what was loaded as each dialog opened
        self._names_grown = False
        self._tidied_at = now()
        self.crowded: bool | None = None  # whether the app has no room for background work

    def _loaded(self, but: tuple[str, ...] = ()) -> tuple[str, ...]:
        return tuple([name for name in sys.modules if not (name in self._resident or name in but)])

    def _early(self) -> tuple[str, ...]:
        return tuple(self._ahead.split() + self._to_open.split())

    def grow_name_table(self) -> None:
        """Use up some names, so that the firmware's table of them grows while there is room.

        That table holds every name ever loaded. At name 1,261 it takes 7.7 KB in one piece, which
        a heap in the middle of a game seldom has. With these, that step comes as the card table is
        first loaded. The next is at 2,541, which the whole program does not reach. A heap
        that is much smaller than a Pico's needs the room more, and takes its chance with the step.
        """
        if self._names_grown:
            return
        self._names_grown = True
        self.tidy()
        if _free() >= _ROOM + _GAME:
            before = self._loaded()
            _load("palmtop.recovery")  # so that a restart never has to find room for its own names
            unload(self._loaded(but=before))
            for number in range(_SPARE_NAMES):
                hasattr(gc, str(number))

    def load_ahead(self) -> "Iterator[ModuleType]":
        """Steps for while the player chooses. They open a game 400 ms sooner."""
        self.grow_name_table()
        for name in self._early() + _HANDY:
            if self._short():
                return
            yield _load(name)

    def make_form(self, path: str, args: "Sequence[object]") -> "Form":
        """Import the class that `path` names, and make one: the app, or else a dialog."""
        module, _, name = path.rpartition(".")
        is_app = not self._shell.forms
        if self._short():
            self._shed()
        if not is_app:
            self._before_dialog.append(self._loaded())
        kind = getattr(_load(module), name)
        if is_app:
            self._of_app = self._loaded(but=tuple(self._to_open.split()) + _HANDY)
        form: Form = kind(self._shell, *args)
        if is_app:  # what its __init__ has imported was needed only to open
            unload(self._loaded(but=self._of_app + _HANDY))
            self.crowded = None
        return form

    def dialog_closed(self) -> None:
        unload(self._loaded(but=self._before_dialog.pop() + _HANDY))
        self.crowded = None

    def app_closed(self, keep_ahead: bool) -> None:
        self._before_dialog = []
        unload(self._loaded(but=_HANDY + (self._early() if keep_ahead else ())))
        self.tidy()

    def tidy(self) -> None:
        """Collect the garbage at a quiet moment, and not in the middle of a card's flight."""
        gc.collect()
        self._tidied_at = now()

    def _short(self) -> bool:
        if _free() >= _ROOM:
            return False
        if 0 <= since(self._tidied_at) < _TIDY_MS:
            return True
        self.tidy()
        return _free() < _ROOM

    def review(self) -> None:
        """Once an app has come to the front and is on the panel, see whether it is crowded."""
        if self.crowded is None and not self._before_dialog:
            self.crowded = not self._make_room()

    def _make_room(self) -> bool:
        """For what the app will ask for next. False if the heap is short even then."""
        if not self._short():
            return True
        unload([name for name in _HANDY if name in sys.modules])
        self.tidy()
        return not self._short()

    def stop_background(self) -> None:
        """It has run out of heap, which costs the player nothing but its head start."""
        self.crowded = True
        self._shed()

    def _shed(self) -> None:
        """Let go of the app's extras, and of the code that has come since it opened."""
        shell, needed = self._shell, self._of_app
        if shell.forms:
            shell.background(None)
            shell.app.shed()
        if self._before_dialog:
            needed += self._loaded(but=self._before_dialog[0])
        unload(self._loaded(but=_HANDY + (needed if shell.forms else self._early())))

    def give_up_screen(self) -> None:
        """Make room to save before a restart. Nothing can be painted afterwards.

        The canvas and its fonts are 17 KB or more, and the panel keeps its picture without them.
        """
        screen = self._shell.screen
        for bitmap in (screen.bitmap, screen.standard.atlas, screen.bold.atlas):
            bitmap.deinit()  # type: ignore[attr-defined]
        self._shed()
