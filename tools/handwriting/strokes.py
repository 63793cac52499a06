"""Strokes in Palm units: people's digits, our drawn alphabet in made-up hands, and scribbles."""

import cmath
import math
import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from artwork.geometry import bounds, spline
from artwork.shapes import point
from artwork.source import PROJECT_ART, read_lines

Stroke = list[complex]


class Written(NamedTuple):
    character: str
    stroke: Stroke


SHIFT = "\x0e"
DIGITS = "0123456789"
# What each side of the writing area reads.
LETTER_SIDE = "abcdefghijklmnopqrstuvwxyz. \b\n" + SHIFT
DIGIT_SIDE = DIGITS + ".+-*/^()=\b\n"

_FRAME_NAMES = {
    "point": ".",
    "plus": "+",
    "minus": "-",
    "times": "*",
    "divide": "/",
    "power": "^",
    "open": "(",
    "close": ")",
    "equals": "=",
    "space": " ",
    "backspace": "\b",
    "return": "\n",
    "shift": SHIFT,
}
# Other natural ways to write a character in one stroke, which the help page does not show.
_OTHER_WAYS = {
    "a": ["2,14 7,2! 12,14! 3,9"],
    "b": ["3,14 3,2.5! 8,2 10.5,5 6,8! 10,8.5 11.5,11.5 8,14 4,14"],
    "d": ["3,14 3,2.5! 8,2.5 12,8 8,13.5 4,14"],
    "f": ["3.5,14 3.5,2! 11.5,2"],
    "g": ["10,2 5,4 3,10 7,14 11,10.8 7.5,8 4.5,9"],
    "k": ["12,2 6,10 2,11 2,5 6,6 12,14"],
    "m": ["2,2 2,14! 3,2! 7,10! 11,2! 12,14", "2,14 2.5,5 4.7,2 7,9! 9.3,2 11.5,5 12,14"],
    "n": ["2.5,2 2.5,14! 3,2! 11.5,14! 11.5,2"],
    "o": ["7,2 11.8,8 7,14 2.2,8 6,2", "8,2 2.2,8 7,14 11.8,8 6.5,2"],
    "p": ["3.5,14 3.5,2.5! 8.5,2 11.5,5.3 8.5,8.5 4,8.5"],
    "q": ["6,2 2,8 6,14 10,8 6,2.5! 14,2"],
    "r": ["3,14 3,2.5! 8,2 11,5 4.5,8.3! 11.5,14"],
    "v": ["12,2 7,14! 2,2", "1,2 5,14! 9,2! 14,2"],
    "x": ["2,2 8,10 12,11 12,5 8,6 2,14"],
    "y": ["3,2 3.5,6 6.5,7.5 10,2! 9.5,11 6,15 4,13 12,8"],
    "0": ["7,2 11,8 7,14 3,8 6.5,2"],
    "4": ["3.5,2 3,12! 12,12", "9,14 9,2! 2,10! 12,10"],
    "5": ["4,2 3.5,7.5! 7.5,6.8 11,10.3 7,14 2.8,12.8"],
    "8": ["4,3.5 7,2 10.5,4.8 7,8 3,11.2 7,14 11,11.2 7,8 4,4.5"],
    "*": ["2,2 8,10 12,11 12,5 8,6 2,14"],
    "=": ["2,8 12,8! 2,8.5"],
}
_DATA_UNITS = 6  # of the data's coordinates in a Palm unit
_HELD_OUT = 750
_ONE_WRITER = 250  # digits that each wrote


def read_digits(file: str | Path) -> list[Written]:
    """A line is a digit, then x and y of each sample. Errors are worded for argparse."""
    try:
        lines = Path(file).read_text(errors="replace").splitlines()
    except OSError as error:
        raise ArgumentTypeError(f"cannot read {file}: {error.strerror}") from None
    digits = []
    for number, line in enumerate(lines, 1):
        if not re.fullmatch(r"[0-9]( [0-9]{1,3} [0-9]{1,3}){2,}", " ".join(line.split())):
            raise ArgumentTypeError(f"{file}, line {number}: not a digit and then pairs of x and y")
        digit, *numbers = line.split()
        samples = zip(map(int, numbers[::2]), map(int, numbers[1::2]))
        digits.append(Written(digit, [complex(x, y) / _DATA_UNITS for x, y in samples]))
    if len(digits) < 2 * _HELD_OUT:
        raise ArgumentTypeError(f"{file} has {len(digits)} digits, and needs {2 * _HELD_OUT}")
    return digits


def for_training(digits: list[Written]) -> list[Written]:
    return digits[: -_HELD_OUT - _ONE_WRITER]


def unseen(digits: list[Written]) -> list[Written]:
    """Writers follow one another in the data, so none of these has a digit in `for_training`."""
    return digits[-_HELD_OUT:]


def shown_ways() -> dict[str, str]:
    """Each character's curve on the help page, in the order of the frames."""
    ways, character = {}, ""
    for line in read_lines(PROJECT_ART / "palmtop/strokes.draw"):
        match line.words:
            case ["frame", name]:
                character = _FRAME_NAMES.get(name, name)
            case ["curve", _, _, *points]:
                ways[character] = " ".join(points)
    return ways


def all_ways() -> dict[str, list[str]]:
    return {key: [way, *_OTHER_WAYS.get(key, [])] for key, way in shown_ways().items()}


def drawn(way: str, chance: Random) -> Stroke:
    """A curve as an unsteady hand might copy it, 18 to 36 units high."""
    words = way.split()
    points = [point(word) + _noise(chance, 0.6) for word in words]
    sharp = [word.endswith("!") and chance.random() < 0.8 for word in words]
    if chance.random() < 0.25:  # the pen is still on its way to the start as it lands
        points, sharp = [points[0] + _noise(chance, 1), *points], [True, True, *sharp[1:]]
    if chance.random() < 0.25:  # or it runs on past the end
        points[-1] += (points[-1] - points[-2]) * chance.uniform(0, 0.3)
    scale = chance.uniform(1.5, 3)
    path = [at * scale for at in spline(points, sharp, closed=False)]
    return varied(sampled(path, chance.uniform(1.2, 3.5)), chance)


def varied(stroke: Stroke, chance: Random) -> Stroke:
    """Turned, slanted, stretched and shaken a little, perhaps hurried or with its ends lost."""
    turn = cmath.rect(1, chance.gauss(0, 0.08))
    width, slant = math.exp(chance.gauss(0, 0.15)), chance.gauss(0, 0.1)
    shake = chance.choice((0, 0.2, 0.5, 0.9))
    lost = len(stroke) // 12
    kept = stroke[chance.randint(0, lost) : len(stroke) - chance.randint(0, lost) // 2]
    if len(kept) > 24 and chance.random() < 0.2:
        kept = kept[:: chance.randint(2, 3)]
    return [
        complex(at.real * width + at.imag * slant, at.imag) * turn + _noise(chance, shake)
        for at in kept
    ]


def scribble(chance: Random) -> Stroke:
    """A zigzag, a coil, a tangle or a wander, about as large as a character."""
    path = chance.choice(_SCRIBBLES)(chance)
    low, high = bounds(path)
    scale = chance.uniform(20, 40) / max((high - low).real, (high - low).imag)
    return sampled([at * scale for at in path], chance.uniform(2, 4))


def _zigzag(chance: Random) -> Stroke:
    turn, pitch = cmath.rect(1, chance.uniform(0, math.tau)), chance.uniform(0.05, 0.4)
    corners = range(chance.randint(7, 14))
    return [(complex(at * pitch, at % 2) + _noise(chance, 0.08)) * turn for at in corners]


def _coil(chance: Random) -> Stroke:
    drift, growth = _noise(chance, 0.02), chance.uniform(0, 0.06)
    start, pace = chance.uniform(0, math.tau), chance.choice((-1, 1)) * math.tau / 16
    steps = range(chance.randint(40, 80))
    return [cmath.rect(1 + growth * at, start + pace * at) + drift * at for at in steps]


def _tangle(chance: Random) -> Stroke:
    return [complex(chance.random(), chance.random()) for _ in range(chance.randint(8, 16))]


def _wander(chance: Random) -> Stroke:
    path, heading = [0j], chance.uniform(0, math.tau)
    for _ in range(chance.randint(30, 60)):
        heading += chance.gauss(0, 1.2)
        path.append(path[-1] + cmath.rect(1, heading))
    return path


_SCRIBBLES: list[Callable[[Random], Stroke]] = [_zigzag, _coil, _tangle, _wander]


def _noise(chance: Random, spread: float) -> complex:
    return complex(chance.gauss(0, spread), chance.gauss(0, spread))


def sampled(path: Stroke, pace: float) -> Stroke:
    """Where a pen that goes `pace` units a sample is seen."""
    samples, due = [], 0.0
    for start, end in pairwise(path):
        length = abs(end - start)
        while due < length:
            samples.append(start + (end - start) * due / length)
            due += pace
        due -= length
    return [*samples, path[-1]]


def placed(stroke: Stroke, middle: complex) -> list[tuple[int, int]]:
    """In whole units, around a place."""
    low, high = bounds(stroke)
    shift = middle - (low + high) / 2
    return [(round((at + shift).real), round((at + shift).imag)) for at in stroke]
