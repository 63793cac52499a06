"""Makes the rules of a game from its rule file (docs/rule-files.md)."""

from binascii import crc32

from engine.patience.dealing import every_value
from engine.patience.lines import Mistake as Mistake
from engine.patience.lines import lines
from engine.patience.planning import Plan
from engine.patience.rules import Patience
from engine.patience.sense import check
from engine.patience.settings import BUILD, DECK, SHOWN, WAY, WEIGHTS, WIN
from engine.patience.wording import (
    DEFAULTS,
    EVERY,
    PHRASES,
    REPEATED,
    meaning,
    number,
    words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    Line = tuple[int, str]  # its number and its value

_OPTION_LIMIT = 4


def read(path: str) -> Patience:
    """Raises Mistake if the file does not describe a game that can be played."""
    rules = Patience(path)
    said, repeated, optional = _sorted_lines(path)

    line, value = said.get("play", (0, "build"))
    rules.play = " ".join(words(value))
    if rules.play not in ("build", "sequence", "pairs"):
        raise Mistake(line, "unknown play")
    rules.DECKS = _count(said, "decks", 1, 2) or 1
    rules.TOP_SCORE = 52 * rules.DECKS
    _settings(rules, said, optional)

    plan = Plan(rules, _count(said, "columns", 1, 13), _count(said, "cells", 0, 8), repeated["row"])
    if not repeated["deal"]:
        raise Mistake(0, "no deal line")
    for line, value in repeated["deal"]:
        plan.deal(line, value)
    said["deal"] = line, value
    to_waste, deck_shown = 0 in every_value(rules, DECK), 1 in every_value(rules, SHOWN)
    plan.finish(said.get("face down"), to_waste, deck_shown)
    check(rules, said, plan.home_line)

    rules.top_row = _top_row(rules, *said["top row"]) if "top row" in said else ()
    rules.weights = _weights(repeated["coach"])
    rules.has_help = bool(repeated["help"])
    rules.EDITION = _edition(rules)
    return rules


def _sorted_lines(path: str) -> "tuple[dict[str, Line], dict[str, list[Line]], list[str]]":
    """The settings that come once, those that may repeat, and the names of the options."""
    said: dict[str, Line] = {}
    repeated: dict[str, list[Line]] = {"deal": [], "row": [], "coach": [], "help": []}
    optional = []
    for line, name, value in lines(path):
        is_option = name.startswith("option ")
        name = name[7:] if is_option else name
        if name not in EVERY:
            from engine.patience.spelling import advice

            if name.startswith("option"):
                raise Mistake(line, "option's values")
            raise Mistake(line, "unknown setting", name[:20], advice(name[:20], EVERY))
        if name in said:
            raise Mistake(line, "setting repeated", said[name][0], name)
        if is_option:
            optional.append(name)
            if name not in PHRASES:
                raise Mistake(line, "fixed setting", name)
            if len(optional) > _OPTION_LIMIT:
                raise Mistake(line, "too many options", _OPTION_LIMIT)
        if name in repeated:
            repeated[name].append((line, value))
        elif name not in REPEATED:  # help stays in the file
            said[name] = line, value
    return said, repeated, optional


def _settings(rules: Patience, said: "dict[str, Line]", optional: list[str]) -> None:
    """Give the rules their settings, and the choices that may take a setting's place."""
    settings = bytearray(DEFAULTS)
    if rules.play == "sequence":
        settings[WAY], settings[BUILD], settings[DECK], settings[WIN] = 3, 15, 1, 1
    options = {name: _option(rules, name, *said[name]) for name in optional}
    for _, name in sorted([(said[name][0], name) for name in said if name in PHRASES]):
        meant = options[name][1][0] if name in options else _meant(rules, name, *said[name])
        start = PHRASES[name][0]
        settings[start : start + len(meant)] = meant
    rules.settings = bytes(settings)
    rules.choices = [(PHRASES[name][0], options[name][1]) for name in optional]
    rules.OPTIONS = tuple(
        [(name.replace(" ", "-"), options[name][0]) for name in optional]
        + [("quick", ("on", "off"))]
    )


def _meant(rules: Patience, name: str, line: int, value: str) -> bytes:
    meant = meaning(line, name, value)
    if (rules.play, name, meant[0]) == ("sequence", "build", 1) and "down" not in value:
        return b"\3" + meant[1:]  # it names only suits, and a sequence goes both ways unless told
    return meant


def _option(
    rules: Patience, name: str, line: int, value: str
) -> tuple[tuple[str, ...], list[bytes]]:
    """Each value's label, and its bytes."""
    labels, choices = [], []
    for choice in value.split(","):
        label, _, phrase = choice.partition("=")
        choices.append(_meant(rules, name, line, phrase or label))
        labels.append("-".join(words(label)) or label.strip())
        if not 0 < len(labels[-1]) <= 12 or ";" in labels[-1] or " " in labels[-1]:
            raise Mistake(line, "option's label", " ".join(words(phrase or label)))
    if not 1 < len(labels) <= 6 or len(set(labels)) < len(labels):
        raise Mistake(line, "option's values")
    return tuple(labels), choices


def _count(said: "dict[str, Line]", name: str, lowest: int, highest: int) -> int:
    """0 if the file does not say."""
    if name not in said:
        return 0
    line, value = said[name]
    return number(line, " ".join(words(value)), lowest, highest)


def _top_row(rules: Patience, line: int, value: str) -> tuple[str, ...]:
    kinds = [word.rstrip("s") for word in words(value)]
    there = {name.rstrip("0123456789") for name in rules.names} - {"column", "place"}
    if sorted(kinds) != sorted(there):
        raise Mistake(line, "wrong top row", ", ".join(sorted(there)))
    return tuple(kinds)


def _weights(coach_lines: "list[Line]") -> dict[str, int]:
    weights = {}
    for line, value in coach_lines:
        said = words(value.replace("=", " ")) + [""]
        for index in range(0, len(said) - 1, 2):
            word, weight = said[index : index + 2]
            if word not in WEIGHTS.split():
                raise Mistake(line, "unknown weight", WEIGHTS)
            weights[word] = number(line, weight, -999, 999)
    return weights


def _edition(rules: Patience) -> str:
    """See engine.editions. It stays the same for as long as a saved game can go on."""
    picked, targets, hidden, sunk, draws = rules.plan
    crc = crc32(rules.play.encode(), rules.DECKS)
    for name in rules.names:
        crc = crc32(name.encode(), crc)
    for place in zip(rules.rows, rules.across):
        crc = crc32(bytes(place), crc)
    for start, values in rules.choices:
        crc = crc32(b"".join(values), crc ^ start)
    for part in (rules.settings, picked, targets, hidden, bytes((sunk + 1, draws))):
        crc = crc32(part, crc ^ len(part))
    return "%x;%s" % (crc, ",".join([" ".join(labels) for _, labels in rules.OPTIONS]))
