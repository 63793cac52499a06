"""Reads a stroke as the character of the nearest template. See docs/handwriting.md.

A template is a character, how far from it a stroke may be, and its features: a byte each.
tools/train_strokes.py learns them with this same `features`.
"""

from micropython import const

_PLACES = const(10)  # spaced evenly along a stroke
_FEATURES = const(40)  # length, sharp turns, then x and y of each place and of each step between
_LONGEST = const(80)  # five times a stroke's size, in 16ths: a longer path is a scribble
_FARTHEST = const(125)  # no template accepts a stroke that is farther


def features(xs: bytearray, ys: bytearray) -> "bytearray | None":
    """A stroke's shape, whatever its size, place and speed. None for a scribble or a dot."""
    left, top = min(xs), min(ys)
    w, h = max(xs) - left, max(ys) - top
    size = max(w, h)
    # Lengths are in 16ths of a unit, and within 7% with no square root.
    lengths = []
    turns = last_x = last_y = 0
    for at in range(1, len(xs)):
        x, y = xs[at] - xs[at - 1], ys[at] - ys[at - 1]
        turns += x * last_x + y * last_y < 0
        last_x, last_y, dx, dy = x, y, abs(x), abs(y)
        lengths.append(16 * dx + 6 * dy if dx > dy else 16 * dy + 6 * dx)
    total = sum(lengths)
    if not 0 < total <= _LONGEST * size:
        return None
    shape = bytearray([3 * total // size, min(18 * turns, 255)])
    step = total // (_PLACES - 1) + 2
    at = passed = 0
    for place in range(_PLACES):
        along = total * place // (_PLACES - 1)
        while passed + lengths[at] < along or not lengths[at]:
            passed += lengths[at]
            at += 1
        along -= passed
        x = 16 * xs[at] + 16 * (xs[at + 1] - xs[at]) * along // lengths[at]
        y = 16 * ys[at] + 16 * (ys[at + 1] - ys[at]) * along // lengths[at]
        if place:  # a step is short where the pen turned
            shape.append(128 + 32 * (x - last_x) // step)
            shape.append(128 + 32 * (y - last_y) // step)
        # A narrow stroke is widened a little, but not until a line's wobble becomes its shape.
        shape.append(128 + 12 * (x - 16 * left - 8 * w) // (w + size))
        shape.append(128 + 12 * (y - 16 * top - 8 * h) // (h + size))
        last_x, last_y = x, y
    return shape


def read(path: str, shape: "bytearray | None") -> str:
    """The character that a shape is like, or "". The templates at `path` are read one by one."""
    if not shape:
        return ""
    template = bytearray(2 + _FEATURES)
    least, code = _FARTHEST * _FARTHEST, 0
    with open(path, "rb") as file:
        while file.readinto(template):
            distance, at = 0, 2
            for value in shape:
                value -= template[at]
                distance += value * value
                if distance >= least:  # most templates are ruled out early
                    break
                at += 1
            else:
                least = distance
                code = template[0] if distance <= template[1] ** 2 else 0
    return chr(code) if code else ""
