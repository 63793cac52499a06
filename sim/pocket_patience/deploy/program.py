"""The files that make up the program on one kind of board."""

from pathlib import Path
from typing import NamedTuple

from pocket_patience.common.board_files import is_litter, read_for_board
from pocket_patience.common.boards import DRIVERS, Build
from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import name_of
from pocket_patience.common.games_folder import added_files
from pocket_patience.deploy.choose_board import build_of
from pocket_patience.deploy.digests import DIGESTS, digests
from pocket_patience.deploy.imports import libraries_for, refuse_missing_modules

_TOP_FILES = ("boot.py", "code.py", "safemode.py")
_FOLDERS = ("engine", "games", "hardware", "lib")
_DESKTOP_ONLY = "engine/notation/"
_IN_THE_FIRMWARE = "adafruit_bus_device"


class Program(NamedTuple):
    """The `files` to write for a board, and the `sources` that they were made from.

    `added` names the sources that came from `--games`.
    """

    files: dict[str, bytes]
    sources: dict[str, bytes]
    build: Build
    added: frozenset[str] = frozenset()

    def has(self, name: str) -> bool:
        """Whether a source file is part of the program, even if this deploy leaves it out."""
        return name in self.sources or name in self.build.left_out or name in _TOP_FILES


def is_library(path: str) -> bool:
    return path.startswith("lib/adafruit_")


def is_rule_file(path: str) -> bool:
    """Or a typed icon, which goes with one."""
    return path.startswith("games/") and path.lower().endswith(".txt")


def identity(path: str) -> str:
    """The same for every spelling of one game's rule file, or of its icon."""
    return f"games/{name_of(path[6:-4])}.txt" if is_rule_file(path) else path


def own_files(root: Path, games: Path | None = None) -> dict[str, bytes]:
    """What a board may need of the files under `root` and `games`, by their paths on the board."""
    found = (file for folder in _FOLDERS for file in (root / folder).rglob("*") if file.is_file())
    paths = [*_TOP_FILES, *(file.relative_to(root).as_posix() for file in found)]
    places = {path: root / path for path in paths} | added_files(games)
    try:
        return {
            path: read_for_board(path, file)
            for path, file in places.items()
            if not (path.startswith(_DESKTOP_ONLY) or is_litter(path))
        }
    except OSError as error:
        raise BadInput(f"cannot read {error.filename}: {error.strerror}") from None


def program_files(root: Path, board: str | Build, games: Path | None = None) -> dict[str, bytes]:
    """Our files under `root` and the libraries that they import, by their paths on the board."""
    build = build_of(board) if isinstance(board, str) else board
    files = {
        path: data for path, data in own_files(root, games).items() if path not in build.left_out
    }
    sources = [(path, data) for path, data in files.items() if path.endswith(".py")]
    # The panel's driver is imported by a name that the settings give.
    sources += [("settings.toml", f"import {name}".encode()) for name in build.libraries]
    files |= libraries_for(sources, {*DRIVERS, _IN_THE_FIRMWARE} - {*build.libraries})
    refuse_missing_modules(files, build.lacks)
    if read_ahead := digests(files[path] for path in sorted(files) if is_rule_file(path)):
        files[DIGESTS] = read_ahead
    return files
