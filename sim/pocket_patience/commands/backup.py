"""Copy the games, statistics and preferences of a board or of the simulator to a file."""

import argparse
import os

from pocket_patience.commands.handheld_options import path
from pocket_patience.common.errors import BadInput
from pocket_patience.deploy import transfer
from pocket_patience.flash import SAVES_FILE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=path, metavar="FILE", help="the backup to write")
    transfer.add_place_arguments(parser)


def main(args: argparse.Namespace) -> int:
    folder = transfer.simulator_folder(args)
    if folder and not os.path.exists(folder / SAVES_FILE):
        raise BadInput(f"the simulator has no saves in {folder}")
    if args.file.name.lower() == SAVES_FILE:
        raise BadInput(f"{SAVES_FILE} is the name of the live saves: give the backup another")
    with transfer.open_place(args) as target:
        saves = transfer.records_in(transfer.read_image(target), target.name)
        if target.is_read_only():
            print("The game has the drive, so its latest saves may be missing: HotSync to be sure.")
    if not saves:
        raise BadInput(f"nothing has been saved on {target.name} yet")
    transfer.write_backup(args.file, saves)
    print(f"Backed up {', '.join(saves)} from {target.name} to {args.file}.")
    return 0
