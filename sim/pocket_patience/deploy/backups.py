"""Saves in transit: the backup file, and the saves file of a board or of the simulator."""

import json
import os
import re
import secrets
from binascii import crc32
from collections.abc import Collection, Iterable
from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.common.output_file import write_file
from pocket_patience.deploy.destination import Destination
from pocket_patience.deploy.plan import spare_name
from pocket_patience.flash import SAVES_FILE, records
from pocket_patience.flash.block_driver import BLOCK
from pocket_patience.flash.folder import nvm_stores

_FORMAT = "pocket-patience backup"
_VERSION = 1
_NAME = re.compile("[ -~]{1,16}")
# These describe one panel, one chip or one sleep, so they never travel.
_LOCAL = ("calibration", records.CARRIED, records.RESTORED, "screen", "self-test")

Records = dict[str, bytes]


def read_image(target: Destination) -> bytes:
    image = target.read_at_most(SAVES_FILE, records.LARGEST_IMAGE)
    if image is None:
        raise BadInput(
            f"{target.name} has no {SAVES_FILE}. Run deploy and press reset: that makes one, "
            "and moves any saves from nvm into it"
        )
    return image


def records_in(image: bytes, name: str) -> Records:
    """The records of a saves file that may travel."""
    return _travelling(records.store_of(image), name)


def live_records(image: bytes, name: str, simulator: Path | None) -> Records:
    """Those of a saves file, under any later ones in the nvm of a `simulator`'s folder."""
    saves = records_in(image, name)
    for file, store in nvm_stores(simulator, records.store_of(image)).items() if simulator else ():
        saves |= _travelling(store, str(file))
    return saves


def restore_note(image: bytes, names: Iterable[str]) -> Records:
    """The record by which a board knows that these win over any copies in its nvm."""
    lines = (records.store_of(image).load(records.RESTORED) or b"").splitlines()
    noted = {line[8:]: line[:8] for line in lines}
    noted |= {name.encode(): secrets.token_hex(4).encode() for name in names}
    return {records.RESTORED: b"\n".join(token + name for name, token in noted.items())}


def note_nvm_waiting(destination: Destination) -> None:
    """Note in a saves file that the live saves are in nvm until the board's next reset."""
    write_records(destination, read_image(destination), {records.CARRIED: records.WAITING})


def is_nvm_waiting(image: bytes) -> bool:
    return records.store_of(image).load(records.CARRIED) == records.WAITING


def still_in_nvm(destination: Destination, is_full: bool) -> BadInput:
    advice = (
        f"the latest saves of {destination.name} are still in nvm. Eject its drive, if it has one, "
        f"and press reset, which moves them into {SAVES_FILE}; then run this command again"
    )
    if is_full:
        advice += (
            f". If you have done that, {SAVES_FILE} has no room for them: make some with "
            "`pocket-patience forget GAME`, for a game that you have not played in nvm"
        )
    return BadInput(advice)


def _travelling(store: records.Store, name: str) -> Records:
    if store.locked:
        raise BadInput(f"{name} holds saves from a newer Pocket Patience: upgrade this one")
    if store.take_trouble():
        print(f"Some saves in {name} are damaged; using those that are whole.")
    return {key: data for key, data in records.records_of(store).items() if key not in _LOCAL}


def incompleteness(image: bytes, name: str) -> str | None:
    """What to say of a saves file that is cut short. A record's latest copy may be anywhere."""
    if len(image) >= records.SAVES_SIZE:
        return None
    return f"{name} is incomplete: it has {len(image):,} of {records.SAVES_SIZE:,} bytes"


def write_records(destination: Destination, image: bytes, saves: Records) -> None:
    """Save each record as a board would, so an interruption is no worse than a cut in a save."""
    image = _made_whole(destination, image)
    for name, data in saves.items():
        image = _write_change(destination, image, records.with_records(image, {name: data}))


def erase_records(destination: Destination, image: bytes, names: Collection[str]) -> bytes:
    """Erase every copy of these, and give the new image.

    An interruption revives no old copy, and looks like no damage.
    """
    image = _made_whole(destination, image)
    for name in names:
        if copies := records.copies_of(image, [name]):
            for at in copies[:-1]:
                destination.write(SAVES_FILE, bytes(BLOCK), at)
                image = _blanked(image, at)
            image = _write_change(destination, image, _without_last_copy(image, name))
    return image


def _without_last_copy(image: bytes, name: str) -> bytes:
    """The newest record has a sum over the others, by which one that just vanished counts as lost.

    So the smallest other record is saved again over this one: one write, with the new sum.
    """
    store = records.store_of(image)
    at = store.places.pop(name)
    others = records.records_of(store)
    if not others:
        return _blanked(image, at)
    smallest = min(others, key=lambda other: len(others[other]))
    store.cursor = store.slots[store.slots.index(at) - 1]
    store.put(smallest, others[smallest], len(others[smallest]))
    return store.read(0, len(image))


def _blanked(image: bytes, at: int) -> bytes:
    return image[:at] + bytes(BLOCK) + image[at + BLOCK :]


def _made_whole(destination: Destination, image: bytes) -> bytes:
    whole = records.whole_image(image)
    if whole != image:
        destination.write(SAVES_FILE, whole[len(image) :], len(image))
    return whole


def _write_change(destination: Destination, before: bytes, after: bytes) -> bytes:
    blocks = range(0, len(after), BLOCK)
    if changed := [at for at in blocks if before[at : at + BLOCK] != after[at : at + BLOCK]]:
        destination.write(SAVES_FILE, after[changed[0] : changed[-1] + BLOCK], changed[0])
        destination.check(SAVES_FILE, after)
    return after


def kept_earlier(undo: Path) -> Records:
    """What an earlier run, perhaps interrupted, kept in the file that undoes it."""
    try:
        return read_backup(undo) if os.path.isfile(undo) else {}
    except BadInput:
        return {}


def write_undo_of_restore(undo: Path, before: Records, restoring: Records) -> None:
    """Keep `before`, unless it is only what `undo` has already with part of the restore done."""
    kept = kept_earlier(undo)
    is_resumed = kept.keys() <= before.keys() and all(
        data in (kept.get(name), restoring.get(name)) for name, data in before.items()
    )
    if not is_resumed:
        write_undo(undo, before)


def write_undo(undo: Path, saves: Records) -> None:
    """A board that has started since an interrupted run has saved again, just as play would."""
    if spare := write_backup(undo, saves):
        print(f"If you are repeating an interrupted run, what it replaced is in {spare}.")


def write_backup(file: Path, saves: Records) -> str | None:
    """Write a backup. A file of that name that differs is first copied: to the name given back."""
    spare = None
    content = {
        "format": _FORMAT,
        "version": _VERSION,
        "records": {name: [data.hex(), crc32(data)] for name, data in saves.items()},
    }
    text = (json.dumps(content, indent=1) + "\n").encode()
    try:
        if file.is_file() and file.stat().st_size > records.LARGEST_IMAGE:
            raise BadInput(f"{file} is there already, and is not a backup: give another name")
        if file.is_file() and (old := file.read_bytes()) != text:
            spare = spare_name(str(file), lambda name: _holds_other_than(Path(name), old))
            write_file(Path(spare), old)
            print(f"Kept the old {file} as {spare}.")
    except OSError as error:
        raise BadInput(f"cannot replace {file}: {error.strerror}") from None
    write_file(file, text)
    return spare


def _holds_other_than(file: Path, data: bytes) -> bool:
    same_size = file.is_file() and file.stat().st_size == len(data)
    return file.exists() and not (same_size and file.read_bytes() == data)


def read_backup(file: Path) -> Records:
    """The records of a backup, or of a copy of a saves file."""
    try:
        with file.open("rb") as stream:
            data = stream.read(records.LARGEST_IMAGE + 1)
    except OSError as error:
        raise BadInput(f"cannot read {file}: {error.strerror}") from None
    if len(data) > records.LARGEST_IMAGE:
        raise BadInput(f"{file} is not a backup: it is over {records.LARGEST_IMAGE:,} bytes")
    if not records.looks_like_saves(data):
        return _parse(data, file)
    if data and (cause := incompleteness(data, str(file))):
        raise BadInput(f"{cause}. Nothing was restored: copy it again")
    if is_nvm_waiting(data):
        print(f"{file} was copied while the latest saves were still in nvm, so it may lack them.")
    return records_in(data, str(file))


def _parse(data: bytes, file: Path) -> Records:
    cause = "it is not JSON text"
    try:
        content = json.loads(data, object_pairs_hook=_without_repeats)
        cause = f'its "format" is not "{_FORMAT}"'
        if content["format"] != _FORMAT:
            raise ValueError
        cause = 'its "version" is not a number'
        if content["version"] > _VERSION:
            raise BadInput(f"{file} is from a newer Pocket Patience: upgrade this one")
        cause = 'it has no table of "records"'
        saves = {}
        for name, entry in content["records"].items():
            cause = f"{name[:40]!r} is no record's name, which is 1 to 16 plain ASCII characters"
            if not _NAME.fullmatch(name):
                raise ValueError
            cause = f"the record {name[:40]!r} is not hexadecimal data and a checksum"
            text, crc = entry
            saves[name] = bytes.fromhex(text)
            if crc32(saves[name]) != crc:
                raise BadInput(f"{file} is damaged: the checksum of {name[:40]} is wrong")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError):
            cause = f"its JSON breaks at line {error.lineno}, column {error.colno}"
        raise BadInput(
            f"{file} is not a Pocket Patience backup, or not all of one: {cause}"
        ) from None
    return {name: record for name, record in saves.items() if name not in _LOCAL}


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for name, value in pairs:
        if found.setdefault(name, value) != value:
            raise BadInput(f"the backup gives {name!r} twice, with different contents")
    return found
