"""Whether a position of Montana could have come about."""

from engine import montana as rules
from engine.checks import distinct


def possible(position: bytearray) -> bool:
    places = position[rules.WHERE : rules.RUNS]
    for card in range(52):
        if position[places[card]] != (card if card > 3 else 0):
            return False
    measured = bytearray(position)
    for row in range(4):
        rules.measure(measured, row)
    return (
        len(position) == rules.STATE + 4
        and distinct(places, 52)
        and measured == position
        and rules.in_runs(position) < 48
        and position[rules.REDEALS] <= 9
        and position[rules.FIXED_BLANKS] | position[rules.FULL_UNDO] < 2
        and position[rules.HANDS + 2] < 128
    )
