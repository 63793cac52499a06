"""The Four Kings coach: find plans for the bottom cards, and follow the least risky."""

from array import array

from engine.coaches.four_kings_plan import NEXT, TOPS, placings, trades
from engine.coaches.four_kings_risk import DEADLOCK, risk
from engine.coaches.four_kings_search import search
from engine.four_kings import DRAW, HELD, LIFT, NOTHING, PLACE, STARTS, apply, moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_WEIGHTS = 299  # of 16 bits each


class Coach:
    def __init__(self) -> None:
        self.weights = array("h", range(_WEIGHTS))
        with open(__file__.rpartition(".")[0] + ".bin", "rb") as f:
            f.readinto(self.weights)
        self.steps = [0] * 128  # kept, since later a board's heap may have no gap for it
        self.piles = self.plan = bytearray()
        self.choices: list[int] = []
        self.plans: dict[int, tuple[int, bytearray]] = {}  # each placing's least risk and plan

    def think(self, position: bytearray) -> "Iterator[int | None]":
        legal = moves(position)
        self.choices, self.plans = [], {}
        if len(legal) == 1:
            yield legal[0]
            return
        # A plan depends on the piles alone, so the one made before a draw serves after it.
        piles = position[:8]
        for pile in range(4, 8):
            piles += position[STARTS[pile] : STARTS[pile] + position[pile]]
        if piles != self.piles:
            plan = bytearray()
            yield from self.improve(plan, search(position, 0, 650, self.steps))
            if plan:
                yield from self.improve(plan, trades(plan))
            self.piles, self.plan = piles, plan
        plan = self.plan
        if position[HELD] != NOTHING:
            if plan:
                yield from self._rank(position, placings(plan, position[HELD] >> 2))
            if not self.choices:
                yield from self._rank(position, search(position, 1, 250, self.steps))
            plan = self.plans[self.choices[0]][1] if self.choices else bytearray()
        yield follow(plan, position, legal)

    def _rank(self, position: bytearray, others: "Iterable[bytearray | None]") -> "Iterator[None]":
        """Put the held card's placings in order of risk. Of equals, the first found leads."""
        plans, choices = self.plans, self.choices
        for plan in others:
            if plan:
                value, move = risk(plan, self.weights), follow(plan, position, choices)
                if value < (plans[move][0] if move in plans else DEADLOCK):
                    if move in plans:
                        choices.remove(move)
                    plans[move] = value, plan
                    choices.insert(len([1 for other in choices if plans[other][0] <= value]), move)
            yield None

    def reason(self, position: bytearray, move: int) -> str:
        if move == DRAW:
            return "Bottom cards can wait" if len(moves(position)) > 1 else ""
        index = move - PLACE
        if 4 <= index < 8:
            start = STARTS[index]
            if min(position[start : start + position[index]] + position[HELD : HELD + 1]) > 47:
                return "Keeps a pile for kings"
            if move not in self.plans:
                return ""
            plan = self.plans[move][1]
            return "Meant for top pile %d" % (list(plan).index(plan[TOPS + index - 4]) // 14 + 1)
        if move >= LIFT and position[4 + (move - LIFT >> 2)] == 1:
            return "Empties a bottom pile"
        after = position[:]
        after[HELD] = NOTHING
        before = moves(after)
        after[HELD] = position[HELD]
        apply(after, move)
        for other in moves(after):
            if other >= LIFT and other not in before:
                return "Frees a bottom card"
        return ""

    def improve(self, plan: bytearray, others: "Iterable[bytearray | None]") -> "Iterator[None]":
        """Overwrite a plan, which may be empty, with each other one that is less risky."""
        least = risk(plan, self.weights) if plan else DEADLOCK
        for other in others:
            if other and (value := risk(other, self.weights)) < least:
                least = value
                plan[:] = other
            yield None


def follow(plan: bytearray, position: bytearray, legal: list[int]) -> int:
    """The plan's move. With no plan, score if possible, and else bury the fewest cards."""
    if position[HELD] == NOTHING:
        for move in legal:
            pile, row = divmod(move - LIFT, 4)
            if move != DRAW and (not plan or plan[plan[NEXT + row]] == plan[TOPS + pile]):
                return move
        return DRAW
    if not plan:
        return min(legal, key=lambda move: (move >= PLACE + 4 and position[move - PLACE] + 1, move))
    pile = 0
    while plan[TOPS + pile] >> 2 == position[4 + pile]:
        pile += 1
    for row in range(4):
        if plan[plan[NEXT + row]] == plan[TOPS + pile]:
            return PLACE + row
    return PLACE + 4 + pile
