"""Lays out the drive that the rig boots from."""

import re
import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pocket_patience.common.boards import check_settings
from pocket_patience.common.paths import device_root
from pocket_patience.deploy.compiler import compiled
from pocket_patience.deploy.program import program_files
from pocket_patience.flash.records import SAVES_FILE, whole_image
from pocket_patience.rig.interpreter import mpy_cross
from pocket_patience.virtual.boards import describe
from pocket_patience.virtual.drive import settings_file

_BROAD_EXCEPT = re.compile(
    rb"^( *except )([^:\n]*\b(?:Exception|BaseException|MemoryError)\b[^:\n]*?)(?=(?: as \w+)?:)",
    re.MULTILINE,
)


@cache
def program(board: str, games: Path | None = None) -> Mapping[str, bytes]:
    """What deploy puts on this board, before compiling, by path."""
    described = describe(board)
    build = check_settings(settings_file(described.settings), described.board_id)
    return program_files(device_root(), build, games)


def stage(folder: Path, files: Mapping[str, bytes], settings: dict[str, str]) -> Path:
    """Compile the files to a drive, with the `watched` source.

    inside/ goes beside it, so that MicroPython need see no path of this computer's.
    """
    shutil.copytree(Path(__file__).with_name("inside"), folder / "inside")
    drive = folder / "drive"
    own = {"settings.toml": settings_file(settings), SAVES_FILE: whole_image()}
    staged = compiled({**own, **files, **watched(files)}, mpy_cross(), for_board=False)
    for inner in {name.rpartition("/")[0] for name in staged}:
        (drive / inner).mkdir(parents=True, exist_ok=True)
    for name, data in staged.items():
        (drive / name).write_bytes(data)
    return drive


def watched(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The modules' source, changed only in `except` clauses that could hide a MemoryError."""
    return {name: _watched(data) for name, data in files.items() if name.endswith(".py")}


@cache
def _watched(source: bytes) -> bytes:
    return _BROAD_EXCEPT.sub(rb"\1_watch(\2)", source)
