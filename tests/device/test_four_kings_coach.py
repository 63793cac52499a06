import json
import subprocess
import sys

from pocket_patience.common.paths import device_root

# Every ninth move of the last deals is a poor one, to reach positions that have no plan.
GAMES = """
import json
from engine import four_kings as rules
from engine.coaches import Adviser
from engine.game import Game

game, adviser, hints = Game(rules), Adviser(rules.NAME), []
for deal in range(1, 7):
    game.start(deal)
    while game.moves():
        hints.append(adviser.hint(game.position))
        poor = deal > 3 and len(hints) % 9 == 0
        rules.apply(game.position, game.moves()[-1] if poor else hints[-1])
print(json.dumps(hints))
"""


def test_micropython_gives_the_same_hints(micropython):
    def hints(python):
        return json.loads(subprocess.check_output([python, "-c", GAMES], cwd=device_root()))

    expected = hints(sys.executable)
    assert len(expected) >= 6 * 96
    assert hints(micropython) == expected
