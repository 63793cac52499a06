"""4 Column as its coach sees it: how a round can end, and what marks each ending.

Here aces are high (a card is `(card - 4) % 52`), and a column is bytes, buried card first.
"""

from engine.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_ROW = const(55)  # weights for each kind of card
_PHASE = const(7 * _ROW + 24)  # weights for each of the early game and the late game
WEIGHTS = 2 * _PHASE


def _clear(columns: list[bytes]) -> None:
    """Remove all that can be removed. The order makes no difference."""
    index = 0
    while index < 4:
        column = columns[index]
        index += 1
        for other in columns:
            if column and other and other[-1] > column[-1] and not (other[-1] ^ column[-1]) & 3:
                columns[index - 1] = column[:-1]
                index = 0
                break


def _locked(columns: list[bytes]) -> bool:
    for column in columns:
        if not column or max(column) < 48:
            return False
    return min(columns)[0] < 48


def endings(columns: list[bytes]) -> "Iterator[tuple[int, list[bytes]]]":
    """Each way to fill the empty columns short of the ace lock.

    Yields the column that moves first (-1 if none does), and the columns at the end.
    """
    columns = columns[:]
    _clear(columns)
    waiting = [(-1, 0, columns)]
    while waiting:
        first, lowest, columns = waiting.pop()
        ended = True
        for source in range(4 if b"" in columns else 0):
            if len(columns[source]) > 1:
                after = columns[:]
                after[columns.index(b"")] = after[source][-1:]
                after[source] = after[source][:-1]
                if not _locked(after):
                    ended = False
                    # Moves that remove nothing are tried in one order only.
                    if source >= lowest:
                        cleared = after[:]
                        _clear(cleared)
                        lead = source if first < 0 else first
                        waiting.append((lead, source * (cleared == after), cleared))
        if ended:
            yield first, columns


def _count(bits: int, most: int) -> int:
    count = 0
    while bits and count < most:
        bits &= bits - 1
        count += 1
    return count


def _by_suit(cards: bytes) -> list[int]:
    ranks = [0, 0, 0, 0]
    for card in cards:
        ranks[card & 3] |= 1 << (card >> 2)
    return ranks


def marks(columns: list[bytes], deck: bytes) -> "Iterator[int]":
    """The numbers of the weights that add up to the worth of a round's ending."""
    phase = _PHASE * (len(deck) > 12)
    coming = _by_suit(deck)
    showing = _by_suit(b"".join(columns))
    for column in columns:
        free = showing[:]  # leaves out what lies under the card in hand
        aces = 0
        for under, card in enumerate(column):
            suit, rank = card & 3, 1 << (card >> 2)
            over = len(column) - 1 - under
            # A card's kind is how many cards could still beat it; aces are a kind of their own.
            kind = 6 if card > 47 else _count((coming[suit] | free[suit]) & -2 * rank, 5)
            row = phase + _ROW * kind
            yield row + 4 * min(under, 3) + min(over, 3)
            yield row + 16 + 2 * _count(coming[suit] & rank - 1, 5) + (over > 0)
            yield row + 28 + 2 * _count(free[suit] & rank - 1, 4) + (over > 0)
            yield row + 38 + 2 * _count(coming[suit] & -rank, 3) + (under > 0)
            yield row + 46 + 2 * min(aces, 2) + (under > aces)
            if under:
                below = column[under - 1]
                yield row + 52 + (0 if (below ^ card) & 3 else 1 + (below > card))
            free[suit] ^= rank
            aces += card > 47
        yield phase + 7 * _ROW + 3 * min(len(column), 7) + min(aces, 2)
