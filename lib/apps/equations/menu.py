"""The menu of every screen of Equations, and of the calculator."""

from palmtop.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.protocols import Item
    from palmtop.shell import Shell


class EquationsMenu(Menu):
    def __init__(self, shell: "Shell") -> None:
        path = __file__.rpartition("/")[0] + "/help.txt"
        items: list[Item] = [
            ("Help", shell.open, "palmtop.help.Help", "Help", path),
            ("Handwriting", shell.open, "palmtop.stroke_chart.StrokeChart"),
        ]
        if shell.app_name == "equations" and len(shell.forms) == 1:  # the list
            app = shell.app
            unit = "Use Radians" if app.book.degrees else "Use Degrees"
            items += [("Add Stock Equations", app.restock), (unit, app.use, not app.book.degrees)]
        super().__init__(shell, (("Options", items),))
