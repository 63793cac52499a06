"""Why a rule file's game refuses a move, in at most 28 characters. Loaded only when one does."""

from engine.patience.rules import Patience, fits
from engine.patience.settings import (
    ANY,
    BACK,
    BUILD,
    CELLS,
    DECK,
    FROM_WASTE,
    GROUPS,
    HOMES,
    LIMIT,
    PAIRS,
    PASSES,
    RUNS,
    WAY,
)

_RANKS = "ace 2 3 4 5 6 7 8 9 10 jack queen king"
_SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


def refusal(rules: Patience, position: bytearray, source: int, count: int, target: int) -> str:
    """Why that many cards cannot go from one pile to another. They are the same pile for a tap."""
    if rules.wins(position):
        return "The game is won"
    if rules.names[source] == "deck" and (source == target or not rules.size(position, 0)):
        return _no_draw(rules, position)
    if position[RUNS] and target in rules.homes:
        return "Only whole runs go home"
    why = _stuck(rules, position, source, count)
    if why:
        return why
    card = rules.pile(position, source)[-count]
    if target in rules.cells and not (rules.play == "pairs" and rules.size(position, target)):
        if source == target:
            return "No place for that card"
        return _no_cell(rules, position, source, count)
    if rules.play == "pairs":
        return _no_pair(position, card, target != source and rules.covered(position, target))
    if rules.play == "sequence":
        if target != source and target not in rules.homes:
            return "Cards go only to the pile"
        return _takes(position, rules.top(position, rules.homes.start), "The pile")
    if target == source:
        if count > rules.longest(position, False):
            return _too_many(rules.longest(position, False))
        return "No place for " + ("those cards" if count > 1 else "that card")
    if target in rules.homes:
        return _no_home(rules, position, source, count, card)
    if target in rules.columns:
        return _no_column(rules, position, source, count, card, target)
    return "Nothing can be put there"


def _rank(rank: int) -> str:
    return _RANKS.split()[rank]


def _a(words: str) -> str:
    return ("an " if words[0] in "a8" else "a ") + words


def _too_many(most: int) -> str:
    return f"Only {most} card" + "s" * (most > 1) + " can move"


def _no_draw(rules: Patience, position: bytearray) -> str:
    if rules.can_draw(position):
        return "Tap the deck to draw"
    if rules.size(position, 0):
        if position[DECK] == 4:
            return "The deck only fills spaces"
        return "Fill every column first" if rules.play == "build" else "No deal with a column empty"
    return (
        "No passes are left"
        if rules.packet(position) and position[PASSES] > 1
        else "The deck is out"
    )


def _stuck(rules: Patience, position: bytearray, source: int, count: int) -> str:
    """Why those cards can go nowhere at all; "" if they could."""
    size = rules.size(position, source)
    if not 0 < count <= size:
        return "There is no card there"
    if rules.covered(position, source):
        return "That card is covered"
    if count > size - rules.hidden(position, source):
        return "That card is face down"
    if source in rules.homes and not position[BACK]:
        return "Cards stay home" if rules.play == "build" else "That card has been played"
    if count == 1:
        return ""
    if source not in rules.columns or rules.play != "build" or not position[GROUPS]:
        return "Only the top card moves"
    if count > rules.run(position, source, position[GROUPS]):
        return "Those are not a run" + " in suit" * (position[GROUPS] == 1)
    return "Move one card, or them all" if position[LIMIT] == 1 and count < size else ""


def _no_cell(rules: Patience, position: bytearray, source: int, count: int) -> str:
    if not position[CELLS]:
        return "Nothing can be put there"
    if source in rules.cells:
        return "It is in a cell already"
    if source in rules.homes:
        return "It may go only to a column"
    return "A cell holds one card" if count > 1 else "No cell is free"


def _no_pair(position: bytearray, card: int, covered: bool) -> str:
    rank = position[PAIRS] - 2 - (card >> 2) if position[PAIRS] else card >> 2
    if rank < 0:
        return "A king goes by itself"
    return "That card is covered" if covered else "It pairs with " + _a(_rank(rank))


def _no_home(rules: Patience, position: bytearray, source: int, count: int, card: int) -> str:
    if source in rules.homes:
        return "It is home already"
    if count > 1:
        return "One card at a time"
    if position[HOMES] != 1:
        return "No home takes that yet"
    base = rules.base(position)
    step = ((card >> 2) - base) % 13
    sizes = [
        rules.size(position, home)
        for home in rules.homes
        if 0 < rules.size(position, home) < step and rules.top(position, home) & 3 == card & 3
    ]
    return "Its home needs the " + _rank((base + max(sizes + [0])) % 13)


def _no_column(
    rules: Patience, position: bytearray, source: int, count: int, card: int, target: int
) -> str:
    under, opener = rules.top(position, target), rules.opener(position)
    if under >= 0:
        if not fits(position, card, under, position[BUILD], position[WAY]):
            return _takes(position, under, "That")
    elif opener == FROM_WASTE and source in rules.columns:
        return "A space fills from the waste" if rules.waste else "Not from another column"
    elif opener < ANY and opener != card >> 2:
        return "A space takes only " + _a(_rank(opener)) if opener < 13 else "Spaces stay empty"
    return _too_many(rules.longest(position, under < 0))


def _takes(position: bytearray, under: int, pile: str) -> str:
    """What may be built on a card."""
    suits, way = position[BUILD], position[WAY]
    ranks = [_rank(n) for n in range(13) if fits(position, 4 * n, under, 15, way)]
    if not ranks:
        return "Nothing goes on " + _a(_rank(under >> 2)) if way else "Columns are not built on"
    named = " or ".join(ranks)
    if suits in (1, 14):
        named += (" of " if suits == 1 else ", not ") + _SUIT_NAMES[under & 3]
    elif suits != 15:
        named = ("red " if ((under + 1) & 2 > 0) == (suits == 9) else "black ") + named
    for why in (pile + " takes " + _a(named), "Needs " + _a(named)):
        if len(why) <= 28:
            return why
    return "That card does not fit there"
