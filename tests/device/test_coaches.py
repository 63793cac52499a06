"""The coaches under MicroPython, whose 64-bit heap figures are larger than a board's."""

import subprocess

import pytest

from pocket_patience.common.paths import device_root
from pocket_patience.text_games import notation
from pocket_patience.text_games.self_play import play

# Prints the moves, then the most heap that the coach kept between two slices.
_FOLLOW_HINTS = """
import gc
from engine.game import Game
from engine import %s as rules
game = Game(rules)
game.start(1)
# The table of names doubles as it fills. Have it double now, and not on the coach's account.
for count in range(500):
    hasattr(gc, "name%%d" %% count)
gc.collect()
before, most = gc.mem_alloc(), 0
from engine.coaches import Adviser
for deal in range(1, %d + 1):
    game.start(deal)
    adviser = Adviser(rules.NAME)
    while rules.moves(game.position) and not rules.wins(game.position):
        for count, move in enumerate(adviser.think(game.position)):
            if count %% 8 == 1:
                gc.collect()
                most = max(most, gc.mem_alloc() - before)
        if not adviser.choices:
            break
        rules.apply(game.position, move)
        print(move)
print(most)
"""


@pytest.mark.parametrize(
    ("name", "deals", "kilobytes"),
    [("four-column", 200, 15), ("montana", 2, 13), ("klondike", 3, 19), ("freecell", 5, 17)],
)
def test_same_moves_as_on_the_desktop_within_the_heap_limit(micropython, name, deals, kilobytes):
    command = [micropython, "-c", _FOLLOW_HINTS % (name.replace("-", "_"), deals)]
    *moves, heap = map(int, subprocess.check_output(command, cwd=device_root()).split())
    expected = [move for deal in range(1, deals + 1) for move in play(name, deal, {}).moves]
    assert [notation.move_name(notation.rules_of(name), move) for move in moves] == expected
    assert heap <= kilobytes * 1024
