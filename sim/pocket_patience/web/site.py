"""The static site: its files, and writing them to a folder."""

import gzip
import hashlib
import json
import re
import shutil
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.common.output_file import write_file
from pocket_patience.web import bundle, pyodide
from pocket_patience.web.icon import icon

PAGE = Path(__file__).with_name("page")
DOWNLOAD_BUDGET = 7_500_000

# These keep their addresses. All else is in a folder named for its contents, so that no cache
# can mix two versions. The service worker is last: a browser updates when it changes.
AT_THE_TOP = ("manifest.json", "index.html", "service-worker.js")
_VERSION_FOLDER = re.compile("app-[0-9a-f]{12}")


def build(runtime: Mapping[str, bytes], games: Path | None = None) -> dict[str, bytes]:
    """Each file by its path, in the order in which to write them. `runtime` is Pyodide's files."""
    stdlib, app = bundle.python_archives(runtime, games)
    large = {"python": runtime["pyodide.asm.wasm"], "stdlib": stdlib, "app": app}
    # Compressed here and typed by the page, since many hosts do neither for such files.
    files = {f"{name}.bin": gzip.compress(data, 6, mtime=0) for name, data in large.items()}
    sizes = {name: len(data) for name, data in files.items()}
    files |= {
        "sizes.js": f"export const sizes = {json.dumps(sizes)};\n".encode(),
        "pyodide.js": runtime["pyodide.mjs"],
        "pyodide.asm.js": runtime["pyodide.asm.mjs"],
        "pyodide-lock.json": json.dumps(_without_packages(runtime["pyodide-lock.json"])).encode(),
        "notices.txt": _notices(),
    }
    files |= {f"icon-{size}.png": icon(size) for size in (192, 512)}
    for file in sorted(PAGE.iterdir()):
        if file.suffix in (".js", ".css") or file.name in AT_THE_TOP:
            files[file.name] = file.read_bytes()
    return in_place(files)


def in_place(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Put the files in their version's folder, and tell those at the top its name."""
    digest = hashlib.sha256(b"".join(files.values())).hexdigest()
    folder = f"app-{digest[:12]}"
    site = {f"{folder}/{name}": data for name, data in files.items() if name not in AT_THE_TOP}
    listed = json.dumps(list(site)).encode()
    for name in AT_THE_TOP:
        site[name] = (
            files[name].replace(b"app-VERSION", folder.encode()).replace(b'["FILES"]', listed)
        )
    return site


def download_size(site: Mapping[str, bytes]) -> int:
    """In bytes, from a host that compresses text."""
    return sum(
        len(data if name.endswith((".bin", ".png")) else gzip.compress(data, 6))
        for name, data in site.items()
    )


def write(site: Mapping[str, bytes], out: Path) -> None:
    """Replace an earlier site in the folder. Whatever else is there stays."""
    try:
        for name in AT_THE_TOP:
            if (out / name).exists() and not _VERSION_FOLDER.search(
                (out / name).read_text("latin-1")
            ):
                raise BadInput(f"{out / name} is not this page's: give --out another folder")
        for name, data in site.items():
            write_file(out / name, data)
        for folder in out.iterdir():
            if _VERSION_FOLDER.fullmatch(folder.name) and f"{folder.name}/app.bin" not in site:
                shutil.rmtree(folder)
    except OSError as error:
        raise BadInput(f"cannot write the site to {out}: {error.strerror}") from None


def _without_packages(lock: bytes) -> object:
    return json.loads(lock) | {"packages": {}}


def _notices() -> bytes:
    """The licences of all that the site passes on."""
    parts = [(PAGE / "notices.txt").read_text("utf-8").replace("VERSION", pyodide.VERSION)]
    for name in ("pocket-patience", *bundle.LIBRARIES):
        for file in distribution(name).files or ():
            if file.name.startswith("LICENSE") and file.parts[0].endswith(".dist-info"):
                parts.append(f"{name}\n{'=' * len(name)}\n\n{file.read_text('utf-8')}")
    return "\n\n".join(parts).encode()
