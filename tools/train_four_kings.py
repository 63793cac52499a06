"""Learn the weights of Four Kings' coach from games on shuffles of its own (about six minutes).

A plan's risk estimates minus the logarithm of its chance to win. After each game the estimates
move towards what followed them: temporal-difference learning. The player slips now and then, so
that the weights also learn what is wrong with the placings that it would not choose.
"""

import math
import struct
from random import Random

from coach_data import run_training
from pocket_patience.common.paths import device_root, expose_engine

expose_engine()

from engine.coaches.four_kings_risk import exponents, power  # noqa: E402
from four_kings_player import CARDS, Turn, turns  # noqa: E402

SEED = 1
GAMES = 40_000
FIRST_RATE = 18  # an exponent of 1,024 doubles a risk
TRACE = 0.7  # how far a result reaches back past the next turn's estimate
SLIPS = 0.15
OUTPUT = device_root() / "engine" / "coaches" / "four_kings.bin"

RANKS = (*range(4, 13), *range(13), *range(13), *range(13))  # of the deck
UNIT_RISK = 2**23
FIRST_WEIGHTS = [0.0] * 250 + [9600.0] * 49  # every plan starts at about a 70% chance
# With these for weights, a sum holds how often it used each one, in 64 bits apiece.
TALLIES = [1 << 64 * index for index in range(len(FIRST_WEIGHTS))]
FINE = 2**16  # fixed point, for changes that are added up in tallies


def changes(game: list[Turn], weights: list[int]) -> list[float]:
    """Which way, and how far, a game says that each weight should move."""
    result = float(len(game) == CARDS)
    tallied = sum(TALLIES) << 63  # each starts halfway up, so that it can go down too
    for turn in reversed(game):
        risk = turn.risk / UNIT_RISK
        estimate = math.exp(-risk)
        error = FINE * (estimate - result) / (risk + 0.02)
        sums, uses = exponents(turn.plan, weights), exponents(turn.plan, TALLIES)
        for exponent, used in zip(sums or (), uses or ()):
            tallied += used * round(error * power(exponent) / UNIT_RISK)
        # The turn before is judged by the best placing, not by a slip.
        result = math.exp(-turn.least_risk / UNIT_RISK) + TRACE * (result - estimate)
    fields = struct.iter_unpack("<Q", tallied.to_bytes(8 * len(TALLIES), "little"))
    return [(field - 2**63) / FINE for (field,) in fields]


def train(games: int) -> bytes:
    chance = Random(SEED)
    ranks = list(RANKS)
    exact = FIRST_WEIGHTS
    for played in range(games):
        weights = [round(weight) for weight in exact]
        ranks.sort(key=lambda _: chance.random())
        game = list(turns(ranks, weights, SLIPS, chance))
        rate = FIRST_RATE * (1 - played / games)
        exact = [weight + rate * change for weight, change in zip(exact, changes(game, weights))]
    return struct.pack(f"<{len(exact)}h", *map(round, exact))


if __name__ == "__main__":
    run_training(__doc__, train, GAMES, OUTPUT)
