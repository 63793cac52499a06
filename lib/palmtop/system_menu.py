"""The menu of the launcher and of the handheld's own apps."""

from palmtop.canvas import HERE
from palmtop.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_ABOUT = "Pocket Patience\nSolitaire on CircuitPython, under the MIT licence."


class SystemMenu(Menu):
    def __init__(self, shell: "Shell") -> None:
        items = (
            ("Statistics", shell.open, shell.switcher.statistics),
            ("Help", shell.open, "palmtop.help.Help", "Help", HERE + "/help.txt"),
            ("Handwriting", shell.open, "palmtop.stroke_chart.StrokeChart"),
            ("About", shell.open, "palmtop.dialog.Alert", "i", "About", _ABOUT),
        )
        super().__init__(shell, (("Options", items),))
