"""Klondike's coach: it plays a card only as part of the best way to turn up a face-down one.

Cards left in the stock can be had again at any pass, so it commits none sooner than it must. With
no way to turn a card up, it plays what it can from the stock or to home; with none of that, it has
no hint. Every plan thus ends nearer the game's end, and hints cannot go round in circles.
"""

from engine.cards import RANKS
from engine.coaches.klondike_layout import Layout
from engine.columns import WHERE, pile, top
from engine.const import const
from engine.klondike import DRAW, HIDDEN, STOCK, WASTE, moves, safe_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Effort is counted in moves made, three times that for moves judged, and _NODE more a position.
_EFFORT = const(2300)
_NODE = const(6)
_NODES = const(256)  # positions in one search
_BITS = const(2039)  # for the keys of the positions met
_LAST = const(512)  # marks a move that only ends a plan
_TURN = const(10000)  # puts turning a card up before all else
# Until the stock has all been shown, a plan must be worth this much: for draw 1, for draw 3.
_URGENT = (121, 189)


class Coach:
    def __init__(self) -> None:
        self.past: list[int] = []  # the key of each position on the plan
        self.plan: list[int] = []  # and its move
        self.best = 0  # the plan's worth
        self.choices: list[int] = []
        self.wanted = -1  # the card that the last hint draws for
        self.done = False  # whether the first search, which the player waits for, is past

    def think(self, position: bytearray) -> "Iterator[int | None]":
        """Safe moves come first, so it is all one to a plan whether Quick Play makes them."""
        self.choices, self.wanted = [], -1
        move = safe_move(position)
        if move is not None:
            yield move
            return
        layout = Layout(position)
        yield None
        if layout.packet == 1 and not any(layout.hidden):
            # Nothing can go wrong now: the lowest card left is on top of a column, or can be drawn.
            self.best = 0
            yield max(moves(position), key=lambda move: (move >> 6, move))
            return
        past, plan = self.past, self.plan
        if layout.key not in past or not layout.reaches(plan[past.index(layout.key)] & 63):
            yield from self._search(position, layout)
        if layout.key in self.past:
            move = self.plan[self.past.index(layout.key)]
            self.wanted = move & 63
            yield _in_rules(position, move)
        elif not layout.known:
            yield DRAW

    def _search(self, position: bytearray, layout: Layout) -> "Iterator[None]":
        """Breadth first. A node is a position: its worth, 9 bits of move and 8 of parent.

        The tables are in pages of 128 bytes: a crowded heap may have no gap for more.
        """
        nodes = [[0] * 32]
        seen = bytearray(128), bytearray(128)
        _is_new(seen, layout.key + (layout.drawn if layout.drawn % layout.packet else 0))
        ranked: dict[int, int] = {}  # by first move, the best way to turn a card up
        plan: list[int] = []
        best = -_TURN if layout.known else _TURN + _URGENT[layout.packet >> 1]
        effort, node, count = _EFFORT, 0, 1
        # Past its effort, the search goes on only while it lacks what would make a good plan.
        patient = self.done and any(layout.hidden)
        while node < count and (effort > 0 or (layout.known and not (ranked if patient else plan))):
            yield None
            line: list[int] = []
            parent, so_far = node, nodes[node >> 5][node & 31] >> 17
            while parent:
                parent = nodes[parent >> 5][parent & 31]
                line.insert(0, parent >> 8 & 511)
                parent &= 255
            layout.restart()
            gain = 0
            for move in line:
                gain += layout.gain(move)
                layout.step(move)
            effort -= len(line) + _NODE
            for index, move in enumerate(layout.moves(not node)):
                if index & 7 == 3:
                    yield None
                effort -= 3
                worth = so_far + layout.worth(move)
                if layout.turns(move):
                    worth += _TURN
                    first = _in_rules(position, line[0] if node else move)
                    ranked[first] = max(worth, ranked.get(first, 0))
                else:
                    if not _is_new(seen, layout.after(move)) and node:
                        continue
                    if move < _LAST and count < _NODES:
                        if not count & 31:
                            nodes.append([0] * 32)
                        nodes[-1][count & 31] = worth << 17 | move << 8 | node
                        count += 1
                    if gain + layout.gain(move) <= 0:
                        continue
                if worth > best:
                    best, plan = worth, line + [move % _LAST]
            node += 1
        layout.restart()
        self.past = []
        for move in plan:
            self.past.append(layout.key)
            layout.step(move)
        layout.restart()
        self.plan, self.best, self.done = plan, best, True
        self.choices = [move for _, move in sorted([(-ranked[move], move) for move in ranked])]

    def reason(self, position: bytearray, move: int) -> str:
        if move == DRAW:
            card = self.wanted
            if card >= 0 and _in_rules(position, card) == DRAW:
                return "Looks for the " + RANKS[card >> 2].replace("T", "10") + "♣♦♥♠"[card & 3]
            return "" if Layout(position).known else "Shows more of the deck"
        if move == safe_move(position):
            return "No column needs it"
        source = position[WHERE + (move & 63)]
        if source < WASTE and pile(position, source)[position[HIDDEN + source]] == move & 63:
            return "Turns up a card" if position[HIDDEN + source] else "Frees a column"
        return "Helps to turn up a card" if self.best > _TURN // 2 else ""


def _is_new(seen: tuple[bytearray, bytearray], key: int) -> bool:
    key %= _BITS
    page, place, bit = seen[key & 1], key >> 4, 1 << (key >> 1 & 7)
    new = not page[place] & bit
    page[place] |= bit
    return new


def _in_rules(position: bytearray, move: int) -> int:
    """A layout's move as the rules know it; a draw while its card has yet to come to the top."""
    card, target = move & 63, move >> 6 & 7
    if position[WHERE + card] in (WASTE, STOCK) and card != top(position, WASTE):
        return DRAW
    return card + 64 * (8 + (card & 3) if target == 7 else target)
