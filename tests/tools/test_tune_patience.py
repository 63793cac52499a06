"""The script that tunes a rule file's `coach` line."""

import sys

import pytest

import tune_patience
from rule_files import written

# Small enough to play in a moment, and played badly: a card taken counts as a loss.
GAME = "play: sequence; columns: 3; deal: 2 rounds; deal: 1 to home; coach: card -5, pile 0, tall 0"


def printed(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["tune_patience.py", *arguments])
    tune_patience.main()
    return capsys.readouterr().out


def test_tuning_is_seeded_and_prints_a_better_line_for_the_file(tmp_path, monkeypatch, capsys):
    path = written(tmp_path, GAME + ", scarce 0").path
    arguments = (path, "--words", "card", "--rounds", "12", "--measure", "10")
    output = printed(monkeypatch, capsys, *arguments)
    assert printed(monkeypatch, capsys, *arguments) == output
    assert "of deals 200001 to 200010" in output
    assert written(tmp_path, GAME + "; " + output, "Tuned").weights["card"] > 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--option", "suits=2"), "should be one of: quick=on"),
        (("--rounds", "-1"), "0 or more"),
        (("--first", "999999"), "deals from 1 to 1000000"),
    ],
)
def test_a_bad_argument_is_named(tmp_path, monkeypatch, capsys, arguments, said):
    with pytest.raises(SystemExit):
        printed(monkeypatch, capsys, written(tmp_path, GAME).path, *arguments)
    assert said in capsys.readouterr().err
