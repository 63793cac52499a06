"""Quick Play: the moves that cannot lose a game that could be won. It looks at no hidden card."""

from engine.patience.settings import DECK, PACKET, REFILL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.patience.rules import Patience


def quick_move(rules: "Patience", position: bytearray) -> "int | None":
    if rules.wins(position):
        return None
    moves = rules.homeward(position, rules.free(position))
    routed = [(move, rules.route(position, move)[0]) for move in moves]
    quiet = [pair for pair in routed if not _upsets_deck(rules, position, pair[1])]
    if rules.play == "pairs":
        return quiet[0][0] if quiet else None
    from engine.patience.safety import in_order, spare

    for move, source in quiet:
        if spare(rules, position, rules.top(position, source)):
            return move
    if in_order(rules, position):
        return moves[0] if moves else rules.DRAW
    return None


def _upsets_deck(rules: "Patience", position: bytearray, source: int) -> bool:
    """Whether taking this pile's top card changes what the deck can bring."""
    # Any card may be needed to fill a space, and one that refills may be dealt upon.
    if rules.size(position, 0) and (
        position[DECK] == 3 or (position[DECK] == 2 and position[REFILL])
    ):
        return True
    if source in rules.columns:
        return position[REFILL] > 1
    if rules.names[source] in ("deck", "waste"):
        return position[PACKET] > 1 or position[DECK] > 1 or position[REFILL] > 1
    return False
