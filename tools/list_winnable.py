"""List the first deals that each coach wins, or check the lists.

Run it after any change to a coach but Four Kings'. It takes about five minutes of CPU.
"""

import argparse
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path

from coach_data import pack_deals
from pocket_patience.commands.autoplay import MOST_DEALS
from pocket_patience.common.paths import device_root
from pocket_patience.text_games.self_play import play_all

GAMES = ("four-column", "montana", "klondike", "freecell")
# Each list's game, name and options.
LISTS: list[tuple[str, str, dict[str, str]]] = [(game, "winnable", {}) for game in GAMES]
LISTS.append(("klondike", "winnable-3", {"draw": "3"}))
SIZE = 500


def winnable(game_name: str, size: int, options: dict[str, str] | None = None) -> bytes:
    """The list as engine.deals reads it."""
    with closing(play_all(game_name, range(1, MOST_DEALS), options or {})) as results:
        won = islice((result.deal for result in results if result.won), size)
        return pack_deals(won)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare in place of writing")
    parser.add_argument("--game", choices=GAMES, help="only this game's lists")
    parser.add_argument("--size", type=int, default=SIZE, help="deals in each list")
    parser.add_argument("--output", type=Path, default=device_root() / "engine" / "deals")
    args = parser.parse_args()
    if args.size < 1 or not args.output.is_dir():
        parser.error("give a --size of at least 1, and a folder that exists for --output")
    for game_name, list_name, options in LISTS:
        if args.game not in (None, game_name):
            continue
        path = args.output / f"{game_name}-{list_name}.bin"
        made = winnable(game_name, args.size, options)
        if not args.check:
            path.write_bytes(made)
        elif not path.is_file() or path.read_bytes() != made:
            sys.exit(f"{path} is not what the coach wins: make it again")
        print(f"{path}: {len(made) // 2} deals")


if __name__ == "__main__":
    main()
