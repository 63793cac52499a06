"""A game's settings: the sound, then a control for each option of its rules."""

from apps.table.faces import ART
from engine.game import AT_ONCE
from palmtop.dialog import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.controls import Rows
    from palmtop.shell import Shell

_LABELS = {
    "redeals": "Re-deals",
    "random-blanks": "Place Blanks Randomly",
    "winnable": "Winnable Deals Only",
    "last": "Last Move",
    "quick": "Quick Play",
    "marks": "Mark Cards That Can Move",
}


def label(word: str) -> str:
    return _LABELS.get(word) or word[0].upper() + word[1:].replace("-", " ")


class Settings(Dialog):
    tips = (ART + "/tips.txt", "Settings")

    def __init__(self, shell: "Shell", height: int = 0) -> None:
        self.game = shell.app.game
        count = sum([shell.app.offers(name) for name, _ in self.game.rules.OPTIONS])
        height = height or (72 + 16 * count if count < 5 else 156)
        super().__init__(shell, shell.app.TITLE + " Settings", height)

    def contents(self) -> None:
        from palmtop.controls import SOUND_CHOICES, Rows  # here, as Statistics wants only `label`

        self.next_button("OK", self.shell.close)
        rows = Rows(self, self.screen.symbols, self.top + 1, self._choose)
        rows.push_buttons("Sound", -1, SOUND_CHOICES, self.shell.prefs.sound)
        self.more(rows)

    def more(self, rows: "Rows") -> None:
        self.options(rows, True)
        if [name for name, _ in self.game.rules.OPTIONS if name not in AT_ONCE]:
            self.screen.text("These apply from the next game:", 7, rows.y)
            rows.y += 13
            self.options(rows)

    def options(self, rows: "Rows", at_once: bool = False) -> None:
        """The options that apply from the next game, or those that apply at once."""
        switches = []
        for index, (name, values) in enumerate(self.game.rules.OPTIONS):
            if (name in AT_ONCE) != at_once or not self.shell.app.offers(name):
                continue
            if "on" in tuple(values):
                switches.append((label(name), index, self.game.options[index], values.index("on")))
            else:
                choices = [(label(value), place) for place, value in enumerate(values)]
                if "0" in values:
                    choices.sort()
                rows.pop_up(label(name), index, choices, self.game.options[index])
        for switch in switches:
            rows.check_box(*switch)

    def _choose(self, index: int, value: int) -> None:
        if index < 0:
            self.shell.prefs.sound = value
            self.shell.app.card_sound(True)
        else:
            self.game.options[index] = value
            self.shell.app.stale = True
        self.shell.saver.changed()
