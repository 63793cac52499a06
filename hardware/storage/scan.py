"""Finds the newest whole copy of each record. Loaded for a moment, mostly at start-up."""

import struct

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import BinaryIO, Protocol

    class Scanned(Protocol):
        """What is used of a store: of a FileStore or of an NvmStore, as its `kind` says."""

        kind: str
        mark: bytes
        head_size: int
        places: dict[str, int]
        sequence: int
        cursor: int
        locked: bool
        slots: range
        file: BinaryIO
        nvm: bytearray
        tail: int

        def read(self, at: int, size: int) -> bytes: ...
        def check(self, at: int) -> tuple[int, ...]: ...
        def tally(self, name: str) -> int: ...
        def report(self, trouble: str) -> bool: ...
        def sync(self) -> None: ...


_BLOCK = const(512)


def scan(store: "Scanned", erase: bool) -> None:
    """Set a FileStore's or an NvmStore's places, sequence, cursor and lock.

    With `erase`, what a newer format wrote is first made unreadable.
    """
    # Most slots of the ring hold old copies, so at first only the newest are read in full.
    if store.kind == "nvm":
        _scan(store, _marks(store), erase, True)
    elif not _scan(store, store.slots, erase, False):
        _scan(store, store.slots, erase, True)


def _scan(store: "Scanned", slots: "Sequence[int]", erase: bool, check: bool) -> bool:
    """Without `check` this goes by the headers, and gives False if one of them misled it."""
    found: dict[bytes, tuple[int, int, int]] = {}
    mark = store.mark
    end = unreadable = newer = 0
    for at in slots:
        if at < end:
            continue
        head = store.read(at, store.head_size)
        if head[:6] == mark and (not check or store.check(at)):
            sequence, tally, size, padded = struct.unpack_from("<IIH16s", head, 10)
            end = at + store.head_size + size if check else 0
            if padded not in found or sequence > found[padded][0]:
                found[padded] = sequence, tally, at
        # A later format has a higher number, and its complement.
        elif head[:4] != mark[:4] or len(head) < 6 or head[4] <= mark[4] or sum(head[4:6]) != 255:
            unreadable += head[0] not in (0, 0xFF)
        elif not (erase and _erase(store, at)):
            newer += 1
    # In order, since FatFs seeks backwards by starting again from the top of the file.
    if not (check or all(map(store.check, sorted([at for _, _, at in found.values()])))):
        return False
    places = {}
    newest, sequence, tally = "", 0, 0
    for padded, fields in found.items():
        name = padded.rstrip(b"\0").decode()
        places[name] = fields[2]
        if fields[0] >= sequence:
            newest = name
            sequence, tally, store.cursor = fields
    store.places = places  # only now: with half a list, a save could overwrite a live record
    store.sequence = max(store.sequence, sequence)
    if store.kind == "nvm":
        store.tail = max(store.tail, end)
    if newer or erase:
        store.locked = bool(newer)
    if newer:
        store.report("newer")
    # One unreadable record alone is what a cut in the very first save leaves.
    elif not erase and (store.tally(newest) != tally if places else unreadable > 1):
        store.report("damaged")
    return True


def _marks(store: "Scanned") -> list[int]:
    """Where records may start in nvm. Also moves the tail past whatever a cut left half written."""
    marks = []
    store.tail = 0
    for start in range(0, len(store.nvm), _BLOCK):
        block = store.read(start, _BLOCK + 3)  # a mark may lie across two blocks
        size = len(block.rstrip(b"\xff"))
        if size:
            store.tail = start + size
        at = block.find(store.mark[:4])
        while at >= 0:
            marks.append(start + at)
            at = block.find(store.mark[:4], at + 1)
    return marks


def _erase(store: "Scanned", at: int) -> bool:
    try:
        if store.kind == "file":
            store.file.seek(at)
            store.file.write(bytes(_BLOCK))
            store.sync()
        else:
            store.nvm[at : at + 4] = bytes(4)
    except (OSError, RuntimeError):
        store.report("failing")
        return False
    return True
