"""Where the files go: what deploy needs of a board's file system, and a drive or folder as one."""

import errno
import os
import shutil
from abc import ABC, abstractmethod
from binascii import crc32
from pathlib import Path
from typing import NamedTuple

from pocket_patience.common.errors import BadInput

HOW_TO_HOTSYNC = (
    "Tap HotSync on the handheld, or hold the pen on its screen while you press reset; "
    "then run this command again"
)


class Stamp(NamedTuple):
    """Enough of a file to tell whether it has changed."""

    size: int
    crc: int

    @classmethod
    def of(cls, data: bytes) -> "Stamp":
        return cls(len(data), crc32(data))


DIRECTORY = Stamp(-1, 0)


class Target(ABC):
    """Paths are relative to the root, with forward slashes. A failure raises OSError."""

    name: str

    @abstractmethod
    def size(self, path: str) -> int | None:
        """A file's size, DIRECTORY's for a directory, or None if there is neither."""

    @abstractmethod
    def read(self, path: str) -> bytes: ...

    @abstractmethod
    def write(self, path: str, data: bytes, at: int | None = None) -> None:
        """Make or replace a file; or with `at`, write into it. Done when it returns."""

    @abstractmethod
    def rename(self, path: str, new_path: str) -> None: ...

    @abstractmethod
    def remove(self, path: str) -> None: ...

    @abstractmethod
    def make_directory(self, path: str) -> None: ...

    @abstractmethod
    def remove_if_empty(self, directory: str) -> None: ...

    @abstractmethod
    def space(self) -> tuple[int, int]:
        """The free bytes, and the size of the clusters that files take them in."""

    @abstractmethod
    def close(self) -> None: ...

    def crc(self, path: str) -> int:
        return crc32(self.read(path))

    def stamp(self, path: str) -> Stamp | None:
        size = self.size(path)
        if size is None:
            return None
        return DIRECTORY if size == DIRECTORY.size else Stamp(size, self.crc(path))

    def read_at_most(self, path: str, limit: int) -> bytes | None:
        """A whole file, or None if there is none."""
        size = self.size(path)
        if size is None:
            return None
        if not 0 <= size <= limit:
            raise BadInput(f"{path} on {self.name} must be a file of at most {limit:,} bytes")
        return self.read(path)

    def is_read_only(self) -> bool:
        return False

    def failure(self, error: OSError | None = None) -> BadInput:
        """What to tell the user of an error, or of a drive that `is_read_only`."""
        if error is None or error.errno in (errno.EROFS, errno.EACCES):
            return BadInput(
                f"{self.name} is read-only: the game keeps a board's drive, to save on. "
                + HOW_TO_HOTSYNC
            )
        return BadInput(f"{self.name}: {error}. It is safe to run this command again")


class Folder(Target):
    """A mounted CIRCUITPY drive, or any folder."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.name = str(root)

    def size(self, path: str) -> int | None:
        file = self.root / path
        if file.is_dir():
            return DIRECTORY.size
        return file.stat().st_size if file.exists() else None

    def read(self, path: str) -> bytes:
        return (self.root / path).read_bytes()

    def write(self, path: str, data: bytes, at: int | None = None) -> None:
        place = self.root / path
        with place.open("wb" if at is None else "r+b") as file:
            file.seek(at or 0)
            file.write(data)
            file.flush()
            # Files must reach a board in order, and before its owner presses reset.
            if os.path.ismount(self.root):
                os.fsync(file.fileno())
        # On a FAT drive macOS puts 4 KB of attributes beside each file.
        place.with_name(f"._{place.name}").unlink(missing_ok=True)

    def rename(self, path: str, new_path: str) -> None:
        (self.root / path).rename(self.root / new_path)

    def remove(self, path: str) -> None:
        (self.root / path).unlink()

    def make_directory(self, path: str) -> None:
        (self.root / path).mkdir()

    def remove_if_empty(self, directory: str) -> None:
        place = self.root / directory
        if place.is_dir() and not any(place.iterdir()):
            place.rmdir()

    def space(self) -> tuple[int, int]:
        usage = shutil.disk_usage(self.root)
        if hasattr(os, "statvfs"):
            return usage.free, os.statvfs(self.root).f_frsize
        # Windows does not say. This is what CircuitPython formats its drives with, or more.
        return usage.free, 512 if usage.total < 2**20 else 2048

    def close(self) -> None:
        # fsync covers a file's bytes, but not renames and removals.
        if os.path.ismount(self.root) and hasattr(os, "sync"):
            os.sync()

    def is_read_only(self) -> bool:
        return not (os.access(self.root, os.W_OK) and self.root.stat().st_mode & 0o222)
