"""The scripts that make 4 Column's weights and the winnable lists."""

import sys

import pytest

import list_winnable
import train_four_column
from engine.coaches import four_column
from pocket_patience.common.paths import device_root
from pocket_patience.text_games.self_play import play


def test_training_is_seeded():
    assert train_four_column.train(50) == train_four_column.train(50)


def test_a_little_training_beats_none(monkeypatch):
    def wins(weights):
        monkeypatch.setattr(four_column.Coach, "__init__", lambda self: None)
        monkeypatch.setattr(four_column.Coach, "weights", weights, raising=False)
        return sum(play("four-column", deal, {}).won for deal in range(1, 800))

    trained = train_four_column.train(1000)
    assert wins(trained) > wins(bytes([128]) * len(trained))


def test_the_script_makes_the_shipped_list_and_checks_it(tmp_path, monkeypatch):
    def run(*words):
        common = ["--game", "four-column", "--size", "8", "--output", str(tmp_path)]
        monkeypatch.setattr(sys, "argv", ["list_winnable.py", *common, *words])
        list_winnable.main()

    made = tmp_path / "deals/four-column-winnable.bin"
    run()
    assert made.read_bytes() == (device_root() / "engine/deals" / made.name).read_bytes()[:16]
    run("--check")
    made.write_bytes(made.read_bytes()[2:])
    with pytest.raises(SystemExit, match="make it again"):
        run("--check")
