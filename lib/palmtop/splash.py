"""The first picture, shown before the rest of the program is loaded."""

from displayio import Group, OnDiskBitmap, TileGrid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay


def splash(display: "BusDisplay") -> None:
    """The product's name on black, which costs the fewest pixels."""
    with open(f"{__file__.rpartition('/')[0]}/art/splash-{display.width}.bmp", "rb") as file:
        art = OnDiskBitmap(file)
        x, y = (display.width - art.height) // 2, (display.width - art.width) // 2
        layer = TileGrid(art, pixel_shader=art.pixel_shader, x=x, y=y)
        layer.transpose_xy = True  # the file lies the way that the panel is refreshed
        display.root_group = Group()
        display.root_group.append(layer)
        display.refresh()
        display.root_group.pop()
