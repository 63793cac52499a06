"""Play a script on the device code under MicroPython, with a capped heap."""

import argparse
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.common.game_checks import check_games
from pocket_patience.common.streams import guarded_streams
from pocket_patience.rig import measures, staging
from pocket_patience.rig.full_stores import with_full_stores
from pocket_patience.rig.handheld import HEAP_NEEDED, ROOMY_HEAP, STACK_BUDGET, Rig
from pocket_patience.rig.measures import K, Lines
from pocket_patience.rig.process import DeviceFault

_SMALLEST_HEAP = 16


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m pocket_patience.rig", description=__doc__)
    add = parser.add_argument
    add("script", nargs="?", type=Path, default=measures.TOUR, help="default: the tour")
    add("--board", metavar="B", default="titano")
    add("--games", metavar="DIR", type=Path, help="add the rule files and app folders in DIR")
    add("--heap", metavar="K", type=_heap, default=HEAP_NEEDED, help="default: what the tests give")
    add("--full", action="store_true", help="begin with every store at its limit")
    add("--order", metavar="SEED", type=int, help="shuffle the script's paragraphs")
    add("--restarts", action="store_true", help="let the heap run out, and count the restarts")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--least", action="store_true", help="find the smallest heap that passes")
    add("--trace", action="store_true", help="print the live heap and modules after each line")
    add("--modules", action="store_true", help="list what modules keep and need to compile")
    add("--stack", action="store_true", help="print the deepest calls")
    args = parser.parse_args(argv)
    try:
        lines = measures.read_script(args.script)
        if args.order is not None:
            lines = measures.shuffled(lines, args.order)
        board, games = args.board, args.games
        for note in check_games(games):
            print(note, file=sys.stderr)
        files = with_full_stores(board, games) if args.full else None
        make_rig = partial(Rig, games=games, files=files)
        if args.least:
            print(f"least heap: {measures.least_heap(board, lines, make_rig) // K}K")
        elif args.modules:
            kept = measures.kept_by_imports(board, lines, make_rig)
            _print_modules(kept, staging.program(board, games))
        elif args.stack:
            _print_stack(measures.deepest_stack(board, lines, make_rig))
        else:
            may_run_out = args.restarts or args.script == measures.TOUR
            with make_rig(board, args.heap, may_run_out=may_run_out) as rig:
                _play(rig, lines, args.trace)
            print(f"passed in {args.heap // K}K, with {rig.machine.restarts} restarts")
    except (BadInput, DeviceFault) as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
    return 0


def _heap(text: str) -> int:
    digits = text.upper().removesuffix("K")
    if not (digits.isdecimal() and _SMALLEST_HEAP <= int(digits) <= ROOMY_HEAP // K):
        raise argparse.ArgumentTypeError(f"give {_SMALLEST_HEAP} to {ROOMY_HEAP // K} (in K)")
    return int(digits) * K


def _play(rig: Rig, lines: Lines, trace: bool) -> None:
    before: set[str] = set()

    def report(line: str) -> None:
        nonlocal before
        live, largest_free, names, modules = rig.machine.weigh()
        changes = [f"+{name}" for name in modules if name not in before]
        changes += [f"-{name}" for name in sorted(before - set(modules))]
        heap_text = f"{live / K:5.1f}K live {largest_free / K:5.1f}K largest free {names:4} names"
        print(f"{heap_text}  {line}", *changes)
        while rig.machine.shortages:
            print(rig.machine.shortages.pop(0), end="")
        before = set(modules)

    if trace:
        report("boot")
    measures.play(rig, lines, report if trace else None)


def _print_modules(kept: Mapping[str, int], files: Mapping[str, bytes]) -> None:
    print("  keeps  to compile  module (a package's __init__ counts with its first module)")
    for name in sorted(kept, key=lambda name: -kept[name]):
        stem = name.replace(".", "/")
        paths = (f"{top}{stem}{end}.py" for top in ("", "lib/") for end in ("", "/__init__"))
        source = next((files[path] for path in paths if path in files), b"")
        print(f"{kept[name] / K:6.1f}K {measures.needed_to_compile(source) // K:10}K  {name}")


def _print_stack(deepest: list[tuple[str, int]]) -> None:
    for place, total in deepest:
        print(f"{total:5}  {place}")
    print(f"{len(deepest)} frames, {deepest[-1][1]} of {STACK_BUDGET} bytes")


if __name__ == "__main__":
    with guarded_streams():
        sys.exit(main())
