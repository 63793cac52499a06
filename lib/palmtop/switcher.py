"""Changes from one app to another. What it must know of particular apps is in apps/roles.txt."""

import os

from palmtop.memory import AHEAD
from palmtop.prefs import LAUNCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell


class Switcher:
    def __init__(self, shell: "Shell", roles: dict[str, str]) -> None:
        self._shell = shell
        self.calc_apps, self._sync_app = roles.pop("calc").split(), roles.pop("sync")
        self.rules = roles.pop("rules")  # the app that plays rule files
        self.statistics = roles.pop("statistics")  # the form that has those of all the games
        self.app_name = ""
        self.record_name = ""  # under which the open app saves
        self.path = ""  # of its rule file, if it has one
        # What the launcher has found: a line for each app of its page.
        self.pages = 0
        self.catalogue = ""

    def launch(self, name: str, game: bool = False) -> None:
        """Leave this app for another. For a `game`, the card table's code stays loaded."""
        if self._shell.board.mode == "hotsync":
            name = self._sync_app
        self._shell.later(self._switch, name, game)

    def calc(self) -> None:
        """What the Calc button does."""
        self.launch(self.calc_apps[0])

    def back(self) -> None:
        """Return to the app in which Calc was pressed."""
        self.launch(self._shell.prefs.before_calc)

    def folder(self, name: str) -> str:
        """The app's folder in lib/apps. Empty if there is none, as for a rule file's game."""
        folder = name.replace("-", "_")
        try:
            files = os.listdir(f"{__file__.rsplit('/', 2)[0]}/apps/{folder}")
        except OSError:
            return ""
        return folder if folder != self.rules and ("app.mpy" in files or "app.py" in files) else ""

    def _switch(self, name: str, game: bool) -> None:
        shell, prefs = self._shell, self._shell.prefs
        if shell.asleep:
            shell.asleep.end()
        if shell.forms:
            self._leave()
        prefs.last_app = name
        if name not in self.calc_apps:
            prefs.before_calc = prefs.last_app
        if shell.forms and (self.app_name != LAUNCHER or shell.board.store.kind == "file"):
            shell.saver.leave()
        if not shell.scheduler.queue:  # a restart would now open the new app, which is all
            shell.faults.request_done()
        was_open, self.app_name = bool(shell.forms), name
        shell.stack.clear()
        module, self.record_name, self.path, kept = "palmtop.launcher", name, "", AHEAD
        if name != LAUNCHER:
            folder = self.folder(name)
            if folder:
                kept = AHEAD[:1] if game else ()
            else:
                from palmtop.catalogue import record_name, rule_file

                folder, self.record_name, self.path = self.rules, record_name(name), rule_file(name)
            module = f"apps.{folder}.app"
        shell.scheduler.first((shell.stack.push, module + ".App", ()))
        if was_open or name != LAUNCHER:  # else nothing has been loaded yet
            shell.scheduler.first((shell.memory.app_closed, kept))

    def hand_over(self, path: str, *args: object) -> None:
        """Another form takes the app's place, and the two are never in the heap together."""
        shell = self._shell
        opening = shell.stack.push, path, args
        shell.scheduler.first((shell.stack.clear,), (shell.memory.app_closed,), opening)

    def _leave(self) -> None:
        """End the app's animation. Whatever its last steps queue is dropped with the app."""
        shell = self._shell
        waiting = shell.scheduler.queue[:]
        shell.finish()
        shell.inputs.leave()
        shell.app.focus(False)
        shell.scheduler.queue = waiting
