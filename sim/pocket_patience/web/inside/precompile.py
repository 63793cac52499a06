"""Run once as the site is built: bytecode is good only for the Python that compiled it."""

import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from types import CodeType
from zipimport import zipimporter

from pocket_patience.common.paths import device_root
from pocket_patience.virtual.importer import code_of
from pocket_patience.web.inside.start import DEVICE_CODE, start

_UNCHECKED = importlib.util.MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)  # a .pyc that is never stale
_WARM_UP = (["link", "?game=klondike"], ["link", "?game=spider"], ["export"])
# The virtual board reads the sources of these, where the simulator only imports them.
_ON_THE_DRIVE = str(device_root())


def precompile(out: str) -> None:
    """Use the handheld, and write a zip of bytecode for all that was imported, and for the device.

    The standard library's is under `stdlib/`, and the rest under `app/`. Each `x.pyc` is to
    replace its `x.py`.
    """
    start(memoryview(b"")).frame(_WARM_UP)
    device = {}
    for source in sorted(device_root().rglob("*.py")):
        with suppress(SyntaxError, ValueError):  # an added game's, which the handheld will report
            device[str(source)] = code_of(source)
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(str(DEVICE_CODE).lstrip("/"), marshal.dumps(device))
        for name, code in dict(_imported()).items():
            archive.writestr(name.lstrip("/"), _UNCHECKED + marshal.dumps(code))


def _imported() -> Iterator[tuple[str, CodeType]]:
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if not (spec and isinstance(loader := spec.loader, zipimporter | SourceFileLoader)):
            continue
        path, name, optimize = spec.origin, spec.origin + "c", 0
        if isinstance(loader, zipimporter):
            name = "stdlib" + name.removeprefix(loader.archive)
            optimize = 0 if "pyodide" in spec.name else 2  # which drops docstrings
        elif path.startswith(_ON_THE_DRIVE):
            name = importlib.util.cache_from_source(path)
        source = loader.get_data(path)
        yield name, compile(source, path, "exec", dont_inherit=True, optimize=optimize)
