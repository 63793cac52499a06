"""For Quick Play in a game that builds: which cards are not needed, and when a win is sure."""

from engine.patience.settings import (
    ANY,
    BACK,
    BUILD,
    GROUPS,
    HOMES,
    PACKET,
    PASSES,
    REFILL,
    STARTS,
    WAY,
    WRAP,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.patience.rules import Patience


def spare(rules: "Patience", position: bytearray, card: int) -> bool:
    """Whether no column can need a card, and no other card can need its place at home."""
    base, way, wraps = rules.base(position), position[WAY], position[WRAP] == 1
    if way > 1 or (wraps and way and position[BACK]):
        return False
    step = ((card >> 2) - base) % 13
    # The first step that is not all home, for each `(card ^ other) & 3`.
    lowest = [13] * 4
    for other in position[position[STARTS] : position[STARTS + rules.homes.start]]:
        suit = (card ^ other) & 3
        lowest[suit] = min(lowest[suit], ((other >> 2) - base) % 13)
    rivals = min([lowest[suit] for suit in range(4) if position[HOMES] >> suit & 1 or not suit])
    if position[HOMES] != 1:
        rivals = min(lowest)
    builders = min([lowest[suit] for suit in range(4) if position[BUILD] >> suit & 1])
    if rivals < step or not way:
        return rivals >= step
    # The last rank builds on the first, unless those are kings and aces that do not wrap.
    first_holds = wraps or base > 0
    if first_holds and (not step or position[BACK]):
        return False
    if builders >= step and (min(lowest) >= step or not position[BACK]):
        return True
    # What could go on it can go home instead, and has nothing to carry.
    return min(lowest) >= step - 1 >= first_holds and position[GROUPS] != ANY


def in_order(rules: "Patience", position: bytearray) -> bool:
    """Whether the lowest card left will always be free, or can be drawn."""
    drawn_at_will = rules.waste and position[PACKET] == 1 and not position[PASSES]
    if position[REFILL] > 1 and rules.size(position, 0) + rules.packet(position):
        return False
    base = rules.base(position)
    for index in range(rules.homes.start):
        if drawn_at_will and index in (0, rules.waste):
            continue
        if rules.hidden(position, index):
            return False
        last = 13
        for card in rules.pile(position, index):
            step = ((card >> 2) - base) % 13
            if step > last or rules.covered(position, index):
                return False
            last = step
    return True
