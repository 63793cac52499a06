"""Handwriting with no wobble in it."""

from artwork.geometry import spline
from artwork.shapes import point
from handwriting import strokes


def steady(character):
    """The pen's samples for a character, written just as the help page shows it."""
    words = strokes.shown_ways()[character].split()
    points, sharp = map(point, words), [word.endswith("!") for word in words]
    return strokes.sampled([2 * at for at in spline(list(points), sharp, False)], 2)
