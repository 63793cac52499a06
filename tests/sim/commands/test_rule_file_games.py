import json

import pytest

from pocket_patience.commands import cli
from pocket_patience.text_games.notation import card_name


@pytest.fixture
def replay(capsys):
    def run(*words):
        assert cli.main(["replay", *words, "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize(
    ("game", "listed", "typed"),
    [
        ("pyramid", "p22-p28", "P28-P22"),
        ("pyramid", "p28-s", "s-p28"),
        ("seahaven", "c1-f", "c1-f1"),
        ("canfield", "w-h", "w-h2"),
        ("spider", "c2-c4", "c2-c4:1"),
    ],
)
def test_a_move_may_be_typed_in_other_ways(replay, game, listed, typed):
    assert replay(game, typed) == replay(game, listed)


def test_cards_replace_the_deal_of_two_decks_in_the_option_s_suits(replay):
    cards = [card_name(4 * rank + suit) for rank in range(13) for suit in (0, 2) * 4]
    (opening,) = replay("spider", "--option", "suits=2", "--cards", ",".join(cards))
    assert [pile[-1] for pile in opening["piles"].values()] == cards[44:54]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["seahaven", "c1-f4"], "'c1-f4' is not legal here"),
        (["spider", "--cards", "AS 2S"], "a deal has 104 cards, not 2"),
        (["spider", "--cards", "AC " * 104], "AC 104 times, and no 2C"),
        (["forty-thieves", "--option", "suits=1"], "has no option 'suits'"),
        (["mine/Aces Up.txt"], '"Aces Up" --games "mine"'),
        (["Aces Up.txt"], '"Aces Up" --games DIR'),
    ],
)
def test_bad_input(capsys, words, told):
    assert cli.main(["replay", *words]) == 2
    assert told in capsys.readouterr().err


@pytest.mark.parametrize("command", [["replay", "mine"], ["autoplay", "mine", "--deals", "1-4"]])
def test_a_mistake_names_its_file_and_line_and_harms_no_other_game(tmp_path, capsys, command):
    (tmp_path / "Mine.txt").write_text("columns: 7\ndeal: 8 rounds\n")
    assert cli.main([*command, "--games", str(tmp_path)]) == 2
    assert "Mine.txt, line 2: This brings the deal to 56 cards" in capsys.readouterr().err
    assert cli.main(["replay", "golf", "--games", str(tmp_path)]) == 0
