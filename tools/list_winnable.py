"""List the first deals that each coach wins, and write the books of its games; or check them.

Run it after any change to a coach but Four Kings'. It takes about fifteen minutes of CPU.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count, islice, product
from pathlib import Path

from coach_data import pack_book, pack_deals
from pocket_patience.common.paths import device_root, expose_engine
from pocket_patience.text_games.notation import new_game, rules_of

expose_engine()

from engine.coaches import Adviser  # noqa: E402
from engine.montana import REDEAL  # noqa: E402

GAMES = ("four-column", "montana", "klondike", "freecell")
SIZE = 500
# The most in the lists for a limit on passes, under which the coach wins far fewer deals.
SHORTER = {"winnable-1-1": 200, "winnable-1-3": 200, "winnable-3-3": 200, "winnable-3-1": 25}


@cache
def winning_line(
    game_name: str, deal: int, draw: str = "1", passes: str = "unlimited"
) -> list[int]:
    """The coach's moves, with no help from a book; none if it loses."""
    rules, adviser, moves = rules_of(game_name), Adviser(game_name), []
    position = new_game(rules, deal, {"draw": draw, "passes": passes}).position
    while not rules.wins(position):
        if (move := adviser.hint(position)) is None:
            return []
        rules.apply(position, move)
        moves.append(move)
    return moves


def files(game_name: str, size: int, only: str | None = None) -> Iterator[tuple[str, bytes]]:
    """A game's lists and its book, or `only` one list, by their paths in engine/."""
    lists: dict[str, Callable[[int], object]] = {
        "winnable": lambda deal: winning_line(game_name, deal)
    }
    if game_name == "klondike":
        lists["winnable-3"] = lambda deal: winning_line(game_name, deal, "3")
        for draw, passes in product("13", "13"):
            lists[f"winnable-{draw}-{passes}"] = partial(
                winning_line, game_name, draw=draw, passes=passes
            )
    if game_name == "montana":
        lists["winnable-0"] = lambda deal: REDEAL not in (winning_line(game_name, deal) or [REDEAL])
    every = []
    for list_name, belongs in lists.items():
        if only not in (None, list_name):
            continue
        deals = list(islice(filter(belongs, count(1)), min(size, SHORTER.get(list_name, size))))
        every += deals
        yield f"deals/{game_name}-{list_name}.bin", pack_deals(deals)
    if not only and hasattr(Adviser(game_name).coach, "SHOWN"):
        lines = {deal: winning_line(game_name, deal) for deal in every}
        yield f"coaches/{game_name}_book.bin", pack_book(rules_of(game_name), lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare in place of writing")
    parser.add_argument("--game", choices=GAMES, help="only this game's files")
    parser.add_argument("--list", help="only the list of this name, such as winnable-3-1")
    parser.add_argument("--size", type=int, default=SIZE, help="deals in each list")
    parser.add_argument("--output", type=Path, default=device_root() / "engine")
    args = parser.parse_args()
    if args.size < 1 or not args.output.is_dir():
        parser.error("give a --size of at least 1, and a folder that exists for --output")
    for game_name in [args.game] if args.game else GAMES:
        for name, made in files(game_name, args.size, args.list):
            path = args.output / name
            if not args.check:
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(made)
            elif not path.is_file() or path.read_bytes() != made:
                sys.exit(f"{path} is not what the coach wins: make it again")
            print(f"{path}: {len(made)} bytes")


if __name__ == "__main__":
    main()
