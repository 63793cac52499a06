"""Klondike's coach: it plays a card only as part of the best way to turn up a face-down one.

Cards left in the stock can be had again at any pass, so it commits none sooner than it must. With
no way to turn a card up, it plays what it can from the stock or to home; with none of that, it has
no hint. With a limit on passes it takes each card as it comes, and looks ahead only to see whether
drawing is of any use. The hint depends on the position alone.
"""

from engine.cards import RANKS
from engine.coaches.klondike_layout import Layout
from engine.columns import WHERE, pile, score, top
from engine.const import const
from engine.klondike import (
    DRAW,
    HIDDEN,
    PACKET,
    PASSES,
    SEEN,
    STOCK,
    WASTE,
    apply,
    moves,
    safe_move,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    # The best plan's first move, if there is one; the first moves of the ways to turn a card up.
    Found = tuple[list[int], list[int]]

# Effort is counted in moves made, three times that for moves judged, and _NODE more a position.
_EFFORT = const(2300)
_NODE = const(6)
_NODES = const(256)  # positions in one search
_AHEAD = const(8)  # moves within which a step back must pay
_BITS = const(2039)  # for the keys of the positions met
_LAST = const(512)  # marks a move that only ends a plan
_TURN = const(10000)  # puts turning a card up before all else
_PLAY = const(5000)  # and next, playing one from the stock
# Until the stock has all been shown, a plan must be worth this much: for draw 1, for draw 3.
_URGENT = (121, 189)


class Coach:
    def __init__(self) -> None:
        self.choices: list[int] = []
        self.wanted = -1  # the card that the last hint draws for
        # The last few searches, by what they depend on: drawing towards a card needs no new one.
        self.recent: list[tuple[bytes, Found]] = []

    def think(self, position: bytearray) -> "Iterator[int | None]":
        """Safe moves come first, so it is all one to the hints whether Quick Play makes them."""
        self.choices, self.wanted = [], -1
        move = safe_move(position)
        limited = position[PASSES]
        if move is None and position[PACKET] == 1 and not (limited or any(position[HIDDEN:])):
            # Nothing can go wrong now: the lowest card left is on top of a column, or can be drawn.
            move = max(moves(position), key=lambda move: (move >> 6, move))
        if move is not None:
            yield move
            return
        best, turning = yield from self._recall(position)
        if best and Layout(position).steps_back(best[0]) and not (yield from self._gains(position)):
            best, turning = yield from self._search(Layout(position), False)
        if limited and not (best or _has_unseen(position)):
            best, _ = yield from self._search(Layout(position, True), False)
        for move in turning:
            if _in_rules(position, move) not in self.choices:
                self.choices.append(_in_rules(position, move))
        if best:
            self.wanted = best[0] & 63
            yield _in_rules(position, best[0])
        elif _has_unseen(position):
            yield DRAW

    def _gains(self, position: bytearray) -> "Generator[None, None, bool]":
        """Whether the searches from here on lead to a gain for good, or to more cards at home.

        A step back is hinted only if they do, and so hints cannot go round in circles.
        """
        position, home = position[:], score(position)
        for _ in range(_AHEAD):
            move = safe_move(position)
            if move is None:
                best, _ = yield from self._recall(position)
                if not best:
                    return _has_unseen(position)
                move = _in_rules(position, best[0])
            source = position[WHERE + (move & 63)]
            if move == DRAW or source == WASTE:
                return True
            if _is_head(position, move) and position[HIDDEN + source]:
                return True
            apply(position, move)
            if score(position) > home:
                return True
        return False

    def _recall(self, position: bytearray) -> "Generator[None, None, Found]":
        yield None
        layout = Layout(position)
        facts = bytes(layout.start + layout.hidden)
        facts += bytes((layout.drawn, layout.packet, layout.passes))
        for known, found in self.recent:
            if known == facts:
                return found
        found = yield from self._search(layout, True)
        self.recent = self.recent[-2:] + [(facts, found)]
        return found

    def _search(self, layout: Layout, may_step_back: bool) -> "Generator[None, None, Found]":
        """Breadth first. A node is a position: its worth, 9 bits of move and 8 of parent.

        The tables are in pages of 128 bytes: a crowded heap may have no gap for more.
        """
        nodes = [[0] * 32]
        seen = bytearray(128), bytearray(128)
        _is_new(seen, layout.key + layout.drawn)
        ranked: dict[int, int] = {}  # by first move, the best way to turn a card up
        plan: list[int] = []
        best = -_TURN if layout.known or layout.passes else _TURN + _URGENT[layout.packet >> 1]
        effort, node, count = _EFFORT, 0, 1
        # Past its effort, the search goes on only while it lacks what would make a good plan.
        patient = any(layout.hidden)
        if layout.known and layout.passes:  # any plan shows that drawing is of use
            effort, patient = 0, False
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
                if not (node or may_step_back) and layout.steps_back(move):
                    continue
                worth = so_far + layout.worth(move)
                if layout.turns(move):
                    worth += _TURN
                    first = line[0] if node else move % _LAST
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
                    if gain + layout.gain(move) > 52:
                        worth += _PLAY
                if worth > best:
                    best, plan = worth, line + [move % _LAST]
            node += 1
        return plan[:1], [move for _, move in sorted([(-ranked[move], move) for move in ranked])]

    def reason(self, position: bytearray, move: int) -> str:
        if move == DRAW:
            card = self.wanted
            if card >= 0 and _in_rules(position, card) == DRAW:
                return "Looks for the " + RANKS[card >> 2].replace("T", "10") + "♣♦♥♠"[card & 3]
            return "Shows more of the deck" if _has_unseen(position) else ""
        if move == safe_move(position):
            return "No column needs it"
        if _is_head(position, move):
            hidden = position[HIDDEN + position[WHERE + (move & 63)]]
            return "Turns up a card" if hidden else "Frees a column"
        return "Helps to turn up a card" if move in self.choices else ""


def _has_unseen(position: bytearray) -> bool:
    return position[STOCK] > 0 and not position[SEEN]


def _is_head(position: bytearray, move: int) -> bool:
    """Whether a move takes all of a column's face-up cards."""
    source = position[WHERE + (move & 63)]
    return source < WASTE and pile(position, source)[position[HIDDEN + source]] == move & 63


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
