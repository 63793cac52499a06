"""Measure the budgets of each board, the window and the web page, and print a Markdown table."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from tqdm import tqdm

from pocket_patience.benchmark import desktop, speed, traffic
from pocket_patience.common.errors import BadInput
from pocket_patience.rig import measures
from pocket_patience.rig.handheld import HEAP_BUDGET, STACK_BUDGET
from pocket_patience.rig.interpreter import mpy_cross
from pocket_patience.rig.measures import K
from pocket_patience.rig.process import DeviceFault
from pocket_patience.virtual.boards import BOARDS, describe
from pocket_patience.web import pyodide, site

_FAULT = 1
_DESKTOP, _WEB = "desktop", "web"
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
    "Page's download": "7.5 MB",
    "Page's first frame": "2 s",
    "Lift to a game drawn on the page": "500 ms",
    "Lift to a move's first frame on the page": "100 ms",
    "Drag on the page": "45 fps",
    "Drag on the page, by processor time": "45 fps",
    "Idle page": "10% of a core",
}
_WINDOW_ROWS, _PAGE_ROWS = 3, 7


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--board",
        metavar="B",
        type=str.lower,
        action="append",
        help=f"a board, {_DESKTOP!r} or {_WEB!r}; may be repeated (default: all but {_WEB!r})",
    )
    parser.add_argument(
        "--estimates",
        action="store_true",
        help="also estimate each board's speed from this computer's, which is rough",
    )


def main(args: argparse.Namespace) -> int:
    names = list(dict.fromkeys(args.board or [*BOARDS, _DESKTOP]))
    for name in names:  # refuse now, and not after minutes
        if name not in (_DESKTOP, _WEB):
            describe(name)
            mpy_cross()
    columns = [["", *_BUDGETS], ["Budget", *_BUDGETS.values()]]
    for name in (progress := tqdm(names, leave=False)):
        progress.set_description(f"measuring {name}")
        try:
            on_a_computer = {_DESKTOP: _window, _WEB: _page}.get(name)
            figures = on_a_computer() if on_a_computer else _board(name, args.estimates)
            columns.append([name, *figures])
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
        *[""] * (_WINDOW_ROWS + _PAGE_ROWS),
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
        *[""] * (len(_BUDGETS) - _WINDOW_ROWS - _PAGE_ROWS),
        _judged(f"{ready:.1f} s", ready <= 2),
        _judged(f"{rate:.0f} fps", rate >= 60),
        _judged(f"{idle:.1%}", idle < 0.05),
        *[""] * _PAGE_ROWS,
    ]


def _page() -> list[str]:
    if not (find_spec("playwright") and Path("/proc/self/schedstat").exists()):
        raise BadInput("the page is measured on Linux, with Playwright: pip install playwright")
    from pocket_patience.benchmark import page

    files = site.build(pyodide.files(None))
    size = site.download_size(files)
    first, game, move, rate, capacity, idle = page.measure(files)
    return [
        *[""] * (len(_BUDGETS) - _PAGE_ROWS),
        _judged(f"{size / 1e6:.1f} MB", size <= site.DOWNLOAD_BUDGET),
        _judged(f"{first:.1f} s", first <= 2),
        _judged(f"{game:.0f} ms", game <= 500),
        _judged(f"{move:.0f} ms", move <= 100),
        _judged(f"{rate:.0f} fps", rate >= 45),
        _judged(f"{capacity:.0f} fps", capacity >= 45),
        _judged(f"{idle:.1%}", idle <= 0.1),
    ]


def _judged(figure: str, within_budget: bool) -> str:
    return figure if within_budget else f"{figure} (missed)"


def _table(columns: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in columns]
    rows = [row for row in zip(*columns, strict=True) if any(row[2:])]
    rows.insert(1, tuple("-" * width for width in widths))
    cells = (map(str.ljust, row, widths) for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
