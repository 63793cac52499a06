"""The rules of Four Kings (Calculation).

Piles 0 to 3 are the top row and 4 to 7 the bottom row. A position holds the eight heights, the
number of cards in the deck, the held card, 13 places for each top pile and 48 for each bottom
pile (buried card first), and the deck (next card last).
"""

from engine.cards import deck_sorted

NAME = "four-kings"
OPTIONS = (("level", ("random", "easy", "normal", "hard")), ("quick", ("off", "on")))

STOCK = 8
HELD = 9
STARTS = (10, 23, 36, 49, 62, 110, 158, 206)
DECK = 254
NOTHING = 255

DRAW = 0
PLACE = 1  # + pile: the held card goes there
LIFT = 9  # + 4 * bottom pile (from 0) + top pile


def deal(cards: bytearray, state: int, options: bytes) -> bytearray:
    position = bytearray(DECK)
    position[STOCK] = 48
    position[HELD] = NOTHING
    for card in cards:
        rank = card >> 2
        if rank < 4 and not position[rank]:
            position[rank] = 1
            position[STARTS[rank]] = card
        else:
            position.append(card)
    return position


def pile(position: bytearray, index: int) -> bytearray:
    return position[STARTS[index] : STARTS[index] + position[index]]


def rank_at(index: int, place: int) -> int:
    """The rank that belongs at a place (from 0) of a top pile's sequence."""
    return ((index + 1) * (place + 1) - 1) % 13


def takes(position: bytearray, index: int, card: int) -> bool:
    return position[index] < 13 and card >> 2 == rank_at(index, position[index])


def allows(position: bytearray, move: int) -> bool:
    held = position[HELD]
    if held != NOTHING:
        return PLACE <= move < LIFT and (move >= PLACE + 4 or takes(position, move - PLACE, held))
    if move < LIFT:
        return move == DRAW and position[STOCK] > 0
    source = 4 + ((move - LIFT) >> 2)
    if source > 7 or not position[source]:
        return False
    return takes(position, (move - LIFT) & 3, position[STARTS[source] + position[source] - 1])


def moves(position: bytearray) -> list[int]:
    held = position[HELD]
    if held != NOTHING:
        return [PLACE + index for index in range(8) if index > 3 or takes(position, index, held)]
    legal = [DRAW] if position[STOCK] else []
    wanted = [rank_at(index, position[index]) if position[index] < 13 else -1 for index in range(4)]
    for source in range(4, 8):
        if position[source]:
            rank = position[STARTS[source] + position[source] - 1] >> 2
            for index in range(4):
                if rank == wanted[index]:
                    legal.append(LIFT + 4 * (source - 4) + index)
    return legal


def apply(position: bytearray, move: int) -> None:
    if move == DRAW:
        position[STOCK] -= 1
        position[HELD] = position[DECK + position[STOCK]]
        return
    if move < LIFT:
        index = move - PLACE
        card = position[HELD]
        position[HELD] = NOTHING
    else:
        source = 4 + ((move - LIFT) >> 2)
        index = (move - LIFT) & 3
        position[source] -= 1
        card = position[STARTS[source] + position[source]]
    position[STARTS[index] + position[index]] = card
    position[index] += 1


def score(position: bytearray) -> int:
    return position[0] + position[1] + position[2] + position[3]


def wins(position: bytearray) -> int:
    return score(position) // 52


def visible(position: bytearray) -> bytearray:
    return deck_sorted(position, DECK, position[STOCK])
