"""The rules of Montana (Gaps).

A position holds the 52 places row by row (0 is a blank), then where each card lies (the aces'
entries are the four blanks), each row's run length, the re-deals left, two options, the hands
completed and the generator's state.

A move is the card that moves; a 2 adds 64 times the row that it goes to. 0 is the re-deal.
"""

from engine.cards import shuffle

NAME = "montana"
HAS_LISTS = True
OPTIONS = (
    ("redeals", "2013456789"),
    ("random-blanks", ("on", "off")),
    ("undo", ("last", "unlimited")),
    ("winnable", ("off", "on")),
    ("marks", ("off", "on")),
)
HAND = 48  # the points that each win leaves in the score

WHERE = 52
RUNS = 104
REDEALS = 108
FIXED_BLANKS = 109
FULL_UNDO = 110
HANDS = 111
STATE = 114

REDEAL = 0


def deal(cards: bytearray, state: int, options: bytes) -> bytearray:
    position = bytearray(STATE + 4)
    position[REDEALS] = int(OPTIONS[0][1][options[0]])
    position[FIXED_BLANKS] = options[1]
    position[FULL_UNDO] = options[2]
    _lay(position, cards, state)
    return position


def _lay(position: bytearray, cards: bytearray, state: int) -> None:
    """Deal behind the runs. Without aces among the cards, a blank follows each run."""
    position[STATE:] = state.to_bytes(4, "little")
    count = len(cards)
    gap = count + sum(position[RUNS:REDEALS]) < 52
    blanks = 0
    for place in range(52):
        behind = place % 13 - position[RUNS + place // 13]
        if behind >= 0:
            card = 0
            if behind or not gap:
                count -= 1
                card = cards[count]
            position[place] = card if card > 3 else 0
            if card < 4:
                card = blanks
                blanks += 1
            position[WHERE + card] = place
    for row in range(4):
        measure(position, row)


def measure(position: bytearray, row: int) -> None:
    start = 13 * row
    length = 0
    if position[start] >> 2 == 1:
        while length < 12 and position[start + length] == position[start] + 4 * length:
            length += 1
    position[RUNS + row] = length


def _reshuffle(position: bytearray, cards: bytearray) -> None:
    _lay(position, cards, shuffle(cards, int.from_bytes(position[STATE:], "little")))


def wanted(position: bytearray, place: int) -> int:
    """The card that a blank after the first place takes; 0 if it is dead."""
    left = position[place - 1]
    return left + 4 if 0 < left < 48 else 0


def moves(position: bytearray) -> list[int]:
    legal = [REDEAL] if position[REDEALS] else []
    for place in position[WHERE : WHERE + 4]:
        if place % 13 == 0:
            for two in range(4, 8):
                legal.append(two + 64 * (place // 13))
        elif wanted(position, place):
            legal.append(wanted(position, place))
    return legal


def target(position: bytearray, move: int) -> int:
    """The place that a card's move fills."""
    return 13 * (move >> 6) if move & 63 < 8 else position[WHERE + move - 4] + 1


def apply(position: bytearray, move: int) -> "int | None":
    if move == REDEAL:
        position[REDEALS] -= 1
        loose = bytearray()
        for place in range(52):
            if position[place] and place % 13 >= position[RUNS + place // 13]:
                loose.append(position[place])
        _reshuffle(position, loose if position[FIXED_BLANKS] else loose + b"\0\1\2\3")
    else:
        card = move & 63
        source = position[WHERE + card]
        place = target(position, move)
        blank = WHERE
        while position[blank] != place:
            blank += 1
        position[blank] = source
        position[WHERE + card] = place
        position[source] = 0
        position[place] = card
        measure(position, source // 13)
        measure(position, place // 13)
    if in_runs(position) == 48:
        position[HANDS:STATE] = (wins(position) + 1).to_bytes(3, "little")
        position[RUNS:REDEALS] = bytes(4)
        _reshuffle(position, bytearray(range(52)))
        return 0
    if move == REDEAL:
        return 0
    return None if position[FULL_UNDO] else 1


def in_runs(position: bytearray) -> int:
    return position[RUNS] + position[RUNS + 1] + position[RUNS + 2] + position[RUNS + 3]


def wins(position: bytearray) -> int:
    return position[HANDS] | position[HANDS + 1] << 8 | position[HANDS + 2] << 16


def score(position: bytearray) -> int:
    return HAND * wins(position) + in_runs(position)


def visible(position: bytearray) -> bytearray:
    return position[:STATE] + bytes(4)
