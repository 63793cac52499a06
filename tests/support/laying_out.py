"""Klondike and FreeCell: positions written out, and lines played on a handheld."""

from checks.fresh_drawing import check_fresh
from engine import columns, freecell, klondike
from engine_games import play_line
from player import WAYS, change
from pocket_patience.text_games.notation import new_game, parse_card, rules_of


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


def lay_out(handheld, position):
    """Put a position on the open game's table."""

    def replace(game):
        game.base, game.done = position, 0
        game.rewind(0)

    change(handheld, replace)


def play_by_hand(handheld, name, deal, moves, way, **options):
    """Make each move of a winning line that Quick Play has not made, and see one win counted."""
    handheld.open(name, deal, "sound=off", *(f"{key}={value}" for key, value in options.items()))
    game, twin = handheld.shell.app.game, new_game(rules_of(name), deal, options)
    while not game.wins:
        assert game.position == twin.position
        WAYS[way](handheld, moves[twin.done])
        assert game.done > twin.done, moves[twin.done]
        play_line(twin, moves[twin.done : game.done])
    assert "You Win" in handheld.look()["text"]
    check_fresh(handheld)
    handheld.reboot()
    assert handheld.look()["stats"] == {"played": 1, "won": 1}
