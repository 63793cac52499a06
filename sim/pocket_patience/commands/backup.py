"""Copy the games, statistics and preferences of a board or of the simulator to a file."""

import argparse

from pocket_patience.commands import transfer
from pocket_patience.commands.handheld_options import path
from pocket_patience.common.errors import BadInput
from pocket_patience.deploy import backups
from pocket_patience.deploy.boot_out import BOOT_OUT
from pocket_patience.deploy.destination import Destination
from pocket_patience.flash import SAVES_FILE, records


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=path, metavar="FILE", help="the backup to write")
    transfer.add_place_arguments(parser)


def main(args: argparse.Namespace) -> int:
    folder = transfer.simulator_with_saves(args)
    if args.file.name.lower() == SAVES_FILE:
        raise BadInput(f"{SAVES_FILE} is the name of the live saves: give the backup another")
    with transfer.open_place(args) as destination:
        image = backups.read_image(destination)
        if cause := backups.incompleteness(image, f"{SAVES_FILE} on {destination.name}"):
            print(f"{cause}, so some saves may be missing or old.")
        if not folder and backups.is_nvm_waiting(image):
            raise backups.still_in_nvm(destination, records.is_full(image))
        saves = backups.live_records(image, destination.name, folder)
        if saves and _awaits_first_reset(destination):
            print("The board has not been reset since deploy: any saves in its nvm are left out.")
        if destination.is_read_only():
            print("The game has the drive, so its latest saves may be missing: HotSync to be sure.")
    if not saves:
        raise BadInput(f"nothing has been saved on {destination.name} yet")
    backups.write_backup(args.file, saves)
    print(f"Backed up {', '.join(saves)} from {destination.name} to {args.file}.")
    return 0


def _awaits_first_reset(destination: Destination) -> bool:
    """Release 1.x saved in nvm until then. The firmware notes in boot_out.txt that boot.py ran."""
    if destination.size("boot.py") is None or destination.size(BOOT_OUT) is None:
        return False
    return b"\nboot.py" not in destination.read(BOOT_OUT)  # the rest of that line is translated
