"""Saves in which everything that a user can fill is at its stated limit, all at once."""

import random
from functools import cache
from pathlib import Path

from pocket_patience.common.games import list_games
from pocket_patience.flash.records import SAVES_FILE, with_records
from pocket_patience.rig import staging
from pocket_patience.text_games import notation

# isort: split
from engine import saving
from engine.equations import book
from engine.game import HISTORY_LIMIT, Game
from palmtop.catalogue import record_name

_EARLIER_GAMES = 25  # more than the list of the last games holds


def with_full_stores(board: str, games: Path | None = None) -> dict[str, bytes]:
    """The program for a board, with such a saves file."""
    return {**staging.program(board, games), SAVES_FILE: with_records(b"", full_records())}


@cache
def full_records() -> dict[str, bytes]:
    records = {
        record_name(name) if found.is_rule_file else name: b"".join(saving.pieces(_long_game(name)))
        for name, found in list_games().items()
    }
    return records | {"equations": _full_book()}


def _long_game(name: str) -> Game:
    """Random play, until two moves can be made over and over or the game would end."""
    game, chance = (
        notation.new_game(notation.rules_of(name), 1, {"undo": "unlimited"}),
        random.Random(1),
    )
    for _ in range(_EARLIER_GAMES):
        game.play(game.moves()[0])
        game.start(1)
    while game.done < HISTORY_LIMIT:
        moves = game.moves()
        chance.shuffle(moves)
        going_on = next((move for move in moves if game.rules.moves(_after(game, move))), None)
        if going_on is None:
            break
        for move in _circle(game) or [going_on]:
            game.play(move)
    return game


def _after(game: Game, *moves: int) -> bytearray:
    position = bytearray(game.position)
    for move in moves:
        game.rules.apply(position, move)
    return position


def _circle(game: Game) -> list[int]:
    """Two moves after which the same moves are legal again, repeated to the history's limit."""
    for there in game.moves():
        for back in game.rules.moves(_after(game, there)):
            if _after(game, there, back) == game.position:
                return [there, back] * (HISTORY_LIMIT // 2)
    return []


def _full_book() -> bytes:
    """The stock equations, and as many more as there may be, sharing all the room for text."""
    full = book.Book()
    while (left := book.MOST_EQUATIONS - len(full.entries)) > 0:
        size = (book.TEXT_BYTES - full.size()) // left - 1
        entry = f"\tSheet {left}\ty = x"
        full.entries.append(entry + "+1" * ((size - len(entry)) // 2))
    return b"".join(full.snapshot()())
