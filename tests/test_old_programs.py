"""Every import path, class, function and argument of the first release is still there."""

import importlib
import inspect
import re
from pathlib import Path

import pytest

from pocket_patience import aliases

LINES = (Path(__file__).parent / "fixtures" / "names-1.0.txt").read_text().splitlines()[1:]
OFFERED = {module: names for module, *names in map(str.split, LINES)}


def broken(module, offered):
    """Whether a name has gone, or a call that worked then would fail now."""
    path, _, arguments = offered.rstrip(")").partition("(")
    found = module
    for name in path.split("."):
        if not hasattr(found, name):
            return name not in getattr(found, "__dataclass_fields__", ())
        found = getattr(found, name)
    if "(" not in offered:
        return False
    now = [p for p in inspect.signature(found).parameters.values() if p.name not in ("self", "cls")]
    by_place, by_name = (re.findall(r"\w+", part) for part in arguments.partition("*")[::2])
    named = [p for p in now if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    return (
        [p.name for p in named[: len(by_place)]] != by_place
        or not set(by_name) <= {p.name for p in named}
        or any(p.default is p.empty and p.name not in by_place + by_name for p in named)
    )


def test_the_desktop_package_and_the_engine():
    modules = [name for name in OFFERED if name.startswith(("engine", "pocket_patience"))]
    gone = [
        f"{name}: {offered}"
        for name in modules
        for module in [importlib.import_module(name)]
        for offered in OFFERED[name]
        if broken(module, offered)
    ]
    assert gone == []


def test_the_classes_that_a_game_extends(handheld):
    load = handheld.machine.modules["hardware.modules"].load
    modules = [name for name in OFFERED if name.startswith(("apps", "palmtop"))]
    assert [f"{m}: {each}" for m in modules for each in OFFERED[m] if broken(load(m), each)] == []


@pytest.mark.parametrize("old", aliases.MOVED)
def test_an_old_path_gives_the_very_module_that_moved(old):
    new = importlib.import_module("pocket_patience." + aliases.MOVED[old])
    assert importlib.import_module("pocket_patience." + old) is new


@pytest.mark.parametrize("offered", ["shuffled", "shuffle(cards)", "shuffle(state,cards)"])
def test_a_break_is_found(offered):
    assert broken(importlib.import_module("engine.cards"), offered)


def test_a_history_can_still_be_read_compared_and_assigned_as_bytes():
    rules = importlib.import_module("engine.four_column")
    played, copy = (importlib.import_module("engine.game").Game(rules) for _ in range(2))
    played.start(1)
    copy.start(1)
    for move in (rules.DEAL, rules.REMOVE + 1):
        played.play(move)
    assert played.history == bytes(played.history) == b"\0\2"
    copy.history, copy.done = bytearray(played.history), 2
    copy.replay()
    assert copy.position == played.position
