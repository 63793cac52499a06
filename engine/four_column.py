"""The rules of 4 Column (Aces Up).

A position holds the four columns' heights, the number of cards in the deck, 13 places for each
column (buried card first), and the deck (next card last).
"""

from engine.cards import deck_sorted

NAME = "four-column"
HAS_LISTS = True
OPTIONS = (("winnable", ("off", "on")),)
TOP_SCORE = 48

STOCK = 4
COLUMNS = 5
DECK = 57

DEAL = 0
REMOVE = 1  # + column
SHIFT = 5  # + 4 * source + target


def deal(cards: bytearray, state: int, options: bytes) -> bytearray:
    position = bytearray(DECK) + cards
    position[STOCK] = 52
    return position


def pile(position: bytearray, column: int) -> bytearray:
    start = COLUMNS + 13 * column
    return position[start : start + position[column]]


def top(position: bytearray, column: int, depth: int = 0) -> int:
    """A column's top card, or the one `depth` under it; -1 where there is none."""
    height = position[column] - depth
    return position[COLUMNS + 13 * column + height - 1] if height > 0 else -1


def beats(high: int, low: int) -> bool:
    """Whether `high` is a higher card of the same suit. Aces are high."""
    return high >= 0 and low > 3 and not (high ^ low) & 3 and (high > low or high < 4)


def allows(position: bytearray, move: int) -> bool:
    if move == DEAL:
        return position[STOCK] > 0
    if move >= SHIFT:
        source, target = (move - SHIFT) >> 2, (move - SHIFT) & 3
        return source < 4 and position[source] > 0 == position[target] and not wins(position)
    card = top(position, move - REMOVE)
    for other in range(4):
        if beats(top(position, other), card):
            return True
    return False


def moves(position: bytearray) -> list[int]:
    if wins(position):
        return []
    legal = [DEAL] if position[STOCK] else []
    tops = [top(position, column) for column in range(4)]
    for source in range(4):
        for other in range(4):
            if tops[other] < 0 <= tops[source]:
                legal.append(SHIFT + 4 * source + other)
            elif beats(tops[other], tops[source]) and REMOVE + source not in legal:
                legal.append(REMOVE + source)
    return legal


def _push(position: bytearray, column: int, card: int) -> None:
    position[COLUMNS + 13 * column + position[column]] = card
    position[column] += 1


def apply(position: bytearray, move: int) -> None:
    if move == DEAL:
        for column in range(4):
            position[STOCK] -= 1
            _push(position, column, position[DECK + position[STOCK]])
    elif move < SHIFT:
        position[move - REMOVE] -= 1
    else:
        source = (move - SHIFT) >> 2
        card = top(position, source)
        position[source] -= 1
        # The shortcut: a card that the one under it beats is removed instead.
        if not beats(top(position, source), card):
            _push(position, (move - SHIFT) & 3, card)


def ace_locked(position: bytearray) -> bool:
    """Whether each column holds an ace and a card lies under one: the game cannot be won."""
    buried = False
    for column in range(4):
        cards = pile(position, column)
        if not cards or min(cards) > 3:
            return False
        buried = buried or cards[0] > 3
    return buried


def score(position: bytearray) -> int:
    return 52 - position[STOCK] - position[0] - position[1] - position[2] - position[3]


def wins(position: bytearray) -> int:
    return score(position) // TOP_SCORE


def visible(position: bytearray) -> bytearray:
    return deck_sorted(position, DECK, position[STOCK])
