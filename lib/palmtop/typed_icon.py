"""Draws an icon that a maker has typed, a character for each unit. See docs/art.md."""

from io import BytesIO

from bitmaptools import blit, readinto
from displayio import Bitmap

from palmtop.canvas import ACCENT, INK, PAPER, SHADE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.canvas import Canvas

_COLOURS = {" ": PAPER, ".": PAPER, "+": SHADE, "*": ACCENT}  # any other is ink


def draw(screen: "Canvas", data: bytes, x: int, y: int) -> None:
    """In the middle of the 32 by 22 units at x, y. Raises ValueError unless it is such a text."""
    text = data.decode().replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    rows = [row.rstrip() for row in text.rstrip().lstrip("\n").split("\n")]
    w, h = max(map(len, rows)), len(rows)
    if not (0 < w <= 32 and h <= 22) or "\0" in text:
        raise ValueError
    x, y = x + (32 - w) // 2, y + (22 - h) // 2
    screen.fill(x, y, w, h, ACCENT)  # so that it is sent, and is tinted on a colour screen

    # The rows are stretched as text, and the columns as they are copied to the screen.
    units, (left, top, across, down) = screen.units, screen.clipped
    columns = range(screen.px(max(x, left)), screen.px(min(x + w, left + across)))
    lines = range(screen.px(max(y, top)), screen.px(min(y + h, top + down)))
    if columns and lines:
        rows = [row + " " * (w - len(row)) for row in rows]
        text = "".join([rows[units(line) - y] for line in lines]).replace("\t", " ")
        for letter in set("".join(rows)):
            text = text.replace(letter, chr(_COLOURS.get(letter, INK)))
        art = Bitmap(w, len(lines), 4)
        readinto(art, BytesIO(text.encode()), 8)
        for column in columns:
            at = units(column) - x
            blit(screen.surface, art, column, lines[0], x1=at, x2=at + 1)
