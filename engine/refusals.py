"""Why Klondike or FreeCell refuses a move, in words. It is loaded only when one does.

`run` is the cards picked, leading card first. Piles are those of engine.columns.
"""

from engine.cards import RANKS
from engine.columns import CELLS, HOME, fits, top


def refusal(position: bytearray, run: bytes, target: int) -> str:
    """Why a foundation, or a column with cards in it, does not take a run; "" if it does."""
    if target >= HOME:
        rank = position[HOME + (run[0] & 3)]
        if run[1:] or rank > run[0] >> 2:
            return "One card at a time" if run[1:] else "It is home already"
        why = "Its home needs the "
    else:
        under = top(position, target)
        if under < 0 or fits(run[0], under):
            return ""
        if under < 4:
            return "Nothing goes on an ace"
        rank = (under >> 2) - 1
        why = "That takes a black " if (under + 1) & 2 else "That takes a red "
    return why + RANKS[rank].replace("T", "10")


def in_freecell(position: bytearray, run: bytes, source: int, target: "int | None") -> str:
    """As `refusal`, for any two piles. They are the same for a tap."""
    from engine import freecell

    if HOME <= source < CELLS:
        return "Cards stay home"
    if source < HOME and len(run) > freecell.run(position, source):
        return "Those are not a run"
    if target == source:
        # Speak of a column that would take the run, were it shorter.
        takers = [column for column in range(8) if not position[column]]
        takers += [column for column in range(8) if fits(run[0], top(position, column))]
        target = takers[-1] if takers else None
    if target is None:
        return ""
    if target >= CELLS:
        if source >= CELLS:
            return "It is in a cell already"
        return "A cell holds one card" if run[1:] else "No cell is free"
    count = freecell.longest(position, target)
    too_long = f"Only {count} card" + "s" * (count > 1) + " can move"
    return refusal(position, run, target) or too_long * (len(run) > count)
