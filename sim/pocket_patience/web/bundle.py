"""The Python that the page runs: the program, the simulator, Blinka and the standard library."""

import io
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from pocket_patience.common.paths import device_root
from pocket_patience.deploy.program import own_files

Files = dict[str, bytes]

_PACKAGE = Path(__file__).parents[1]
_PARTS = ("common", "text_games", "flash", "deploy", "virtual", "driving", "web/inside")
# Each installed library, and which of its files the page needs. Most of Blinka is for real pins.
LIBRARIES = {
    "adafruit-blinka": (
        r"adafruit_blinka/(agnostic/|microcontroller/generic_agnostic_board/)?\w+\.py"
        r"|(adafruit_blinka/microcontroller|micropython)/__init__\.py"
        r"|microcontroller(/\w+\.py|_imports\.json)|busio\.py|digitalio\.py"
    ),
    "adafruit-blinka-displayio": r".*\.(py|bdf)",
    "adafruit-circuitpython-bitmap-font": r"adafruit_.*\.py",
    "adafruit-circuitpython-display-text": r"adafruit_.*\.py",
    "adafruit-circuitpython-displayio-layout": r"adafruit_\w+/(layouts/)?\w+\.py",
    "adafruit-circuitpython-touchscreen": r"adafruit_.*\.py",
    "adafruit-circuitpython-typing": r"circuitpython_typing/.*\.py",
    "adafruit-platformdetect": r"adafruit_.*\.py",
    "typing-extensions": r".*\.py",
}
# Large parts of the standard library that a handheld has no use for, even now and then.
_UNUSED = re.compile(
    r"(email|http|html|xml|xmlrpc|wsgiref|multiprocessing|unittest|sqlite3|_pyrepl|zoneinfo)/"
    r"|(pdb|pydoc|doctest|pickletools|imaplib|mailbox|smtplib|ftplib|optparse)\.py"
    r"|(argparse|bdb|configparser|statistics|tarfile|_pyio|logging/(config|handlers))\.py"
    r"|(cProfile|profile|pstats|trace|timeit|symtable|modulefinder|pyclbr|compileall|zipapp)\.py"
    r"|(plistlib|poplib|shelve|socketserver|uuid|fileinput)\.py"
    r"|importlib/(metadata|resources)/|urllib/request\.py"
    r"|encodings/(cp(?!437|1252)|iso|mac|koi|euc|shift)"
)


def python_archives(pyodide: Mapping[str, bytes], games: Path | None) -> tuple[bytes, bytes]:
    """Zips of the standard library and of all the rest, with bytecode if Node.js can make it."""
    stdlib = _unzipped(pyodide["python_stdlib.zip"])
    stdlib = {name: data for name, data in stdlib.items() if not _UNUSED.match(name)}
    app = _device(games) | _simulator() | _libraries()
    needed = {**pyodide, "python_stdlib.zip": _zipped(stdlib), "app.zip": _zipped(app)}
    for path, code in _bytecode(needed).items():
        root, _, name = path.partition("/")
        archive = stdlib if root == "stdlib" else app
        archive.pop(name.removesuffix("c"), None)
        archive[name] = code
    return _zipped(stdlib), _zipped(app)


def _device(games: Path | None) -> Files:
    files = own_files(device_root(), games) | _matching(device_root(), "engine/notation/*.py")
    return {f"pocket_patience/device/{name}": data for name, data in files.items()}


def _simulator() -> Files:
    patterns = ["__init__.py", "web/__init__.py", *(f"{part}/**/*.py" for part in _PARTS)]
    files: Files = {}
    for pattern in patterns:
        files |= _matching(_PACKAGE.parent, f"pocket_patience/{pattern}")
    return files


def _matching(root: Path, pattern: str) -> Files:
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in root.glob(pattern)}


def _libraries() -> Files:
    return {
        file.as_posix(): file.read_binary()
        for name, wanted in LIBRARIES.items()
        for file in distribution(name).files or ()
        if re.fullmatch(wanted, file.as_posix())
    }


def _bytecode(needed: Mapping[str, bytes]) -> Files:
    """Only Pyodide can compile for Pyodide, and here only Node.js can run it."""
    cause = "it is not installed"
    if node := shutil.which("node"):
        with TemporaryDirectory() as folder:
            for name, data in needed.items():
                Path(folder, name).write_bytes(data)
            command = [node, str(Path(__file__).with_name("precompile.mjs"))]
            done = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False
            )
            if not done.returncode:
                return _unzipped(Path(folder, "compiled.zip").read_bytes())
            cause = done.stderr.decode(errors="replace")[-2000:].strip()
    print(f"The page will start slowly, as Node.js could not compile it: {cause}", file=sys.stderr)
    return {}


def _unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(files: Files) -> bytes:
    """Uncompressed, as the page expects: the whole is compressed later, which does better."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return data.getvalue()
