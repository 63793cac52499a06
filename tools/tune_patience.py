"""Tune the coach's weights for a rule file by self-play, and print its `coach` line.

Each round plays a few deals with all weights nudged at random, and again with the opposite nudges,
and moves the weights towards the better side. It starts from the file's own weights. It needs only
the engine, so PyPy can run it, several times as fast.
"""

import argparse
import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from engine.coaches import Adviser
from engine.coaches.patience_judge import Judge
from engine.game import Game
from engine.patience.reader import Mistake, read
from engine.patience.settings import WEIGHTS

WORDS = WEIGHTS.split()
TUNING = range(1_000_001, 10**9)  # lower deals are kept for measuring
FIRST_CHECK = 200_001  # far from the deals that the manual reports on
DEALS_A_ROUND = 4
# A usual nudge. These weights are counted many times over, and so are smaller than the others.
NUDGE = 20
SMALL_NUDGES = {"row": 5, "tall": 1, "mess": 4, "high": 2, "deep": 2, "dig": 6, "low": 2}
SMALL_NUDGES |= {"cover": 4, "move": 2}


def play(game: Game, deal: int) -> float:
    """1 for a win. A loss counts for up to a half, by how far it came."""
    game.start(deal)
    rules, position, adviser = game.rules, game.position, Adviser(game.rules)
    while (move := adviser.hint(position)) is not None:
        rules.apply(position, move)
    if rules.wins(position):
        return 1
    return (rules.score(position) / (52 * getattr(rules, "DECKS", 1))) ** 2 / 2


def tune(game: Game, weights: dict[str, int], words: list[str], rounds: int, seed: int) -> None:
    """`weights` are those that the game's coach reads, and are changed in place."""
    chance = Random(seed)
    exact = {word: float(weights[word]) for word in words}
    variance = 0.25

    def settle(nudges: dict[str, float], side: int) -> None:
        for word in words:
            weights[word] = max(-999, min(999, round(exact[word] + side * nudges.get(word, 0))))

    for done in range(rounds):
        nudges = {
            word: chance.gauss(0, SMALL_NUDGES.get(word, NUDGE) + abs(exact[word]) / 10)
            for word in words
        }
        deals = [chance.choice(TUNING) for _ in range(DEALS_A_ROUND)]
        lead = 0.0
        for side in (1, -1):
            settle(nudges, side)
            lead += side * sum(play(game, deal) for deal in deals)
        variance += (lead**2 - variance) / 50
        rate = (0.01 + 0.1 * (1 - done / rounds)) * lead / (variance**0.5 + 1e-6)
        for word in words:
            exact[word] += rate * nudges[word]
    settle({}, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("file", help="a rule file")
    add("--option", metavar="NAME=VALUE", action="append", default=[], help="a game's option")
    add("--words", nargs="+", choices=WORDS, metavar="WORD", help="default: all that are not 0")
    add("--rounds", type=int, default=1000, help=f"of {2 * DEALS_A_ROUND} games; default 1000")
    add("--seed", type=int, default=1)
    add("--measure", type=int, default=200, metavar="N", help="then play N deals; default 200")
    add("--first", type=int, default=FIRST_CHECK, metavar="DEAL", help="of those; default 200001")
    args = parser.parse_args()
    if args.rounds < 0:
        parser.error("--rounds should be 0 or more")
    measured = range(args.first, args.first + args.measure)
    if args.measure < 0 or args.first < 1 or measured.stop > TUNING.start:
        parser.error(f"--first and --measure should give deals from 1 to {TUNING.start - 1}")
    try:
        rules = read(args.file)
    except Mistake as mistake:
        parser.error(f"{args.file}, line {mistake.line}: {mistake.text}")
    game = Game(rules)
    offered = [f"{name}={value}" for name, values in rules.OPTIONS for value in values]
    for option in args.option:
        if option not in offered:
            parser.error(f"--option {option} should be one of: {', '.join(offered)}")
        game.choose(*option.split("="))
    game.start(1)
    usual = dict(zip(WORDS, Judge(rules, game.position).weights))
    own = set(rules.weights)
    words = args.words or [word for word in WORDS if usual[word]]
    rules.weights = dict(usual)
    tune(game, rules.weights, words, args.rounds, args.seed)
    said = [word for word in WORDS if word in own or rules.weights[word] != usual[word]]
    print("coach:", ", ".join(f"{word} {rules.weights[word]}" for word in said))
    if args.measure:
        wins = sum(play(game, deal) == 1 for deal in measured)
        print(f"# wins {wins} of deals {measured[0]} to {measured[-1]}")


if __name__ == "__main__":
    main()
