"""The command-line options that `play` and `run` share."""

import argparse

from pocket_patience.commands.arguments import add_games_option as add_games_option
from pocket_patience.commands.arguments import path as path
from pocket_patience.deploy.deployed_board import board_for


def add_handheld_options(parser: argparse.ArgumentParser, default_data: str) -> None:
    add = parser.add_argument
    add("--board", metavar="B", help="the board to simulate (default: the drive's, or titano)")
    add("--data", metavar="DIR", type=path, help=f"the simulated flash (default: {default_data})")
    add("--drive", metavar="DIR", type=path, help="boot the files that deploy wrote there")
    add_games_option(parser)


def chosen_board(args: argparse.Namespace) -> str:
    board: str | None = args.board
    if args.drive and args.drive.is_dir():
        board = board_for(args.drive, board)
    return "titano" if board is None else board
