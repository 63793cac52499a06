"""Cards, and the shuffle that gives a deal number the same cards everywhere.

A card is `rank * 4 + suit`. Ranks run from 0 (ace) to 12 (king); suits are clubs, diamonds,
hearts and spades.
"""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
LAST_DEAL = 999999999


def card_name(card: int) -> str:
    return RANKS[card >> 2] + SUITS[card & 3]


def shuffle(cards: bytearray, state: int) -> int:
    """Shuffle in place and return the generator's new state. Deal from the end.

    A step is `state = (state * 214013 + 2531011) % 2**31`, worked in halves of 16 bits, because a
    board is slow with numbers of over 30. 214013 is 3 * 2**16 + 17405.
    """
    high, low = divmod(state, 0x10000)
    for index in range(len(cards) - 1, 0, -1):
        product = low * 17405 + 2531011
        high, low = (high * 17405 + low * 3 + (product >> 16)) & 0x7FFF, product & 0xFFFF
        other = high % (index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return high << 16 | low


def deck_sorted(position: bytearray, start: int, count: int) -> bytearray:
    """A copy of a position that tells which cards its deck holds, but not their order."""
    known = position[:]
    deck = bytes(sorted(position[start : start + count]))
    known[start:] = deck + bytes(len(position) - start - count)
    return known
