"""The file on this computer that mirrors one simulated flash."""

import os
from collections.abc import Callable
from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.common.output_file import LocalFiles
from pocket_patience.flash.records import LARGEST_IMAGE


class ImageFile:
    """Writing never raises, as the device's code would take that for a fault of its flash.

    A failure is kept in `failure`, and each later write tries to replace the whole file.
    """

    def __init__(self, path: Path) -> None:
        self.failure: str | None = None
        self._path = path
        self._folder = LocalFiles(path.parent, synced=False)
        self._image = bytearray()
        self._unsynced = False

    def read(self) -> bytes:
        if not self._path.exists():
            return b""
        if self._path.stat().st_size > LARGEST_IMAGE:
            raise BadInput(f"{self._path} is too large to be a flash image: move it away")
        return self._path.read_bytes()

    def open(self, completed: Callable[[bytes], bytes]) -> bytes:
        """What the file held. It now holds that, `completed`."""
        self._folder.recover()
        found = self.read()
        self._image[:] = completed(found)
        if self._image != found:
            self._folder.replace(self._path.name, bytes(self._image))
        elif found:
            self._folder.write(self._path.name, b"", 0)  # to learn now if it is read-only
        return found

    def write(self, at: int, data: bytes) -> None:
        """A part is written in place, where a torn write is no worse than a power cut."""
        self._image[at : at + len(data)] = data
        self._unsynced = True
        try:
            if self.failure or len(data) == len(self._image):
                self._folder.replace(self._path.name, bytes(self._image))
            else:
                self._folder.write(self._path.name, data, at)
            self.failure = None
        except OSError as error:
            self._fail(error)

    def sync(self) -> None:
        """Make a last try at what failed, and wait until the disk has it all."""
        if self.failure:
            self.write(0, b"")
        if self._unsynced and not self.failure:
            self._unsynced = False
            try:
                with self._path.open("r+b") as file:
                    os.fsync(file.fileno())
            except OSError as error:
                self._fail(error)

    def _fail(self, error: OSError) -> None:
        self.failure = f"cannot save to {self._path}: {error.strerror}"
