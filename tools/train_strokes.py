"""Learn the handwriting templates in lib/palmtop/strokes/. See docs/handwriting.md.

DIGITS is the one-stroke digits of "Pen-Based Recognition of Handwritten Digits", by E. Alpaydin
and F. Alimoglu, Bogazici University, 1998 (UCI Machine Learning Repository).
"""

import argparse
from pathlib import Path
from random import Random

from handwriting import strokes
from handwriting.learning import Examples, learn, shape_of
from handwriting.strokes import DIGIT_SIDE, DIGITS, LETTER_SIDE, Written
from pocket_patience.common.paths import device_root

SEED = 1998
_COPIES = 3  # varied copies of each of people's digits
_RARE = "457"  # mostly written in two strokes, so twice the copies
_DRAWN = 200  # made-up hands for each way of writing a character
_DIGIT_TEMPLATES = 8
# Made-up hands vary less than people's, so the letters' templates get a longer reach.
_DIGIT_REACH, _LETTER_REACH = 78, 95


def examples_of(characters: str, people: list[Written], chance: Random) -> Examples:
    ways = strokes.all_ways()
    written = [
        Written(character, strokes.varied(stroke, chance))
        for character, stroke in people
        for _ in range(_COPIES * (2 if character in _RARE else 1))
    ] + [
        Written(character, strokes.drawn(way, chance))
        for character in characters
        for way in ways[character] * _DRAWN
    ]
    examples: Examples = {character: [] for character in characters}
    for character, stroke in written:
        if shape := shape_of(stroke):
            examples[character].append(tuple(map(float, shape)))
    return examples


def templates_of(characters: str, people: list[Written], reach: int) -> bytes:
    chance = Random(SEED)
    counts = {character: len(ways) + 1 for character, ways in strokes.all_ways().items()}
    counts |= dict.fromkeys(DIGITS, _DIGIT_TEMPLATES)
    templates = learn(examples_of(characters, people, chance), counts, reach, chance)
    return b"".join(template.pack() for template in templates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("digits", metavar="DIGITS", type=strokes.read_digits)
    parser.add_argument("--output", type=Path, default=device_root() / "lib/palmtop/strokes")
    args = parser.parse_args()
    people = strokes.for_training(args.digits)
    rings = [Written("o", stroke) for digit, stroke in people if digit == "0"][::4]
    for name, templates in (
        ("digits", templates_of(DIGIT_SIDE, people, _DIGIT_REACH)),
        ("letters", templates_of(LETTER_SIDE, rings, _LETTER_REACH)),
    ):
        file = args.output / f"{name}.bin"
        file.write_bytes(templates)
        print(f"{file}: {len(templates)} bytes")


if __name__ == "__main__":
    main()
