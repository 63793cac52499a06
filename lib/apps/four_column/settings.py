"""4 Column's one settings page: sound, statistics, and a short manual."""

from apps.table.settings import Settings
from apps.table.statistics import paint_rows, rows
from palmtop.canvas import SHADE
from palmtop.dialog import paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.controls import Rows
    from palmtop.shell import Shell

_MANUAL = (
    "Tap a card that a higher one of its suit beats. "
    "Drag cards to empty columns. Leave only the aces."
)


class SettingsPage(Settings):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, 156)

    def more(self, below: "Rows") -> None:
        below.y -= 1
        self.options(below)
        self.screen.text("Applies from the next game.", 22, below.y - 5)
        paint_rows(self, rows(self.game)[:3], below.y + 10)
        self.screen.box((8, below.y + 46, 144, 1), 0, SHADE, SHADE)
        paragraph(self.screen, _MANUAL, 8, below.y + 50, 146)
