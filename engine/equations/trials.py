"""Tries values of one input for the solver, and judges whether one of them is an answer.

Values and gaps are whole numbers of very small units, so Python's own arithmetic orders them.
"""

from collections import namedtuple

from engine.const import const
from engine.equations.digits import MOST_DIGITS, show
from engine.equations.number import LOST, ZERO, guesses, length, negligible, rescale, size, ten
from engine.equations.tokens import SOLVED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import NamedTuple

    from engine.equations.evaluator import Sheet
    from engine.equations.number import Number

    class Trial(NamedTuple):
        x: int
        side: int | None  # of the goal: -1, 1, or 0 if it cannot be told. None with no output
        gap: int  # from the goal to the output. With no output, see `Sheet.outside`
        error: int  # of the gap. With no output, 1 if that is for want of digits
        guesses: int  # see `number.guesses`
else:
    Trial = namedtuple("Trial", "x side gap error guesses")

X_POWER = -140  # the unit of values
FINEST = 34  # digits of a value
_GAP_POWER = const(-240)
_EXACT = const(18)  # a value with more digits stands for all within 1 of its last


def shortened(x: int, digits: int) -> int:
    unit = ten(max(0, length(x) - digits))
    return (x + unit // 2) // unit * unit


def _as_number(x: int) -> "Number":
    zeros = max(0, length(x) - FINEST)
    text = str(x // ten(zeros))
    short = text.rstrip("0")
    if len(short.lstrip("-")) > _EXACT:
        return int(text), 1, X_POWER + zeros
    return (int(short), 0, X_POWER + zeros + len(text) - len(short)) if x else (0, 0, 0)


def exact(trial: Trial) -> bool:
    """Whether the output is the goal beyond doubt."""
    return trial.side == 0 and not (trial.error or trial.guesses)


def as_text(trial: Trial) -> str:
    """For an input: the number, if that is all of it; else its first digits, marked SOLVED."""
    x = _as_number(trial.x)
    digits = length(x[0])
    if digits <= MOST_DIGITS or not (x[1] or trial.error):
        return show((x[0], 0, x[2]), max(digits, MOST_DIGITS))
    zeros = max(0, FINEST - digits)
    return f"{SOLVED}{x[0] * ten(zeros)}e{x[2] - zeros}"


class Trials:
    """The last output of `sheet` is to reach `goal`. `scale` is a usual size for input `name`."""

    def __init__(self, sheet: "Sheet", name: str, goal: "Number", scale: int) -> None:
        self._sheet, self._name, self._goal = sheet, name, rescale(goal, _GAP_POWER)
        self.scale, self.count = scale, 0

    def at(self, x: int, spread: int = 0) -> "Generator[None, None, Trial]":
        """With a `spread`, it is one trial of all the values within that of `x`."""
        sheet, before = self._sheet, guesses[0]
        self.count += 1
        sheet.changed(self._name)
        sheet.outside = ZERO
        sheet.known[self._name] = (x, spread, X_POWER) if spread else _as_number(x)
        for name in sheet.work():
            if not name:
                yield
        yield
        y = sheet.known[sheet.outputs[-1]]
        if isinstance(y, str):
            return Trial(x, None, rescale(sheet.outside, _GAP_POWER)[0], int(y == LOST), 0)
        gap, error, _ = rescale(y, _GAP_POWER)
        gap, error = gap - self._goal[0], error + self._goal[1]
        if abs(gap) <= error and 0 < abs(self._goal[0]) < 1000 * error:  # its digits are lost
            return Trial(x, None, 0, 1, 0)
        return Trial(x, (gap > error) - (gap < -error), gap, error, guesses[0] - before)

    def alone(self, trial: Trial, way: int) -> "Generator[None, None, Trial | None]":
        """Whether a trial that is at the goal is an answer, with none beside it.

        If so, this gives a trial just beside it, that `way`. The output must be plainly off the
        goal on both sides, nearer than the shown digits can tell, which an asymptote is not.
        """
        x, unit = trial.x, ten(max(0, length(trial.x) - MOST_DIGITS))
        step = min(unit // 100, abs(abs(x) % unit - unit // 2) or unit)
        step = way * (step if x else min(self.scale, ten(-X_POWER)) // ten(16))
        near = yield from self.at(x + step)
        if near.side == 0:
            return None
        far = yield from self.at(x - step)
        if exact(trial):
            return near
        gaps = [abs(each.gap) for each in (near, far) if each.side is not None]
        crosses = near.side and far.side and near.side != far.side
        errors = [each.error for each in (trial, near, far) if each.side is not None]
        plain = gaps and min(gaps) > 100 * max(errors)
        if not (plain and (crosses or self._tight(trial))):
            return None
        # The stretch between them must hold no pole, hole or jump that would explain it.
        whole = yield from self.at(x, abs(step))
        # A floor or an if has an edge there if its digits are lost. A round x is on the right side.
        lost = whole.side is None and whole.error
        return near if whole.side == 0 or (lost and x == shortened(x, MOST_DIGITS)) else None

    def _tight(self, trial: Trial) -> bool:
        """Whether the output would show as the goal."""
        error = 0, trial.error, _GAP_POWER
        return negligible(error) or size(error) < size(self._goal) - 18

    def flat(self, off: Trial, on: Trial) -> "Generator[None, None, bool]":
        """Whether two neighbours are the edge of a stretch that is all at the goal.

        An asymptote only fades into the error of the working, or is guessed to be at the goal.
        """
        if exact(on):
            return True
        step = ten(max(0, length(on.x) - MOST_DIGITS)) // 2 + 1
        inside = yield from self.at(on.x + (step if on.x > off.x else -step))
        error = max(on.error, inside.error)
        sharp = not error or (off.x != 0 and abs(off.gap) > 1000 * error and self._tight(on))
        return sharp and inside.side == 0 and inside.guesses <= off.guesses
