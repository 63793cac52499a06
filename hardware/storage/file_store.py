"""A ring of slots in one preallocated file: a power cut harms only the slot being written."""

import sys
from binascii import crc32

from micropython import const

from hardware.storage.store import HEAD, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from hardware.storage.store import Data

_BLOCK = const(512)
# A slot is 7 blocks. With 7 unused blocks on each side it shares no 8-block erase sector with
# another slot or another file, wherever this file starts.
_GAP = const(7 * _BLOCK)
_STRIDE = const(14 * _BLOCK)
# An ESP32 erases a sector for each block that it writes. It lasts ten years if routine saves take
# 2.15 blocks on average, so each earns that many bytes to spend. A start has 30 blocks in hand.
_ALLOWANCE = const(1100)
# With more records than this, the slots that they leave free would wear out within ten years.
_FEW = const(16)
_STALE = const(1000)  # saves


def _in_blocks(size: int) -> int:
    """The bytes that it takes to write a record with so much data."""
    return HEAD + size + -(HEAD + size) % _BLOCK


class FileStore(Store):
    """The file is never flushed or closed: that would rewrite the drive's directory."""

    kind = "file"
    _in_hand = 30 * _BLOCK

    def __init__(self, file: "BinaryIO", sync: "Callable[[], None]") -> None:
        self.file = file
        self.sync = sync
        self.slots = range(_GAP, file.seek(0, 2) - _STRIDE + 1, _STRIDE)
        self._worn: list[int] = []
        super().__init__()

    def read(self, at: int, size: int) -> bytes:
        self.file.seek(at)
        return self.file.read(size)

    def fetch(self, at: int) -> memoryview:
        self.file.seek(at)
        return self._block[: self.file.readinto(self._block)]  # type: ignore[attr-defined]

    def affordable(self, data: "Data", size: int) -> int:
        if sys.platform != "Espressif":
            return size
        self._in_hand += _ALLOWANCE
        if _in_blocks(size) > self._in_hand:
            size -= self.spare(data, size)
        return size

    def put(self, name: str, data: "Data", size: int) -> bool:
        self._in_hand = max(0, self._in_hand - _in_blocks(size))
        for _ in self.slots:
            at = self.cursor = self.after(self.cursor)
            if at in self._worn or at in self.places.values():
                continue
            head = self.head(name, data, size)
            self.file.seek(at)
            for block in self.blocks(head, data, size):
                for done in range(len(block), _BLOCK, 64):
                    self._block[done : done + 64] = bytes(min(64, _BLOCK - done))
                self.file.write(self._block)
            self.between()
            self.sync()
            self.between()
            if self.check(at)[:1] == (self.sequence,):
                self.places[name] = at
                return True
            self._worn.append(at)
        return self.report("failing")

    def level(self) -> None:
        """Look at one record, and move it if it has lain still for long, so that its slot is used.

        The move is a save like any other, and as safe from a power cut.
        """
        if len(self.places) > _FEW and not self.locked:
            if not crc32(str(self.sequence).encode()) & 3:
                # Skip at odd times, or every third save, say, could keep to the same slots.
                self.cursor = self.after(self.cursor)
            name = sorted(self.places)[self.sequence % len(self.places)]
            try:
                saved = int.from_bytes(self.read(self.places[name] + 10, 4), "little")
                pieces = self.sequence - saved > _STALE and self.load_pieces(name)
                if pieces:
                    self.writing = True
                    self.put(name, pieces, sum(map(len, pieces)))
                    self.writing = False
            except (OSError, RuntimeError, MemoryError):
                pass  # it stays where it is, and its turn will come again

    def after(self, at: int) -> int:
        return at + _STRIDE if at and at < self.slots[-1] else _GAP
