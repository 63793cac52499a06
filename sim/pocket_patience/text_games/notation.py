"""Games, cards, moves, options and positions as people write them."""

import re
from collections.abc import Callable, Container
from functools import cache, lru_cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import expose_engine
from pocket_patience.common.text_input import excerpt

expose_engine()

from engine.cards import LAST_DEAL, card_name  # noqa: E402
from engine.game import Game  # noqa: E402

if TYPE_CHECKING:
    from engine.protocols import Rules

__all__ = [
    "GAMES",
    "card_name",
    "declared",
    "describe",
    "move_name",
    "new_game",
    "parse_card",
    "parse_cards",
    "parse_deal",
    "parse_move",
    "parse_option",
    "rules_of",
    "split_words",
    "statistics",
]

GAMES = ("four-column", "montana", "four-kings", "klondike", "freecell")
SOUNDS = ("normal", "off", "fun")
_CARDS = {card_name(card): card for card in range(52)}
_LAST_MOVE = 0xFFFF


def _module(package: str, game_name: str) -> ModuleType | None:
    path = f"{package}.{game_name.replace('-', '_')}"
    try:
        return import_module(path)
    except ModuleNotFoundError as error:
        if error.name != path:
            raise  # the module is there, and its own import failed
        return None


def rules_of(name: str) -> Any:
    """The rules module of the game with this name, which may be one added to engine/."""
    if re.fullmatch("[a-z][a-z0-9-]{0,15}", name.lower()):
        rules = _module("engine", name.lower())
        if hasattr(rules, "OPTIONS"):
            return rules
    raise BadInput(f"unknown game {excerpt(name)}: choose from {', '.join(GAMES)}")


@cache
def _notation_of(game_name: str) -> ModuleType | None:
    return _module("engine.notation", game_name)


def declared(rules: "Rules", name: str) -> Any:
    """A part of a game's notation, as `engine.notation` lists them; None if it has none."""
    return getattr(_notation_of(rules.NAME), name, None) or getattr(rules, name, None)


def split_words(text: str) -> list[str]:
    """Cards and moves may be parted by spaces or commas."""
    return text.replace(",", " ").split()


def parse_card(text: str) -> int:
    name = text.upper().replace("10", "T")
    if name not in _CARDS:
        raise BadInput(f"{excerpt(text)} is not a card: write rank then suit, like 5H or TD")
    return _CARDS[name]


def parse_cards(rules: "Rules", text: str) -> bytes:
    """A whole deck in dealing order, as `Game.start` takes it."""
    cards = [parse_card(word) for word in split_words(text)]
    if len(cards) != 52:
        raise BadInput(f"a deal has 52 cards, not {len(cards)}")
    for card in cards:
        if cards.count(card) > 1:
            missing = card_name(min(set(range(52)) - set(cards)))
            raise BadInput(f"the cards have {card_name(card)} twice, and no {missing}")
    if dealing_order := declared(rules, "dealing_order"):
        try:
            cards = dealing_order(cards)
        except ValueError as error:
            raise BadInput(str(error)) from None
    return bytes(cards)


def parse_deal(text: str) -> int:
    if not re.fullmatch(r"0{0,9}[1-9][0-9]{0,8}", text.strip()):
        raise BadInput(f"{excerpt(text)} is not a deal number: they run from 1 to {LAST_DEAL}")
    return int(text)


def parse_option(rules: "Rules", text: str) -> tuple[str, str]:
    """NAME=VALUE as a checked (name, value). Every game takes `sound`."""
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    options = {"sound": SOUNDS, **dict(rules.OPTIONS)}
    if not equals:
        raise BadInput(f"option {excerpt(text)} should be NAME=VALUE")
    if name not in options:
        known = ", ".join(options)
        raise BadInput(f"{rules.NAME} has no option {excerpt(name)}: it has {known}")
    if value not in tuple(options[name]):
        values = ", ".join(sorted(options[name]))
        raise BadInput(f"option {name} cannot be {excerpt(value)}: choose from {values}")
    return name, value


def new_game(
    rules: "Rules", deal: int, options: dict[str, str] | None = None, cards: bytes | None = None
) -> Game:
    game = Game(rules)
    for name, value in (options or {}).items():
        game.choose(name, value)
    game.start(deal, cards)
    return game


class _Names:
    """A game's moves and their names, both ways. A move without a name goes by its number."""

    def __init__(self, move_names: Callable[[], dict[int, str]] | None) -> None:
        self.of_move = move_names() if move_names else {}
        self.moves: dict[str, list[int]] = {}
        for move, name in self.of_move.items():
            self.moves.setdefault(_spelling(name), []).append(move)


_names = lru_cache(maxsize=16)(_Names)


def _spelling(name: str) -> str:
    """A move's name in any letter case, and with a ten as `10` or `T`, in one form."""
    return re.sub("(?<![0-9])10(?=[cdhs])", "t", name.lower())


def move_name(rules: "Rules", move: int) -> str:
    return _names(declared(rules, "move_names")).of_move.get(move, str(move))


def parse_move(rules: "Rules", text: str, legal: Container[int] = ()) -> int:
    """The move that `text` names, legal now or not. Of moves that share a name, a legal one."""
    names = _names(declared(rules, "move_names"))
    if moves := names.moves.get(_spelling(text)):
        return next((move for move in moves if move in legal), moves[0])
    if re.fullmatch("[0-9]{1,5}", text) and int(text) <= _LAST_MOVE:
        move = int(text)
        if not names.moves or (move in legal and move not in names.of_move):
            return move
    examples = ", ".join([*dict.fromkeys(names.of_move.values())][:3]) or f"0 to {_LAST_MOVE}"
    forms = declared(rules, "MOVE_FORMS") or examples
    raise BadInput(f"{excerpt(text)} is not a move of {rules.NAME}: moves look like {forms}")


def describe(game: Game) -> dict[str, Any]:
    """A position as `replay --json` and `look` give it."""
    own = declared(game.rules, "describe")
    facts = dict(own(game.position)) if own else {}
    piles = [
        [card if isinstance(card, str) else card_name(card) for card in pile]
        for pile in facts.pop("piles", ())
    ]
    moves = [move_name(game.rules, move) for move in game.moves()]
    return {"piles": piles, "moves": moves, "status": game.status(), "score": game.score(), **facts}


def statistics(game: Game) -> dict[str, int]:
    """The statistics as `look` gives them."""
    from engine import statistics as tally

    totals = tally.counted(game)
    return {"played": totals[tally.PLAYED], "won": totals[tally.WON]}
