"""One board's flash, kept in a folder on the computer."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO

from pocket_patience.common.errors import BadInput
from pocket_patience.flash import records
from pocket_patience.flash.chip import Supply
from pocket_patience.flash.drive import Drive, SavesFile
from pocket_patience.flash.lock import try_lock
from pocket_patience.flash.nvm import GEOMETRY, Nvm

PORTS = tuple(GEOMETRY)
LOCK_FILE = "simulator.lock"


class Flash:
    """The flash of a board of one of `PORTS`. Close it, or use it in a `with`.

    The folder is made if need be, and locked: a second Flash on it raises BadInput. It holds
    saves.bin, just as a board's drive does and shared by all ports, and one nvm image a port.
    Each erase and write goes to the disk at once, so killing the process is only a power cut.

    `fresh` says that the folder had no saves file. `drive.chip` and `nvm.chip` have `erases` (by
    sector, since opening) and `worn` (add a sector, and its writes fail silently). The file
    starts `skew` blocks into an erase sector.
    """

    def __init__(self, folder: Path, port: str = "samd51", skew: int = 3) -> None:
        self._supply = Supply(self.power_off)
        with ExitStack() as self._files:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                if not try_lock(self._open(folder / LOCK_FILE)):
                    raise BadInput(
                        f"another simulator is using {folder}: close it, or choose another --data"
                    )
                found, keep = self._image(folder / records.SAVES_FILE)
                image = records.whole_image(found)
                keep(len(found), image[len(found) :])
                self.fresh = not found
                self.drive = Drive(image, port, skew, self._supply, keep)
                found, keep = self._image(folder / f"nvm-{port}.bin")
                self.nvm = Nvm(found, port, self._supply, keep)
            except OSError as error:
                cause = "it is not a folder" if folder.is_file() else str(error)
                raise BadInput(f"cannot keep the flash in {folder}: {cause}") from error
            self._files = self._files.pop_all()

    def __enter__(self) -> "Flash":
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

    def close(self) -> None:
        """Lose the power, and unlock the folder."""
        self.power_off()
        self._files.close()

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

    def _open(self, path: Path) -> BinaryIO:
        path.touch()
        return self._files.enter_context(path.open("r+b", buffering=0))

    def _image(self, path: Path) -> tuple[bytes, Callable[[int, bytes], None]]:
        file = self._open(path)
        if path.stat().st_size > records.LARGEST_IMAGE:
            raise BadInput(f"{path} is too large to be a flash image: move it away")

        def keep(at: int, data: bytes) -> None:
            file.seek(at)
            file.write(data)

        return file.read(), keep
