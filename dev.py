#!/usr/bin/env python3
"""Play, test or deploy from a checkout. Needs only Python: it sets up .venv by itself.

python3 dev.py play [OPTION...]    open the simulator's window
python3 dev.py web [OPTION...]     open the handheld in a browser
python3 dev.py test [ARGUMENT...]  run the tests; the arguments are pytest's
python3 dev.py lint                run ruff and mypy, and tsc and Biome on the web page
python3 dev.py COMMAND ...         any pocket-patience command: run, replay, deploy...
"""

# Until main() has checked the version, this file must make sense to an old Python 3.
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Written last, so that set-up that was interrupted is done again.
STAMP = VENV / "set-up-for.txt"
LINTERS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",))
PAGE = ROOT / "sim" / "pocket_patience" / "web"
# npx fetches these, so the project needs no package.json. Each is a package and a command.
PAGE_LINTERS = (
    ("typescript@7.1.2", "tsc"),
    ("@biomejs/biome@2.6.12", "biome", "ci", "--error-on-warnings"),
)


class SetUpFailed(Exception):
    """What went wrong, and what to do about it."""


def main(arguments: "list[str]") -> int:
    if not arguments or arguments[0] in ("-h", "--help", "help"):
        print(__doc__)
        return 0
    command, rest = arguments[0], arguments[1:]
    try:
        set_up(with_tools=command in ("test", "lint"))
    except (SetUpFailed, OSError) as error:
        print(f"dev.py: {error}", file=sys.stderr)
        return 2
    if command == "lint":
        codes = [subprocess.call(module(*linter), cwd=ROOT) for linter in LINTERS]
        return int(any([*codes, *lint_page()]))
    if command == "test":
        os.chdir(ROOT)
        # Containers set this, and then each process that a test starts compiles the project anew.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        return become(module("pytest", "-n", "auto", *rest))
    return become(module("pocket_patience", *arguments))


def lint_page() -> "list[int]":
    npx = shutil.which("npx")
    if not npx:
        print("dev.py: the web page is not checked, as Node.js is not installed", file=sys.stderr)
        return [int(bool(os.environ.get("REQUIRE_BROWSER")))]
    start = [npx, "--yes", "--prefer-offline", "--package"]
    return [subprocess.call([*start, *linter], cwd=PAGE) for linter in PAGE_LINTERS]


def module(*words: str) -> "list[str]":
    # -P keeps this folder off the path, where code.py would hide the standard `code` module.
    return [str(PYTHON), "-P", "-m", *words]


def become(command: "list[str]") -> int:
    """Hand this process over, so that Ctrl-C and other signals reach the command itself."""
    if os.name != "nt":
        os.execv(command[0], command)
    process = subprocess.Popen(command)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # the command got it too, and is saving


def set_up(with_tools: bool) -> None:
    if sys.version_info[:2] < OLDEST_PYTHON:
        raise SetUpFailed(
            "Pocket Patience needs Python %d.%d or later, and this is %d.%d. "
            "Run dev.py with a newer one." % (OLDEST_PYTHON + sys.version_info[:2])
        )
    # A virtual environment holds absolute paths, so a moved checkout needs a new one.
    recipe = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    wanted = {hashlib.sha256(recipe).hexdigest()} | ({"tools"} if with_tools else set())
    done = set(STAMP.read_text().split()) if STAMP.exists() and PYTHON.exists() else set()
    if wanted <= done:
        return
    print("Setting up .venv. This takes a minute, once.", file=sys.stderr, flush=True)
    if wanted & done:
        STAMP.unlink()
    else:
        make_venv()
    project = ".[dev]" if with_tools else "."
    install = module("pip", "install", "--quiet", "--disable-pip-version-check", "-e", project)
    # Standard input and output belong to the command: `run -` uses them.
    if subprocess.call(install, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        raise SetUpFailed(
            "pip could not install the dependencies; its message is above. It needs the network, "
            "and a C compiler if this Python is too new to have ready-made packages."
        )
    STAMP.write_text(" ".join(sorted(wanted)))


def make_venv() -> None:
    if not (importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip")):
        raise SetUpFailed(
            "this Python cannot make a virtual environment with pip. "
            "On Debian or Ubuntu: sudo apt install python3-venv"
        )
    # If .venv is the active environment, sys.executable is about to go.
    python = getattr(sys, "_base_executable", sys.executable)
    if VENV.exists():
        shutil.rmtree(VENV)
    if subprocess.call([python, "-I", "-m", "venv", str(VENV)], stdout=sys.stderr):
        raise SetUpFailed(f"could not make {VENV}; the message is above.")


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
