"""Measure how well handwriting is read, on a simulated board. See docs/handwriting.md."""

import argparse
import sys
from collections import Counter
from functools import partial
from random import Random

from handwriting import strokes
from handwriting.desk import LEFT, RIGHT, Desk
from handwriting.strokes import DIGIT_SIDE, DIGITS, LETTER_SIDE, Written
from pocket_patience.driving.handheld import Handheld
from pocket_patience.virtual.glass import Sample

SEED = 2  # not the training's
_HANDS = 10  # for each drawn character
_SCRIBBLES = 150


def shaken(jitter: float, chance: Random, sample: Sample) -> Sample:
    if not sample:
        return None
    x, y = (min(max(round(chance.gauss(value, jitter)), 0), 4095) for value in sample)
    return x, y


def report(name: str, desk: Desk, x: int, written: list[Written]) -> None:
    results = Counter((character, desk.write(stroke, x)) for character, stroke in written)
    misses = {pair: count for pair, count in results.items() if pair[0] != pair[1]}
    right = len(written) - sum(misses.values())
    refused = sum(count for (_, got), count in misses.items() if not got)
    share = right / len(written)
    print(f"{name}: {right} of {len(written)}, {share:.1%}; {refused} misses refused", flush=True)
    for (character, got), count in misses.items():
        print(f"    {character!r} as {got!r}: {count}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("digits", metavar="DIGITS", type=strokes.read_digits)
    parser.add_argument(
        "--all", action="store_true", help="every digit, from a file that was not trained on"
    )
    parser.add_argument("--board", default="pico")
    parser.add_argument("--every", type=int, choices=(1, 2, 3), default=1, help="keep every Nth")
    parser.add_argument("--jitter", type=float, default=0, help="noise, in the chip's counts")
    args = parser.parse_args()
    chance, ways = Random(SEED), strokes.shown_ways()
    unseen = args.digits if args.all else strokes.unseen(args.digits)
    people = [Written(digit, path[:: args.every]) for digit, path in unseen]
    with Handheld(args.board) as handheld:
        desk = Desk(handheld)
        handheld.machine.glass.noise = partial(shaken, args.jitter, Random(SEED))
        report("Digits of unseen writers", desk, RIGHT, people)
        for name, x, side in (("letters'", LEFT, LETTER_SIDE), ("digits'", RIGHT, DIGIT_SIDE)):
            characters = [character for character in side if character not in DIGITS] * _HANDS
            drawn = [Written(each, strokes.drawn(ways[each], chance)) for each in characters]
            report(f"Synthetic strokes on the {name} side", desk, x, drawn)
            scribbles = [Written("", strokes.scribble(chance)) for _ in range(_SCRIBBLES)]
            report(f"Scribbles refused on the {name} side", desk, x, scribbles)
        if handheld.machine.faults:
            sys.exit("The device's code faulted, so these figures mean nothing.")


if __name__ == "__main__":
    main()
