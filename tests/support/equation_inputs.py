"""Typing into an input of Equations, with no screen."""

from engine.equations.evaluator import Sheet
from engine.equations.parser import parse
from engine.equations.tokens import edited


def reading(keys, degrees=True):
    """The output y = x, and the input's mistake."""
    text = ""
    for key, before in zip(keys, ["", *keys]):
        text = edited(text, key, before)
    sheet = Sheet(parse("y = x"), {"x": text}, degrees)
    list(sheet.work())
    return sheet.shown("y", 12), sheet.mistakes.get("x")
