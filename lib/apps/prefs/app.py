"""Prefs: sound, volume, sleep, brightness and screen, calibration, and where saves go."""

from palmtop.controls import SOUND_CHOICES, VALUE_X, Rows
from palmtop.form import BEEP, Form
from palmtop.prefs import AUTO_OFF, BRIGHTNESS, DEEP_SLEEP, SCREEN, SOUND, VOLUME

_LISTS = (
    ("Volume", VOLUME, (("Off", 0), ("Low", 1), ("Medium", 2), ("High", 3))),
    ("Auto-off", AUTO_OFF, (("1 minute", 1), ("2 minutes", 2), ("3 minutes", 3), ("Never", 0))),
    (
        "Deep sleep",
        DEEP_SLEEP,
        (("1 minute", 1), ("10 minutes", 10), ("30 minutes", 30), ("1 hour", 60), ("Never", 0)),
    ),
    ("Brightness", BRIGHTNESS, (("25%", 25), ("50%", 50), ("75%", 75), ("100%", 100))),
    ("Screen", SCREEN, (("Green LCD", 0), ("Backlit", 1), ("Colour", 2), ("Four Colours", 3))),
)
_STORES = {"file": "File (power-safe)", "nvm": "nvm (on leaving only)"}


class App(Form):
    menu = "palmtop.system_menu.SystemMenu"

    def paint(self) -> None:
        shell = self.shell
        values = shell.prefs.values
        self.title("Preferences")
        rows = Rows(self, self.screen.symbols, 19, self._choose)
        rows.push_buttons("Sound", SOUND, SOUND_CHOICES, values[SOUND])
        for name, index, choices in _LISTS:
            if index != DEEP_SLEEP or shell.board.can_deep_sleep:
                rows.pop_up(name, index, choices, values[index])
        self.screen.text(_STORES[shell.board.store.kind], VALUE_X, rows.caption("Saves"))
        self.screen.text(shell.board.name, VALUE_X, rows.caption("Board"))
        self.button("Calibrate", 2, 147, 50, shell.open, "palmtop.digitizer.Digitizer")
        tips = ("palmtop.help.Help", "Tips", __file__.rpartition("/")[0] + "/tips.txt", "Prefs")
        self.button("Tips", 58, 147, 36, shell.open, *tips)

    def _choose(self, index: int, value: int) -> None:
        shell = self.shell
        shell.prefs.values[index] = value
        shell.apply_prefs()
        shell.saver.changed()
        if index == SCREEN:
            shell.redraw()
        elif index in (SOUND, VOLUME):
            shell.sound(BEEP)
