"""Learn the weights of 4 Column's coach from games against itself (about six minutes).

The sum of an ending's weights is the log-odds of winning from it. Each game picks its endings by
the weights so far, and then moves them towards what followed: temporal-difference learning.
"""

import math
import random

from coach_data import run_training
from pocket_patience.common.paths import device_root, expose_engine

expose_engine()

from engine.coaches.four_column_table import WEIGHTS, endings, marks  # noqa: E402

SEED = 1
GAMES = 600_000
FIRST_RATE = 0.01
TRACE = 0.4  # how far a result reaches back past the next round's estimate
HOPELESS = 0.001
OUTPUT = device_root() / "engine" / "coaches" / "four_column.bin"


def learn_from(deck: bytes, weights: list[float], rate: float, to_the_end: bool) -> None:
    """Play one game. The last 13 weights are one for each number of rounds left."""
    columns = [b""] * 4
    rounds: list[tuple[float, list[int]]] = []
    while True:
        dealt = [column + deck[i : i + 1] for i, column in enumerate(columns)]
        deck = deck[4:]
        if not deck:
            result = float(any(len(b"".join(ending)) == 4 for _, ending in endings(dealt)))
            break
        choices = []
        for _, ending in endings(dealt):
            used = [*marks(ending, deck), WEIGHTS + len(deck) // 4]
            choices.append((math.fsum(map(weights.__getitem__, used)), used, ending))
        worth, used, columns = max(choices)
        result = 1 / (1 + math.exp(-worth))
        if result < HOPELESS and not to_the_end:
            break
        rounds.append((result, used))
    for estimate, used in reversed(rounds):
        change = rate * (result - estimate)
        for mark in used:
            weights[mark] += change
        result = TRACE * result + (1 - TRACE) * estimate


def train(games: int) -> bytes:
    chance = random.Random(SEED)
    weights = [0.0] * (WEIGHTS + 13)
    for game in range(games):
        deck = bytes(sorted(range(52), key=lambda _: chance.random()))
        learn_from(deck, weights, FIRST_RATE * (1 - game / games), to_the_end=game % 8 == 0)
    scale = 127 / max(map(abs, weights[:WEIGHTS]))
    return bytes(128 + round(weight * scale) for weight in weights[:WEIGHTS])


if __name__ == "__main__":
    run_training(__doc__, train, GAMES, OUTPUT)
