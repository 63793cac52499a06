"""A game that the desktop package has never heard of is written down as it says."""

import json
import sys
from types import ModuleType

import pytest

from pocket_patience.commands.cli import main

RULES = """
NAME = "two-heaps"
OPTIONS = ()

def deal(cards, state, options):
    return bytearray(2) + cards

def moves(position):
    dealt = position[0] + position[1]
    return [300 + dealt, 400 + dealt] if dealt < 2 else []

def apply(position, move):
    position[move // 400] += 1

def score(position):
    return position[0]

def wins(position):
    return position[0] // 2
"""

NOTATION = """
def move_names():
    return {300: "Left", 301: "Left", 400: "Right", 401: "Right"}

def describe(position):
    return {"piles": [position[-1:], ["??"] * position[1]], "spare": 50}
"""


@pytest.fixture
def replay(monkeypatch, capsys):
    def run(source, *words):
        rules = ModuleType("engine.two_heaps")
        exec(source, vars(rules))
        monkeypatch.setitem(sys.modules, rules.__name__, rules)
        return main(["replay", "two-heaps", *words]), *capsys.readouterr()

    return run


def test_declared_names_piles_and_facts_are_used(replay):
    _, printed, _ = replay(RULES + NOTATION, "RIGHT", "--json")
    assert json.loads(printed.splitlines()[1]) == {
        "piles": [["JD"], ["??"]],
        "moves": ["Left", "Right"],
        "status": "playing",
        "score": 0,
        "spare": 50,
    }


def test_a_name_that_two_moves_share_means_the_legal_one(replay):
    _, printed, _ = replay(RULES + NOTATION, "left", "left")
    assert printed.startswith("1  JD\n2  --\n\nWon, score 2, spare: 50\n")


def test_cards_replace_the_deal(replay):
    cards = " ".join(rank + suit for suit in "SHDC" for rank in "KQJT98765432A")
    assert replay(RULES + NOTATION, "--cards", cards)[1].startswith("1  KS\n")


def test_an_unknown_move_is_refused_with_examples(replay):
    status, _, complaint = replay(RULES + NOTATION, "up")
    assert status == 2
    assert "moves look like Left, Right" in complaint


def test_a_game_that_declares_nothing_goes_by_numbers(replay):
    _, printed, _ = replay(RULES, "300")
    assert printed.endswith("Playing, score 1\nMoves: 301 401\n")
