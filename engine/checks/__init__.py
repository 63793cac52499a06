"""Whether a stored position could have come about, so that playing on from it is safe.

A game answers with `possible(position)`: in its rules module, or else in a module of its name here,
which is imported only to load a save. One that has neither is tried out on the position.
"""

from engine.game import Game


def possible(game: Game, position: bytearray) -> bool:
    name = "engine.checks." + game.rules.NAME.replace("-", "_")
    try:
        check = __import__(name, None, None, ("possible",))
    except ImportError:
        check = None
    try:
        if check and not hasattr(game.rules, "possible"):  # a rule file may have any name
            return bool(check.possible(position))
        return _plays(game, position) and bool(getattr(game.rules, "possible", bool)(position))
    except (IndexError, ValueError, OverflowError):
        return False


def _plays(game: Game, position: bytearray) -> bool:
    rules = game.rules
    if len(position) != len(game.dealt()):
        return False
    rules.score(position)
    rules.wins(position)
    for move in rules.moves(position):
        rules.apply(bytearray(position), move)
    return True


def distinct(cards: bytearray, count: int) -> bool:
    """Whether these are that many different cards."""
    return len(cards) == len(set(cards)) == count and max(cards) < 52
