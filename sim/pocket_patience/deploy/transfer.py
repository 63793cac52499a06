"""Saves in transit: the backup file, and the saves file of a board or of the simulator."""

import argparse
import json
from binascii import crc32
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pocket_patience.commands.handheld_options import path
from pocket_patience.common.errors import BadInput
from pocket_patience.common.output_file import write_file
from pocket_patience.deploy.drives import open_target
from pocket_patience.deploy.plan import spare_name
from pocket_patience.deploy.target import Target
from pocket_patience.flash import SAVES_FILE, Flash, records

_FORMAT = "pocket-patience backup"
_VERSION = 1
# These describe one panel or one chip, so they never travel.
_LOCAL = ("calibration", "nvm-carried", "self-test")

Records = dict[str, bytes]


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


@contextmanager
def open_place(args: argparse.Namespace) -> Iterator[Target]:
    """The board or the simulator that the arguments name. A simulator's folder is locked."""
    if folder := simulator_folder(args):
        with Flash(folder), open_target(folder, None) as target:
            yield target
    else:
        with open_target(args.drive, args.port) as target:
            yield target


def read_image(target: Target) -> bytes:
    image = target.read_at_most(SAVES_FILE, records.LARGEST_IMAGE)
    if image is None:
        raise BadInput(
            f"{target.name} has no {SAVES_FILE}. Run deploy and press reset: that makes one, "
            "and moves any saves from nvm into it"
        )
    return image


def records_in(image: bytes, name: str) -> Records:
    """The records of a saves file that may travel."""
    store = records.store_of(image)
    if store.locked:
        raise BadInput(f"{name} holds saves from a newer Pocket Patience: upgrade this one")
    if store.take_trouble():
        print(f"Some saves in {name} are damaged; using those that are whole.")
    return {key: data for key, data in records.records_of(store).items() if key not in _LOCAL}


def write_backup(file: Path, saves: Records) -> None:
    """Write a backup. A file of that name is first renamed, unless it says the same."""
    content = {
        "format": _FORMAT,
        "version": _VERSION,
        "records": {name: [data.hex(), crc32(data)] for name, data in saves.items()},
    }
    text = (json.dumps(content, indent=1) + "\n").encode()
    try:
        if file.is_file() and not (file.stat().st_size == len(text) and file.read_bytes() == text):
            spare = spare_name(str(file), lambda name: Path(name).exists())
            file.rename(spare)
            print(f"Kept the old {file} as {spare}.")
    except OSError as error:
        raise BadInput(f"cannot replace {file}: {error.strerror}") from None
    write_file(file, text)


def read_backup(file: Path) -> Records:
    """The records of a backup, or of a copy of a saves file."""
    try:
        with file.open("rb") as stream:
            data = stream.read(records.LARGEST_IMAGE + 1)
    except OSError as error:
        raise BadInput(f"cannot read {file}: {error.strerror}") from None
    if len(data) > records.LARGEST_IMAGE:
        raise BadInput(f"{file} is not a backup: it is over {records.LARGEST_IMAGE:,} bytes")
    if records.looks_like_saves(data):
        return records_in(data, str(file))
    try:
        content = json.loads(data)
        if content["format"] != _FORMAT:
            raise ValueError
        if content["version"] > _VERSION:
            raise BadInput(f"{file} is from a newer Pocket Patience: upgrade this one")
        saves = {
            name: (bytes.fromhex(text), crc) for name, (text, crc) in content["records"].items()
        }
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        cause = "its format, version or records are not as backup writes them"
        if isinstance(error, json.JSONDecodeError):
            cause = f"its JSON breaks at line {error.lineno}, column {error.colno}"
        raise BadInput(
            f"{file} is not a Pocket Patience backup, or not all of one: {cause}"
        ) from None
    for name, (record, crc) in saves.items():
        if crc32(record) != crc:
            raise BadInput(f"{file} is damaged: the checksum of {name} is wrong")
    return {name: record for name, (record, _) in saves.items() if name not in _LOCAL}
