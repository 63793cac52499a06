"""The moment at which a game is won, and has yet to say so."""

from player import quick_tap, skip_ahead
from winning_lines import win


def send_winning_card(handheld):
    """Play 4 Column to its last move, and leave that card in the air."""
    deal, moves = win("four-column")
    handheld.open("four-column", deal)
    skip_ahead(handheld, moves[:-1])
    handheld.tap("column" + moves[-1][2])
    quick_tap(handheld, "column" + moves[-1][1])
