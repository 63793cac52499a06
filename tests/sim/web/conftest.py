import os
import shutil
import time
from contextlib import ExitStack

import pytest

from pocket_patience.commands import cli
from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import device_root
from pocket_patience.flash.lock import try_lock

# Each window would load pages of its own for the address bar, which take a second. This flag
# replaces Playwright's, so the second line repeats those of its features that matter here.
UNUSED_FEATURES = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate"
)


def lacking(reason):
    (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The files that `web --out` writes, with an added game. It is built once for all workers."""
    if not shutil.which("npm"):
        lacking("there is no npm to fetch Pyodide: install Node.js")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "web"
    (folder / "games").mkdir(parents=True, exist_ok=True)
    out = folder / "site"
    with (folder / "lock").open("a+b") as lock:
        while not try_lock(lock):
            time.sleep(0.1)
        if not (out / "service-worker.js").exists():
            shutil.copy(device_root() / "games/Golf.txt", folder / "games/My Own.txt")
            assert cli.main(["web", "--out", str(out), "--games", str(folder / "games")]) == 0
    files = filter(lambda file: file.is_file(), out.rglob("*"))
    return {file.relative_to(out).as_posix(): file.read_bytes() for file in files}


@pytest.fixture(scope="module")
def browser():
    try:
        from pocket_patience.benchmark.visitor import chromium
    except ModuleNotFoundError as error:
        lacking(f"{error.name} is not installed")
    with ExitStack() as stack:
        try:
            # Optimising Pyodide at each visit would cost more than a short visit gains.
            launched = stack.enter_context(chromium("--js-flags=--liftoff-only", UNUSED_FEATURES))
        except BadInput as error:
            lacking(str(error))
        yield launched
