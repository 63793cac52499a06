"""Montana's coach: it tries random games to the layout's end, and keeps the best as its plan.

Each trial keeps the beginning of an earlier line. The search goes on at every hint, so the plan
improves while it is followed.
"""

from engine.coaches.montana_table import WON, Table
from engine.const import const
from engine.montana import REDEAL, WHERE, apply, moves, score, wanted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.protocols import Notes

# The unit of effort is a move tried. A blank's turn counts 3, and a trial _TRIAL besides.
_FIRST_EFFORT = 12000  # for a new plan, which the player waits for
_OPENING = 352000  # a plan's second move gets a quarter of this, its third a fifth, and so on
_EFFORT = 16000  # but none gets less than this, until the plan is nearly done
_OTHER_TRIALS = const(24)  # shared among the moves that could be the next best
_SLICE = const(240)
_TRIAL = const(24)
_SLACK = const(5)  # how readily trials branch from a worse line
_FREE_MOVES = const(250)  # of a layout; after them no 2 changes rows, so every layout ends


class Coach:
    SHOWN = WHERE

    def __init__(self) -> None:
        self.layout: Table | None = None
        self.notes: Notes = []  # the search as it stood at the last hint

    def _begin(self, position: bytearray) -> Table:
        self.layout = Table(position)
        self.trial = Table(position)
        self.plan = bytearray()
        self.trial.play_out(self.plan, 0, 0)
        self.best = self.trial.worth()
        # The line that trials branch from. It may be worse than the plan, to escape a dead end.
        self.line = self.plan
        self.level = self.best
        self.past = [0]
        self.done = 0
        self.effort = _FIRST_EFFORT
        return self.layout

    def _resume(self) -> Table:
        position, plan, line, past, numbers = self.notes
        layout = self._begin(bytearray(position))
        self.plan, self.line, self.past = bytearray(plan), bytearray(line), list(past)
        self.level, self.best, self.done, self.effort, layout.key, self.trial.luck = numbers
        return layout

    def _find(self, position: bytearray) -> Table:
        """Catch up with the player along the plan, or begin anew if they have left it."""
        layout = self.layout or (self.notes and self._resume())
        if layout:
            where = Table(position).where
            if where == layout.where:
                return layout
            self.trial.copy(layout)
            count = 0
            # Taking the last match leaves out any circle in the plan.
            for index, code in enumerate(self.plan):
                self.trial.step(code)
                if self.trial.where == where:
                    count = index + 1
            if count:
                for code in self.plan[:count]:
                    layout.step(code)
                    self.past = self.past[-31:] + [layout.key]
                if self.line[:count] != self.plan[:count]:
                    self.line, self.level = self.plan, self.best
                self.line, self.plan = self.line[count:], self.plan[count:]
                self.done += count
                effort = max(_EFFORT, _OPENING // (self.done + 3))
                self.effort = effort * min(len(self.plan), 16) // 16
                return layout
        return self._begin(position)

    def _try(self, layout: Table) -> None:
        luck = self.trial.luck
        # Mostly branch early: the later moves can still be improved at later hints.
        share = (luck & 1023) * (luck & 1023) >> 10
        line = self.line[: len(self.line) * (share * share >> 10) * share >> 20]
        self.trial.copy(layout)
        for code in line:
            self.trial.step(code)
        self.effort -= 2 * len(line)
        # A coach with no memory must make progress, so a new plan begins with a one-way move.
        turns = self.trial.play_out(line, not self.done, _FREE_MOVES - self.done)
        self.effort -= len(line) + 3 * turns + _TRIAL
        worth = self.trial.worth()
        if worth >= self.level - (luck >> 10 & 7) * (luck >> 13 & 7) * _SLACK:
            self.line, self.level = line, worth

    def _adopt(self, layout: Table) -> None:
        """Make the line the plan, unless it comes back to a position of the recent past."""
        self.trial.copy(layout)
        for code in self.line:
            self.trial.step(code)
            if self.trial.key in self.past:
                self.line, self.level = self.plan, self.best
                return
        self.plan, self.best = self.line, self.level

    def think(self, position: bytearray) -> "Iterator[int | None]":
        """Nothing is kept here between slices, so an interrupted search goes on unchanged."""
        layout = self._find(position)
        while self.level > self.best or (self.plan and self.effort > 0 and self.best < WON):
            yield None
            if self.level > self.best:
                self._adopt(layout)
            else:
                pause = max(0, self.effort - _SLICE)
                while self.effort > pause and self.level <= self.best:
                    self._try(layout)
        numbers = self.level, self.best, self.done, self.effort, layout.key, self.trial.luck
        self.notes[:] = [position, self.plan, self.line, self.past, numbers]
        yield layout.move(self.plan[0]) if self.plan else REDEAL

    def another(self, position: bytearray, given: list[int]) -> "Iterator[int | None]":
        """The move that begins the best of a few random games. No 2 leaves a first place."""
        others = [
            move
            for move in moves(position)
            if move != REDEAL and move not in given and position[WHERE + (move & 63)] % 13
        ]
        trial, best = Table(position), (-1, 0)
        for move in others:
            after = position[:]
            apply(after, move)
            start = Table(after)
            for _ in range(_OTHER_TRIALS // len(others)):
                yield None
                trial.copy(start)
                trial.play_out(bytearray(), 0, 0)
                best = max(best, (trial.worth(), move))
        if others:
            yield best[1]

    def reason(self, position: bytearray, move: int) -> str:
        if move == REDEAL:
            return "No card can move"
        source, after = position[WHERE + (move & 63)], position[:]
        apply(after, move)
        if score(after) > score(position):
            return "Starts a row" if move & 63 < 8 else "Lengthens a run"
        layout = self.layout
        planned = layout and layout.where == Table(position).where and layout.move(self.plan[0])
        if move == planned and self.best == WON:
            return "Leads to a win"
        if source % 13 == 0:
            return "Makes room for a 2"
        return "Opens a good blank" if wanted(after, source) else ""
