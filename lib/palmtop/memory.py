"""The one owner of memory: it decides what is loaded, kept and let go.

All of the program is twice what a Pico's heap holds, so code lasts only as long as its form. Apps
just import what they need, when they need it. What came with a dialog goes when that closes, and
what came with an app goes when the app is left. If the heap is short before then, the app is asked
to `shed` what it can make again, and the code that it has imported since it opened goes too.
"""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from palmtop.form import Form
    from palmtop.shell import Shell

# The notes that a restart leaves: to take the request again, or to say that the heap ran out.
RESTARTED, GAVE_UP = b"\3", b"\2"
AHEAD: "tuple[str, ...]" = ("ahead", "ahead-for-rules")  # the roles of what the launcher loads
# The heap is short with less than this free. A coach takes 10 KB, and needs gaps to fit in.
_ROOM = 21000
_LENT = 5000  # of that room, to background work: if that runs out, nothing is lost
_LENT_FOR_RULES = 8000  # to the launcher, which needs little, for loading the rule files' table
_FOR_LAUNCHER = ("palmtop.catalogue",)  # which finds the rule file that is tapped
_DIALOG, _MENU = "palmtop.dialog", "palmtop.menu"
# These outlast dialogs and apps, unless the heap is short.
_HANDY = (_DIALOG, _MENU, "palmtop.key_cursor", "hardware.console")


def unload(names: "Iterable[str]") -> None:
    """Objects that were made from these modules go on working, and keep what they use."""
    for name in names:
        del sys.modules[name]
        package, _, child = name.rpartition(".")
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)


def short(after: int = 0) -> bool:
    """Whether the heap is short, or would be `after` so many more bytes were taken."""
    return 0 < gc.mem_free() < _ROOM + after  # type: ignore[attr-defined, no-any-return]  # 0: unknown


class Memory:
    """apps/roles.txt explains the lists of modules that `roles` holds."""

    crowded: "bool | None" = None  # whether the front form has no room for background work
    _of_app: "tuple[str, ...]" = ()  # what the app cannot do without
    _passing: "tuple[str, ...]" = ()  # the roles of what goes at a touch

    def __init__(self, shell: "Shell", roles: dict[str, str]) -> None:
        self._shell = shell
        self._roles = roles  # kept as text, which is smaller than lists
        self._resident = set(sys.modules)
        self._before_dialog: list[tuple[str, ...]] = []  # what was loaded as each dialog opened

    def _having(self, roles: "Iterable[str]") -> tuple[str, ...]:
        return tuple([name for role in roles for name in self._roles[role].split()])

    def loaded(self, but: "Iterable[str]" = ()) -> tuple[str, ...]:
        """The modules that have come since the start."""
        but = set(but)
        return tuple([name for name in sys.modules if not (name in self._resident or name in but)])

    def keep_only(self, names: tuple[str, ...]) -> None:
        unload(self.loaded(names + _HANDY))

    def load_ahead(self) -> "Iterator[object]":
        """Steps for while the player chooses. They open a game 400 ms sooner."""
        self._passing = ()  # some of which the next game opens with
        gc.collect()
        table, for_rules = _FOR_LAUNCHER + self._having(AHEAD[:1]), self._having(AHEAD[1:])
        groups = (table, _LENT), (for_rules, _LENT_FOR_RULES), ((_DIALOG, _MENU), 0)
        for name, lent in ((name, lent) for names, lent in groups for name in names):
            if name not in sys.modules:
                if short(-lent):
                    break
                yield __import__(name)
        self.tidy()  # or the tap on a game would wait for it

    def make_form(self, path: str, args: "Sequence[object]") -> "Form":
        """Import the class that `path` names, and make one: the app, or else a dialog."""
        module, _, name = path.rpartition(".")
        is_app = not self._shell.forms
        if not is_app:
            if short():
                self._shed()
            self._before_dialog.append(self.loaded())
        __import__(module)
        self.crowded = None
        if is_app:
            self._of_app = self.loaded(self._having(("to-open",)))
            self._passing = ("passing",)
        form: Form = getattr(sys.modules[module], name)(self._shell, *args)
        if is_app:  # what its __init__ has imported was needed only to open
            self.keep_only(self._of_app)
        unload([name for name in self._roles.get(path, "").split() if name in sys.modules])
        return form

    def dialog_closed(self) -> None:
        self.keep_only(self._before_dialog.pop())
        self.crowded = None

    def app_closed(self, kept_roles: "Iterable[str]" = ()) -> None:
        self._before_dialog = []
        self.keep_only(self._having(kept_roles))
        gc.collect()

    def tidy(self) -> None:
        """Collect the garbage at a quiet moment, and not in the middle of a card's flight.

        If the heap is short even so, code that is quickly loaded again goes too.
        """
        gc.collect()
        if short():
            if self._before_dialog:
                spare = tuple([name for name in _HANDY if name != _DIALOG])
            else:
                spare = _HANDY + self._having(self._passing)
            in_use = self._roles["for-keys"].split() if self._shell.inputs.keyed else ()
            going = [name for name in spare if name in sys.modules and name not in in_use]
            if going:
                unload(going)
                gc.collect()

    def review(self) -> None:
        """Once a form has come to the front and is on the panel, see whether it is crowded.

        A dialog's only background work is to load handwriting.
        """
        if self.crowded is None and (not self._before_dialog or self._shell.forms[-1].writes):
            if short():
                self.tidy()
            self.crowded = short(-_LENT)

    def stop_background(self) -> None:
        """It has run out of heap, which costs the player nothing but its head start."""
        self.crowded = True
        self._shed()

    def _shed(self) -> None:
        """Let go of the app's extras, and of the code that has come since it opened."""
        shell, needed = self._shell, self._of_app
        shell.background(None)
        if shell.forms:
            shell.app.shed()
        if self._before_dialog:
            needed += self.loaded(self._before_dialog[0])
        self.keep_only(needed)

    def give_up_screen(self) -> None:
        """Make room to save before a restart. Nothing can be painted afterwards.

        The canvas and its fonts are 17 KB or more, and the panel keeps its picture without them.
        """
        screen = self._shell.screen
        for bitmap in (screen.bitmap, screen.standard.atlas, screen.bold.atlas):
            bitmap.deinit()  # type: ignore[attr-defined]
        self._shed()
