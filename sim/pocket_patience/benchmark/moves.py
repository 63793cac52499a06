"""Moves that one tap makes, the same in every run."""

import random
from typing import NamedTuple

from pocket_patience.text_games import notation

DEAL = 1
_MOST_TAPS = 30
_PILES = {"r": "column", "t": "top", "b": "bottom"}


class Tap(NamedTuple):
    target: str
    moves_a_card: bool  # False for a deal or a draw


def tapped_moves(name: str) -> list[Tap]:
    """The opening of a random game of deal DEAL, until it needs a drag or a button.

    A tap on a card of Klondike or FreeCell chooses its place, so there the game may go otherwise:
    use only the first.
    """
    rules = notation.rules_of(name)
    game, chance = notation.new_game(rules, DEAL), random.Random(DEAL)
    taps: list[Tap] = []
    while len(taps) < _MOST_TAPS:
        choices = [(move, _target(name, notation.move_name(rules, move))) for move in game.moves()]
        choices = [choice for choice in choices if choice[1]]
        if not choices:
            break
        move, target = chance.choice([c for c in choices if c[1] != "deck"] or choices)
        game.play(move)
        taps.append(Tap(target, target != "deck"))
    return taps


def _target(game: str, move: str) -> str:
    if game == "montana":
        return move if len(move) == 2 else ""
    if "@" in move:
        return move[:2]
    if move == "d":
        return "deck"
    return _PILES[move[0]] + move[1] if len(move) == 2 else ""
