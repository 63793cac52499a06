"""Live lines of text, drawn by Adafruit's library. It takes 9 KB: more than a game has."""

from adafruit_display_text.label import Label
from bitmaptools import blit
from displayio import Bitmap

from palmtop.canvas import INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.font import Font
    from palmtop.protocols import Rect
    from palmtop.screen import Screen


class Glyphs:
    """One of our fonts, as the library wants it.

    It stands in for the glyph last asked for too, so that asking allocates nothing.
    """

    descent = dx = dy = tile_index = 0

    def __init__(self, font: "Font") -> None:
        self.font = font
        self.ascent = self.height = font.height

    def get_bounding_box(self) -> tuple[int, int]:
        return self.height, self.height

    def get_glyph(self, code: int) -> "Glyphs":
        index = self.font.index(code)
        self.left: int = self.font.edges[index]
        self.width = self.shift_x = self.font.edges[index + 1] - self.left
        return self

    @property
    def bitmap(self) -> Bitmap:
        """That glyph alone: a label's tiles must divide their bitmap, and our widths vary."""
        glyph = Bitmap(self.width, self.height, 2)
        blit(glyph, self.font.atlas, 0, 0, x1=self.left, x2=self.left + self.width)
        return glyph


def label(screen: "Screen", box: "Rect", right: bool = False) -> Label:
    """A floating line of text, at the left or the right of a box. `retext` gives it its text.

    An app lists it, with the box, in its `labels`, and it then hides under dialogs.
    """
    x, y, w, _ = box
    made = Label(
        Glyphs(screen.standard),  # type: ignore[arg-type]
        color=screen.colours[INK],
        anchor_point=(int(right), 0),
        anchored_position=(screen.px(x + w if right else x), screen.px(y)),
    )
    screen.float(made)
    return made


def retext(screen: "Screen", label: Label, text: str) -> None:
    if label.text != text:
        label.text, screen.dirty = text, True
