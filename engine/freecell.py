"""The rules of FreeCell, in the layout of engine.columns. A move to CELLS takes the first free."""

from engine.columns import CELLS as CELLS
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
from engine.columns import score as score
from engine.columns import wins as wins

NAME = "freecell"
HAS_LISTS = True
OPTIONS = (("quick", ("on", "off")), ("winnable", ("off", "on")))
TOP_SCORE = 52

SOURCES = (0, 1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 15)  # the piles that a card may leave


def deal(cards: bytearray, state: int, options: bytes) -> bytearray:
    position = bytearray(SIZE)
    for index in range(52):
        push(position, index & 7, cards[51 - index])
    return position


def longest(position: bytearray, target: int) -> int:
    """How many cards may move to a column at once."""
    count = 5 - sum(position[CELLS:WHERE])
    for column in range(8):
        if column != target and not position[column]:
            count *= 2
    return count


def run(position: bytearray, index: int) -> int:
    """How many cards at the top of a pile lie in sequence."""
    end = STARTS[index] + position[index]
    place = end - 1
    while place > STARTS[index] and 0 < (position[place - 1] - 4) ^ position[place] < 3:
        place -= 1
    return end - place if position[index] else 0


def moves(position: bytearray) -> list[int]:
    legal = []
    empty = [column for column in range(8) if not position[column]]
    limit = longest(position, -1)
    free = sum(position[CELLS:WHERE]) < 4
    depths = bytearray(52)  # of each card that heads a run: the run's length
    for source in SOURCES:
        if position[source]:
            end = STARTS[source] + position[source]
            card = position[end - 1]
            if card >> 2 == position[HOME + (card & 3)]:
                legal.append(card + 64 * (HOME + (card & 3)))
            if free and source < HOME:
                legal.append(card + 64 * CELLS)
            for depth in range(1, run(position, source) + 1):
                card = position[end - depth]
                depths[card] = depth
                if 2 * depth <= limit:
                    for target in empty:
                        legal.append(card + 64 * target)
    for target in range(8):
        under = top(position, target) - 4
        if under >= 0:
            for card in (under ^ 1, under ^ 2):
                if 0 < depths[card] <= limit:
                    legal.append(card + 64 * target)
    return legal


def allows(position: bytearray, move: int) -> bool:
    card, target = move & 63, move >> 6
    source = position[WHERE + card] if card < 52 else HOME
    if source not in SOURCES:
        return False
    if top(position, source) != card:
        count = (card >> 2) - (top(position, source) >> 2) + 1
        if target >= HOME or not 1 < count <= min(run(position, source), longest(position, target)):
            return False
        if position[STARTS[source] + position[source] - count] != card:
            return False
    if target == CELLS:
        return source < HOME and sum(position[CELLS:WHERE]) < 4
    return (target < HOME and not position[target]) or accepts(position, card, target)


def target(position: bytearray, move: int) -> int:
    """The pile that a move fills."""
    index = move >> 6
    while index >= CELLS and position[index]:
        index += 1
    return index


def apply(position: bytearray, move: int) -> None:
    carry(position, move & 63, target(position, move))


def safe_move(position: bytearray) -> "int | None":
    """A move home that cannot lose the game."""
    return going_home(position, SOURCES, True)


def quick_move(position: bytearray) -> "int | None":
    """What Quick Play does after a move: send a safe card home, or finish."""
    return safe_move(position) or finishing_move(position, SOURCES)


def visible(position: bytearray) -> bytearray:
    return bytearray(position)
