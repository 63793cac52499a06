"""The rules of Four Kings (Calculation).

Piles 0 to 3 are the top row and 4 to 7 the bottom row. A position holds the eight heights, the
number of cards in the deck, the held card, 13 places for each top pile and 48 for each bottom
pile (buried card first), and the deck (next card last).
"""

from engine.cards import deck_sorted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

NAME = "four-kings"
HAS_LISTS = True
OPTIONS = (("level", ("random", "easy", "normal", "hard")), ("quick", ("off", "on")))
TOP_SCORE = 52

STOCK = 8
HELD = 9
STARTS = (10, 23, 36, 49, 62, 110, 158, 206)
DECK = 254
NOTHING = 255

DRAW = 0
PLACE = 1  # + pile: the held card goes there
LIFT = 9  # + 4 * bottom pile (from 0) + top pile

_searched = bytearray()  # the last position that Finish was asked about
_line: list[int] = []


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


_SEQUENCES = bytes([rank_at(index, place) for index in range(4) for place in range(13)])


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
    return score(position) // TOP_SCORE


def visible(position: bytearray) -> bytearray:
    return deck_sorted(position, DECK, position[STOCK])


def _jammed(position: bytearray, step: int) -> bool:
    """Whether a bottom card can never go up, however the deck falls.

    Cards are peeled off the bottom piles, and places off the sequences, as if a rank that has once
    come free could be used any number of times. What is left then is left in real play too. With
    a `step` of -1, the same holds for a won game that is played backwards.
    """
    free = [0, 0]  # a bit for each rank: of the places within reach, and of the cards
    for card in position[DECK : DECK + position[STOCK]] + position[HELD : HELD + 1]:
        if card != NOTHING:
            free[1] |= 1 << (card >> 2)
    if free[1] == 0x1FFF:
        return False
    rows = [list(_SEQUENCES[13 * index + position[index] : 13 * index + 13]) for index in range(4)]
    rows += [[card >> 2 for card in pile(position, index)] for index in range(4, 8)]
    for row in rows[:4] if step > 0 else rows[4:]:
        row.reverse()
    before = None
    while free != before:
        before = free[:]
        for index in range(8):
            row, side = rows[index], index >> 2
            while row:
                free[side] |= 1 << row[-1]
                if not free[1 - side] >> row[-1] & 1:
                    break
                row.pop()
    return any(rows[4:])


def proved_lost(position: bytearray) -> bool:
    """Whether the cards in view prove that the game cannot be won. It may be lost without."""
    if position[STOCK] or position[HELD] != NOTHING:
        return _jammed(position, 1) or _jammed(position, -1)
    return not wins(position) and finishing_move(position) is None


def _finish(position: bytearray, poll: "Callable[[], object]") -> list[int]:
    """With the deck out, the moves that win, last first; none if it cannot be done."""
    if _jammed(position, 1) or _jammed(position, -1):
        return []
    position = bytearray(position)
    line: list[int] = []
    untried = [moves(position)]
    tried: list[list[int]] = [[] for _ in range(11)]  # by heights % 11, so each stays short
    while not wins(position):
        if untried[-1]:
            line.append(untried[-1].pop())
            apply(position, line[-1])
            heights = (position[4] * 49 + position[5]) * 49 + position[6]
            for index in range(4):
                heights = 13 * heights + position[index]
            poll()
            if heights in tried[heights % 11]:
                untried.append([])
            else:
                untried.append(moves(position))
                tried[heights % 11].append(heights)
        elif line:
            untried.pop()
            move = line.pop() - LIFT
            position[move & 3] -= 1
            position[4 + (move >> 2)] += 1
        else:
            break
    line.reverse()
    return line


def finishing_move(position: bytearray, poll: "Callable[[], object]" = int) -> "int | None":
    """The next move of Finish: None unless the deck is out and all the rest can go up.

    `poll` is called at each step of the search, of which there are usually some thirty.
    """
    if position[STOCK] or position[HELD] != NOTHING:
        return None
    # The line is kept, as it is asked for again after each of its moves.
    if _line and position != _searched:
        apply(_searched, _line.pop())
    if position != _searched:
        _line[:] = _finish(position, poll)
        _searched[:] = position
    return _line[-1] if _line else None


def quick_move(position: bytearray) -> "int | None":
    """What Quick Play does after a move: draw if there is nothing else to do, or finish."""
    return DRAW if moves(position) == [DRAW] else finishing_move(position)
