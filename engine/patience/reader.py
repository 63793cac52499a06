"""Makes the rules of a game from its rule file (docs/rule-files.md)."""

from binascii import crc32

from engine.patience import BUILD, DECK, SHOWN, WAY, WEIGHTS, WIN
from engine.patience.planning import Plan
from engine.patience.rules import Patience
from engine.patience.sense import check
from engine.patience.wording import FIXED, PHRASES, lines, meaning, number, quoted, words
from engine.patience.wording import Mistake as Mistake

_OPTION_LIMIT = 4
_ALSO_CALLED = (
    "deck/stock/talon, homes/foundation/foundations, columns/tableau/piles, cells/free cells, "
    "passes/redeals/redeal, deal/reserve/waste, spaces/empty column/empty columns, help/name/title"
)


def read(path: str) -> Patience:
    """Raises Mistake if the file does not describe a game that can be played."""
    rules = Patience()
    rules.path = path
    rules.TITLE = path.replace("\\", "/").rpartition("/")[2].rpartition(".")[0]
    rules.NAME = "-".join(rules.TITLE.lower().split())
    said: dict[str, tuple[int, str]] = {}  # the line and the value of each setting
    several: dict[str, list[tuple[int, str]]] = {"deal": [], "row": [], "coach": []}
    changes = b""
    options = []
    rules.choices = []
    for line, name, value in lines(path):
        if name in ("help", "tip"):
            continue
        if name in several:
            several[name].append((line, value))
            continue
        is_option = name.startswith("option ")
        name = name[7:] if is_option else name
        _check_name(line, name, is_option)
        if name in said:
            raise Mistake(line, f'Line {said[name][0]} sets "{name}" already. Keep one of the two.')
        said[name] = line, value
        if is_option:
            its_labels, choices = _option(line, name, value)
            options.append((name.replace(" ", "-"), its_labels))
            rules.choices.append(choices)
            changes += choices[0]
            if len(options) > _OPTION_LIMIT:
                raise Mistake(line, f"A game may have {_OPTION_LIMIT} options.")
        elif name not in FIXED.split(", "):
            changes += meaning(line, name, value)
    rules.OPTIONS = tuple(options) + (("quick", ("on", "off")),)

    line, value = said.get("play", (0, "build"))
    rules.play = " ".join(words(value))
    if rules.play not in ("build", "sequence", "pairs"):
        raise Mistake(line, '"play" can be: build, sequence, pairs.')
    rules.settings = _settings(rules.play, changes)
    rules.DECKS = _count(said, "decks", 1, 2)
    rules.TOP_SCORE = 52 * rules.DECKS
    columns = _count(said, "columns", 1, 13) if "columns" in said else 0
    plan = Plan(rules, columns, _count(said, "cells", 0, 8), several["row"])
    if not several["deal"]:
        raise Mistake(0, 'Say how the cards are dealt, like "deal: 4 rounds".')
    said["deal"] = several["deal"][-1]
    for line, value in several["deal"]:
        plan.deal(line, value)
    values = _values(rules)
    plan.finish(said.get("face down"), 0 in values[DECK], 1 in values[SHOWN])
    check(rules, values, said, plan.home_line)
    rules.top_row = _top_row(rules, *said["top row"]) if "top row" in said else ()
    rules.weights = _weights(several["coach"])
    piles = rules.DECKS, rules.names, rules.places
    facts = rules.play, piles, rules.settings, rules.choices, rules.plan
    labels = [" ".join(option[1]) for option in rules.OPTIONS]
    rules.EDITION = "%x;%s" % (crc32(repr(facts).encode()), ",".join(labels))
    return rules


def _check_name(line: int, name: str, is_option: bool) -> None:
    for entry in PHRASES:
        if entry.startswith(name + ":"):
            return
    if name not in FIXED.split(", "):
        known = FIXED.split(", ") + [entry.partition(":")[0] for entry in PHRASES]
        nearest = min(known, key=lambda other: len(_pairs(name) ^ _pairs(other)))
        for entry in _ALSO_CALLED.split(", "):
            if name in entry.split("/"):
                nearest = entry.partition("/")[0]
        raise Mistake(line, f'There is no setting {quoted(name)}. The nearest is "{nearest}".')
    if is_option:
        raise Mistake(line, f'"{name}" cannot be an option. Make a second file for the other game.')


def _pairs(name: str) -> set[str]:
    """Its letters, singly and in twos, by which to tell how alike two names are."""
    return set(name) | {(" " + name)[index : index + 2] for index in range(len(name))}


def _option(line: int, name: str, value: str) -> tuple[tuple[str, ...], list[bytes]]:
    """Each value's label, and what it changes."""
    labels, choices = [], []
    for choice in value.split(","):
        label, _, phrase = choice.partition("=")
        choices.append(meaning(line, name, phrase or label))
        labels.append("-".join(words(label)))
        if not 0 < len(labels[-1]) <= 12:
            raise Mistake(
                line, f'Give each value a name of 1 to 12 letters, like "easy = {phrase or label}".'
            )
    if not 1 < len(labels) <= 6 or len(set(labels)) < len(labels):
        raise Mistake(line, 'An option needs 2 to 6 different values, like "option draw: 1, 3".')
    return tuple(labels), choices


def _settings(play: str, changes: bytes) -> bytes:
    settings = bytearray([int(entry.partition("=")[2].partition(",")[0]) for entry in PHRASES])
    if play == "sequence":
        settings[WAY], settings[DECK], settings[WIN] = 3, 1, 1
    else:
        settings[BUILD] = 6
    for index in range(0, len(changes), 2):
        settings[changes[index]] = changes[index + 1]
    return bytes(settings)


def _values(rules: Patience) -> list[set[int]]:
    """For each setting, every byte that the options can give it."""
    values = [{byte} for byte in rules.settings]
    for choices in rules.choices:
        for changes in choices[1:]:
            for index in range(0, len(changes), 2):
                values[changes[index]].add(changes[index + 1])
    return values


def _count(said: dict[str, tuple[int, str]], name: str, lowest: int, highest: int) -> int:
    if name not in said:
        return lowest
    line, value = said[name]
    return number(line, " ".join(words(value)), lowest, highest, f'"{name}"')


def _top_row(rules: Patience, line: int, value: str) -> tuple[str, ...]:
    kinds = [word.rstrip("s") for word in words(value)]
    there = {name.rstrip("0123456789") for name in rules.names} - {"column", "place"}
    if sorted(kinds) != sorted(there):
        raise Mistake(
            line, "Name each of these once, in any order: " + ", ".join(sorted(there)) + "."
        )
    return tuple(kinds)


def _weights(coach_lines: list[tuple[int, str]]) -> dict[str, int]:
    weights = {}
    for line, value in coach_lines:
        said = words(value.replace("=", " ")) + [""]
        for index in range(0, len(said) - 1, 2):
            word, weight = said[index : index + 2]
            if word not in WEIGHTS:
                raise Mistake(line, "The coach weighs: " + ", ".join(WEIGHTS) + ".")
            weights[word] = number(line, weight, -999, 999, f'"{word}"')
    return weights
