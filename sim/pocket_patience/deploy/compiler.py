"""Compiles modules to .mpy files, with PyPI's mpy-cross or with one that the user names."""

import ast
import importlib.util
import re
import subprocess
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

from pocket_patience.common.board_files import plain_text
from pocket_patience.common.errors import BadInput
from pocket_patience.common.parsing import PARSING
from pocket_patience.deploy.constants import with_values
from pocket_patience.deploy.program import is_library
from pocket_patience.deploy.trimming import reached_from_outside, shares_constants, trimmed

# A file starts with 'C' for CircuitPython or 'M' for MicroPython, then the number of its format.
CIRCUITPYTHON, MICROPYTHON, FORMAT = b"C", b"M", b"\x06"
FIRMWARES = (9, 10)  # the major versions of CircuitPython that load this format

_LONGEST_RUN = 30
_WHERE = "get the one for your CircuitPython from Adafruit's downloads (docs/deploy.md)"
_ASYNC = (ast.AsyncFunctionDef, ast.AsyncFor, ast.AsyncWith, ast.Await)
_DOCSTRING_ALONE = re.compile(rb'\s*("""[^"]*"""\s*|pass\s*)?')  # condensed, it is `pass`
_NATIVE = re.compile(r"micropython\.(native|viper|asm_\w+)")
_WORTH_PARSING = re.compile(rb"async|await|native|viper|asm_")


@cache
def bundled_compiler() -> Path | None:
    """The program in PyPI's mpy-cross, if that is installed and runs on this computer."""
    package = importlib.util.find_spec("mpy_cross")
    if package and package.origin:
        for program in Path(package.origin).parent.glob("mpy-cross*"):
            with suppress(BadInput):
                if _run(program, "probe.py", b"", "-", "-").startswith(MICROPYTHON + FORMAT):
                    return program
    return None


def check_compiler(program: Path, known_format: bool) -> None:
    """Refuse a user's mpy-cross whose files the board would reject."""
    header = compile_module(program, "probe.py", b"")
    if header.startswith(MICROPYTHON):
        raise BadInput(
            f"{program} is MicroPython's mpy-cross, whose files CircuitPython rejects: "
            f"leave --mpy-cross out, or {_WHERE}"
        )
    if not header.startswith(CIRCUITPYTHON + FORMAT if known_format else CIRCUITPYTHON):
        raise BadInput(f"{program} does not compile for CircuitPython 9 or 10: {_WHERE}")


def compiled(
    files: Mapping[str, bytes], mpy_cross: Path, for_board: bool = True, only: str = ""
) -> dict[str, bytes]:
    """The files, with a .mpy for each .py but those at the top, which a board runs by name.

    With `only`, just those whose paths begin with it are compiled.
    """
    convert = board_module if for_board else _micropython_module
    modules = [path for path in files if path.endswith(".py") and "/" in path]
    modules = [path for path in modules if path.startswith(only)]
    result = {path: data for path, data in files.items() if path not in modules}
    modules = [path for path in modules if not is_empty_package(path, files[path])]
    reached = reached_from_outside(data for path, data in files.items() if path.endswith(".py"))
    sources = with_values(files)

    def module(path: str) -> bytes:
        fold = not (is_library(path) or shares_constants(files[path], reached))
        return convert(mpy_cross, path, sources[path], fold)

    with ThreadPoolExecutor(4) as pool:
        for path, output in zip(modules, pool.map(module, modules)):
            result[compiled_name(path)] = output
    return result


def is_empty_package(path: str, source: bytes) -> bool:
    """A folder imports without its __init__ file, and on the emulated Pico 15 ms sooner."""
    return path.endswith("/__init__.py") and bool(_DOCSTRING_ALONE.fullmatch(source))


def _name_on_board(path: str, lib: str = "/lib/") -> str:
    """A module's `__file__`. A board keeps that for ever, and also the name that it is compiled
    under: making them one saves 4 KB. The shell's tracebacks give the .py in its place.
    """
    return re.sub("^lib/", lib, compiled_name(path))


def compiled_name(path: str) -> str:
    return path.removesuffix(".py") + ".mpy"


def source_name(path: str) -> str:
    """The .py of a .mpy. Any other file is its own source."""
    return re.sub(r"\.mpy$", ".py", path)


@cache
def board_module(mpy_cross: Path, path: str, source: bytes, fold: bool) -> bytes:
    """A module as CircuitPython's own compiler would write it.

    But for async and native code, MicroPython's output differs only in its first byte.
    """
    source = plain_text(source)
    if mpy_cross != bundled_compiler():
        return compile_module(mpy_cross, _name_on_board(path), trimmed(source, fold))
    with PARSING:
        _refuse_what_differs(path, source)
    module = compile_module(mpy_cross, _name_on_board(path), trimmed(source, fold))
    return CIRCUITPYTHON + module[1:]


@cache
def _micropython_module(mpy_cross: Path, path: str, source: bytes, fold: bool) -> bytes:
    return compile_module(mpy_cross, _name_on_board(path, "lib/"), trimmed(source, fold))


def _refuse_what_differs(path: str, source: bytes) -> None:
    if not _WORTH_PARSING.search(source):
        return
    for node in ast.walk(ast.parse(source, path)):
        if isinstance(node, _ASYNC):
            kind = "async"
        elif isinstance(node, ast.FunctionDef) and any(
            _NATIVE.fullmatch(ast.unparse(decorator)) for decorator in node.decorator_list
        ):
            kind = "native"
        else:
            continue
        raise BadInput(
            f"{path}, line {node.lineno}: only CircuitPython's own compiler can compile {kind} "
            "code for a board: give --source, or --mpy-cross PATH"
        )


@cache
def compile_module(mpy_cross: Path, path: str, source: bytes) -> bytes:
    """What the compiler writes. Tracebacks will give `path` as the file's name."""
    if mpy_cross == bundled_compiler():
        # Through pipes, since on a full disk mpy-cross leaves a short file and reports success.
        return _run(mpy_cross, path, source, "-", "-")
    try:
        with tempfile.TemporaryDirectory() as scratch:  # older compilers take only files
            source_file, output = Path(scratch, "module.py"), Path(scratch, "module.mpy")
            source_file.write_bytes(source)
            _run(mpy_cross, path, b"", source_file, output)
            return output.read_bytes()
    except OSError as error:
        raise BadInput(f"{mpy_cross} did not compile {path}: {error.strerror}") from None


def _run(mpy_cross: Path, path: str, piped: bytes, source: Path | str, output: Path | str) -> bytes:
    # Path has dropped any "./", and a bare name would be looked for only on the PATH.
    program = mpy_cross.absolute() if mpy_cross.exists() else mpy_cross
    # -O3 leaves out the line numbers, which would take 6 KB of a board's heap.
    command: list[Path | str] = [program, "-O3", "-o", output, "-s", path, source]
    try:
        run = subprocess.run(
            command, input=piped, capture_output=True, check=False, timeout=_LONGEST_RUN
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BadInput(f"cannot run the compiler {mpy_cross}: {error}") from None
    if run.returncode:
        path = source_name(path).lstrip("/")
        said = run.stderr.decode(errors="replace").replace("<stdin>", path).split()
        raise BadInput(f"{mpy_cross} did not compile {path}: {' '.join(said)[-200:]}")
    return run.stdout
