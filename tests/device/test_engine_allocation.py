import subprocess

import pytest

from pocket_patience.common.paths import device_root
from pocket_patience.text_games import notation

# Montana shuffles at a re-deal, which is move 0, and after a won hand, which these are not.
_PLAY = """
import micropython, random
from engine.game import Game
from engine import %s as rules
random.seed(1)
applied = set()
for deal in range(1, 41):
    game = Game(rules)
    game.start(deal)
    for _ in range(150):
        moves = game.moves()
        if not moves:
            break
        move, position = random.choice(moves), game.position
        if move or rules.NAME != "montana":
            applied.add(move)
            micropython.heap_lock()
            rules.apply(position, move)
            micropython.heap_unlock()
        else:
            rules.apply(position, move)
print(len(applied))
"""


@pytest.mark.parametrize("game", notation.GAMES)
def test_applying_a_move_allocates_nothing(micropython, game):
    command = [micropython, "-c", _PLAY % game.replace("-", "_")]
    done = subprocess.run(command, cwd=device_root(), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(done.stdout) >= 17  # 4 Column has the fewest different moves
