"""Where the device's files are, in a checkout and in an installed package."""

import sys
from functools import cache
from pathlib import Path


@cache
def device_root() -> Path:
    """The folder that holds code.py, engine/, games/, lib/ and hardware/."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "device"
    return installed if installed.is_dir() else package.parents[1]


def expose_engine() -> None:
    """Let desktop code import `engine`, and what else of the device's needs no board.

    The folders go last on the path, or our code.py would shadow the standard `code` module.
    """
    for folder in (str(device_root()), str(device_root() / "lib")):
        if folder not in sys.path:
            sys.path.append(folder)
