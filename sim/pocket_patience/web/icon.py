"""The page's icon, which is also its picture while it loads: two cards on a handheld's screen."""

import io

from PIL import Image, ImageDraw

_DESK, _CASE, _GLASS, _INK, _KEY = "#1b2f2a", "#4d545f", "#b4c49c", "#1d2a1c", "#dfe2e6"
_GRID = 100  # a home screen may crop all but a circle of 80
_FINE = 10


def icon(size: int) -> bytes:
    """A square PNG."""
    image = Image.new("RGB", (_GRID * _FINE,) * 2, _DESK)
    draw = ImageDraw.Draw(image)

    def fine(*units: float) -> list[float]:
        return [unit * _FINE for unit in units]

    draw.rounded_rectangle(fine(24, 16, 76, 84), 8 * _FINE, _CASE)
    draw.rounded_rectangle(fine(29, 22, 71, 68), 2 * _FINE, _GLASS)
    for x in (37, 50, 63):
        draw.ellipse(fine(x - 3.5, 72.5, x + 3.5, 79.5), _KEY)
    draw.rounded_rectangle(fine(34, 27, 56, 57), 2 * _FINE, "#8c9c78", _INK, 12)
    draw.rounded_rectangle(fine(44, 33, 66, 63), 2 * _FINE, "#f6f4e8", _INK, 12)
    draw.polygon(fine(55, 39, 61.5, 48, 55, 57, 48.5, 48), "#c0392b")
    png = io.BytesIO()
    image.resize((size, size), Image.Resampling.LANCZOS).save(png, "PNG")
    return png.getvalue()
