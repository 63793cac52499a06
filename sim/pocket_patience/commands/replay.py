"""Make moves in a game, with the rules alone, and print the table."""

import argparse
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pocket_patience.commands import arguments
from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import list_games
from pocket_patience.common.text_input import plain
from pocket_patience.text_games import notation
from pocket_patience.text_games.self_play import adviser_for
from pocket_patience.text_games.table_text import table

if TYPE_CHECKING:
    from engine.game import Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", type=arguments.game, help=", ".join(list_games()))
    add("moves", metavar="MOVE", nargs="*", default=[], help="like d, r2, b1t3 or 5H@3; u undoes")
    add("--deal", metavar="N", default="1", help="the deal number (default: 1)")
    add("--cards", help="all the cards in dealing order, in place of the first deal")
    add("--option", metavar="NAME=VALUE", action="append", default=[], help="a game's option")
    add("--hint", action="store_true", help="also give the coach's move")
    add("--json", action="store_true", help="print every position, one JSON object a line")
    arguments.add_games_option(parser)


def main(args: argparse.Namespace) -> int:
    rules = notation.rules_of(args.game, args.games)
    deal = notation.parse_deal(args.deal)
    options = dict(notation.parse_option(rules, option) for option in args.option)
    cards = None if args.cards is None else notation.parse_cards(rules, plain(args.cards), options)
    game = notation.new_game(rules, deal, options, cards)
    moves = notation.split_words(plain(" ".join(args.moves)))
    positions = _positions(game, moves, args.hint)
    if args.json:
        for position in positions:
            print(json.dumps(position))
    else:
        *_, last = positions
        print(table(rules, last))
    return 0


def _positions(game: "Game", moves: list[str], hints: bool) -> Iterator[dict[str, Any]]:
    """The opening, then the position after each move."""
    adviser = adviser_for(game.rules) if hints else None

    def position() -> dict[str, Any]:
        described = notation.describe(game)
        if adviser:
            hint = adviser.hint(game.position, game.deal)
            described["hint"] = None if hint is None else notation.move_name(game.rules, hint)
        return described

    yield position()
    for number, word in enumerate(moves, 1):
        try:
            _make(game, word)
        except BadInput as error:
            raise BadInput(f"move {number}: {error}") from None
        yield position()


def _make(game: "Game", word: str) -> None:
    if word.lower() == "u":
        if not game.done:
            raise BadInput(f"{word!r} is not allowed: there is no move that may be undone")
        game.undo()
        return
    legal = game.moves()
    move = notation.parse_move(game.rules, word, legal)
    if move not in legal:
        names = " ".join(notation.move_name(game.rules, each) for each in legal)
        why = f"the legal moves are {names}" if legal else f"the game is {game.status()}"
        raise BadInput(f"{word!r} is not legal here: {why}")
    game.play(move)
