"""What the scripts that make the coaches' weights and deal lists have in common."""

import argparse
import struct
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from pocket_patience.text_games.notation import new_game

if TYPE_CHECKING:
    from engine.protocols import Rules


def pack_deals(deals: Iterable[int]) -> bytes:
    """Ascending deal numbers, as engine.deals reads them."""
    return b"".join(struct.pack("<H", high - low) for low, high in pairwise([0, *deals]))


def pack_book(rules: "Rules", lines: dict[int, list[int]]) -> bytes:
    """Each deal's moves under the default options, as engine.coaches.book reads them."""
    records = [b""] * (max(lines) + 1)
    for deal, moves in lines.items():
        position, number, unit = new_game(rules, deal).position, 0, 1
        for move in moves:
            legal = sorted(rules.moves(position))
            number += unit * legal.index(move)
            unit *= len(legal)
            rules.apply(position, move)
        number += unit  # so that no line is 0
        records[deal] = number.to_bytes((number.bit_length() + 7) // 8, "little")
    offsets = accumulate(map(len, records), initial=2 * len(records) + 2)
    return b"".join(struct.pack("<H", offset) for offset in offsets) + b"".join(records)


def run_training(
    about: str | None, train: Callable[[int], bytes], games: int, output: Path
) -> None:
    """A trainer's command line. `games` and `output` are its defaults."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--games", type=int, default=games)
    parser.add_argument("--output", type=Path, default=output)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    args.output.write_bytes(train(args.games))
