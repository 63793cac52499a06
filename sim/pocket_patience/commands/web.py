"""Build the handheld's web page, serve it on this computer and open it; or write it to a folder."""

import argparse
import sys
import threading
import webbrowser

from pocket_patience.commands.handheld_options import add_games_option, path
from pocket_patience.commands.rule_files import mistakes
from pocket_patience.common.games_folder import files_to_boot
from pocket_patience.common.signals import on_stop_signal
from pocket_patience.common.text_input import excerpt
from pocket_patience.web import pyodide, site
from pocket_patience.web.server import Server

DEFAULT_PORT = 8160  # always the same, since a browser keeps saves by address


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    place = parser.add_mutually_exclusive_group().add_argument
    place("--out", metavar="DIR", type=path, help="write the site there, for any static host")
    place("--port", metavar="N", type=_port, help=f"where to serve it (default: {DEFAULT_PORT})")
    add_games_option(parser)
    add("--no-open", action="store_true", help="serve it without opening a browser")
    add(
        "--pyodide",
        metavar="PATH",
        type=path,
        help=f"pyodide-{pyodide.VERSION}.tgz, or a folder of its files (default: ask npm for it)",
    )


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text) < 1 << 16):
        raise argparse.ArgumentTypeError(f"{excerpt(text)} is not a port from 0 to 65535")
    return int(text)


def main(args: argparse.Namespace) -> int:
    if args.out:
        files = _build(args)
        site.write(files, args.out)
        print(f"Wrote the site to {args.out}: {sum(map(len, files.values())) / 1e6:.1f} MB.")
        return 0
    with Server(DEFAULT_PORT if args.port is None else args.port) as server:
        server.files = _build(args)
        stop = threading.Event()
        with on_stop_signal(stop.set):
            threading.Thread(target=server.serve_forever, daemon=True).start()
            print(f"The handheld is at {server.address} until you press Ctrl-C.", flush=True)
            if not args.no_open:  # in a thread, as some browsers' commands never return
                threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
            while not stop.wait(0.2):  # an endless wait would miss Ctrl-C on Windows
                pass
            server.shutdown()
    return 0


def _build(args: argparse.Namespace) -> dict[str, bytes]:
    files_to_boot(args.games)  # to refuse a bad folder at once
    for mistake in mistakes(args.games):
        print(mistake, file=sys.stderr)
    runtime = pyodide.files(args.pyodide)
    print("Building the page...", file=sys.stderr, flush=True)
    return site.build(runtime, args.games)
