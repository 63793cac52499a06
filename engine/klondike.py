"""The rules of Klondike, in the layout of engine.columns.

Pile 7 is the waste. The stock lies at the far end of the waste's 24 places, next card first. A
card that is face down, there or in a column, counts as being in pile STOCK. There are no cells,
so their four places hold the scoring, the passes and the points.
"""

from engine.columns import HOME as HOME
from engine.columns import SIZE as SIZE
from engine.columns import (
    STARTS,
    accepts,
    carry,
    finishing_move,
    going_home,
    push,
    top,
)
from engine.columns import WHERE as WHERE
from engine.columns import pile as pile
from engine.columns import wins as wins
from engine.const import const

NAME = "klondike"
HAS_LISTS = True
OPTIONS = (
    ("draw", "13"),
    ("quick", ("on", "off")),
    ("winnable", ("off", "on")),
    ("scoring", ("cards", "standard", "vegas")),
    ("passes", ("unlimited", "1", "3")),
)
TOP_SCORE = 745  # in Standard: 52 cards home, 24 by way of a column, and 21 turned up

WASTE = const(7)
STOCK = const(12)  # how many cards it has
PACKET = const(13)  # how many a draw takes
SEEN = const(14)  # 1 once the waste has been turned over, so that the stock has all been shown
_IDLE = const(15)  # 1 in a pass that has moved no card so far; 2 after a whole such pass
_END = const(225)
SCORING = const(277)  # its place among the option's values
PASSES = const(278)  # how many are left, this one among them; 0 for no limit
_POINTS = const(279)  # Standard's, in two bytes, the low one first
_STANDARD = const(1)

HIDDEN = SIZE  # + column: how many of its cards are face down

DRAW = const(64 * WASTE)  # also turns the waste over


def deal(cards: bytearray, state: int, options: bytes) -> bytearray:
    position = bytearray(HIDDEN) + bytes(range(7))
    dealt = 0
    for last in (1, 2, 3, 4, 5, 6, 0):
        for column in range(6, last - 1, -1):
            dealt += 1
            push(position, column, cards[-dealt])
    for index in range(24):
        position[_END - 1 - index] = cards[index]
    for card in cards[:24] + cards[31:]:
        position[WHERE + card] = STOCK
    position[STOCK] = 24
    position[PACKET] = 1 + 2 * options[0]
    position[_IDLE] = 1
    position[SCORING], position[PASSES] = options[3], (0, 1, 3)[options[4]]
    return position


def score(position: bytearray) -> int:
    if position[SCORING] == _STANDARD:
        return position[_POINTS] + 256 * position[_POINTS + 1]
    cards = sum(position[HOME:STOCK])
    return 5 * cards - 52 if position[SCORING] else cards


def moves(position: bytearray) -> list[int]:
    if wins(position):
        return []
    legal = [DRAW] if allows(position, DRAW) else []
    for source in range(8):
        card = top(position, source)
        if card >> 2 == position[HOME + (card & 3)]:
            legal.append(card + 64 * (HOME + (card & 3)))
    for target in range(7):
        under = top(position, target) - 4
        if under >= 0 or not position[target]:
            for card in (under ^ 1, under ^ 2) if under >= 0 else (48, 49, 50, 51):
                source = position[WHERE + card]
                if source < WASTE or (source < STOCK and top(position, source) == card):
                    legal.append(card + 64 * target)
    return legal


def allows(position: bytearray, move: int) -> bool:
    if move == DRAW:
        return position[STOCK] > 0 or (position[WASTE] > 0 and position[PASSES] != 1)
    card, target = move & 63, move >> 6
    source = position[WHERE + card] if card < 52 else STOCK
    if source == STOCK or target == WASTE or (source > WASTE and wins(position)):
        return False
    if (source >= WASTE or target > WASTE) and top(position, source) != card:
        return False
    if target < WASTE and not position[target]:
        return card >= 48
    return accepts(position, card, target)


def apply(position: bytearray, move: int) -> None:
    points = 0  # by Standard scoring
    if move != DRAW:
        source = position[WHERE + (move & 63)]
        points = 10 if move >= 64 * HOME else -15 if source >= HOME else 5 * (source == WASTE)
        carry(position, move & 63, move >> 6)
        position[_IDLE] = 0
        if source < WASTE and 0 < position[source] == position[HIDDEN + source]:
            position[HIDDEN + source] -= 1
            position[WHERE + top(position, source)] = source
            points += 5
    elif position[STOCK]:
        for _ in range(min(position[PACKET], position[STOCK])):
            place = _END - position[STOCK]
            card = position[place]
            position[place] = 0
            position[STOCK] -= 1
            push(position, WASTE, card)
        if position[_IDLE] and not position[STOCK]:
            position[_IDLE] = 2
    else:
        while position[WASTE]:
            position[WASTE] -= 1
            place = STARTS[WASTE] + position[WASTE]
            card = position[place]
            position[place] = 0
            position[STOCK] += 1
            position[_END - position[STOCK]] = card
            position[WHERE + card] = STOCK
        position[SEEN] = 1
        position[_IDLE] = position[_IDLE] or 1
        position[PASSES] = max(0, position[PASSES] - 1)
        points = -100 if position[PACKET] == 1 else -20
    if position[SCORING] == _STANDARD:
        points = max(0, score(position) + points)
        position[_POINTS], position[_POINTS + 1] = points & 255, points >> 8


def stock(position: bytearray) -> bytearray:
    """The stock's cards, next card first."""
    return position[_END - position[STOCK] : _END]


def safe_move(position: bytearray) -> "int | None":
    """A move home that cannot lose the game. One from a waste of threes changes the packets."""
    return going_home(position, range(8 if position[PACKET] == 1 else 7), False)


def quick_move(position: bytearray) -> "int | None":
    """What Quick Play does after a move: send a safe card home, or finish."""
    move = safe_move(position)
    if move is not None or max(position[HIDDEN:]) or wins(position):
        return move
    if position[PACKET] == 3:
        return finishing_move(position, range(8))
    if position[PASSES] or position[SCORING] == _STANDARD:
        from engine.klondike_finish import finishes

        # It never spends the player's points on turning the waste over.
        turns = 0 if position[SCORING] == _STANDARD else position[PASSES] - 1
        if not finishes(position, pile(position, WASTE), stock(position), turns):
            return None
    # Drawing by ones, the lowest card left is always on top of its column, or can be drawn.
    for move in moves(position):
        if move >= 64 * HOME:
            return move
    return DRAW


def idle(position: bytearray) -> bool:
    """Whether a whole pass has moved no card, or there is no more drawing."""
    return position[_IDLE] == 2 or not allows(position, DRAW)


def visible(position: bytearray) -> bytearray:
    """A copy with 255 for each card that has never been shown."""
    known = bytearray(position)
    for column in range(7):
        count = position[HIDDEN + column]
        known[STARTS[column] : STARTS[column] + count] = b"\xff" * count
    if not position[SEEN]:
        known[_END - position[STOCK] : _END] = b"\xff" * position[STOCK]
    return known
