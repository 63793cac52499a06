"""Finding MicroPython."""

import os
import shutil
from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import device_root
from pocket_patience.deploy.compiler import bundled_compiler


def micropython() -> Path:
    """The one named by $MICROPYTHON, else the one that .ci/run installs, else the one on PATH."""
    if named := os.environ.get("MICROPYTHON"):
        if found := shutil.which(named):
            return Path(found).resolve()
        raise BadInput(f"MICROPYTHON is set to {named}, which is not a program")
    tools = device_root() / ".tools" / "micropython" / "bin"
    if found := shutil.which("micropython", path=tools) or shutil.which("micropython"):
        return Path(found).resolve()
    raise BadInput(
        "MicroPython was not found: install conda-forge's micropython 1.29, and put it on PATH "
        "or name it in MICROPYTHON"
    )


def mpy_cross() -> Path:
    """The compiler that deploy uses, else the one that comes with MicroPython."""
    beside = micropython().with_name("mpy-cross")
    compiler = bundled_compiler() or beside
    if not compiler.exists():
        raise BadInput(f"MicroPython's mpy-cross was not found at {compiler}")
    return compiler
