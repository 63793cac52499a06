"""Changes from one app to another. What it must know of particular apps is in apps/roles.txt."""

from palmtop.prefs import LAUNCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.canvas import Box
    from palmtop.shell import Shell


class Switcher:
    def __init__(self, shell: "Shell", calc_apps: list[str], sync_app: str) -> None:
        self._shell = shell
        self._calc_apps, self._sync_app = calc_apps, sync_app
        self.app_name = ""
        # What the launcher has found: a line for each app, and its grid's cells.
        self.catalogue = ""
        self.cells: list[Box] = []

    def launch(self, name: str, game: bool = False) -> None:
        """Leave this app for another. For a `game`, the card table's code stays loaded."""
        if self._shell.board.mode == "hotsync":
            name = self._sync_app
        self._shell.later(self._switch, name, game)

    def calc(self) -> None:
        """What the Calc button does."""
        self.launch(self._calc_apps[0])

    def back(self) -> None:
        """Return to the app in which Calc was pressed."""
        self.launch(self._shell.prefs.before_calc)

    def _switch(self, name: str, game: bool) -> None:
        shell, prefs = self._shell, self._shell.prefs
        shell.power.switch_on()
        if shell.forms:
            self._leave()
        prefs.last_app = name
        if name not in self._calc_apps:
            prefs.before_calc = prefs.last_app
        if shell.forms and (self.app_name != LAUNCHER or shell.board.store.kind == "file"):
            shell.saver.leave()
        if not shell.scheduler.queue:  # a restart would now open the new app, which is all
            shell.faults.request_done()
        was_open, self.app_name = bool(shell.forms), name
        shell.stack.clear()
        if name != LAUNCHER:  # which does it once it is on the screen
            shell.memory.grow_name_table()
        module = "palmtop.launcher" if name == LAUNCHER else f"apps.{name.replace('-', '_')}.app"
        shell.scheduler.first((shell.stack.push, module + ".App", ()))
        if was_open:
            shell.scheduler.first((shell.memory.app_closed, game or name == LAUNCHER))

    def _leave(self) -> None:
        """End the app's animation. Whatever its last steps queue is dropped with the app."""
        shell = self._shell
        waiting = shell.scheduler.queue[:]
        shell.finish()
        shell.inputs.leave()
        shell.app.focus(False)
        shell.scheduler.queue = waiting
