"""Adds up the frames that instrumented device code reports (see ../frames.py)."""

from .wire import tell

_MOST_FRAMES = 200

# For each height, the frame there and the bytes up to its end. Height 0 is before the first.
_frame_places = [""] * _MOST_FRAMES
_frame_totals = [0] * _MOST_FRAMES
_deepest = 0
HEIGHT = [0]  # a statement sets this back as a frame ends, which is quicker than a call


def enter_frame(size: int, where: str) -> int:
    """Gives the height to go back to."""
    global _deepest
    count = HEIGHT[0]
    HEIGHT[0] = height = count + 1
    _frame_places[height] = where
    _frame_totals[height] = total = _frame_totals[count] + size
    if total > _deepest:
        _deepest = total
        tell("stack", list(zip(_frame_places, _frame_totals))[1 : height + 1])
    return count


def leave_frame(count: int, value: object) -> object:
    """For the frame of an expression."""
    HEIGHT[0] = count
    return value
