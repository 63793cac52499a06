"""Finds the board: its CIRCUITPY drive on Linux, macOS or Windows, or what the user named."""

import ctypes
import re
import string
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.destination import Destination, Folder
from pocket_patience.deploy.serial_board import SerialBoard

LABEL = "CIRCUITPY"
_LINUX_MOUNTS = Path("/proc/self/mounts")
_MACOS_VOLUMES = Path("/Volumes")
_NO_ERROR_DIALOGS = 1


@contextmanager
def open_destination(folder: Path | None, port: str | None) -> Iterator[Destination]:
    """The named folder or port, or else the one drive. Turns its failures into BadInput."""
    if folder and port:
        raise BadInput("give a folder or --port, not both")
    destination = SerialBoard(port) if port else Folder(folder or find_drive())
    try:
        if isinstance(destination, Folder) and not destination.root.is_dir():
            raise BadInput(f"{folder} is not a folder")
        with closing(destination):
            yield destination
    except OSError as error:
        raise destination.failure(error) from error


def find_drive(platform: str = sys.platform) -> Path:
    """The one board that is plugged in."""
    drives = sorted(_windows_drives() if platform == "win32" else _mounted_drives(platform))
    if len(drives) > 1:
        raise BadInput(f"several boards are plugged in: name one of {', '.join(map(str, drives))}")
    if not drives:
        raise BadInput(
            f"no {LABEL} drive found: plug in a board that runs CircuitPython, or name its drive "
            "or a folder. An ESP32 such as the cyd has no drive: give its serial port with --port"
        )
    return drives[0]


def _mounted_drives(platform: str) -> set[Path]:
    places = set()
    if platform == "darwin":
        places = set(_MACOS_VOLUMES.iterdir())
    elif _LINUX_MOUNTS.exists():
        for line in _LINUX_MOUNTS.read_text(errors="surrogateescape").splitlines():
            escaped = line.split(" ")[1]
            places.add(Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), escaped)))
    # A second board is mounted as "CIRCUITPY1" or "CIRCUITPY 1".
    return {place for place in places if re.fullmatch(LABEL + r" ?\d*", place.name.upper())}


def _windows_drives() -> set[Path]:
    kernel = ctypes.windll.kernel32  # type: ignore[attr-defined,unused-ignore]
    label = ctypes.create_unicode_buffer(261)
    drives = set()
    # Or an empty card reader would ask for a disk.
    mode = kernel.SetErrorMode(_NO_ERROR_DIALOGS)
    for letter in string.ascii_uppercase:
        root = f"{letter}:\\"
        found = kernel.GetVolumeInformationW(root, label, len(label), None, None, None, None, 0)
        if found and label.value == LABEL:
            drives.add(Path(root))
    kernel.SetErrorMode(mode)
    return drives
