"""Build the fonts and pictures under lib/ and games/ from their sources under art/."""

import argparse
import re
import sys
from pathlib import Path

from artwork.drawing import read_drawing
from artwork.formats import Art
from artwork.sheet import read_sheet
from artwork.source import PROJECT_ART, ArtError

DENSITIES = (320, 240)
"""Named by the panel's width in pixels, which shows 160 units."""

_ICON = (32, 22)  # the launcher's room for one, in units


def build(source: Path) -> dict[Path, Art]:
    """Every piece under `source`, by the path of its built file within the output folder."""
    built: dict[Path, Art] = {}
    paths = sorted(path for path in source.rglob("[!.]*") if path.suffix in (".draw", ".txt"))
    if not paths:
        raise ArtError(f"{source}: no .draw or .txt sources there")
    for path in paths:
        name = re.sub(r"-(320|240)$", "", path.stem)
        densities = DENSITIES if name == path.stem else (int(path.stem[-3:]),)
        is_sheet = path.suffix == ".txt"
        if is_sheet and name == path.stem:
            raise ArtError(f"{path}: a sheet's name ends in -320 or -240")
        for density in densities:
            art = read_sheet(path) if is_sheet else read_drawing(path, density)
            if name == "icon" or path.resolve().parent.name == "games":
                _check_icon(path, art, density)
            target = path.parent.relative_to(source) / "art" / f"{name}-{density}{art.suffix}"
            if target in built:
                raise ArtError(f"{path}: another source also builds {target.name}")
            built[target] = art
    return built


def _check_icon(path: Path, art: Art, density: int) -> None:
    width, height = len(art.cells[0][0]), len(art.cells[0])
    widest, tallest = (units * density // 160 for units in _ICON)
    if width > widest or height > tallest:
        raise ArtError(
            f"{path}: an icon may be {_ICON[0]} x {_ICON[1]} units, which is {widest} x {tallest} "
            f"pixels at {density}, but this is {width} x {height} pixels"
        )


def _write(path: Path, data: bytes) -> None:
    if not path.exists() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        print(path)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", type=Path, default=PROJECT_ART, help="default: art/")
    parser.add_argument(
        "output",
        nargs="?",
        type=Path,
        help="SOURCE/X/NAME.draw builds to OUTPUT/X/art/ (default: its place in the project)",
    )
    parser.add_argument("--preview", type=Path, metavar="DIR", help="also write enlarged BMPs")
    args = parser.parse_args()
    try:
        inside = None if args.output else _place_in_art(args.source)
        for target, art in build(args.source).items():
            _write(args.output / target if inside is None else _home(inside / target), art.encode())
            if args.preview:
                _write(args.preview / target.parent.parent / f"{target.stem}.bmp", art.preview())
    except (ArtError, OSError) as error:
        print(f"build_art: {error}", file=sys.stderr)
        return 2
    return 0


def _home(target: Path) -> Path:
    """Where the project keeps a built file. Only the rule files' icons are outside lib/."""
    return PROJECT_ART.parent / ("" if target.parts[0] == "games" else "lib") / target


def _place_in_art(source: Path) -> Path:
    if not source.resolve().is_relative_to(PROJECT_ART):
        raise ArtError(f"{source} is outside art/, so name an output folder too")
    return source.resolve().relative_to(PROJECT_ART)


if __name__ == "__main__":
    sys.exit(main())
