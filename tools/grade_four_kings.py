"""List the deals of Four Kings' levels (about ten minutes), or check the lists.

An error-prone player plays each deal many times, and its wins choose the level. The deal is
listed if the coach wins it too. A check plays every listed deal again, on fresh seeds.
"""

import argparse
import sys
from collections.abc import Iterable
from itertools import count, pairwise
from pathlib import Path
from random import Random

from coach_data import pack_deals
from pocket_patience.common.paths import device_root, expose_engine
from pocket_patience.text_games.notation import new_game
from pocket_patience.text_games.self_play import play, wilson

expose_engine()

from engine import four_kings  # noqa: E402
from engine.coaches.four_kings import Coach  # noqa: E402
from engine.deals import listed  # noqa: E402
from four_kings_player import CARDS, turns  # noqa: E402

PLAYS = 16
# Wins in those plays. Deals that fall between two levels are left out, to keep the levels apart.
LEVELS = {"easy": range(13, 17), "normal": range(8, 11), "hard": range(7)}
SIZE = 500
SLIPS = 0.5
CHECK_PLAYS = 4
LEAST_GAP = 0.1  # between two levels' win rates


def player_wins(deal: int, plays: int, seed: str) -> int:
    deck = new_game(four_kings, deal).position[four_kings.DECK :]
    ranks = [card >> 2 for card in reversed(deck)]
    weights, chance = Coach().weights, Random(f"{seed} {deal}")
    return sum(len(list(turns(ranks, weights, SLIPS, chance))) == CARDS for _ in range(plays))


def coach_wins(deal: int) -> bool:
    return play(four_kings.NAME, deal, {}).won


def grade(size: int) -> dict[str, list[int]]:
    """The first deals of each level."""
    lists: dict[str, list[int]] = {level: [] for level in LEVELS}
    for deal in count(1):
        wins = player_wins(deal, PLAYS, "grade")
        for level, deals in lists.items():
            if wins in LEVELS[level] and len(deals) < size and coach_wins(deal):
                deals.append(deal)
        if all(len(deals) == size for deals in lists.values()):
            break
    return lists


def fresh_wins(deals: Iterable[int]) -> int:
    """The player's wins in CHECK_PLAYS plays of each deal, on seeds that graded nothing."""
    return sum(player_wins(deal, CHECK_PLAYS, "check") for deal in deals)


def check() -> bool:
    rates, lost = [], []
    for level in LEVELS:
        deals = list(listed(four_kings.NAME, level))
        lost += [deal for deal in deals if not coach_wins(deal)]
        rates.append(fresh_wins(deals) / (CHECK_PLAYS * len(deals)))
        # Plays of one deal are alike, so the interval counts each deal only once.
        low, high = wilson(round(rates[-1] * len(deals)), len(deals))
        print(f"{level}: {len(deals)} deals, player wins {rates[-1]:.1%} ({low:.1%} to {high:.1%})")
    print(f"deals that the coach loses: {lost or 'none'}")
    return not lost and all(easier - harder >= LEAST_GAP for easier, harder in pairwise(rates))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="check the engine's lists")
    parser.add_argument("--size", type=int, default=SIZE, help="deals in each level")
    parser.add_argument("--output", type=Path, default=device_root() / "engine" / "deals")
    args = parser.parse_args()
    if args.check:
        sys.exit(0 if check() else "the lists failed their check: make them again")
    if args.size < 1:
        parser.error("--size must be at least 1")
    if not args.output.is_dir():
        parser.error(f"--output {args.output} is not a folder")
    for level, deals in grade(args.size).items():
        path = args.output / f"{four_kings.NAME}-{level}.bin"
        path.write_bytes(pack_deals(deals))


if __name__ == "__main__":
    main()
