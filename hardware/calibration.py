"""The pen's calibration: one affine map to pixels, which covers every swap, flip and rotation.

Coefficients are in 65,536ths. Every step stays within 30 bits, so no long int is made.
"""

import struct

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hardware.board import Board
    from hardware.wiring import Wiring

    Points = Sequence[tuple[int, int]]

_ONE = const(65536)
_STEEPEST = const(32768)  # half a pixel a raw unit: the taps were bunched together


def adopt_stored(board: "Board", wiring: "Wiring") -> None:
    """Give the pen the stored calibration, if there is one that makes sense."""
    pen = board.pen
    board.mounting = mounting = ("%s %d" % (wiring.name, wiring.rotation)).encode()
    exact = None
    if wiring.touch == "ft5336" and wiring.name == "featherwing-35-cap":
        from hardware.touch.ft5336 import exact_map

        exact = struct.pack("<B6i", 1, *exact_map(wiring.rotation)) + mounting
        pen.adopt(exact, mounting)
    record = board.store.load("calibration")
    if record is None or _makes_sense(record, mounting, pen.width, pen.height):
        pen.adopt(record, mounting)
    else:
        board.store.report("damaged")
        if board.mode != "hotsync":  # so that it is said once
            board.store.save("calibration", exact or b"\1" + bytes(24) + b"none 90")


def _makes_sense(record: bytes, mounting: bytes, width: int, height: int) -> bool:
    """Whether a real touch sheet could have given a calibration record.

    One of a later version, or of another board or rotation, is only not used.
    """
    if record and record[0] > 1:
        return True
    if len(record) < 28 or not record[0] or record[-3:] not in (b" 90", b"270"):
        return False
    if record[25:] != mounting:
        return True
    turned: list[bool] = []
    for at, size in ((1, width), (13, height)):
        a, b, c = struct.unpack_from("<3i", record, at)
        # The whole raw range covers the panel, or up to four times it, and has its middle on it.
        span, middle = max(abs(a), abs(b)) // 16, (2048 * (a + b) + c) >> 16
        if not (0.8 * size < span < 4 * size and abs(middle - size / 2) < 0.3 * size):
            return False
        if 3 * min(abs(a), abs(b)) > 16 * span:  # the sheet lies nearly square
            return False
        turned.append(abs(a) < abs(b))
    return turned[0] != turned[1]


def calibrate(board: "Board", raws: "Points", pixels: "Points") -> bool:
    """Fit three taps and check a fourth. False for a careless set; else it is used.

    `raws` are the pen's raw values at `pixels`. The first three should be near three corners.
    """
    across = _fit(raws, [pixel[0] for pixel in pixels])
    down = _fit(raws, [pixel[1] for pixel in pixels])
    if not (across and down):
        return False
    x, y = raws[3]
    for axis, (a, b, c) in enumerate((across, down)):
        if abs(((a * x + b * y + c) >> 16) - pixels[3][axis]) > board.display.width // 40:
            return False
    record = struct.pack("<B6i", 1, *(across + down)) + board.mounting
    pen = board.pen
    sensible = _makes_sense(record, board.mounting, pen.width, pen.height)
    if pen.calibrated and not sensible:
        return False
    # A first one is taken on trust, so that an odd touch sheet can be used until the next start.
    pen.adopt(record, board.mounting)
    if sensible:
        board.store.save("calibration", record)
    return True


def _fit(raws: "Points", wanted: list[int]) -> "tuple[int, int, int] | None":
    """a, b and c such that a * x + b * y + c is the middle of the wanted pixel, for three taps."""
    x, y = raws[0]
    x1, y1, x2, y2 = raws[1][0] - x, raws[1][1] - y, raws[2][0] - x, raws[2][1] - y
    rise1, rise2 = wanted[1] - wanted[0], wanted[2] - wanted[0]
    area = x1 * y2 - x2 * y1
    a, b = rise1 * y2 - rise2 * y1, rise2 * x1 - rise1 * x2
    if max(abs(a), abs(b)) >= abs(area) // (_ONE // _STEEPEST):
        return None
    a, b = _ratio(a, area), _ratio(b, area)
    return a, b, wanted[0] * _ONE + _ONE // 2 - a * x - b * y


def _ratio(top: int, bottom: int) -> int:
    """top * 65536 // bottom, by long division."""
    result = 0
    for _ in range(4):
        digit, top = divmod(top * 16, bottom)
        result = result * 16 + digit
    return result
