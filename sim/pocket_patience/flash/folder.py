"""One board's flash, kept in a folder on the computer."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from pocket_patience.common.errors import BadInput
from pocket_patience.flash import records
from pocket_patience.flash.block_driver import BlockDriver, SavesFile
from pocket_patience.flash.chip import Supply
from pocket_patience.flash.image_file import ImageFile
from pocket_patience.flash.lock import try_lock
from pocket_patience.flash.nvm import GEOMETRY, Nvm

PORTS = tuple(GEOMETRY)
LOCK_FILE = "simulator.lock"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other simulators out of a folder, which is made if need be."""
    with ExitStack() as files:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not try_lock(files.enter_context((folder / LOCK_FILE).open("a+b"))):
                raise BadInput(
                    f"another simulator is using {folder}: close it, or choose another --data"
                )
        except OSError as error:
            raise _unusable(folder, error) from error
        yield


def nvm_stores(folder: Path, behind: records.Store) -> dict[Path, records.Store]:
    """Each nvm image of a folder that holds saves, the least recently written first.

    `behind` is the folder's saves file: what was restored into that no longer counts in nvm.
    """
    files = sorted(folder.glob("nvm-*.bin"), key=lambda file: file.stat().st_mtime_ns)
    stores = {file: records.NvmStore(bytearray(ImageFile(file).read()), behind) for file in files}
    return {file: store for file, store in stores.items() if store.places or store.locked}


def _unusable(folder: Path, error: OSError) -> BadInput:
    cause = "it is not a folder" if folder.is_file() else str(error)
    return BadInput(f"cannot keep the flash in {folder}: {cause}")


class Flash:
    """The flash of a board of one of `PORTS`. Close it, or use it in a `with`.

    The folder is made if need be, and locked: a second Flash on it raises BadInput. It holds
    saves.bin, just as a board's drive does and shared by all ports, and one nvm image a port.
    Each erase and write goes to the disk at once, so killing the process is only a power cut.
    If the disk refuses, play goes on and `failure` says so.

    `drive.chip` and `nvm.chip` have `erases` (by sector, since opening) and `worn` (add a sector,
    and its writes fail silently). The file starts `skew` blocks into an erase sector.
    """

    def __init__(self, folder: Path, port: str = "samd51", skew: int = 3) -> None:
        self._supply = Supply(self.power_off)
        file = folder / records.SAVES_FILE
        self._saves = ImageFile(file)
        self._nvm = ImageFile(folder / f"nvm-{port}.bin")
        with ExitStack() as self._lock:
            self._lock.enter_context(locked(folder))
            try:
                existed = file.exists()
                found = self._saves.open(records.whole_image)
                if existed and len(found) < records.SAVES_SIZE:
                    print(f"{file} was cut short; using the saves that are left.", file=sys.stderr)
                image = records.whole_image(found)
                self.drive = BlockDriver(image, port, skew, self._supply, self._saves.write)
                self.nvm = Nvm(self._nvm.open(bytes), port, self._supply, self._nvm.write)
            except OSError as error:
                raise _unusable(folder, error) from error
            self._lock = self._lock.pop_all()

    def __enter__(self) -> "Flash":
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

    def close(self) -> None:
        """Lose the power, and unlock the folder."""
        self.power_off()
        with self._lock:
            self._saves.sync()
            self._nvm.sync()

    @property
    def failure(self) -> str | None:
        """Why the folder lacks some of what was saved, if it does. Ask after closing, too."""
        return self._saves.failure or self._nvm.failure

    def open_saves(self, writable: bool = True) -> SavesFile:
        """The saves file, for device code."""
        return SavesFile(self.drive, writable)

    def sync(self) -> None:
        """`os.sync`."""
        self.drive.sync()

    def power_off(self) -> None:
        """Lose what was not synced. Files that were open raise PowerCut; an armed cut stays."""
        self.drive.power_off()

    def cut(self, steps: int | None) -> None:
        """Raise PowerCut in the middle of the Nth erase or page write from now. None disarms."""
        self._supply.cut_at = None if steps is None else self.steps + steps

    @property
    def steps(self) -> int:
        """Erases and page writes so far."""
        return self._supply.steps

    def record(self, name: str) -> bytes | None:
        """A record of the saves file."""
        return records.store_of(self.drive.image()).load(name)

    def seed(self, name: str, data: bytes) -> None:
        """Put a record in the saves file while the board is off: no steps, no wear, no cut."""
        self.drive.replace(records.with_records(self.drive.image(), {name: data}))
