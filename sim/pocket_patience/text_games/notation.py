"""Games, cards, moves, options and positions as people write them."""

import re
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable
from functools import cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import list_games, name_among, name_of, unknown_game
from pocket_patience.common.paths import expose_engine
from pocket_patience.common.text_input import excerpt
from pocket_patience.text_games.added_modules import expose_added
from pocket_patience.text_games.answers import check_coach, check_rules

expose_engine()

from engine.cards import LAST_DEAL, card_name  # noqa: E402
from engine.game import Game  # noqa: E402
from engine.notation.patience import Notation  # noqa: E402
from engine.patience import reader  # noqa: E402
from engine.patience.rules import Patience  # noqa: E402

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
_TEN = re.compile("(?<![0-9])10(?=[cdhs])")


def _module(package: str, game_name: str) -> ModuleType | None:
    path = f"{package}.{game_name.replace('-', '_')}"
    try:
        return import_module(path)
    except ModuleNotFoundError as error:
        if error.name != path:
            raise  # the module is there, and its own import failed
        return None
    except SyntaxError as error:
        raise BadInput(f"{error.filename}, line {error.lineno}: {error.msg}") from None


def rules_of(text: str, added: Path | None = None) -> Any:
    """The rules of the game with this name or title. `added` is the folder of `--games`."""
    name = name_of(text)
    games = {} if name in GAMES else list_games(added)  # no rule file can take an app's name
    name = name_among(text, games)
    if name in games and games[name].is_rule_file:
        rules = read_rules(games[name].path)
        rules.NAME = name
        return rules
    expose_added(added)
    # A rules module may have no app yet.
    module = _module("engine", name) if re.fullmatch("[a-z][a-z0-9-]{0,15}", name) else None
    if module and name in games and name not in GAMES:
        check_rules(module)
        if coach := _module("engine.coaches", name):
            check_coach(coach, module)
    if hasattr(module, "OPTIONS"):
        return module
    raise unknown_game(text, games, added)


def read_rules(path: Path) -> Patience:
    try:
        return reader.read(str(path))
    except reader.Mistake as mistake:
        place = f"{path}, line {mistake.line}" if mistake.line else path
        raise BadInput(f"{place}: {mistake.text}") from None


@lru_cache(maxsize=32)
def _notation_of(rules: Any) -> Notation | ModuleType | None:
    if type(rules).__name__ == Patience.__name__:  # a board has its own copy of the class
        return Notation(rules)
    return _module("engine.notation", rules.NAME)


def declared(rules: "Rules", name: str) -> Any:
    """A part of a game's notation, as `engine.notation` lists them; None if it has none."""
    return getattr(_notation_of(cast(Hashable, rules)), name, None) or getattr(rules, name, None)


def split_words(text: str) -> list[str]:
    """Cards and moves may be parted by spaces or commas."""
    return text.replace(",", " ").split()


def parse_card(text: str) -> int:
    name = text.upper().replace("10", "T")
    if name not in _CARDS:
        raise BadInput(f"{excerpt(text)} is not a card: write rank then suit, like 5H or TD")
    return _CARDS[name]


def parse_cards(rules: "Rules", text: str, options: dict[str, str] | None = None) -> bytes:
    """A whole deck in dealing order, as `Game.start` takes it."""
    cards = [parse_card(word) for word in split_words(text)]
    given, wanted = Counter(cards), Counter(new_game(rules, 1, options).deck())
    if given.total() != wanted.total():
        raise BadInput(f"a deal has {wanted.total()} cards, not {given.total()}")
    for card in given - wanted:
        missing = min(wanted - given)
        short = f"{card_name(missing)} only {_times(given[missing])}"
        raise BadInput(
            f"the cards have {card_name(card)} {_times(given[card])}, "
            f"and {short if given[missing] else 'no ' + card_name(missing)}"
        )
    if dealing_order := declared(rules, "dealing_order"):
        try:
            cards = dealing_order(cards)
        except ValueError as error:
            raise BadInput(str(error)) from None
    return bytes(cards)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def parse_deal(text: str) -> int:
    if not re.fullmatch(r"0{0,9}[1-9][0-9]{0,8}", text.strip()):
        raise BadInput(
            f"{excerpt(text)} is not a deal number: they run from 1 to {LAST_DEAL}, in plain digits"
        )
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

    @cached_property
    def moves(self) -> dict[str, list[int]]:
        """By their spellings. There may be thousands, and writing a move needs none."""
        moves: dict[str, list[int]] = {}
        for move, name in self.of_move.items():
            moves.setdefault(_spelling(name), []).append(move)
        return moves


_names = lru_cache(maxsize=16)(_Names)


def _spelling(name: str) -> str:
    """A move's name in any letter case, and with a ten as `10` or `T`, in one form."""
    return _TEN.sub("t", name.lower())


def move_name(rules: "Rules", move: int) -> str:
    return _names(declared(rules, "move_names")).of_move.get(move, str(move))


def parse_move(rules: "Rules", text: str, legal: Container[int] = ()) -> int:
    """The move that `text` names, legal now or not. Of moves that share a name, a legal one."""
    names = _names(declared(rules, "move_names"))
    moves = names.moves.get(_spelling(text), [])
    if (other_names := declared(rules, "other_names")) and not any(m in legal for m in moves):
        moves = moves + [move for move in names.of_move if text.lower() in other_names(move)]
    if moves:
        return next((move for move in moves if move in legal), moves[0])
    if re.fullmatch("[0-9]{1,5}", text) and int(text) <= _LAST_MOVE:
        move = int(text)
        if not names.moves or (move in legal and move not in names.of_move):
            return move
    examples = ", ".join([*dict.fromkeys(names.of_move.values())][:3]) or f"0 to {_LAST_MOVE}"
    forms = declared(rules, "MOVE_FORMS") or examples
    raise BadInput(f"{excerpt(text)} is not a move of {rules.NAME}: moves look like {forms}")


def _card_names(pile: Iterable[int | str]) -> list[str]:
    return [card if isinstance(card, str) else card_name(card) for card in pile]


def describe(game: Game) -> dict[str, Any]:
    """A position as `replay --json` and `look` give it."""
    own = declared(game.rules, "describe")
    facts = dict(own(game.position)) if own else {}
    given = facts.pop("piles", ())
    piles: object
    if isinstance(given, dict):
        piles = {key: _card_names(pile) for key, pile in given.items()}
    else:
        piles = [_card_names(pile) for pile in given]
    moves = [move_name(game.rules, move) for move in game.moves()]
    return {"piles": piles, "moves": moves, "status": game.status(), "score": game.score(), **facts}


def statistics(game: Game) -> dict[str, int]:
    """The statistics as `look` gives them."""
    from engine import statistics as tally

    totals = tally.counted(game)
    return {"played": totals[tally.PLAYED], "won": totals[tally.WON]}
