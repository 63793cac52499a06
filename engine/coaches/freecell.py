"""FreeCell's coach: it searches for a whole solution, and then gives its moves one by one.

The search is best first, in tables of a fixed size. When they are full it starts again with luck
added to its judgement, which wins more deals than one long search does.
"""

from array import array

from engine.coaches.freecell_layout import AT_ONCE, BASE, Layout
from engine.columns import CELLS, HOME, WHERE, pile, top
from engine.const import const
from engine.freecell import apply, safe_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Effort is counted in moves made or listed, and _NODE more for each list.
_EFFORT = const(68000)
_NODE = const(10)
_NODES = const(256)  # positions in one search, so that no table is over 512 bytes
_WAITING = const(63)  # untried moves that are remembered
_BITS = const(4093)  # for the keys of the positions met
_SAFE = const(16384)  # marks the step of a safe move
_LUCK = const(60)
_SLICE = const(31)  # a mask: a long way between two positions pauses at every 32nd move


class Coach:
    def __init__(self) -> None:
        self.past: list[int] = []  # the key of each position on the plan
        self.plan = array("H")  # and its move, as a card + 64 * what the card will lie on
        self.effort = 0
        # Kept, since later in a game a board's heap may have no gap for them.
        self.tables = bytearray(_NODES), array("H", range(_NODES)), [0] * 128

    def think(self, position: bytearray) -> "Iterator[int | None]":
        """Safe moves come first and are no part of the plan, so Quick Play may make them."""
        first = move = safe_move(position)
        while move is not None:
            yield None
            apply(position, move)
            move = safe_move(position)
        if sum(position[HOME:CELLS]) == 52:
            yield first
            return
        yield None
        key = Layout(position).key
        self.effort = _EFFORT
        luck = 0
        while key not in self.past:
            if self.effort <= 0:
                return
            yield None
            yield from self._search(Layout(position), luck)
            luck += 1
        yield None
        if first is None:
            under, card = divmod(self.plan[self.past.index(key)], 64)
            if under >= BASE + 8:
                first = card + 64 * (CELLS if under < BASE + 12 else HOME + (card & 3))
            else:
                tops = [top(position, column) for column in range(8)]
                first = card + 64 * tops.index(under if under < BASE else -1)
        yield first

    def _search(self, layout: Layout, luck: int) -> "Iterator[None]":
        """Leaves a plan if it finds one. A node is a position: its parent, and the move from it."""
        parents, steps, waiting = self.tables
        del waiting[:]  # ascending: worth, then 9 bits of node, then 10 of move
        seen = bytearray(_BITS // 8 + 1)
        line: list[int] = []  # the nodes still to go down through
        noise = luck and _LUCK
        salt = 977 * luck
        node = last = 0
        while last < _NODES - 1 and self.effort > 0:
            yield None
            moves = layout.moves(steps[node] & 63 if node else -1)
            if moves is None:
                yield from self._adopt(layout, parents, steps, node)
                return
            self.effort -= len(moves) + _NODE
            for move in moves:
                if noise:
                    luck = luck * 1021 % 1048573
                    move += (luck >> 5) % noise << 19
                move += node << 10
                low, high = 0, len(waiting)
                while low < high:
                    middle = low + high >> 1
                    if waiting[middle] < move:
                        low = middle + 1
                    else:
                        high = middle
                waiting.insert(low, move)
            del waiting[:-_WAITING]
            while True:
                if not waiting:
                    return
                move = waiting[-1]
                del waiting[-1:]  # `pop` would give back the list's room
                # Go back to where the two lines part, then down the other. Parents come first.
                target = move >> 10 & _NODES - 1
                while node != target or line:
                    if node > target:
                        layout.undo(steps[node] % _SAFE)
                        node = parents[node]
                    elif node < target:
                        line.append(target)
                        target = parents[target]
                        continue
                    else:
                        node = target = line.pop()
                        layout.step(steps[node] & 1023)
                    self.effort -= 1
                    if not self.effort & _SLICE:
                        yield None
                step = layout.step(move & 1023)
                bit = (layout.key + salt) % _BITS
                # Two keys may share a bit, which must not end a long row of safe moves.
                if move >= AT_ONCE or not seen[bit >> 3] & 1 << (bit & 7):
                    break
                layout.undo(step)
                self.effort -= 2
                if self.effort & _SLICE < 2:
                    yield None
            seen[bit >> 3] |= 1 << (bit & 7)
            last += 1
            parents[last], steps[last] = node, step + _SAFE * (move >= AT_ONCE)
            node = last

    def _adopt(
        self, layout: Layout, parents: bytearray, steps: "array[int]", node: int
    ) -> "Iterator[None]":
        """Make the line that leads to a node the plan."""
        past, plan = [], array("H")
        while node:
            if not node & 7:
                yield None
            step, node = steps[node], parents[node]
            card, target = step & 63, step >> 6 & 15
            under = layout.under[card] if target < 8 else BASE + target
            layout.undo(step % _SAFE)
            if step < _SAFE:
                plan.append(card + 64 * under)
                past.append(layout.key)
        self.past, self.plan = past, plan

    def reason(self, position: bytearray, move: int) -> str:
        if move == safe_move(position):
            return "No column needs it"
        card = move & 63
        source = position[WHERE + card]
        if source >= CELLS:
            return "Frees a cell"
        for under in pile(position, source):
            if under == card:
                break
            if under >> 2 == position[HOME + (under & 3)]:
                return "Digs for an ace" if under < 4 else "Digs for a card for home"
        return "Frees a column" if pile(position, source)[0] == card else "Leads to a win"
