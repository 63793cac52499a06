"""Chooses the board's store and opens it, once at each start."""

import os
import sys

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.storage.file_store import FileStore
    from hardware.storage.store import Store

_FEWEST_SLOTS = const(20)
_BLOCK = const(512)
_PIECE = const(1024)


def open_store() -> "Store":
    """The board's one home for saves: /saves.bin if our boot.py is there too, and else nvm."""
    import microcontroller

    from hardware.storage.store import CARRIED, WAITING

    nvm = microcontroller.nvm or bytearray()
    writable = _open_file("r+b")
    store = writable or _open_file("rb")
    if not store or len(store.slots) < _FEWEST_SLOTS or not (writable or _has_our_boot_py()):
        return _open_nvm(nvm, store)
    if not writable:  # in HotSync, or between a deploy and the reset that runs boot.py
        store.lent = store.locked = True
        return store
    try:
        # A SAMD51 takes its flash cache from outside Python's heap at the first write, and keeps
        # it. Once the heap has grown over that room, every save would wear one scratch sector.
        if sys.platform.endswith("SAMD51") and not store.locked:
            _rewrite_spare(store)
        if not (store.locked or _carry_any(nvm, store)):
            return _open_nvm(nvm, store)  # as the next start's carry would undo play in the file
        if store.load(CARRIED) == WAITING:
            store.save(CARRIED, b"")
    except Exception:
        store.report("failing")
    return store


def _carry_any(nvm: bytearray, store: "Store") -> bool:
    """Move nvm's saves into the file, if it has any. False if that is left unfinished."""
    from hardware.storage.store import MARK

    try:
        for at in range(0, len(nvm), _PIECE):
            if MARK in nvm[at : at + _PIECE + len(MARK)]:
                from hardware.storage.carry import carry

                return carry(nvm, store)
    except MemoryError:
        return False
    return True


def _rewrite_spare(store: "FileStore") -> None:
    """Write to the flash and change nothing, in the slot that the next save will take."""
    at = store.after(store.cursor)
    while at in store.places.values():
        at = store.after(at)
    block = store.read(at, _BLOCK)
    store.file.seek(at)
    # A blank block would be written without the cache.
    store.file.write(bytes(_BLOCK) if min(block) == 0xFF else block)
    store.sync()


def _open_file(mode: str) -> "FileStore | None":
    try:
        file = open("/saves.bin", mode)
        from hardware.storage.file_store import FileStore

        return FileStore(file, os.sync)  # type: ignore[arg-type]
    except OSError:
        return None


def _open_nvm(nvm: bytearray, behind: "Store | None") -> "Store":
    from hardware.storage.nvm_store import NvmStore

    store = NvmStore(nvm, behind)
    store.begin()
    return store


def _has_our_boot_py() -> bool:
    try:
        with open("/boot.py", "rb") as file:
            return b"hand_over_drive" in file.read(_PIECE)
    except OSError:
        return False
