"""Sheets: art typed pixel by pixel, for one density."""

from functools import cache
from itertools import groupby
from pathlib import Path

from .formats import Art, Cell
from .source import PROJECT_ART, Line, read_lines

DOTS = {"strip": ".#", "picture": ".#+*"}
CHARACTERS = "".join(map(chr, range(32, 127))) + "–…×÷°π♣♦♥♠√"  # noqa: RUF001
"""What the text fonts hold, in order."""


def read_sheet(path: Path) -> Art:
    header, *lines = read_lines(path)
    kind = " ".join(header.words)
    if kind not in DOTS:
        raise header.error("a sheet starts with 'strip' or 'picture'")
    cells: list[Cell] = []
    for has_dots, group in groupby(lines, lambda line: bool(line.words)):
        if has_dots:
            block = list(group)
            cells += _read_block(block, DOTS[kind])
            if len(block) != len(cells[0]):
                raise block[0].error(f"{len(block)} rows, but the first block has {len(cells[0])}")
            if kind == "picture" and len({len(cell[0]) for cell in cells}) > 1:
                raise block[0].error("a picture's frames must be equally wide")
    if not cells:
        raise header.error("no pixels follow")
    return Art(kind, cells)


def _read_block(block: list[Line], dots: str) -> list[Cell]:
    widths = [len(word) for word in block[0].words]
    for line in block:
        if [len(word) for word in line.words] != widths:
            raise line.error(f"does not line up with line {block[0].number}")
        if strays := set("".join(line.words)) - set(dots):
            raise line.error(f"{min(strays)!r} is not one of the pixels {dots}")
    columns = zip(*(line.words for line in block))
    return [[[dots.index(dot) for dot in row] for row in column] for column in columns]


@cache
def _project_glyphs(name: str, density: int) -> list[Cell]:
    for stem in (name, f"{name}-{density}"):
        for path in sorted(PROJECT_ART.rglob("*.txt")):
            if path.stem == stem:
                return read_sheet(path).cells
    raise ValueError(f"no font {name!r}")


def typeset(font: str, text: str, density: int) -> set[tuple[int, int]]:
    """The inked pixels of `text`. Font "index" has the cards' ranks (T for 10) and suits."""
    glyphs = dict(
        zip("A23456789TJQKcdhs" if font == "index" else CHARACTERS, _project_glyphs(font, density))
    )
    inked: set[tuple[int, int]] = set()
    left = 0
    for character in text:
        if character not in glyphs:
            raise ValueError(f"font {font!r} has no {character!r}")
        glyph = glyphs[character]
        inked |= {(left + x, y) for y, row in enumerate(glyph) for x, dot in enumerate(row) if dot}
        left += len(glyph[0])
    return inked
