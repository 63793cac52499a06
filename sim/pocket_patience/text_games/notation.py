"""Games, cards, moves, options and positions as people write them."""

import re
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import expose_engine
from pocket_patience.common.text_input import excerpt

expose_engine()

from engine import four_column, four_kings, montana  # noqa: E402
from engine.cards import LAST_DEAL, card_name  # noqa: E402
from engine.game import Game  # noqa: E402

__all__ = [
    "GAMES",
    "card_name",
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

_RULES = {rules.NAME: rules for rules in (four_column, montana, four_kings)}
GAMES = tuple(_RULES)
SOUNDS = ("normal", "off", "fun")
_CARDS = {card_name(card): card for card in range(52)}
_MOVE_FORMS = {
    four_column.NAME: "d, r2 or m13",
    montana.NAME: "5H, 2H@3 or d",
    four_kings.NAME: "d, t2, b4 or b1t3",
}


def rules_of(name: str) -> Any:
    """The rules module of the game with this name, which may be one added to engine/."""
    if name.lower() in _RULES:
        return _RULES[name.lower()]
    if re.fullmatch("[a-z][a-z0-9-]{0,15}", name.lower()):
        with suppress(ModuleNotFoundError):
            added = import_module("engine." + name.lower().replace("-", "_"))
            if hasattr(added, "OPTIONS"):
                return added
    raise BadInput(f"unknown game {excerpt(name)}: choose from {', '.join(GAMES)}")


def split_words(text: str) -> list[str]:
    """Cards and moves may be parted by spaces or commas."""
    return text.replace(",", " ").split()


def parse_card(text: str) -> int:
    name = text.upper().replace("10", "T")
    if name not in _CARDS:
        raise BadInput(f"{excerpt(text)} is not a card: write rank then suit, like 5H or TD")
    return _CARDS[name]


def parse_cards(rules: Any, text: str) -> bytes:
    """A whole deck in dealing order, as `Game.start` takes it."""
    cards = [parse_card(word) for word in split_words(text)]
    if len(cards) != 52:
        raise BadInput(f"a deal has 52 cards, not {len(cards)}")
    for card in cards:
        if cards.count(card) > 1:
            missing = card_name(min(set(range(52)) - set(cards)))
            raise BadInput(f"the cards have {card_name(card)} twice, and no {missing}")
    if rules is four_kings:
        if [card >> 2 for card in cards[:4]] != [0, 1, 2, 3]:
            raise BadInput("Four Kings' cards begin with the four starters: an A, 2, 3 and 4")
        # The rules start each pile with the card of its rank that is dealt last.
        cards = cards[4:] + cards[:4]
    return bytes(cards)


def parse_deal(text: str) -> int:
    if not re.fullmatch(r"0{0,9}[1-9][0-9]{0,8}", text.strip()):
        raise BadInput(f"{excerpt(text)} is not a deal number: they run from 1 to {LAST_DEAL}")
    return int(text)


def parse_option(rules: Any, text: str) -> tuple[str, str]:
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
    rules: Any, deal: int, options: dict[str, str] | None = None, cards: bytes | None = None
) -> Game:
    game = Game(rules)
    for name, value in (options or {}).items():
        game.choose(name, value)
    game.start(deal, cards)
    return game


@cache
def _move_names(game_name: str) -> dict[int, str]:
    pairs = [(source, target) for source in range(4) for target in range(4)]
    names = {0: "d"}
    if game_name == four_column.NAME:
        names |= {four_column.REMOVE + column: f"r{column + 1}" for column in range(4)}
        names |= {four_column.SHIFT + 4 * s + t: f"m{s + 1}{t + 1}" for s, t in pairs if s != t}
    elif game_name == four_kings.NAME:
        names |= {four_kings.PLACE + i: f"{'tb'[i // 4]}{i % 4 + 1}" for i in range(8)}
        names |= {four_kings.LIFT + 4 * s + t: f"b{s + 1}t{t + 1}" for s, t in pairs}
    elif game_name != montana.NAME:
        return {move: str(move) for move in range(256)}
    else:
        names |= {card: card_name(card) for card in range(8, 52)}
        names |= {4 + suit + 64 * row: f"{card_name(4 + suit)}@{row + 1}" for suit, row in pairs}
    return names


def move_name(rules: Any, move: int) -> str:
    return _move_names(rules.NAME)[move]


def parse_move(rules: Any, text: str) -> int:
    """The move that `text` names, whether or not it is legal now."""
    wanted = re.sub("^10", "t", text.lower()) if rules is montana else text.lower()
    for move, name in _move_names(rules.NAME).items():
        if name.lower() == wanted:
            return move
    forms = _MOVE_FORMS.get(rules.NAME, "0 to 255")
    raise BadInput(f"{excerpt(text)} is not a move of {rules.NAME}: moves look like {forms}")


def describe(game: Game) -> dict[str, Any]:
    """A position as `replay --json` and `look` give it. An added game shows no piles."""
    position, name = game.position, game.rules.NAME
    summary: dict[str, Any] = {"status": game.status(), "score": game.score()}
    if name == montana.NAME:
        cards = [card_name(card) if card else "--" for card in position[:52]]
        piles = [cards[start : start + 13] for start in range(0, 52, 13)]
        summary["redeals"] = position[montana.REDEALS]
    elif name in _RULES:
        count = 8 if name == four_kings.NAME else 4
        piles = [list(map(card_name, game.rules.pile(position, i))) for i in range(count)]
        summary["stock"] = position[game.rules.STOCK]
    else:
        piles = []
    if name == four_kings.NAME:
        held = position[four_kings.HELD]
        summary["held"] = None if held == four_kings.NOTHING else card_name(held)
    return {"piles": piles, "moves": [move_name(game.rules, m) for m in game.moves()], **summary}


def statistics(game: Game) -> dict[str, int]:
    """The statistics as `look` gives them."""
    from engine import statistics as tally

    totals = tally.counted(game)
    return {"played": totals[tally.PLAYED], "won": totals[tally.WON]}
