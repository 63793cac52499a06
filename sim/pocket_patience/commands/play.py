"""Open the handheld in a window. F1 there shows the keys."""

import argparse
import sys
import threading
from contextlib import ExitStack, closing

from platformdirs import user_data_path

from pocket_patience.commands.handheld_options import add_handheld_options, chosen_board, path
from pocket_patience.commands.run import report_save_failure
from pocket_patience.common.signals import on_stop_signal
from pocket_patience.common.text_input import excerpt
from pocket_patience.driving.recording import Recording
from pocket_patience.driving.sitting import Sitting
from pocket_patience.window import size
from pocket_patience.window.desktop import desktop_size, display
from pocket_patience.window.layout import LARGEST_SCALE, SMALLEST_SCALE
from pocket_patience.window.loop import Window

DEFAULT_DATA = user_data_path("pocket-patience", appauthor=False)
_NOT_SAVED = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_handheld_options(parser, str(DEFAULT_DATA).replace("%", "%%"))
    parser.add_argument(
        "--record", metavar="FILE", type=path, help="write the sitting as a script, as it happens"
    )
    parser.add_argument(
        "--scale",
        metavar="N",
        type=_scale,
        help="magnify the panel N times, and remember it (default: to suit the display)",
    )


def _scale(text: str) -> float:
    try:
        scale = float(text.lower().removesuffix("x").replace(",", "."))
    except ValueError:
        scale = 0
    if not SMALLEST_SCALE <= scale <= LARGEST_SCALE:
        raise argparse.ArgumentTypeError(
            f"{excerpt(text)} is not a number from {SMALLEST_SCALE} to {LARGEST_SCALE}"
        )
    return scale


def main(args: argparse.Namespace) -> int:
    stop, data = threading.Event(), args.data or DEFAULT_DATA
    with on_stop_signal(stop.set), display(), ExitStack() as stack:
        sitting = Sitting(chosen_board(args), data, args.drive, games=args.games)
        stack.callback(report_save_failure, sitting.handheld)
        stack.enter_context(sitting.handheld)
        if args.record:
            sitting.record(stack.enter_context(closing(Recording(args.record))))
        panel, desktop = sitting.handheld.machine.panel, desktop_size()
        layout = size.opening_layout(data, (panel.width, panel.height), desktop, args.scale)
        if args.scale and not layout.fits(desktop):
            print(f"pocket-patience: --scale {args.scale:g} overflows the display", file=sys.stderr)
        window = Window(sitting, layout)
        stack.callback(window.close)
        window.run(stop.is_set)
        if args.scale or window.view.resized:
            size.remember(data, window.view.layout)
    return _NOT_SAVED if sitting.handheld.save_failure else 0
