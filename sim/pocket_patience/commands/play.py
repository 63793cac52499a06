"""Open the handheld in a window. F1 there shows the keys."""

import argparse
import threading
from contextlib import ExitStack

from platformdirs import user_data_path

from pocket_patience.commands.handheld_options import add_handheld_options, chosen_board, path
from pocket_patience.common.output_file import write_file
from pocket_patience.common.signals import on_stop_signal
from pocket_patience.window.desktop import display
from pocket_patience.window.loop import Window
from pocket_patience.window.sitting import Sitting

DEFAULT_DATA = user_data_path("pocket-patience", appauthor=False)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_handheld_options(parser, str(DEFAULT_DATA).replace("%", "%%"))
    parser.add_argument(
        "--record", metavar="FILE", type=path, help="on closing, write the sitting as a script"
    )


def main(args: argparse.Namespace) -> int:
    stop = threading.Event()
    with on_stop_signal(stop.set), display(), ExitStack() as stack:
        sitting = Sitting(chosen_board(args), args.data or DEFAULT_DATA, args.drive)
        stack.enter_context(sitting.handheld)
        if args.record:
            write_file(args.record, b"", append=True)
            stack.callback(lambda: write_file(args.record, sitting.script()))
        window = Window(sitting)
        stack.callback(window.close)
        window.run(stop.is_set)
    return 0
