"""The files that make up the program on one kind of board."""

from pathlib import Path

from pocket_patience.deploy.choose_board import profiles
from pocket_patience.deploy.imports import libraries_for

_TOP_FILES = ("boot.py", "code.py", "safemode.py")
_FOLDERS = ("engine", "hardware", "lib")
_KINDS = (".py", ".bin", ".bmp", ".txt")
_DESKTOP_ONLY = "engine/notation/"
_IN_THE_FIRMWARE = "adafruit_bus_device"


def program_files(root: Path, board: str) -> dict[str, bytes]:
    """Our files under `root` and the libraries that they import, by their paths on the board."""
    files = {name: (root / name).read_bytes() for name in _TOP_FILES}
    for folder in _FOLDERS:
        for file in (root / folder).rglob("*"):
            path = file.relative_to(root).as_posix()
            if (
                file.suffix in _KINDS
                and "/." not in path
                and not path.startswith(_DESKTOP_ONLY)
                and file.is_file()
            ):
                files[path] = file.read_bytes()
    drivers = {driver for name in profiles.PROFILES for driver in profiles.libraries(name)}
    unwanted = (drivers - set(profiles.libraries(board))) | {_IN_THE_FIRMWARE}
    sources = [(path, data) for path, data in files.items() if path.endswith(".py")]
    return files | libraries_for(sources, unwanted)
