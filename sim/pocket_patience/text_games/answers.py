"""Holds an added game to the types in docs/add-a-game.md, so that a slip is named where it is.

A board checks none of this: there a wrong answer fails later, somewhere in our code.
"""

import inspect
import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import wraps
from types import ModuleType
from typing import Any, NamedTuple

from pocket_patience.common.errors import WrongAnswer
from pocket_patience.common.screen import SCREEN_UNITS

_BYTES = (bytes, bytearray, memoryview)
# A long game's record holds two, with its moves and the fullest statistics. A store can cut the
# spare part off a record only if the whole is within 7,000 bytes.
LARGEST_POSITION = 1500


class _Question(NamedTuple):
    """`fits` gets the answer, and the call's first argument: for a method, that is the app."""

    parameters: str
    wanted: str
    fits: Callable[[Any, Any], bool]


def _are_ints(values: object, end: int) -> bool:
    if isinstance(values, str) or not isinstance(values, Collection):
        return False
    return all(isinstance(value, int) and 0 <= value < end for value in values)


def _is_row(row: Any, *kinds: Any) -> bool:
    is_sequence = isinstance(row, tuple | list)
    return is_sequence and len(row) == len(kinds) and all(map(isinstance, row, kinds))


def _is_route(route: Any, app: Any) -> bool:
    is_pair = _is_row(route, int, int | None)
    return is_pair and all(spot is None or spot < len(app.layout.piles) for spot in route)


def _is_description(facts: Any) -> bool:
    if not isinstance(facts, Mapping):
        return False
    piles = facts.get("piles", ())
    piles = piles.values() if isinstance(piles, Mapping) else piles
    if not isinstance(piles, Collection):  # a generator would be used up by a look at it
        return isinstance(piles, Iterable)
    return all(map(_is_pile, piles))


def _is_pile(pile: Any) -> bool:
    if not isinstance(pile, Collection):
        return isinstance(pile, Iterable)
    return _are_ints([card for card in pile if not isinstance(card, str)], 52)


def _is_record(record: Any) -> bool:
    pieces = record if isinstance(record, list | tuple) else [record]
    return record is None or callable(record) or all(isinstance(each, _BYTES) for each in pieces)


_RECORD = _Question(
    "self", "bytes, of which the first is a version, or None", lambda answer, _: _is_record(answer)
)
_VISIBLE = _Question(
    "position", "a copy of the position", lambda answer, _: isinstance(answer, _BYTES)
)
_DESCRIBE = _Question(
    "position",
    'a dict, whose "piles" list cards from 0 to 51, or strings',
    lambda answer, _: _is_description(answer),
)
_OF_RULES = {
    "deal": _Question(
        "cards, state, options",
        f"a bytearray, of up to {LARGEST_POSITION:,} bytes",
        lambda answer, _: isinstance(answer, bytearray) and len(answer) <= LARGEST_POSITION,
    ),
    "moves": _Question(
        "position", "a list of ints from 0 to 65,535", lambda answer, _: _are_ints(answer, 65_536)
    ),
    "apply": _Question(
        "position, move",
        "nothing, or how many moves can be undone: it changes the position in place",
        lambda answer, _: isinstance(answer, int | None),
    ),
    "score": _Question("position", "an int", lambda answer, _: isinstance(answer, int)),
    "wins": _Question(
        "position", "an int, 0 if not won", lambda answer, _: isinstance(answer, int)
    ),
}
_OF_APP = {
    "look": _Question(
        "self, spot",
        'the cards as bytes, which is b"" for an empty pile',
        lambda answer, _: _are_ints(answer, 256),
    ),
    "route": _Question(
        "self, move", "(source, target), each a pile's place in PILES, from 0", _is_route
    ),
    "furnish": _Question("self", "anything", lambda *_: True),
    "counts": _Question(
        "self",
        "a tuple, with a number or a word for each of COUNTERS",
        lambda answer, _: isinstance(answer, Iterable),
    ),
}
_ROWS: dict[str, tuple[str, tuple[type, ...]]] = {
    "PILES": ('(name, x, y, shows) with ints, as in (("deck", 3, 17, 1),)', (str, int, int, int)),
    "COUNTERS": ("(x, y, w, h) in ints, as in ((3, 116, 29, 11),)", (int, int, int, int)),
}


def check_rules(rules: ModuleType) -> None:
    """Check what the module declares now, and from now on each answer that it gives."""
    where = f"{_file(rules)}: the rules module"
    _require(rules, where, "NAME", "OPTIONS", *_OF_RULES)
    _check_options(rules.OPTIONS, where)
    _watch(rules, _OF_RULES | {"describe": _DESCRIBE, "visible": _VISIBLE})


def check_coach(module: ModuleType, rules: ModuleType) -> None:
    """From now on, check that each move that the coach thinks of is legal."""
    _require(rules, f"{_file(rules)}: the rules module of a game with a coach", "visible")
    _require(module, _file(module), "Coach")
    _require(module.Coach, f"{_file(module)}: Coach", "think")
    think, where = module.Coach.think, f"{_file(module)}: think"

    @wraps(think)
    def checked(coach: object, position: bytearray) -> Iterator[int | None]:
        legal = list(rules.moves(position))  # now, as the coach may change the position
        steps = think(coach, position)
        if not isinstance(steps, Iterable):
            raise WrongAnswer(f"{where} returned {reprlib.repr(steps)}, but must yield its move")
        for move in _all_yielded(steps, where):
            if move is not None and move not in legal:
                raise WrongAnswer(f"{where} yielded {reprlib.repr(move)}, which is no legal move")
            yield move

    if not hasattr(think, "__wrapped__"):
        module.Coach.think = checked


def _all_yielded(steps: Any, where: str) -> Iterator[int | None]:
    returned = yield from steps
    if returned is not None:
        raise WrongAnswer(f"{where} returned {reprlib.repr(returned)}, but must yield its move")


def check_app(module: ModuleType) -> None:
    """The same for an app.py. Most of it is asked only of a card table."""
    _require(module, _file(module), "App")
    app, where = module.App, f"{_file(module)}: App"
    _watch(app, {"record": _RECORD})
    if not any(base.__module__ == "apps.table.piles" for base in inspect.getmro(app)):
        return
    _require(app, where, *_OF_APP)
    _check_rows(app, where, "PILES")
    _check_rows(app, where, "COUNTERS")
    if app.__init__.__module__.startswith("apps.table."):  # or else it may set them itself
        _require(app, where, "RULES", "PILES")
        _check_on_screen(app, where)
    _watch(app, _OF_APP)


def _file(module: ModuleType) -> str:
    """On the virtual board this is its path on the drive, which is given without the root."""
    return str(module.__file__).removeprefix("/" * (module.__spec__ is None))


def _require(owner: object, where: str, *names: str) -> None:
    if missing := [name for name in names if not hasattr(owner, name)]:
        raise WrongAnswer(f"{where} must have {' and '.join(missing)}")


def _check_options(options: object, where: str) -> None:
    wanted = '(name, values) in strings, as in (("draw", ("1", "3")),)'
    if not isinstance(options, Collection):
        raise WrongAnswer(f"{where} has {options!r} as OPTIONS, which is () or rows of {wanted}")
    for row in options:
        values = row[1] if _is_row(row, str, Collection) else ()
        is_word = isinstance(values, str) and not values.isdigit()  # "13" stands for 1 and 3
        if is_word or not (values and all(isinstance(value, str) for value in values)):
            raise WrongAnswer(f"{where} has {row!r} as a row of OPTIONS, but a row is {wanted}")


def _check_rows(owner: object, where: str, name: str) -> None:
    rows, (wanted, kinds) = getattr(owner, name, None), _ROWS[name]
    for row in rows if isinstance(rows, Collection) else ():
        if not _is_row(row, *kinds):
            raise WrongAnswer(f"{where} has {row!r} as a row of {name}, but a row is {wanted}")


def _check_on_screen(app: Any, where: str) -> None:
    w, h = app.CARD
    for name, x, y, _ in app.PILES if isinstance(app.PILES, Collection) else ():
        if not (0 <= x <= SCREEN_UNITS - w and 0 <= y <= SCREEN_UNITS - h):
            raise WrongAnswer(
                f"{where} has {name!r} at {x}, {y}, where a card of {w} by {h} leaves the screen, "
                f"which is {SCREEN_UNITS} by {SCREEN_UNITS}"
            )


def _watch(owner: Any, questions: dict[str, _Question]) -> None:
    for name, question in questions.items():
        function = vars(owner).get(name)
        if inspect.isfunction(function) and not hasattr(function, "__wrapped__"):
            setattr(owner, name, _checked(name, function, question))


def _checked(name: str, function: Any, question: _Question) -> Callable[..., Any]:
    code = function.__code__
    where = f"{code.co_filename}, line {code.co_firstlineno}: {name}"
    try:
        inspect.signature(function).bind(*question.parameters.split(","))
    except TypeError:
        raise WrongAnswer(f"{where} must take ({question.parameters})") from None

    @wraps(function)
    def checked(*arguments: Any, **named: Any) -> Any:
        answer = function(*arguments, **named)
        if arguments and not question.fits(answer, arguments[0]):
            said = "a generator" if inspect.isgenerator(answer) else reprlib.repr(answer)
            raise WrongAnswer(f"{where} returned {said}, but must return {question.wanted}")
        return answer

    return checked
