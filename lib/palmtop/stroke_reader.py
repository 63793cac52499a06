"""Reads a stroke as the character of the nearest template. See docs/handwriting.md.

A template is a character, how far from it a stroke may be, and its features: a byte each.
tools/train_strokes.py learns them with this same `features`.
"""

from micropython import const

_PLACES = const(10)  # spaced evenly along a stroke
_FEATURES = const(40)  # length, sharp turns, then x and y of each place and of each step between
_LONGEST = const(5)  # times a stroke's size: a longer path is a scribble
_JITTER = const(12)  # a bend of this many units is meant
_FARTHEST = const(125)  # no template accepts a stroke that is farther


def _steadied(values: bytearray) -> list[int]:
    """In 16ths of a unit, and each blended with its neighbours, to calm a panel's jitter."""
    blended = [16 * value for value in values]
    for at in range(1, len(values) - 1):
        bend = values[at - 1] - 2 * values[at] + values[at + 1]
        if -_JITTER < bend < _JITTER:
            blended[at] += 4 * bend
    return blended


def features(across: bytearray, down: bytearray) -> "bytearray | None":
    """A stroke's shape, whatever its size, place and speed. None for a scribble or a dot."""
    xs, ys = _steadied(across), _steadied(down)
    left, top = min(xs), min(ys)
    w, h = max(xs) - left, max(ys) - top
    size = max(w, h)
    lengths = []
    turns = last_x = last_y = 0
    for at in range(1, len(xs)):
        x, y = xs[at] - xs[at - 1], ys[at] - ys[at - 1]
        dx, dy = abs(x), abs(y)
        lengths.append(dx + 3 * dy // 8 if dx > dy else dy + 3 * dx // 8)  # right to within 7%
        turns += x * last_x + y * last_y < 0
        last_x, last_y = x, y
    total = sum(lengths)
    if not 0 < total <= _LONGEST * size:
        return None
    shape = bytearray([48 * total // size, min(26 * turns, 255)])
    step = total // (_PLACES - 1) + 3
    at = passed = 0
    for place in range(_PLACES):
        along = total * place // (_PLACES - 1)
        while passed + lengths[at] < along or not lengths[at]:
            passed += lengths[at]
            at += 1
        along -= passed
        x = xs[at] + (xs[at + 1] - xs[at]) * along // lengths[at]
        y = ys[at] + (ys[at + 1] - ys[at]) * along // lengths[at]
        if place:  # a step is short where the pen turned
            shape.append(128 + 32 * (x - last_x) // step)
            shape.append(128 + 32 * (y - last_y) // step)
        # A narrow stroke is widened a little, but not until a line's wobble becomes its shape.
        shape.append(128 + 96 * (2 * (x - left) - w) // (w + size))
        shape.append(128 + 96 * (2 * (y - top) - h) // (h + size))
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
