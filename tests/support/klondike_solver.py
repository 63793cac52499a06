"""An exhaustive search of Klondike by the rules alone, to check the proof of a dead end."""

from engine import klondike
from engine.columns import HOME


def has_a_way_on(position: bytearray, limit: int) -> bool | None:
    """Whether any play turns a card up or wins; None if that takes over `limit` positions."""
    hidden = position[klondike.HIDDEN :]
    seen, waiting = set(), [position]
    for position in waiting:
        for move in klondike.moves(position):
            after = position[:]
            klondike.apply(after, move)
            if after[klondike.HIDDEN :] != hidden or klondike.wins(after):
                return True
            key = _key(after)
            if key not in seen:
                seen.add(key)
                waiting.append(after)
        if len(seen) > limit:
            return None
    return False


def _key(position: bytearray) -> tuple[bytes, ...]:
    """The order of the columns does not matter."""
    columns = sorted(bytes(klondike.pile(position, column)) for column in range(7))
    return bytes(position[klondike.WASTE : HOME + 4]), *columns
