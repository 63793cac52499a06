"""What `backup`, `restore` and `forget` share: the place whose saves are meant."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pocket_patience.commands.handheld_options import path
from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.deployed_board import saves_in_nvm
from pocket_patience.deploy.destination import Destination
from pocket_patience.deploy.finding import open_destination
from pocket_patience.flash import SAVES_FILE
from pocket_patience.flash.folder import locked


def add_place_arguments(parser: argparse.ArgumentParser) -> None:
    place = parser.add_mutually_exclusive_group()
    place.add_argument(
        "--drive", type=path, metavar="DIR", help="a board's drive (default: find CIRCUITPY)"
    )
    place.add_argument("--port", help="the serial port of a board that has no drive")
    place.add_argument("--simulator", action="store_true", help="the saves of the play window")
    place.add_argument("--data", type=path, metavar="DIR", help="a simulator's --data folder")


def simulator_folder(args: argparse.Namespace) -> Path | None:
    """The --data folder that the arguments mean, or None for a board."""
    if args.simulator:
        from pocket_patience.commands.play import DEFAULT_DATA  # slow to import

        return DEFAULT_DATA
    folder: Path | None = args.data
    return folder


def simulator_with_saves(args: argparse.Namespace) -> Path | None:
    """Ask before `open_place`, which would make a folder of a mistyped name."""
    folder = simulator_folder(args)
    if folder and not os.path.exists(folder / SAVES_FILE):
        raise BadInput(f"the simulator has no saves in {folder}")
    return folder


def ask_for_a_reset(args: argparse.Namespace) -> None:
    """Once saves have been written. A board that was reached over a port has restarted already."""
    if not (simulator_folder(args) or args.port):
        print("Eject the drive, then press the board's reset button.")


@contextmanager
def open_place(args: argparse.Namespace) -> Iterator[Destination]:
    """The board or the simulator that the arguments name. A simulator's folder is locked."""
    if folder := simulator_folder(args):
        with locked(folder), open_destination(folder, None) as destination:
            yield destination
    else:
        with open_destination(args.drive, args.port) as destination:
            if saves_in_nvm(destination):
                raise BadInput(
                    f"the live saves of {destination.name} are in nvm, which a computer cannot "
                    "reach. Deploy without --store nvm and press reset, which moves them into "
                    "saves.bin; then run this command again"
                )
            yield destination
