"""Let the coach play a range of deals, on all cores, and report how many it wins."""

import argparse
import json
import sys
from collections.abc import Generator
from contextlib import closing

from pocket_patience.common.errors import BadInput
from pocket_patience.common.text_input import excerpt, plain
from pocket_patience.text_games import notation
from pocket_patience.text_games.self_play import Result, play_all, wilson

MOST_DEALS = 1_000_000
_PROGRESS_LINES = 10  # where standard error is not a terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=", ".join(notation.GAMES))
    add("--deals", metavar="A-B", required=True, help=f"at most {MOST_DEALS:,} deal numbers")
    add("--option", metavar="NAME=VALUE", action="append", default=[], help="a game's option")
    add("--json", action="store_true", help="print each deal's moves, one JSON object a line")


def main(args: argparse.Namespace) -> int:
    rules = notation.rules_of(args.game.strip())
    deals = parse_deals(args.deals)
    options = dict(notation.parse_option(rules, option) for option in args.option)
    with closing(play_all(rules.NAME, deals, options)) as results:
        if args.json:
            for deal, won, moves, _ in results:
                print(json.dumps({"deal": deal, "won": won, "moves": moves}), flush=True)
        else:
            _report(rules.NAME, len(deals), results)
    return 0


def parse_deals(text: str) -> range:
    """A-B, or one number."""
    ends = plain(text).split("-")
    if len(ends) > 2 or not all(end.strip() for end in ends):
        raise BadInput(f"--deals {excerpt(text)} should be two deal numbers, like 1-1000")
    first, last = notation.parse_deal(ends[0]), notation.parse_deal(ends[-1])
    if first > last:
        raise BadInput(f"--deals {first}-{last} runs backwards: put the lower number first")
    if last - first >= MOST_DEALS:
        raise BadInput(f"--deals {first}-{last} is more than the limit of {MOST_DEALS:,} deals")
    return range(first, last + 1)


def _report(game_name: str, total: int, results: Generator[Result]) -> None:
    terminal = sys.stderr.isatty()
    every = max(1, total // (1000 if terminal else _PROGRESS_LINES))
    wins, seconds = 0, 0.0
    try:
        for count, result in enumerate(results, 1):
            wins += result.won
            seconds += result.seconds
            if count % every == 0:
                progress = f"{count:,} of {total:,} deals played, {wins:,} won"
                print(progress, end="\r" if terminal else "\n", file=sys.stderr, flush=True)
    finally:
        if terminal:
            print(file=sys.stderr)
    low, high = wilson(wins, total)
    print(
        f"{game_name}: won {wins:,} of {total:,} deals, {wins / total:.2%} "
        f"(95% interval {low:.2%} to {high:.2%}), {1000 * seconds / total:.1f} ms of CPU a game"
    )
