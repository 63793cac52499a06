"""The files that make up the program on one kind of board."""

from pathlib import Path

from pocket_patience.common.boards import DRIVERS, Build
from pocket_patience.deploy.choose_board import build_of
from pocket_patience.deploy.imports import libraries_for, refuse_missing_modules

_TOP_FILES = ("boot.py", "code.py", "safemode.py")
_FOLDERS = ("engine", "hardware", "lib")
_KINDS = (".py", ".bin", ".bmp", ".txt")
_DESKTOP_ONLY = "engine/notation/"
_IN_THE_FIRMWARE = "adafruit_bus_device"


def program_files(root: Path, board: str | Build) -> dict[str, bytes]:
    """Our files under `root` and the libraries that they import, by their paths on the board."""
    build = build_of(board) if isinstance(board, str) else board
    paths = [
        file.relative_to(root).as_posix()
        for folder in _FOLDERS
        for file in (root / folder).rglob("*")
        if file.suffix in _KINDS and file.is_file()
    ]
    files = {
        path: (root / path).read_bytes()
        for path in (*_TOP_FILES, *paths)
        if not ("/." in path or path.startswith(_DESKTOP_ONLY) or path in build.left_out)
    }
    sources = [(path, data) for path, data in files.items() if path.endswith(".py")]
    # The panel's driver is imported by a name that the settings give.
    sources += [("settings.toml", f"import {name}".encode()) for name in build.libraries]
    files |= libraries_for(sources, {*DRIVERS, _IN_THE_FIRMWARE} - {*build.libraries})
    refuse_missing_modules(files, build.lacks)
    return files
