"""The saves file on a board's FAT drive, written as each port's block driver writes it."""

import errno
import io
from collections.abc import Callable
from typing import Any

from pocket_patience.flash.chip import Chip, PowerCut, Supply

BLOCK = 512
SECTOR = 4096
PAGE = 256
DIRECTORY_SECTOR = 0


class BlockDriver:
    """The directory's sector, then the file, which starts `skew` blocks into a sector.

    `chip` has the erase counts and the worn sectors. The bytes around the file stand for the
    directory and for other files.
    """

    def __init__(
        self, image: bytes, port: str, skew: int, supply: Supply, keep: Callable[[int, bytes], None]
    ) -> None:
        self.start = SECTOR + skew * BLOCK
        self.size = len(image)
        self.boots = 0
        self._port = port
        self._keep = keep
        self._cached: int | None = None
        self._dirty: dict[int, bytes] = {}
        after = -(self.start + self.size) % SECTOR
        cells = bytearray(b"U" * self.start + image + b"U" * after)
        self.chip = Chip(cells, SECTOR, PAGE, supply, self._keep_file_part)

    def image(self) -> bytes:
        """The file as it is in the chip."""
        return bytes(self.chip.cells[self.start : self.start + self.size])

    def replace(self, image: bytes) -> None:
        """Change the file from outside: no steps, no wear."""
        self.chip.cells[self.start : self.start + self.size] = image
        self._keep(0, image)

    def read(self, at: int, size: int) -> bytes:
        """Bytes of the file, as the driver gives them."""
        if self._port == "rp2040":
            self.sync()
        start = self.start + at
        end = self.start + min(at + size, self.size)
        if not self._dirty:
            return bytes(self.chip.cells[start:end])
        first = start - start % BLOCK
        blocks = (
            self._dirty.get(block) or self.chip.cells[block : block + BLOCK]
            for block in range(first, end, BLOCK)
        )
        return b"".join(blocks)[start - first : end - first]

    def write_block(self, at: int, data: bytes) -> None:
        """Write one whole block of the file."""
        address = self.start + at
        if self._port == "samd51":
            if self._cached != address // SECTOR or address in self._dirty:
                if self.chip.cells[address : address + BLOCK] == b"\xff" * BLOCK:
                    self.chip.program(address, data)
                    return
                self.sync()
        elif self._cached != address // SECTOR:
            self.sync()
        self._cached = address // SECTOR
        self._dirty[address] = data
        # An ESP32 has no write cache, and FatFs hands it one 512-byte cluster at a time.
        if self._port == "esp32":
            self.sync()

    def sync(self) -> None:
        """Erase and rewrite the sector that is held in RAM."""
        if self._cached is None:
            return
        index, dirty = self._cached, self._dirty
        self._cached, self._dirty = None, {}
        blocks = range(index * SECTOR, (index + 1) * SECTOR, BLOCK)
        cells = self.chip.cells
        self.chip.rewrite(index, b"".join(dirty.get(at) or cells[at : at + BLOCK] for at in blocks))

    def rewrite_directory(self) -> None:
        """What flush() or close() does after a write."""
        self.sync()
        self.chip.rewrite(DIRECTORY_SECTOR, self.chip.cells[:SECTOR])

    def power_off(self) -> None:
        """Lose the sector held in RAM, and every open file."""
        self._cached, self._dirty = None, {}
        self.boots += 1

    def _keep_file_part(self, start: int, end: int) -> None:
        start, end = max(start, self.start), min(end, self.start + self.size)
        if start < end:
            self._keep(start - self.start, bytes(self.chip.cells[start:end]))


class SavesFile:
    """What `open` gives device code for the saves file. It cannot grow."""

    def __init__(self, drive: BlockDriver, writable: bool) -> None:
        self._drive = drive
        self._writable = writable
        self._boot = drive.boots
        self._at = 0
        self._written = False

    def __enter__(self) -> "SavesFile":
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = offset + (0, self._at, self._drive.size)[whence]
        return self._at

    def read(self, size: int = -1) -> bytes:
        self._need_power()
        data = self._drive.read(self._at, self._drive.size if size < 0 else size)
        self._at += len(data)
        return data

    def readinto(self, buffer: memoryview) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: bytes) -> int:
        self._need_power()
        if not self._writable:
            raise OSError(errno.EACCES, "the file was opened for reading")
        if self._at % BLOCK or len(data) % BLOCK or self._at + len(data) > self._drive.size:
            raise OSError(errno.EINVAL, "only whole blocks inside the saves file are simulated")
        self._written = True
        for done in range(0, len(data), BLOCK):
            self._drive.write_block(self._at, bytes(data[done : done + BLOCK]))
            self._at += BLOCK
        return len(data)

    def flush(self) -> None:
        self._need_power()
        if self._written:
            self._written = False
            self._drive.rewrite_directory()

    close = flush

    def _need_power(self) -> None:
        if self._boot != self._drive.boots:
            raise PowerCut
