"""The calibration that an owner does once, done here so that the simulator starts ready to play."""

from typing import Any

from pocket_patience.virtual.glass import Glass
from pocket_patience.virtual.importer import Importer


def calibration_pixels(width: int, height: int) -> list[tuple[int, int]]:
    """Three corners to fit, and the middle to check."""
    right, bottom = width - 1, height - 1
    return [(0, 0), (right, 0), (0, bottom), (right // 2, bottom // 2)]


def commission(importer: Importer, glass: Glass) -> str | None:
    """Tap four points through the device's own code, and calibrate unless they already land.

    Gives the store's trouble, if it had any that the calibration's save now hides from code.py.
    """
    board = importer.load("hardware.setup").connect()
    pixels = calibration_pixels(board.display.width, board.display.height)
    raws, landed = zip(*(_tap(board.pen, glass, pixel) for pixel in pixels), strict=True)
    if board.pen.calibrated and list(landed) == pixels:
        return None
    trouble: str | None = board.store.take_trouble()
    board.calibrate(raws, pixels)
    return trouble


def _tap(pen: Any, glass: Glass, pixel: tuple[int, int]) -> tuple[tuple[int, int], ...]:
    glass.queued.extend([glass.raw(*pixel)] * 2 + [None] * 2)
    for _ in range(4):
        pen.poll()
    return (pen.raw_x, pen.raw_y), (pen.x, pen.y)
