"""Moves saves that were made in nvm into the file. Loaded only when nvm holds some."""

from binascii import crc32

from hardware.storage.store import MARK, Store


def carry(nvm: bytearray, store: Store) -> None:
    """nvm is emptied afterwards, so whatever it holds is later than the file's copy."""
    image = nvm[:]  # the heap is still in one piece at start-up
    # An nvm too worn to be emptied must not undo later play at every start.
    stamp = str(crc32(image)).encode()
    if store.load("nvm-carried") == stamp:
        return
    from hardware.storage.nvm_store import NvmStore

    old = NvmStore(image)
    if old.locked:
        return
    for name in old.places:
        if not store.save(name, old.load_pieces(name) or b""):
            return
    try:
        nvm[:] = b"\xff" * len(image)
    finally:
        if MARK in nvm[:]:
            store.save("nvm-carried", stamp)
