"""FreeCell's coach: it searches for a whole solution, and then gives its moves one by one.

The search is best first, in tables of a fixed size. When they are full it starts again with luck
added to its judgement, which wins more deals than one long search does. Asked again where it gave
up, it goes on with new luck.
"""

from array import array

from engine.coaches.freecell_layout import AT_ONCE, BASE, Layout
from engine.columns import CELLS, HOME, SIZE, WHERE, pile, top, wins
from engine.const import const
from engine.freecell import apply, safe_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.protocols import Notes

    Plan = tuple[list[int], list[int]]

# Effort is counted in moves made or listed, and _NODE more for each list.
_EFFORT = const(68000)
_OTHER_EFFORT = const(8000)  # for a next best move
_NODE = const(10)
_NODES = const(256)  # positions in one search, so that no table is over 512 bytes
_WAITING = const(63)  # untried moves that are remembered
_BITS = const(4093)  # for the keys of the positions met
_SAFE = const(16384)  # marks the step of a safe move
_LUCK = const(60)
_SLICE = const(31)  # a mask: a long way between two positions pauses at every 32nd move


def _in_rules(card: int, index: int) -> int:
    """The move of a card to one of a layout's piles."""
    return card + 64 * (index if index < 8 else CELLS if index < 12 else HOME + (card & 3))


def _settled(position: bytearray) -> "Generator[None, None, bytearray]":
    """A copy with the safe moves made. They are no part of a plan, so Quick Play may make them."""
    position = position[:]
    while (move := safe_move(position)) is not None:
        yield None
        apply(position, move)
    yield None
    return position


class Coach:
    SHOWN = SIZE

    def __init__(self) -> None:
        # Three lists: the key of each position on the plan; its move, as a card + 64 * what the
        # card will lie on; and the key last given up on, with the luck to go on with there.
        self.notes: Notes = []
        self.effort = 0
        # Kept, since later in a game a board's heap may have no gap for them.
        self.tables = array("H", range(_NODES)), bytearray(_NODES), [0] * (_WAITING + 1)

    def think(self, position: bytearray) -> "Iterator[int | None]":
        safe = safe_move(position)
        position = yield from _settled(position)
        if wins(position):
            yield safe
            return
        key = Layout(position).key
        past, plan, failed = self.notes or [[], [], []]
        self.effort = _EFFORT
        luck = failed[1] if failed[:1] == [key] else 0
        while key not in past:
            if self.effort <= 0:
                self.notes[:] = [past, plan, [key, luck]]
                return
            yield None
            if found := (yield from self._search(Layout(position), luck)):
                past, plan = found
                self.notes[:] = [past, plan, []]
            luck += 1
        yield None
        under, card = divmod(plan[past.index(key)], 64)
        if safe is not None:
            yield safe
        elif under >= BASE + 8:
            yield _in_rules(card, under - BASE)
        else:
            tops = [top(position, column) for column in range(8)]
            yield card + 64 * tops.index(under if under < BASE else -1)

    def another(self, position: bytearray, given: list[int]) -> "Iterator[int | None]":
        """The likeliest other move after which the first search of `think` finds a win."""
        self.effort = _OTHER_EFFORT
        for step in sorted(Layout(position).moves(-1) or (), reverse=True):
            move = _in_rules(step & 63, step >> 6 & 15)
            if move not in given and self.effort > 0:
                after = position[:]
                apply(after, move)
                after = yield from _settled(after)
                if wins(after) or (yield from self._search(Layout(after), 0)):
                    yield move
                    return

    def _search(self, layout: Layout, luck: int) -> "Generator[None, None, Plan | None]":
        """Returns any plan found. A node is a position: its parent, and the move from it."""
        steps, parents, waiting = self.tables
        del waiting[:]  # ascending: worth, then 9 bits of node, then 10 of move
        seen = [bytearray(128) for _ in range(4)]  # a bit for each key, in rows of 1,024
        line: list[int] = []  # the nodes still to go down through
        noise = luck and _LUCK
        salt = 977 * luck
        node = last = 0
        while last < _NODES - 1 and self.effort > 0:
            yield None
            moves = layout.moves(steps[node] & 63 if node else -1)
            if moves is None:
                return (yield from self._plan(layout, node))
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
                if len(waiting) > _WAITING:
                    del waiting[:1]
            while True:
                if not waiting:
                    return None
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
                row = seen[bit >> 10]
                # Two keys may share a bit, which must not end a long row of safe moves.
                if move >= AT_ONCE or not row[bit >> 3 & 127] & 1 << (bit & 7):
                    break
                layout.undo(step)
                self.effort -= 2
                if self.effort & _SLICE < 2:
                    yield None
            row[bit >> 3 & 127] |= 1 << (bit & 7)
            last += 1
            parents[last], steps[last] = node, step + _SAFE * (move >= AT_ONCE)
            node = last
        return None

    def _plan(self, layout: Layout, node: int) -> "Generator[None, None, Plan]":
        """The line that leads to a node."""
        steps, parents, _ = self.tables
        past, plan = [], []
        while node:
            if not node & 7:
                yield None
            step, node = steps[node], parents[node]
            card, target = step & 63, step >> 6 & 15
            under = layout.under[card] if target < 8 else BASE + target
            layout.undo(step % _SAFE)
            if step < _SAFE:
                past.append(layout.key)
                plan.append(card + 64 * under)
        return past, plan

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
                return "Digs for an ace" if under < 4 else "Digs for a home card"
        return "Frees a column" if pile(position, source)[0] == card else "Leads to a win"
