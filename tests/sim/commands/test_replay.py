"""The replay command, and the command line around it."""

import json
import subprocess
import sys

import pytest

from pocket_patience.commands import cli
from pocket_patience.text_games import notation

DECK = " ".join(map(notation.card_name, range(52)))


def positions(capsys, *arguments):
    assert cli.main(["replay", "--json", *arguments]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_prints_the_opening_and_each_position(capsys):
    opening, dealt, again, undone = positions(capsys, "Four-Column", "D,d", "--deal", "1", "U")
    assert (opening["piles"], opening["stock"]) == ([[], [], [], []], 52)
    assert dealt["piles"] == [["JD"], ["2D"], ["9H"], ["JC"]]
    assert again["stock"] == 44
    assert undone == dealt


def test_takes_cards_and_options(capsys):
    cards = DECK.replace("T", "10").replace(" ", ", ").lower()
    (opening,) = positions(capsys, "montana", "--cards", cards, "--option", "Redeals=5")
    assert opening["piles"][0][3:6] == ["--", "2C", "2D"]
    assert opening["redeals"] == 5


@pytest.mark.parametrize("game", notation.GAMES)
def test_hints_are_legal_moves(capsys, game):
    for position in positions(capsys, game, "6S@cell" if game == "freecell" else "d", "--hint"):
        assert position["hint"] in position["moves"]


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("four-column", "JD  2D  9H  JC"),
        ("montana", "1  8H 5C 5H 9C TC 3S 7D JH 4S QD 5S KC 9H"),
        ("four-kings", "Playing, score 4, 47 in the deck, holding JD"),
    ],
)
def test_prints_a_table_for_people(capsys, game, line):
    assert cli.main(["replay", game, "d"]) == 0
    assert line in capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    ("arguments", "printed", "cause"),
    [
        ("replay four-column d r1 --json", 2, "move 2: 'r1' is not legal"),
        ("replay four-column zz --json", 1, "move 1: 'zz' is not a move"),
        ("replay montana d u --json", 2, "move 2: 'u' is not allowed"),
        ("replay spyder", 0, "unknown game 'spyder'"),
        ("replay montana --deal 0", 0, "not a deal number"),
        ("replay montana --cards AC", 0, "52 cards"),
        ("replay montana --option level=easy", 0, "no option 'level'"),
        ("replay", 0, "GAME"),
        ("replay montana --fast", 0, "--fast"),
        ("fly", 0, "invalid choice: 'fly'"),
    ],
)
def test_bad_input_exits_2_with_one_message(capsys, arguments, printed, cause):
    assert cli.main(arguments.split()) == 2
    out, err = capsys.readouterr()
    assert len(out.splitlines()) == printed
    assert err.count("\n") == 1
    assert cause in err


def test_imports_only_the_engine():
    command = [sys.executable, "-P", "-X", "importtime", "-m", "pocket_patience"]
    imports = subprocess.run(
        [*command, "replay", "montana"], capture_output=True, text=True, check=True
    ).stderr
    assert "engine.game" in imports
    for heavy in ("pygame", "displayio", "blinka", "machine"):
        assert not any(line.endswith(heavy) for line in imports.splitlines())
