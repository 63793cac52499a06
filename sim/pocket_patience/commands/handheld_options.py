"""The command-line options that `play` and `run` share."""

import argparse
from pathlib import Path

from pocket_patience.deploy.deployed_board import board_for


def add_handheld_options(parser: argparse.ArgumentParser, default_data: str) -> None:
    add = parser.add_argument
    add("--board", metavar="B", help="the board to simulate (default: the drive's, or titano)")
    add("--data", metavar="DIR", type=path, help=f"the simulated flash (default: {default_data})")
    add("--drive", metavar="DIR", type=path, help="boot the files that deploy wrote there")
    add_games_option(parser)


def add_games_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--games", metavar="DIR", type=path, help="add the rule files and app folders in DIR"
    )


def chosen_board(args: argparse.Namespace) -> str:
    board: str | None = args.board
    if args.drive and args.drive.is_dir():
        board = board_for(args.drive, board)
    return "titano" if board is None else board


def path(text: str) -> Path:
    """A path from the command line. An empty one, from an unset variable, is a mistake."""
    if not text:
        raise argparse.ArgumentTypeError("the name is empty")
    return Path(text).expanduser()
