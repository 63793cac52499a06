"""Working an equation out and typing into an input, with no screen."""

from engine.equations.evaluator import Sheet
from engine.equations.parser import parse
from engine.equations.tokens import edited


def evaluate(program, typed, degrees, digits=6, fixed=False):
    """Each output as it is shown."""
    sheet = Sheet(program, typed, degrees, {})
    list(sheet.work())
    return [sheet.shown(name, digits, fixed) for name in sheet.outputs]


def reading(keys, degrees=True, label=""):
    """The output y = x, and the input's mistake."""
    text = ""
    for key, before in zip(keys, ["", *keys]):
        text = edited(text, key, before)
    sheet = Sheet(parse("y = x"), {"x": text}, degrees, {"x": label})
    list(sheet.work())
    return sheet.shown("y", 12), sheet.mistakes.get("x")
