"""Finds plans for a Four Kings position: a beam search, backwards from the won game.

A step takes the deepest card left in some bottom pile and promises it a place earlier than those
already passed in some top pile, so no plan deadlocks. The places stepped over wait for the deck,
and the states that step over fewest leave most room for the cards still to come.

A state is the earliest place passed in each top pile (4 bytes), the cards taken from each bottom
pile (4), the deck's unspoken-for cards by rank (13), whether the held card is still to place (1),
and then a byte a step, 4 * place + pile. Each is a block of its own, which fits the
small gaps of a crowded heap.

A step is an int: its state's cost, then 5 bits for the state that it follows, then its own byte.
"""

from engine.coaches.four_kings_plan import END, PLACES, RANKS, blank, promise
from engine.four_kings import DECK, HELD, NOTHING, STARTS, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# To pass a place in each top pile, and to take a card from each bottom pile. The small
# differences make a cost all but name its state, so two ways to one state sort side by side.
_COSTS = (2048 << 13, 2095 << 13, 2161 << 13, 2237 << 13, 0, 29 << 13, 97 << 13, 151 << 13)


def search(
    position: bytearray, extra: int, effort: int, steps: "list[int] | None" = None
) -> "Iterator[bytearray | None]":
    """None after each slice of work, then the plans. `extra` is 1 to place the held card too.

    `effort` is about how many states are kept in all. `steps` is a list to work in.
    """
    steps = [] if steps is None else steps
    state = bytearray(22)
    beam = [state]
    cards = state[21] = extra
    for row in range(4):
        state[row] = 14 * row + 13
        cards += position[4 + row]
    for card in position[DECK : DECK + position[STOCK]]:
        state[8 + (card >> 2)] += 1
    if position[HELD] != NOTHING:
        state[8 + (position[HELD] >> 2)] += 1 - extra
    places = bytearray(PLACES)
    for start, place in enumerate(PLACES):
        if place % 14 < position[start & 3]:
            places[start] = END  # filled already, so never earlier than a place passed
    width = min(32, effort // (cards + 1))
    kept = [0]
    for _ in range(cards):
        del steps[:]
        for step in kept:
            state = beam[step >> 8 & 31]
            for pile in (4, 5, 6, 7):
                if state[pile] < position[pile]:
                    card = position[STARTS[pile] + state[pile]]
                elif state[21]:
                    card = position[HELD]
                else:
                    continue
                cost = step + _COSTS[pile] + pile - 4
                card &= 60
                for row in (0, 1, 2, 3):
                    place = places[card + row]
                    gap = state[row] - place
                    if gap > 0:
                        steps.append(cost + gap * _COSTS[row] + 4 * place)
            if len(steps) > 112:  # so that the list never outgrows 128
                steps.sort()
                del steps[80:]
            if step & 0x700 == 0x700:  # every eighth state
                yield None
        steps.sort()
        yield None
        states = []
        kept = []
        cost = 0
        for index, step in enumerate(steps):
            if index & 15 == 15:
                yield None
            if step >> 13 == cost:
                continue
            cost = step >> 13
            state = beam[step >> 8 & 31] + b"\0"
            place = step >> 2 & 63
            row = place // 14
            for rank in RANKS[place + 1 : state[row]]:
                if not state[8 + rank]:
                    break
                state[8 + rank] -= 1
            else:
                state[row] = place
                pile = 4 + (step & 3)
                state[pile] += 1
                if extra and state[pile] > position[pile]:
                    state[21] = 0
                state[-1] = step & 255
                states.append(state)
                kept.append(cost << 13 | len(kept) << 8)
                if len(kept) == width:
                    break
        beam = states
        yield None
    del beam[12:]
    for state in beam:
        plan = blank(position)
        for step in state[22:]:
            promise(plan, step >> 2, step & 3)
        yield plan
