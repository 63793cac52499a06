"""The CIRCUITPY drive, as device code sees it: `open` and the file calls of `os`."""

import errno
import importlib.util
import io
import os
import posixpath
import stat
from binascii import crc32
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from pocket_patience.common.board_files import read_for_board
from pocket_patience.common.errors import BadInput
from pocket_patience.common.games_folder import files_to_boot
from pocket_patience.common.paths import device_root
from pocket_patience.deploy import compiler, manifest
from pocket_patience.deploy.constants import with_values
from pocket_patience.deploy.destination import Stamp
from pocket_patience.deploy.program import own_files
from pocket_patience.flash import SAVES_FILE, Flash, PowerCut
from pocket_patience.flash.block_driver import SavesFile

_PROGRAM = ("boot.py", "code.py", "safemode.py", "engine", "games", "hardware", "lib")
_SETTINGS = "/settings.toml"


@cache
def installed_library(name: str) -> Path | None:
    """An Adafruit library's file or folder on this computer."""
    spec = importlib.util.find_spec(name) if name.startswith("adafruit_") else None
    if not (spec and spec.origin):
        return None
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)


def settings_file(settings: Mapping[str, object]) -> bytes:
    """A settings.toml with these names and values."""
    return "".join(f'{name} = "{value}"\n' for name, value in settings.items()).encode()


class Drive:
    """The files of `folder` and no others; without one, the program and the installed libraries.

    Those of the folder `games` are laid over them. Neither is ever written to.
    The saves file is in the flash, and `settings` replaces
    settings.toml. Code may write to the saves file while `writable`. The drive is `lost` if the
    power failed while its directory was being rewritten.
    """

    def __init__(
        self, folder: Path | None, flash: Flash, settings: bytes | None, games: Path | None = None
    ) -> None:
        if folder and not (folder / "code.py").is_file():
            raise BadInput(f"{folder} has no code.py: make it with `pocket-patience deploy`")
        self.writable = self.lost = False
        self._folder = folder
        self._added = {f"/{path}": file for path, file in files_to_boot(games, folder).items()}
        for path, file in list(self._added.items()):
            for above in PurePosixPath(path).parents:
                self._added.setdefault(str(above), file.parent)  # any folder will stand for it
        self._flash = flash
        self._settings = settings
        self._open_files: list[SavesFile] = []

    def locate(self, path: str) -> Path | None:
        """The file or folder on this computer behind a path on the drive."""
        path = _absolute(path)
        return self._added.get(path) or self._own(path)

    def _own(self, absolute: str) -> Path | None:
        found = _inside(self._folder, absolute[1:]) if self._folder else _installed(absolute[1:])
        return found if found and os.access(found, os.F_OK) else None

    def source_of(self, path: str) -> Path:
        """The file on this computer that a .mpy on the drive was compiled from.

        Python cannot run a board's bytecode, so that source runs in its place: but only if
        deploy's list, or else the compiler, shows that it gives these very bytes.
        """
        data, path = self._existing(path).read_bytes(), _absolute(path)[1:]
        if not data.startswith(compiler.CIRCUITPYTHON + compiler.FORMAT):
            raise ValueError(f"incompatible .mpy file: {path}")
        name = compiler.source_name(path)
        source = _installed(name)
        if source and source.is_file():
            text = source.read_bytes()
            if self._deployed.get(manifest.Entry(path, Stamp.of(data))) == crc32(text):
                return source
            with suppress(BadInput, SyntaxError):
                mpy_cross = compiler.bundled_compiler()
                text = self._as_compiled.get(name, text)
                for fold in (True, False):
                    if mpy_cross and compiler.board_module(mpy_cross, name, text, fold) == data:
                        return source
        raise ValueError(
            f"{path} is damaged, or was compiled from source that this computer does not have: "
            f"give --games with an added app's source, deploy again, or put {name} beside it"
        )

    @cached_property
    def _deployed(self) -> manifest.Entries:
        listed = self.locate(manifest.MANIFEST)
        return manifest.parse(listed.read_bytes()) if listed and listed.is_file() else {}

    @cached_property
    def _as_compiled(self) -> dict[str, bytes]:
        return with_values(own_files(device_root()))

    def settings(self) -> bytes:
        """settings.toml, or nothing."""
        try:
            with self.open(_SETTINGS, "rb") as file:
                return bytes(file.read(1 << 16))
        except OSError:
            return b""

    def open(self, path: str, mode: str = "r") -> Any:
        path = _absolute(path)
        writing = bool(set(mode) & set("wax+"))
        if writing and not self.writable:
            raise OSError(errno.EROFS, "Read-only filesystem")
        if path == "/" + SAVES_FILE and mode in ("rb", "r+b"):
            if self._folder:
                self._existing(path)  # its contents are in the flash, but deploy must have made it
            self._open_files.append(self._flash.open_saves(writing))
            return self._open_files[-1]
        if writing:
            raise OSError(errno.EINVAL, f"only writes within {SAVES_FILE} are simulated")
        if path == _SETTINGS and self._settings is not None:
            data = self._settings
        elif self._folder and path not in self._added:
            data = self._existing(path).read_bytes()
        else:  # as deploy would write it
            data = read_for_board(path[1:], self._existing(path))
        return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())

    def close_files(self) -> None:
        """As at the end of a program. Closing one that was written rewrites the directory."""
        while self._open_files:
            file = self._open_files.pop()
            self._flash.sync()
            try:
                file.close()
            except PowerCut:
                self.lost = True
                raise

    def drop_files(self) -> None:
        """As at a reset or a power cut, which close nothing."""
        self._open_files.clear()
        self._flash.power_off()

    def listdir(self, path: str = "/") -> list[str]:
        path = _absolute(path)
        names = {posixpath.basename(at) for at in self._added if posixpath.dirname(at) == path}
        if not names or self._own(path):
            names.update(os.listdir(self._own(path) or self._existing(path)))
        return [
            name
            for name in sorted(names)
            if name and name != "__pycache__" and self.locate(f"{path}/{name}")
        ]

    def stat(self, path: str) -> tuple[int, ...]:
        found = self._existing(path).stat()
        return (stat.S_IFMT(found.st_mode), 0, 0, 0, 0, 0, found.st_size, 0, 0, 0)

    def _existing(self, path: str) -> Path:
        found = self.locate(path)
        if not found:
            raise OSError(errno.ENOENT, f"No such file/directory: {path}")
        return found


@lru_cache(maxsize=2048)
def _inside(folder: Path, name: str) -> Path:
    return folder / name


@lru_cache(maxsize=2048)
def _installed(name: str) -> Path | None:
    """Where this computer keeps a file of the program, or of a library that it uses."""
    parts = name.split("/")
    if parts[0] and parts[0] not in _PROGRAM:
        return None
    if parts[0] == "lib" and parts[1:]:
        library = installed_library(parts[1].partition(".")[0])
        if library and library.name == parts[1]:
            return library.joinpath(*parts[2:])
    return device_root().joinpath(*parts)


@lru_cache(maxsize=2048)
def _absolute(path: str) -> str:
    return posixpath.normpath("/" + path.lstrip("/"))
