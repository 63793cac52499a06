"""Let the coach play a range of deals, on all cores, and report how many it wins."""

import argparse
import json
import sys
from collections.abc import Generator
from contextlib import closing

from tqdm import tqdm

from pocket_patience.commands import arguments
from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import list_games, name_of
from pocket_patience.common.text_input import excerpt, plain
from pocket_patience.text_games import notation
from pocket_patience.text_games.self_play import Result, play_all, wilson

MOST_DEALS = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", type=arguments.game, help=", ".join(list_games()))
    add("--deals", metavar="A-B", required=True, help=f"at most {MOST_DEALS:,} deal numbers")
    add("--option", metavar="NAME=VALUE", action="append", default=[], help="a game's option")
    add("--json", action="store_true", help="print each deal's moves, one JSON object a line")
    arguments.add_games_option(parser)


def main(args: argparse.Namespace) -> int:
    rules = notation.rules_of(args.game, args.games)
    deals = parse_deals(args.deals)
    options = dict(notation.parse_option(rules, option) for option in args.option)
    name = name_of(args.game)  # a game that was copied from another may still have its NAME
    with closing(play_all(name, deals, options, args.games)) as results:
        if args.json:
            for deal, won, moves, _ in results:
                print(json.dumps({"deal": deal, "won": won, "moves": moves}), flush=True)
        else:
            _report(name, len(deals), results)
    return 0


def parse_deals(text: str) -> range:
    """A-B, or one number."""
    ends = plain(text).split("-")
    if len(ends) > 2 or not all(end.strip().isdigit() for end in ends):
        raise BadInput(
            f"--deals {excerpt(text)} should be two deal numbers in plain digits, like 1-1000"
        )
    first, last = notation.parse_deal(ends[0]), notation.parse_deal(ends[-1])
    if first > last:
        raise BadInput(f"--deals {first}-{last} runs backwards: put the lower number first")
    if last - first >= MOST_DEALS:
        raise BadInput(f"--deals {first}-{last} is more than the limit of {MOST_DEALS:,} deals")
    return range(first, last + 1)


def _report(game_name: str, total: int, results: Generator[Result]) -> None:
    wins, seconds = 0, 0.0
    pause = 0.1 if sys.stderr.isatty() else 10  # seconds: a log keeps every update
    with tqdm(total=total, unit=" deals", mininterval=pause) as progress:
        for result in results:
            wins += result.won
            seconds += result.seconds
            progress.set_postfix(won=str(wins), refresh=False)
            progress.update()
    low, high = wilson(wins, total)
    print(
        f"{game_name}: won {wins:,} of {total:,} deals, {wins / total:.2%} "
        f"(95% interval {low:.2%} to {high:.2%}), {1000 * seconds / total:.1f} ms of CPU a game"
    )
