"""bitmaptools: every check of the real module, and only the changed area for a result."""

from . import box
from .checks import of_type, whole, within
from .driver import pause_meter, resume_meter
from .images import Bitmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedReader

_ROW = bytearray(4096)


def fill_region(dest_bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    pause_meter()
    within(value, 0, (1 << (dest_bitmap._packed >> box.BITS)) - 1, "value")
    _check_region(dest_bitmap, x1, y1, x2, y2)
    dest_bitmap._soil(box.make(x1, y1, x2, y2))
    resume_meter()


def blit(
    dest_bitmap: Bitmap,
    source_bitmap: Bitmap,
    x: int,
    y: int,
    x1: int = 0,
    y1: int = 0,
    x2: "int | None" = None,
    y2: "int | None" = None,
    *,
    skip_source_index: "int | None" = None,
    skip_dest_index: "int | None" = None,
) -> None:
    pause_meter()
    if not (type(dest_bitmap) is type(source_bitmap) is Bitmap):
        of_type(dest_bitmap, Bitmap, "dest_bitmap")
        of_type(source_bitmap, Bitmap, "source_bitmap")
    width, height = dest_bitmap.width, dest_bitmap.height
    if not (type(x) is type(y) is int and 0 <= x <= width and 0 <= y <= height):
        within(x, 0, width, "x")
        within(y, 0, height, "y")
    x2 = source_bitmap.width if x2 is None else x2
    y2 = source_bitmap.height if y2 is None else y2
    _check_region(source_bitmap, x1, y1, x2, y2)
    if dest_bitmap._packed >> box.BITS < source_bitmap._packed >> box.BITS:
        raise ValueError("source palette too large")
    if skip_source_index is not None:
        whole(skip_source_index, "skip_source_index")
    if skip_dest_index is not None:
        whole(skip_dest_index, "skip_dest_index")
    x2, y2 = x + x2 - x1, y + y2 - y1
    dest_bitmap._soil(box.make(x, y, x2 if x2 < width else width, y2 if y2 < height else height))
    resume_meter()


def readinto(
    bitmap: Bitmap,
    file: "BufferedReader",
    bits_per_pixel: int,
    element_size: int = 1,
    reverse_pixels_in_element: bool = False,
    swap_bytes_in_element: bool = False,
    reverse_rows: bool = False,
) -> None:
    pause_meter()
    of_type(bitmap, Bitmap, "bitmap")
    if element_size not in (1, 2, 4) or bits_per_pixel not in (1, 2, 4, 8, 16, 24, 32):
        raise ValueError("invalid element_size or bits_per_pixel")
    row = -(-bitmap.width * bits_per_pixel // (8 * element_size)) * element_size
    for _ in range(bitmap.height):
        if file.readinto(_ROW, row) != row:  # type: ignore[call-arg]
            raise EOFError
    bitmap.dirty()
    resume_meter()


def _check_region(bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int) -> None:
    if type(x1 + y1 + x2 + y2) is not int:
        whole(x1 + y1 + x2 + y2, "each of x1, y1, x2 and y2")
    if not (0 <= x1 <= x2 <= bitmap.width and 0 <= y1 <= y2 <= bitmap.height):
        raise ValueError(f"{x1}, {y1} to {x2}, {y2} is not within {bitmap.width}x{bitmap.height}")
