"""Templates from examples: k-means within each character, then GLVQ to part the characters."""

import math
import runpy
from dataclasses import dataclass
from itertools import repeat
from random import Random

from handwriting.strokes import Stroke, placed
from pocket_patience.common.paths import device_root

# The device's own code, so that the templates are of the very features that it computes.
reader = runpy.run_path(str(device_root() / "lib/palmtop/stroke_reader.py"))

Shape = tuple[float, ...]
Examples = dict[str, list[Shape]]

_CLUSTERED = 600  # examples of a character that k-means sees
_STEPS = 80_000
_RATE = 0.06
_STEEPNESS = 6
# A template accepts strokes up to this many times as far as most of its own examples.
_MOST, _SLACK = 0.95, 1.3
_MOST_REACH = 125


@dataclass
class Template:
    character: str
    shape: Shape
    reach: int

    def pack(self) -> bytes:
        values = (min(max(round(value), 0), 255) for value in self.shape)
        return bytes([ord(self.character), self.reach, *values])

    def move(self, towards: Shape, share: float) -> None:
        self.shape = tuple(own + share * (other - own) for own, other in zip(self.shape, towards))


def shape_of(stroke: Stroke) -> bytearray | None:
    """The features of the points that the device would keep: two units or more apart."""
    (x, y), *rest = placed(stroke, 128 + 128j)
    xs, ys = bytearray([x]), bytearray([y])
    for x, y in rest:
        if abs(x - xs[-1]) > 1 or abs(y - ys[-1]) > 1:
            xs.append(x)
            ys.append(y)
    shape: bytearray | None = reader["features"](xs, ys)
    return shape


def learn(examples: Examples, counts: dict[str, int], reach: int, chance: Random) -> list[Template]:
    """`counts` says how many templates each character gets, and `reach` is the least of any."""
    templates = [
        Template(character, centre, reach)
        for character, shapes in examples.items()
        for centre in _centres(shapes, counts[character], chance)
    ]
    labelled = [(character, shape) for character, shapes in examples.items() for shape in shapes]
    for step in range(_STEPS):
        _part(templates, *chance.choice(labelled), _RATE * (1 - step / _STEPS))
    for character, shapes in examples.items():
        _set_reaches([each for each in templates if each.character == character], shapes)
    return templates


def _nearest(shape: Shape, centres: list[Shape]) -> tuple[float, int]:
    return min(zip(map(math.dist, repeat(shape), centres), range(len(centres))))


def _centres(shapes: list[Shape], count: int, chance: Random) -> list[Shape]:
    shapes = chance.sample(shapes, min(len(shapes), _CLUSTERED))
    centres = shapes[:1]
    while len(centres) < count:  # k-means++: a rare way of writing gets a centre of its own
        centres += chance.choices(shapes, [_nearest(shape, centres)[0] ** 4 for shape in shapes])
    for _ in range(8):
        groups: list[list[Shape]] = [[] for _ in centres]
        for shape in shapes:
            groups[_nearest(shape, centres)[1]].append(shape)
        centres = [
            tuple(sum(all_) / len(group) for all_ in zip(*group)) for group in groups if group
        ]
    return centres


def _part(templates: list[Template], character: str, shape: Shape, rate: float) -> None:
    """Pull the nearest right template and push the nearest wrong one, most in a close call."""
    right = [each for each in templates if each.character == character]
    wrong = [each for each in templates if each.character != character]
    near, friend = _nearest(shape, [each.shape for each in right])
    far, rival = _nearest(shape, [each.shape for each in wrong])
    both = near**2 + far**2
    doubt = 1 / (1 + math.exp(_STEEPNESS * (far**2 - near**2) / both))
    share = 8 * rate * doubt * (1 - doubt) / both
    right[friend].move(shape, share * far**2)
    wrong[rival].move(shape, -share * near**2)


def _set_reaches(templates: list[Template], shapes: list[Shape]) -> None:
    nearest = [_nearest(shape, [each.shape for each in templates]) for shape in shapes]
    for index, template in enumerate(templates):
        if own := sorted(distance for distance, which in nearest if which == index):
            reach = round(_SLACK * own[int(_MOST * len(own))])
            template.reach = min(max(reach, template.reach), _MOST_REACH)
