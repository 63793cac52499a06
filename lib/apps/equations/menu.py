"""The menu of every screen of Equations, and of the calculator."""

from palmtop.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell


class EquationsMenu(Menu):
    def __init__(self, shell: "Shell") -> None:
        path = __file__.rpartition("/")[0] + "/help.txt"
        items = (
            ("Help", shell.open, "palmtop.help.Help", "Help", path),
            ("Handwriting", shell.open, "palmtop.stroke_chart.StrokeChart"),
        )
        super().__init__(shell, (("Options", items),))
