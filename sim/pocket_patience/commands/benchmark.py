"""Measure the budgets of each board and of the window, and print them as one Markdown table."""

import argparse
import sys

from tqdm import tqdm

from pocket_patience.benchmark import desktop, speed, traffic
from pocket_patience.rig import measures
from pocket_patience.rig.handheld import HEAP_BUDGET, STACK_BUDGET
from pocket_patience.rig.interpreter import mpy_cross
from pocket_patience.rig.measures import K
from pocket_patience.rig.process import DeviceFault
from pocket_patience.virtual.boards import BOARDS, describe

_FAULT = 1
_DESKTOP = "desktop"
_BUDGETS = {
    "Least heap": f"{HEAP_BUDGET // K}K",
    "Deepest stack": f"{STACK_BUDGET:,} B",
    "Median move's traffic": "10%",
    "Pen-up to first pixels, estimated": "50 ms (SAMD51)",
    "Animation, estimated": "20 fps (24 MHz bus)",
    "Opening a game, estimated": "none",
    "Window ready": "2 s",
    "Moving card in the window": "60 fps",
    "Idle window": "5% of a core",
}
_WINDOW_ROWS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--board",
        metavar="B",
        type=str.lower,
        action="append",
        help=f"measure only this board, or {_DESKTOP!r}; may be repeated (default: all)",
    )
    parser.add_argument(
        "--estimates",
        action="store_true",
        help="also estimate each board's speed from this computer's, which is rough",
    )


def main(args: argparse.Namespace) -> int:
    names = list(dict.fromkeys(args.board or [*BOARDS, _DESKTOP]))
    for name in names:  # refuse now, and not after minutes
        if name != _DESKTOP:
            describe(name)
            mpy_cross()
    columns = [["", *_BUDGETS], ["Budget", *_BUDGETS.values()]]
    for name in (progress := tqdm(names, leave=False)):
        progress.set_description(f"measuring {name}")
        try:
            columns.append(
                [name, *(_window() if name == _DESKTOP else _board(name, args.estimates))]
            )
        except DeviceFault as fault:
            progress.write(str(fault), sys.stderr)
            return _FAULT
    print(_table(columns))
    return 0


def _board(name: str, estimates: bool) -> list[str]:
    tour = measures.read_script()
    heap = measures.least_heap(name, tour)
    stack = measures.deepest_stack(name, tour)
    share = traffic.median_move_share(name)
    return [
        _judged(f"{heap // K}K", heap <= HEAP_BUDGET),
        _judged(f"{stack[-1][1]:,} B, {len(stack)} frames", stack[-1][1] <= STACK_BUDGET),
        _judged(f"{share:.1%}", share <= 0.1),
        *(_estimates(name, max(heap, HEAP_BUDGET)) if estimates else [""] * 3),
        *[""] * _WINDOW_ROWS,
    ]


def _estimates(name: str, heap: int) -> list[str]:
    pen_up, rate, change = speed.estimate(name, heap)
    on_samd51 = describe(name).port == "samd51"
    return [
        _judged(f"{pen_up:.0f} ms", pen_up <= 50 or not on_samd51),
        _judged(f"{rate:.0f} fps", rate >= 20 or name in speed.SLOW_BUS_HZ),
        f"{change / 1000:.1f} s",
    ]


def _window() -> list[str]:
    ready, rate, idle = desktop.measure()
    return [
        *[""] * (len(_BUDGETS) - _WINDOW_ROWS),
        _judged(f"{ready:.1f} s", ready <= 2),
        _judged(f"{rate:.0f} fps", rate >= 60),
        _judged(f"{idle:.1%}", idle < 0.05),
    ]


def _judged(figure: str, within_budget: bool) -> str:
    return figure if within_budget else f"{figure} (missed)"


def _table(columns: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in columns]
    rows = [row for row in zip(*columns, strict=True) if any(row[2:])]
    rows.insert(1, tuple("-" * width for width in widths))
    cells = (map(str.ljust, row, widths) for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
