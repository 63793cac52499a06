"""A best-first search of a rule file's game, among the cards that are known.

Its order and its effort depend only on the positions that it meets, and not on the way to them.
So the search from the next position of a line meets the rest of that line again. It then finds the
same goal, a move nearer, or a better one: hints cannot go round in circles.
"""

from engine.coaches.patience_judge import Judge
from engine.const import const
from engine.patience import DECK, GROUPS, LIMIT, STARTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.patience.rules import Patience

    # A position's worth, key, parent, the move from that, its depth, and its line's first move.
    Node = tuple[int, int, "Node | None", int, int, int]

# Effort is counted in moves made, and _NODE more for each list of moves.
_EFFORT = const(700)
_NODES = const(100)  # positions in one search
_OPEN_EFFORT = const(3000)  # where there is no deck and no face-down card
_OPEN_NODES = const(256)
_NODE = const(5)
_UNKNOWN = const(255)


class Search:
    def __init__(self, rules: "Patience", position: bytearray) -> None:
        self.rules = rules
        self.start = position
        self.judge = Judge(rules, position)
        self.open = rules.names[0] != "deck" and not self.judge.hidden(position)
        self.plan: list[int] = []  # the way to a win, last move first

    def run(self) -> "Generator[None, None, list[int]]":
        """Returns the moves that lead to a gain, best first, or just one that leads to a win."""
        rules, judge, start = self.rules, self.judge, self.start
        effort, room = (_OPEN_EFFORT, _OPEN_NODES) if self.open else (_EFFORT, _NODES)
        hidden, toll = judge.hidden(start), max(1, judge.weights[-1])
        # A deck that waits for the spaces to be filled makes a space no gain by itself.
        waits = start[DECK] == 3 and rules.size(start, 0)
        least = -1 << 29 if waits and not rules.can_draw(start) else 0
        ranked: dict[int, int] = {}
        node: Node = (0, 0, None, 0, 0, 0)
        waiting, keys = [node], [0]
        position, after = start[:], start[:]
        while waiting and effort > 0:
            last, node = node, waiting.pop()
            line = _line(node, last)
            if len(line) == node[4]:
                position[:] = start
            while line:
                yield from self.play(position, line.pop())
            judge.look(position)
            effort -= _NODE
            for move in self.moves(position):
                after[:] = position
                for _ in self.play(after, move):
                    effort -= 1
                    yield None
                gain, change = judge.compare(after, move)
                first, depth = node[5] or move, node[4] + 1
                child = node[0] + gain, node[1] + change, node, move, depth, first
                if rules.wins(after):
                    self.plan = _line(child, None)
                    return [first]
                worth = child[0] - toll * depth
                if worth > ranked.get(first, least) and (
                    not waits or judge.hidden(after) < hidden or rules.can_draw(after)
                ):
                    ranked[first] = worth
                if child[1] not in keys:
                    keys.append(child[1])
                    _insert(waiting, child)
                    if len(keys) > room:
                        keys.remove(waiting.pop(0)[1])
        return [move for _, move in sorted([(-ranked[move], move) for move in ranked])]

    def play(self, position: bytearray, move: int) -> "Iterator[None]":
        """Make a move and, with all cards open, the safe moves home that it lets follow."""
        rules = self.rules
        rules.apply(position, move)
        yield None
        if self.open and rules.play == "build":
            source, target = rules.route(position, move)
            if target in rules.homes or rules.top(position, source) in self.judge.wants(position):
                while safe := rules.quick_move(position):
                    rules.apply(position, safe)
                    yield None

    def moves(self, position: bytearray) -> "Iterator[int]":
        """The legal moves that are worth a thought, and need no unknown card."""
        rules, judge = self.rules, self.judge
        space = 0
        for move in rules.moves(position):
            if move == rules.DRAW:
                if not is_blind(rules, position):
                    yield move
                continue
            source, target = rules.route(position, move)
            assert target is not None
            at = position[STARTS + 1 + source] - rules.length(position, move)
            top = rules.top(position, target)
            if source in rules.homes or _UNKNOWN in (position[at], top):
                continue
            if target in rules.columns:
                under = position[at - 1] if at > position[STARTS + source] else -1
                if top < 0:
                    space = space or target + 1
                    if space != target + 1:
                        continue  # one space is as good as another
                # Cards that can move as one are parted only to free a card for home.
                if (
                    source in rules.columns
                    and position[GROUPS]
                    and not position[LIMIT]
                    and judge.joins(position[at], under)
                    and under not in judge.wanted
                ):
                    continue
            yield move


def is_blind(rules: "Patience", position: bytearray) -> bool:
    """Whether a draw would show a card that is not known."""
    return rules.names[0] == "deck" and b"\xff" in rules.pile(position, 0)


def _line(node: "Node", since: "Node | None") -> list[int]:
    """The moves to a node, last first, from `since` if that is on the way."""
    line = []
    while node[2] and node is not since:
        line.append(node[3])
        node = node[2]
    return line


def _insert(waiting: "list[Node]", node: "Node") -> None:
    """Keep the list in rising order. No two keys are equal, so no two parents are compared."""
    low, high = 0, len(waiting)
    while low < high:
        middle = low + high >> 1
        if waiting[middle] < node:
            low = middle + 1
        else:
            high = middle
    waiting.insert(low, node)
