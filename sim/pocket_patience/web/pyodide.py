"""Pyodide, the Python that runs in a browser: one release of it, from npm or from the user."""

import hashlib
import shutil
import subprocess
import tarfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from pocket_patience.common.errors import BadInput

# Pinned, since some releases crash on an iPhone.
VERSION = "314.0.8"
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}

_LARGEST_FILE = 16 << 20
_BY_HAND = f"give --pyodide the npm package pyodide-{VERSION}.tgz, or the folder that it unpacks to"


def files(path: Path | None) -> dict[str, bytes]:
    """The files that the site needs, checked. `path` is the npm package, packed or not."""
    if path:
        return _read(path)
    npm = shutil.which("npm")
    if not npm:
        raise BadInput(
            f"the page needs Pyodide. Install Node.js, whose npm fetches it; or {_BY_HAND}"
        )
    with TemporaryDirectory() as folder:
        command = [npm, "pack", f"pyodide@{VERSION}", "--prefer-offline", "--loglevel=error"]
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
        if done.returncode:
            cause = " ".join(done.stderr.decode(errors="replace").splitlines()[:2])
            raise BadInput(
                f"npm could not fetch Pyodide ({cause}). Check the network, or {_BY_HAND}"
            )
        return _read(Path(folder, f"pyodide-{VERSION}.tgz"))


def _read(path: Path) -> dict[str, bytes]:
    try:
        found = _in_folder(path) if path.is_dir() else _in_archive(path)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror or error}") from None
    except (tarfile.TarError, EOFError, zlib.error):
        raise BadInput(f"{path} is not a whole archive: {_BY_HAND}") from None
    for name, digest in SHA256.items():
        if name not in found:
            raise BadInput(f"{path} has no {name}: {_BY_HAND}")
        if hashlib.sha256(found[name]).hexdigest() != digest:
            raise BadInput(f"{name} in {path} is not that of Pyodide {VERSION}: {_BY_HAND}")
    return found


def _in_folder(folder: Path) -> dict[str, bytes]:
    if (folder / "package").is_dir():
        folder /= "package"
    found = {}
    for name in SHA256:
        if (folder / name).is_file():
            with (folder / name).open("rb") as file:
                found[name] = file.read(_LARGEST_FILE)
    return found


def _in_archive(path: Path) -> dict[str, bytes]:
    found = {}
    with tarfile.open(path) as archive:
        for member in archive:
            name = member.name.rpartition("/")[2]
            if name in SHA256 and member.isfile() and (file := archive.extractfile(member)):
                found[name] = file.read(_LARGEST_FILE)
    return found
