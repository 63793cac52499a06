"""Where the cells of a grid lie."""

from adafruit_displayio_layout.layouts.grid_layout import GridLayout
from displayio import Group

from palmtop.canvas import Box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.protocols import Rect


class _Cell(Group):
    width = height = 0


def cells(box: "Rect", columns: int, rows: int) -> "list[Box]":
    """The cells' boxes, row by row."""
    x, y, w, h = box
    layout = GridLayout(0, 0, w, h, (columns, rows))
    contents = [_Cell() for _ in range(columns * rows)]
    for index, cell in enumerate(contents):
        layout.add_content(cell, (index % columns, index // columns), (1, 1), layout_cells=False)
    layout.layout_cells()
    return [Box(x + cell.x, y + cell.y, cell.width, cell.height) for cell in contents]
