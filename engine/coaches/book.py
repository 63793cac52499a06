"""The coach's own games of the listed deals, for coaches whose plan takes long to find again.

A line is a game's moves as one number. Its digits, lowest first, are each move's place among the
sorted legal moves, and then a 1. GAME_book.bin starts with a 16-bit offset for each deal number
from 0, and one more: a deal's line lies between its offset and the next. All are little-endian.
"""

from engine.cards import shuffle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.protocols import Rules


def _line(game_name: str, deal: int) -> int:
    """0 if the book has none."""
    with open(__file__.rpartition("book")[0] + game_name + "_book.bin", "rb") as file:
        if 2 * deal + 4 > int.from_bytes(file.read(2), "little"):
            return 0
        file.seek(2 * deal)
        start = int.from_bytes(file.read(2), "little")
        end = int.from_bytes(file.read(2), "little")
        file.seek(start)
        return int.from_bytes(file.read(end - start), "little")


def recall(rules: "Rules", deal: int, cards: bytearray) -> "Iterator[int | None]":
    """Yields None after each slice, then the line's move in the position that shows these cards."""
    line = _line(rules.NAME, deal)
    if not line:
        return
    yield None
    deck = bytearray(range(52))
    position = rules.deal(deck, shuffle(deck, deal), bytes(len(rules.OPTIONS)))
    made = 0
    while not rules.wins(position):
        if made % 3 == 0:
            yield None
        legal = sorted(rules.moves(position))
        line, place = divmod(line, len(legal))
        if position[: len(cards)] == cards:
            yield legal[place]
            return
        rules.apply(position, legal[place])
        made += 1
