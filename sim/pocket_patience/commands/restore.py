"""Put a backup's games, statistics and preferences on a board or in the simulator."""

import argparse
import os
from pathlib import Path

from pocket_patience.commands import transfer
from pocket_patience.commands.handheld_options import path
from pocket_patience.common.errors import BadInput
from pocket_patience.deploy import backups
from pocket_patience.deploy.manifest import MANIFEST
from pocket_patience.flash import SAVES_FILE, records


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=path, metavar="FILE", help="a backup, or a copy of saves.bin")
    transfer.add_place_arguments(parser)


def main(args: argparse.Namespace) -> int:
    saves = backups.read_backup(args.file)
    if not saves:
        raise BadInput(f"{args.file} holds no saves")
    simulator = transfer.simulator_folder(args)
    with transfer.open_place(args) as destination:
        if destination.is_read_only():
            raise destination.failure()
        destination.recover()
        if simulator and destination.size(SAVES_FILE) is None:
            destination.replace(SAVES_FILE, records.whole_image())
        image = backups.read_image(destination)
        if not simulator and backups.is_nvm_waiting(image):  # no copy could be kept of those
            raise backups.still_in_nvm(destination, records.is_full(image))
        before = backups.live_records(image, destination.name, simulator)
        # The note goes last, so that nothing in nvm gives way until its replacement is written.
        writes = saves | backups.restore_note(image, saves)
        restored = records.store_of(records.with_records(image, writes))
        if refused := writes.items() - records.records_of(restored).items():
            name = min(saves.keys() & dict(refused).keys() or saves)
            raise BadInput(
                f"{name!r} in {args.file} does not fit in {SAVES_FILE}, so nothing was restored. "
                "If that is full, `pocket-patience forget GAME` makes room"
            )
        if any(before.get(name, data) != data for name, data in saves.items()):
            undo = _undo_file(args.file)
            backups.write_undo_of_restore(undo, before, saves)
            print(f"The saves that this replaces are in {undo}.")
        backups.write_records(destination, image, writes)
    print(f"Restored {', '.join(saves)} to {destination.name}.")
    transfer.ask_for_a_reset(args)
    return 0


def _undo_file(backup: Path) -> Path:
    """Beside the backup, unless that is a pipe, or in a read-only folder, or on a board's drive."""
    folder = backup.parent
    beside = backup.is_file() and os.access(folder, os.W_OK) and not (folder / MANIFEST).exists()
    kept = backup.suffix if backup.suffix.startswith(".kept") else ""  # as in mine.json.kept2
    stem = Path(backup.stem).stem if kept else backup.stem
    return (folder if beside else Path()) / f"before-{stem}{kept}.json"
