"""Moves saves that were made in nvm into the file. Loaded only when nvm holds some."""

from binascii import crc32

from hardware.storage.store import CARRIED, MARK, RESTORED, WAITING, Store


def carry(nvm: bytearray, store: Store) -> bool:
    """False if the file would not take them all. They replace its own, but for restored ones."""
    image = nvm[:]  # the heap is still in one piece at start-up
    # An nvm too worn to be emptied must not undo later play at every start.
    stamp = str(crc32(image)).encode()
    if store.load(CARRIED) == stamp:
        return True
    from hardware.storage.nvm_store import NvmStore

    old = NvmStore(image, store)
    if old.locked:
        return True
    if old.take_trouble():
        store.report("lost")
    for name in old.places:
        if name != RESTORED and not store.save(name, old.load_pieces(name) or b""):
            store.save(CARRIED, WAITING)  # or a backup of the file would pass for complete
            return False
    try:
        nvm[:] = b"\xff" * len(image)
    finally:
        if MARK in nvm[:]:
            store.save(CARRIED, stamp)
    return True
