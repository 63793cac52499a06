"""Lays out the drive that the rig boots from."""

import re
import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pocket_patience.common.paths import device_root
from pocket_patience.deploy.choose_board import profiles
from pocket_patience.deploy.program import program_files
from pocket_patience.flash.records import SAVES_FILE, whole_image
from pocket_patience.virtual.boards import describe
from pocket_patience.virtual.drive import settings_file

_BROAD_EXCEPT = re.compile(
    rb"^( *except )([^:\n]*\b(?:Exception|BaseException|MemoryError)\b[^:\n]*?)(?=(?: as \w+)?:)",
    re.MULTILINE,
)


@cache
def program(board: str) -> Mapping[str, bytes]:
    """What deploy puts on this board, by path."""
    described = describe(board)
    profile = described.settings.get("PATIENCE_BOARD") or profiles.names_for(described.board_id)[0]
    return program_files(device_root(), profile)


def stage(folder: Path, files: Mapping[str, bytes], settings: dict[str, str]) -> Path:
    """Write the files to a drive, changing only the `except` clauses that could hide a MemoryError.

    inside/ goes beside it, so that MicroPython need see no path of this computer's.
    """
    shutil.copytree(Path(__file__).with_name("inside"), folder / "inside")
    drive = folder / "drive"
    own = {"settings.toml": settings_file(settings), SAVES_FILE: whole_image()}
    for name, data in {**own, **files}.items():
        path = drive / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            _BROAD_EXCEPT.sub(rb"\1_watch(\2)", data) if path.suffix == ".py" else data
        )
    return drive
