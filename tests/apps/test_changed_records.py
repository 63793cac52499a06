"""A game's record whose bytes changed under a correct checksum, as the player meets it."""

import random
from pathlib import Path

import pytest

from player import command, names, position, taps, text
from pocket_patience.text_games.notation import GAMES

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("game", GAMES)
def test_the_game_opens_says_so_at_most_once_and_others_are_kept(handheld, game):
    chance, reports = random.Random(game), 0
    other = "klondike" if game == "four-column" else "four-column"
    handheld.open(other, 1, "sound=off")
    handheld.tap("deck")
    kept = position(handheld)
    for _ in range(4):
        record = bytearray(chance.choice(sorted(FIXTURES.glob(f"{game}-?.bin"))).read_bytes())
        record[chance.randrange(1, len(record))] ^= 1 << chance.randrange(8)
        handheld.machine.call(
            lambda data=bytes(record): handheld.shell.board.store.save(game, data)
        )
        handheld.open(game)
        if "Damaged Save" in text(handheld):
            reports += 1
            handheld.tap("OK")
        handheld.reboot()
        handheld.open(game)
        assert "Undo" in names(handheld)
        command(handheld, "Statistics")
        assert "Games played" in text(handheld)
        taps(handheld, "OK", "Undo")
        handheld.open(other)
        assert position(handheld) == kept
    assert reports
