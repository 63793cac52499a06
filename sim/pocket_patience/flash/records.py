"""Reads and writes the records in an image of the saves file, with the device's own store."""

import io
from collections.abc import Collection, Mapping

from pocket_patience.common.paths import expose_engine

expose_engine()

from hardware.storage.file_store import FileStore  # noqa: E402
from hardware.storage.nvm_store import NvmStore as NvmStore  # noqa: E402
from hardware.storage.store import CARRIED as CARRIED  # noqa: E402
from hardware.storage.store import HEAD, MARK  # noqa: E402
from hardware.storage.store import RESTORED as RESTORED  # noqa: E402
from hardware.storage.store import WAITING as WAITING  # noqa: E402
from hardware.storage.store import Store as Store  # noqa: E402

SAVES_FILE = "saves.bin"
SAVES_SIZE = (7 + 48 * 14) * 512  # a gap, then 48 slots with a gap after each
LARGEST_IMAGE = 4 * 1024 * 1024
RULE_FILES_SAVED = 30  # the store refuses the games of any more


def whole_image(image: bytes = b"") -> bytes:
    """An image padded with empty slots to the full size, and to whole blocks."""
    return image.ljust(max(SAVES_SIZE, len(image) + -len(image) % 512), b"\0")


def looks_like_saves(image: bytes) -> bool:
    """Whether a file is blank, or has a record of this or another format in it."""
    return MARK[:4] in image or not any(image)


def store_of(image: bytes) -> FileStore:
    """A store over a copy of an image."""
    return FileStore(io.BytesIO(whole_image(image)), lambda: None)


def records_of(store: Store) -> dict[str, bytes]:
    """Every record that is whole."""
    return {name: store.load(name) or b"" for name in sorted(store.places)}


def is_full(image: bytes) -> bool:
    """Whether there is no room for the record of one more rule file."""
    return not store_of(image).save("+", b"")


def copies_of(image: bytes, names: Collection[str]) -> list[int]:
    """Where the whole copies of these records start, the oldest first."""
    store, found = store_of(image), []
    for at in store.slots:
        if whole := store.check(at):
            name = store.read(at + HEAD - 16, 16).rstrip(b"\0").decode()
            if name in names:
                found.append((whole[0], at))
    return [at for _, at in sorted(found)]


def with_records(image: bytes, records: Mapping[str, bytes]) -> bytes:
    """An image with these records saved into it. One in a newer format stays as it is."""
    store = store_of(image)
    for name, data in records.items():
        store.save(name, data)
    return store.read(0, LARGEST_IMAGE)
