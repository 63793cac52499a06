"""Prefs: sound, volume, sleep, brightness, screen and clock, calibration, and where saves go."""

from palmtop.controls import SOUND_CHOICES, VALUE_X, Rows
from palmtop.form import BEEP, Form

_LISTS = (
    ("Volume", "volume", (("Off", 0), ("Low", 1), ("Medium", 2), ("High", 3))),
    ("Auto-off", "auto_off", (("1 minute", 1), ("2 minutes", 2), ("3 minutes", 3), ("Never", 0))),
    (
        "Deep sleep",
        "deep_sleep",
        (("1 minute", 1), ("10 minutes", 10), ("30 minutes", 30), ("1 hour", 60), ("Never", 0)),
    ),
    ("Brightness", "brightness", (("25%", 25), ("50%", 50), ("75%", 75), ("100%", 100))),
    (
        "Screen",
        "theme",
        (("Green LCD", 0), ("Backlit", 1), ("Colour", 2), ("Four Colours", 3), ("Night", 4)),
    ),
)
_STORES = {"file": "File (power-safe)", "nvm": "nvm (on leaving only)"}


class App(Form):
    menu = "palmtop.system_menu.SystemMenu"

    def paint(self) -> None:
        shell = self.shell
        self.title("Preferences")
        rows = Rows(self, self.screen.symbols, 19, self._choose)
        rows.push_buttons("Sound", "sound", SOUND_CHOICES, shell.prefs.sound)
        offered = {"deep_sleep": shell.board.can_deep_sleep, "brightness": shell.board.dimmable}
        for name, pref, choices in _LISTS:
            if offered.get(pref, True):
                rows.pop_up(name, pref, choices, getattr(shell.prefs, pref))
                rows.y -= 2  # so that all the rows fit
        rows.check_box("Show Moves and Time", "clock", shell.prefs.clock)
        for name, fact in (("Saves", _STORES[shell.board.store.kind]), ("Board", shell.board.name)):
            rows.y -= 3
            self.screen.text(fact, VALUE_X, rows.caption(name))
        self.button("Calibrate", 2, 147, 50, shell.open, "palmtop.digitizer.Digitizer")
        tips = ("palmtop.help.Help", "Tips", __file__.rpartition("/")[0] + "/tips.txt", "Prefs")
        self.button("Tips", 58, 147, 36, shell.open, *tips)

    def _choose(self, pref: str, value: int) -> None:
        shell = self.shell
        setattr(shell.prefs, pref, value)
        shell.apply_prefs()
        shell.saver.changed()
        if pref == "theme":
            shell.redraw()
        elif pref in ("sound", "volume"):
            shell.sound(BEEP)
