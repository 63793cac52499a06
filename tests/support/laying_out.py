"""Klondike and FreeCell positions, written out."""

from engine import columns, freecell, klondike
from pocket_patience.text_games.notation import parse_card


def _cards(text):
    return [parse_card(word.lstrip("?")) for word in text.split()]


def _laid(piles, homes, size):
    position = bytearray(size)
    for index, text in piles.items():
        for card in _cards(text):
            columns.push(position, index, card)
    for top in _cards(homes):
        for card in range(top & 3, top + 1, 4):
            columns.push(position, columns.HOME + (top & 3), card)
    return position


def freecell_position(*piles, homes="", cells=""):
    """`homes` are the foundations' top cards."""
    places = dict(enumerate(piles)) | dict(enumerate(cells.split(), columns.CELLS))
    return _laid(places, homes, len(freecell.deal(bytearray(range(52)), 0, b"")))


def klondike_position(*piles, homes="", waste="", stock="", draw=1):
    """A face-down card has a `?` before it. The stock is given next card first."""
    position = _laid(dict(enumerate(piles)) | {klondike.WASTE: waste}, homes, klondike.HIDDEN + 7)
    hidden = _cards(stock)
    end = columns.STARTS[columns.HOME]
    position[end - len(hidden) : end] = hidden
    position[klondike.STOCK], position[klondike.PACKET] = len(hidden), draw
    for column, text in enumerate(piles):
        position[klondike.HIDDEN + column] = text.count("?")
        hidden += _cards(text)[: text.count("?")]
    for card in set(hidden) | set(range(52)) - {*_cards(" ".join((*piles, waste)))} - _home(homes):
        position[columns.WHERE + card] = klondike.STOCK
    return position


def _home(homes):
    return {card for top in _cards(homes) for card in range(top & 3, top + 1, 4)}
