"""Named records that survive a power cut. `store.Store` is the contract."""

import os
import sys

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.storage.file_store import FileStore
    from hardware.storage.store import Store

_FEWEST_SLOTS = const(20)
_PIECE = const(1024)


def open_store() -> "Store":
    """The ring in /saves.bin if code may write to that file, and otherwise nvm."""
    import microcontroller

    from hardware.storage.store import MARK

    nvm = microcontroller.nvm or bytearray()
    store = _open_file("r+b")
    if not store or len(store.slots) < _FEWEST_SLOTS:
        from hardware.storage.nvm_store import NvmStore

        return NvmStore(nvm, store or _open_file("rb"))
    try:
        # A SAMD51 takes its flash cache from outside Python's heap at the first write, and keeps
        # it. Once the heap has grown over that room, every save would wear one scratch sector.
        if sys.platform.endswith("SAMD51") and not store.locked:
            store.rewrite_spare()
        for at in range(0, len(nvm), _PIECE):
            if MARK in nvm[at : at + _PIECE + len(MARK)]:
                from hardware.storage.carry import carry

                carry(nvm, store)
                break
    except Exception:
        store.report("failing")
    return store


def _open_file(mode: str) -> "FileStore | None":
    try:
        file = open("/saves.bin", mode)
        from hardware.storage.file_store import FileStore

        return FileStore(file, os.sync)  # type: ignore[arg-type]
    except OSError:
        return None
