"""Whether a stored position could have come about, so that playing on from it is safe."""

from engine.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def possible(game: Game, position: bytearray) -> bool:
    """A game that is not ours may have its own `possible(position)`, or be judged by its size."""
    rules = game.rules
    try:
        if rules.NAME in _CHECKS:
            return bool(_CHECKS[rules.NAME](rules, position))
        if len(position) != len(rules.deal(bytearray(range(52)), 1, game.dealt_with)):
            return False
        rules.score(position)
        rules.wins(position)
        for move in rules.moves(position):
            rules.apply(bytearray(position), move)
        return bool(getattr(rules, "possible", bool)(position))
    except (IndexError, ValueError, OverflowError):
        return False


def _distinct(cards: bytearray, count: int) -> bool:
    return len(cards) == len(set(cards)) == count and max(cards) < 52


def _four_column(rules: "Any", position: bytearray) -> bool:
    stock = position[rules.STOCK]
    cards = position[rules.DECK : rules.DECK + stock]
    for column in range(4):
        cards += rules.pile(position, column)
    return (
        len(position) == rules.DECK + 52
        and not stock & 3
        and max(position[:4]) + stock // 4 <= 13
        and _distinct(cards, len(cards))
        and sorted(cards)[:4] == [0, 1, 2, 3]
    )


def _four_kings(rules: "Any", position: bytearray) -> bool:
    cards = position[rules.DECK : rules.DECK + position[rules.STOCK]]
    if position[rules.HELD] != rules.NOTHING:
        cards.append(position[rules.HELD])
    for index in range(8):
        pile = rules.pile(position, index)
        cards += pile
        for place in range(len(pile) if index < 4 else 0):
            if pile[place] >> 2 != rules.rank_at(index, place):
                return False
    return (
        len(position) == rules.DECK + 48
        and 0 < min(position[:4]) <= max(position[:4]) <= 13
        and position[rules.STOCK] <= 48
        and _distinct(cards, 52)
    )


def _montana(rules: "Any", position: bytearray) -> bool:
    places = position[rules.WHERE : rules.RUNS]
    for card in range(52):
        if position[places[card]] != (card if card > 3 else 0):
            return False
    measured = bytearray(position)
    for row in range(4):
        rules.measure(measured, row)
    return (
        len(position) == rules.STATE + 4
        and _distinct(places, 52)
        and measured == position
        and rules.in_runs(position) < 48
        and position[rules.REDEALS] <= 9
        and position[rules.FIXED_BLANKS] | position[rules.FULL_UNDO] < 2
        and position[rules.HANDS + 2] < 128
    )


def _columns(position: bytearray, piles: int, cards: bytearray) -> bool:
    """Each card is in one place, no column can outgrow its 19, and the foundations are in order."""
    from engine.columns import HOME, WHERE, pile, top

    hidden = list(cards)
    for index in range(piles):
        for place, card in enumerate(pile(position, index)):
            if HOME <= index < HOME + 4 and card != 4 * place + index - HOME:
                return False
            if card not in hidden:
                cards.append(card)
                if position[WHERE + card] != index:
                    return False
    for column in range(7 if piles < 16 else 8):
        if position[column] + (top(position, column) >> 2) > 19:
            return False
    return _distinct(cards, 52)


def _klondike(rules: "Any", position: bytearray) -> bool:
    from engine.columns import WHERE, fits

    cards = rules.stock(position)
    for column in range(7):
        pile, hidden = rules.pile(position, column), position[rules.HIDDEN + column]
        if hidden > min(column, max(0, len(pile) - 1)):
            return False
        cards += pile[:hidden]
        for place in range(hidden + 1, len(pile)):
            if not fits(pile[place], pile[place - 1]):
                return False
    return (
        len(position) == rules.HIDDEN + 7
        and position[rules.WASTE] + position[rules.STOCK] <= 24
        and position[rules.PACKET] in (1, 3)
        and sum(position[: rules.STOCK + 1]) == 52
        and all(position[WHERE + card] == rules.STOCK for card in cards)
        and _columns(position, 12, cards)
    )


def _freecell(rules: "Any", position: bytearray) -> bool:
    from engine.columns import CELLS, SIZE

    return (
        len(position) == SIZE
        and max(position[CELLS : CELLS + 4]) <= 1
        and _columns(position, 16, bytearray())
    )


_CHECKS = {
    "four-column": _four_column,
    "montana": _montana,
    "four-kings": _four_kings,
    "klondike": _klondike,
    "freecell": _freecell,
}
