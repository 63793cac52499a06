"""Finding a place on the panel: by a target's name, or by Palm units."""

from collections.abc import Sequence
from typing import NamedTuple

from pocket_patience.common.errors import BadInput
from pocket_patience.common.screen import SCREEN_UNITS
from pocket_patience.common.text_input import excerpt

Point = tuple[int, int]
Place = str | Point


class Target(NamedTuple):
    """A named rectangle that the pen can tap, in Palm units."""

    name: str
    x: int
    y: int
    w: int
    h: int


def named(name: str, targets: Sequence[Target]) -> list[Target]:
    """Letter case only decides between names otherwise alike."""
    exact = [target for target in targets if target.name == name]
    return exact or [target for target in targets if _folded(target.name) == _folded(name)]


def middle_of(name: str, targets: Sequence[tuple[str, int, int, int, int]]) -> Point:
    known = [Target(*target) for target in targets]
    found = named(name, known)
    if not found:
        names = ", ".join(target.name for target in known) or "none"
        raise BadInput(f"no target is named {excerpt(name)}; on this screen: {names}")
    return found[0].x + found[0].w // 2, found[0].y + found[0].h // 2


def _folded(name: str) -> str:
    name = name.lower().replace("\u2026", "...")
    return "t" + name[2] if name in ("10c", "10d", "10h", "10s") else name


def last_unit(width: int, height: int) -> Point:
    """The bottom right unit of a panel of that many pixels."""
    return SCREEN_UNITS - 1, height * SCREEN_UNITS // width - 1


def pixel_at(point: Point, width: int, height: int) -> Point:
    """The pixel in the middle of a unit, which the device maps back to that unit at any density."""
    x, y = point
    right, bottom = last_unit(width, height)
    if not (0 <= x <= right and 0 <= y <= bottom):
        raise BadInput(f"{x} {y} is off the panel: X runs from 0 to {right}, Y from 0 to {bottom}")
    return (2 * x + 1) * width // (2 * SCREEN_UNITS), (2 * y + 1) * width // (2 * SCREEN_UNITS)
