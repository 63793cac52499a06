"""Draws an icon that a maker has typed, a character for each unit. See docs/art.md.

It works on all of the text at once: a board would take 60 ms to go through it by the character.
"""

from io import BytesIO

from bitmaptools import blit, readinto
from displayio import Bitmap

from palmtop.canvas import ACCENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.canvas import Canvas

_COLOURS = b".#+*"  # paper, ink, shade and accent


def draw(screen: "Canvas", text: bytes, x: int, y: int) -> None:
    """In the middle of the 32 by 22 units at x, y. Raises ValueError unless it is such a text."""
    if text[:3] == b"\xef\xbb\xbf":
        text = text[3:]
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    rows = [row.rstrip() for row in text.rstrip().lstrip(b"\n").split(b"\n")]
    w, h = max(map(len, rows)), len(rows)
    if not 0 < w <= 32 or h > 22 or min(text) < 9 or max(text) > 126:
        raise ValueError
    w += w % 2  # so that it is a whole number of pixels at 1.5 a unit
    x, y, halves = x + 16 - w // 2, y + 11 - h // 2, screen.size // 80  # half pixels in a unit
    width, height = screen.px(w), screen.px(h)

    blank = b"." * w
    rows = [(row + blank)[:w] for row in rows]
    text = b"".join([rows[(2 * line + 1) // halves] for line in range(height)])
    for letter, colour in zip(_COLOURS + b" ", (0, 1, 2, 3, 0)):
        text = text.replace(bytes((letter,)), bytes((colour,)) * halves)
    while len(text) < 2 * width * height:  # any other character is ink
        text = text.replace(bytes((max(text),)), b"\1" * halves)
    art = Bitmap(width, height, 4)
    readinto(art, BytesIO(text), 16, 2)  # two halves make a pixel, which keeps the first

    screen.rule(x, y, w, h, ACCENT)  # so that it is sent, and is tinted on a colour screen
    left, top, across, down = screen.clipped
    x, y = screen.px(x), screen.px(y)
    x1, y1 = max(screen.px(left) - x, 0), max(screen.px(top) - y, 0)
    x2, y2 = min(screen.px(left + across) - x, width), min(screen.px(top + down) - y, height)
    if x1 < x2 and y1 < y2:
        blit(screen.surface, art, x + x1, y + y1, x1=x1, y1=y1, x2=x2, y2=y2)
