"""Put a backup's games, statistics and preferences on a board or in the simulator."""

import argparse
import os
from pathlib import Path

from pocket_patience.commands.handheld_options import path
from pocket_patience.common.errors import BadInput
from pocket_patience.deploy import transfer
from pocket_patience.deploy.target import Target
from pocket_patience.flash import SAVES_FILE, records
from pocket_patience.flash.drive import BLOCK


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=path, metavar="FILE", help="a backup, or a copy of saves.bin")
    transfer.add_place_arguments(parser)


def main(args: argparse.Namespace) -> int:
    saves = transfer.read_backup(args.file)
    if not saves:
        raise BadInput(f"{args.file} holds no saves")
    with transfer.open_place(args) as target:
        image = transfer.read_image(target)
        before = transfer.records_in(image, target.name)
        restored = records.with_records(image, saves)
        refused = saves.items() - records.records_of(records.store_of(restored)).items()
        if refused:
            raise BadInput(f"{min(refused)[0]!r} in {args.file} does not fit in {SAVES_FILE}")
        if target.is_read_only():
            raise target.failure()
        if any(before.get(name, data) != data for name, data in saves.items()):
            folder = args.file.parent if os.access(args.file.parent, os.W_OK) else Path()
            undo = folder / f"before-{args.file.stem}.json"
            transfer.write_backup(undo, before)
            print(f"The saves that this replaces are in {undo}.")
        _write_changes(target, image, restored)
    print(f"Restored {', '.join(saves)} to {target.name}.")
    if not transfer.simulator_folder(args):
        print("Eject the drive, if there is one, then press the board's reset button.")
    return 0


def _write_changes(target: Target, old: bytes, new: bytes) -> None:
    """Only free slots change, so an interruption does no more harm than a cut in a save."""
    for at in range(0, len(old), BLOCK):
        if old[at : at + BLOCK] != new[at : at + BLOCK]:
            target.write(SAVES_FILE, new[at : at + BLOCK], at)
    whole_blocks = len(old) + -len(old) % BLOCK
    if len(new) > whole_blocks:
        target.write(SAVES_FILE, new[whole_blocks:], whole_blocks)
