"""Finds the value of an input that gives an output a wanted value.

It walks outwards both ways from where the input is, in growing strides. Where two trials differ
(one is over the goal and one under, or one has no output) it closes in on the change. Where the
output comes nearer and turns away again, it closes in on the turn. With no output, it follows
how far off the domain is, and so finds a narrow one. `trials` judges what it finds.
"""

from engine.const import const
from engine.equations.digits import MOST_DIGITS
from engine.equations.number import Spoiled, length, rescale, ten
from engine.equations.trials import FINEST, X_POWER, Trials, as_text, exact, shortened

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.equations.evaluator import Sheet
    from engine.equations.number import Number
    from engine.equations.trials import Trial

NO_SOLUTION = "No solution found. Try a guess."

_MOST_TRIALS = const(2000)
_PATIENCE = const(20)  # trials that get no nearer the goal, as at a pole or a jump
_GROPING = const(50)  # trials at one turn while an end has no output


def solve(sheet: "Sheet", name: str, goal: "Number") -> "Generator[None, None, str]":
    """The text for input `name`, in a sheet from `part_for`. Raises Spoiled if there is none."""
    for _ in sheet.work():
        yield
    x = sheet.known[name]
    start = ten(-X_POWER) if isinstance(x, str) else shortened(rescale(x, X_POWER)[0], FINEST)
    search = _Search(Trials(sheet, name, goal, abs(start) or ten(-X_POWER)), start)
    here = yield from search.trials.at(start)
    # Another input that has no value may yet do no harm, in a branch of an if.
    lacking = [sheet.known[other] for other in sheet.inputs if other in sheet.mistakes]
    if sheet.known[sheet.outputs[-1]] not in lacking:
        yield from search.walk(here)
    if not search.best:
        raise Spoiled(lacking[0] if lacking else NO_SOLUTION)
    return as_text(search.best)


def _strides(start: int, scale: int, way: int) -> "Iterator[int]":
    """Values to try, ever further one way. They are closest near the start, and near 1."""
    for share in (3, 30, 150, 500):
        x = shortened(start + way * scale * share // 1000, 5 if share < 99 else 3)
        yield x
    least, largest = min(scale, ten(-X_POWER)) // 1000 + 1, ten(100 - X_POWER) - ten(88 - X_POWER)
    usual = length(scale)
    while x * way < largest:
        digits = length(x)
        far = min(abs(digits - usual), abs(digits + X_POWER - 1))
        ratio = 2 if far < 2 else 4 if far < 4 else ten(far // 3)
        if x * way > 0:
            x = way * min(shortened(abs(x) * ratio, 3), largest)
        elif abs(x) > least * ratio:
            x = shortened(x // ratio, 2)
        else:
            yield 0
            x = way * shortened(least, 1)
        yield x


def _middle(a: int, b: int, digits: int) -> int:
    """A short number about half way, so that a round answer is met; or `a` if there is none."""
    low, high = sorted((abs(a), abs(b)))
    if a < 0 < b or b < 0 < a:
        return 0
    top, x = length(high), 0
    if top - length(low) > 2:
        x = ten((top + length(low)) // 2 - 1)
    else:
        unit = ten(max(length((high - low) // 2) - 1, top - digits, 0))
        x = (low + high + unit) // (2 * unit) * unit
    return a if not low < x < high else -x if a + b < 0 else x


def _gain(old: "Trial", new: "Trial") -> int:
    """How much nearer the goal the output has surely come."""
    return abs(old.gap) - abs(new.gap) - old.error - new.error


def _distance(trial: "Trial") -> tuple[bool, int]:
    """Any output is nearer the goal than none."""
    return trial.side is None, abs(trial.gap)


def _nearer(old: "Trial", new: "Trial") -> bool:
    """Of two trials that are not on opposite sides of the goal."""
    return _gain(old, new) > 0 if old.side == new.side else old.side is None


def _secant(a: "Trial", b: "Trial") -> int:
    """Where the line through two trials meets the goal."""
    return shortened(b.x - b.gap * (b.x - a.x) // (b.gap - a.gap), FINEST)


def _vertex(a: "Trial", b: "Trial", c: "Trial") -> int:
    """Of the parabola through three trials."""
    left, right = (b.x - a.x) * (b.gap - c.gap), (b.x - c.x) * (b.gap - a.gap)
    if left == right:
        return b.x
    return b.x - ((b.x - a.x) * left - (b.x - c.x) * right) // (2 * (left - right))


def _dip(lowest: "Trial", others: "list[Trial]") -> int:
    """How much nearer the goal a trial is than the furthest of those on its side."""
    return max([abs(each.gap) for each in others if each.side == lowest.side]) - abs(lowest.gap)


def _is_towards(end: "Trial", middle: "Trial", trial: "Trial") -> bool:
    return (trial.x < middle.x) == (end.x < middle.x)


class _Search:
    """`best` is the nearest answer so far."""

    def __init__(self, trials: Trials, start: int) -> None:
        self.trials, self._start = trials, start
        self.best: Trial | None = None

    def _worth(self, x: int) -> bool:
        """Whether an answer here would be the nearest, and there is time to look."""
        nearer = not self.best or abs(x - self._start) < abs(self.best.x - self._start)
        return nearer and self.trials.count < _MOST_TRIALS

    def _keep(self, trial: "Trial") -> None:
        if not self.best or self._worth(trial.x):
            self.best = trial

    def walk(self, here: "Trial") -> "Generator[None, None, None]":
        if exact(here) or (here.side == 0 and (yield from self.trials.alone(here, 1))):
            self.best = here
        ways = [_strides(here.x, self.trials.scale, way) for way in (1, -1)]
        tracks = [[here], [here]]  # the last trials each way
        while ways:
            at = int(abs(tracks[-1][-1].x - here.x) < abs(tracks[0][-1].x - here.x))
            track = tracks[at]
            # A turn shows only at the trial after it.
            turning = bool(self.best) and len(track) > 1 and _gain(track[-2], track[-1]) > 0
            for x in ways[at] if self._worth(track[-1 - turning].x) else ():
                track[:] = track[-2:] + [(yield from self.trials.at(x))]
                break
            else:
                del ways[at], tracks[at]
                continue
            if exact(track[-1]):
                self._keep(here if len(track) == 2 and here.side == 0 else track[-1])
            yield from self._between(track[-2], track[-1])
            if len(track) == 3 or (at and len(tracks[0]) == 2):
                three = (tracks[0][1:] + track)[-3:]
                if self._is_turn(*three):
                    yield from self._turn(three)

    def _settle(self, trial: "Trial") -> "Generator[None, None, Trial]":
        """Keep a trial if it is a lone answer. The search then goes on from one just before it."""
        # A round number near it may be exact, where the working cannot tell the nearest apart.
        for digits in (MOST_DIGITS, 6) if trial.side == 0 else ():
            other = trial
            if shortened(trial.x, digits) != trial.x:
                other = yield from self.trials.at(shortened(trial.x, digits))
            if digits == MOST_DIGITS:
                trial = other = other if other.side == 0 else trial
            elif other is trial or other.side != 0:
                break
            before = yield from self.trials.alone(other, -1 if other.x > self._start else 1)
            if before or (exact(other) and not exact(trial)):
                self._keep(other)
            if before:
                return before
        return trial

    def _between(self, near: "Trial", far: "Trial") -> "Generator[None, None, None]":
        """Close in on each change between two trials, from the one that is nearer the start."""
        if near.side != far.side and self._worth(near.x):
            pairs = [(near, (yield from self._settle(far)))]
            while pairs:
                near, far = pairs.pop()
                yield from self._close_in(near, far, pairs)

    def _close_in(
        self, near: "Trial", far: "Trial", pairs: "list[tuple[Trial, Trial]]"
    ) -> "Generator[None, None, None]":
        """By secants while they do well, and else by halves. Further changes go on `pairs`."""
        older, last, stalled, gained = near, far, 0, 0
        while near.side != far.side and stalled < _PATIENCE and self._worth(near.x):
            flat = 0 in (near.side, far.side)
            x = _secant(older, last) if near.side and far.side and older.gap != last.gap else near.x
            secant = min(near.x, far.x) < x < max(near.x, far.x)
            x = x if secant else _middle(near.x, far.x, MOST_DIGITS if flat else FINEST)
            if (flat and (yield from self._at_edge(near, far, x == near.x))) or x == near.x:
                return
            new = yield from self._try(x)
            if new.side == 0:
                new = yield from self._settle(new)
                if new.side != 0:  # it was an answer, so only a nearer one matters now
                    older, last, far = near, new, new
                    continue
            if new.side == near.side:
                old, near = near, new
            else:
                if new.side != far.side:
                    pairs.append((new, far))
                old, far = far, new
            gain = _gain(old, new) if new.side and new.side == old.side else 0
            better = gain > 0 and (gain > gained or 1000 * gain > abs(new.gap))
            stalled, gained = 0 if better or flat else stalled + 1, max(gain, 0) or gained
            # After a secant that did badly, this makes the next step a halving.
            slow = secant and 4 * abs(new.gap) > min(abs(last.gap), abs(older.gap))
            older, last = new if slow else near if new is far and not secant else last, new

    def _at_edge(self, near: "Trial", far: "Trial", close: bool) -> "Generator[None, None, bool]":
        """Of two trials, one is at the goal. True if there is no more to find between them."""
        off, on = (far, near) if near.side == 0 else (near, far)
        # Just past 0 no value is the nearest, so one that was met before will do.
        if self.best and off.guesses and abs(off.x) < self.trials.scale >> 64:
            return True  # as 0, since a sum has dropped it
        if close or abs(off.gap) < 1000 * on.error:  # or an asymptote, fading
            if (off.x or not self.best) and (yield from self.trials.flat(off, on)):
                self._keep(on)
            return True
        return False

    def _try(self, x: int) -> "Generator[None, None, Trial]":
        trial = yield from self.trials.at(x)
        if trial.side is None and trial.error and x != shortened(x, MOST_DIGITS):
            # It is too near the edge of a floor or an if, which may well be a round number.
            edge = yield from self.trials.at(shortened(x, MOST_DIGITS))
            return edge if edge.side == 0 else trial
        return trial

    def _is_turn(self, a: "Trial", b: "Trial", c: "Trial") -> bool:
        """Whether the middle trial is nearest the goal; or, if none has an output, the domain."""
        for end in a, c:
            if not end.gap or (end.side != b.side and (end.side is not None or self.best)):
                return False
        # Most logarithms end at 0, and that is no sign of a narrow domain.
        return b.side != 0 and bool(b.gap or b.x) and _nearer(a, b) and not _nearer(b, c)

    def _turn(self, three: "list[Trial]") -> "Generator[None, None, None]":
        """Look for where the output turns, and on the way for any domain that lies there.

        This is Brent's method. `b` is nearest the goal, between the ends `a` and `c`. The next
        trial comes from the parabola through the `three` nearest, or else from halving.
        """
        a, b, c = three
        earlier_step = last_step = abs(c.x - a.x)
        deepest = groped = 0
        while (self._worth(a.x) or self._worth(b.x)) and groped < _GROPING:
            groped += None in (a.side, c.side)
            x = b.x
            if three[0].side == three[1].side == three[2].side:
                dip = _dip(b, three + [a, c])
                deepest = max(deepest, dip)
                if 1000 * dip <= min(deepest, abs(b.gap)):  # it has bottomed out
                    return
                x = shortened(_vertex(*three), FINEST)
            inside = min(a.x, c.x) < x < max(a.x, c.x)
            if not (inside and 0 < 2 * abs(x - b.x) < earlier_step):  # steps must keep shrinking
                x = _middle(b.x, a.x if abs(a.x - b.x) > abs(c.x - b.x) else c.x, FINEST)
            if x == b.x:
                return
            earlier_step, last_step = last_step, abs(x - b.x)
            new = yield from self.trials.at(x)
            if new.side not in (a.side, b.side, c.side):  # a change lies on each side of it
                ends = b, a if _is_towards(a, b, new) else c
                near, far = sorted(ends, key=lambda each: abs(each.x - self._start))
                yield from self._between(near, new)
                yield from self._between(new, far)
                # Only a domain that has just been found, with no answer yet, has a turn left.
                if b.side or self.best or not new.side:
                    return
            three = sorted(three + [new], key=_distance)[:3]
            b, end = (new, b) if _distance(new) < _distance(b) else (b, new)
            a, c = (end, c) if _is_towards(a, b, end) else (a, end)
