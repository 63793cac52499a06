"""Follows imports through source files, as a board would run them."""

import importlib.util
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.common.import_statements import imports_of

# All other names are ours, or built into CircuitPython.
_LIBRARY_PREFIX = "adafruit_"
# The names of Python's standard library that CircuitPython has too, on some boards at least.
_SHARED = {
    "__future__", "array", "atexit", "binascii", "builtins", "codeop", "collections", "errno", "gc",
    "getpass", "hashlib", "io", "ipaddress", "json", "locale", "math", "os", "random", "re",
    "select", "ssl", "struct", "sys", "time", "traceback", "warnings", "zlib",
}  # fmt: skip


def libraries_for(sources: Iterable[tuple[str, bytes]], unwanted: set[str]) -> dict[str, bytes]:
    """The installed library files that these (path, source) import, directly or not.

    The `unwanted` libraries are left out, with whatever only they import.
    """
    libraries: dict[str, bytes] = {}
    waiting = list(sources)
    while waiting:
        for module, _, _ in imports_of(*waiting.pop()):
            if module.startswith(_LIBRARY_PREFIX) and module.split(".")[0] not in unwanted:
                for path, file in _library_files(module):
                    if path not in libraries:
                        libraries[path] = file.read_bytes()
                        waiting.append((path, libraries[path]))
    return libraries


def refuse_missing_modules(files: Mapping[str, bytes], lacks: frozenset[str]) -> None:
    """Refuse a program that needs one of `lacks`, or a module that only desktop Python has."""
    on_the_drive = {path.removeprefix("lib/").split("/")[0].removesuffix(".py") for path in files}
    missing = (lacks | (sys.stdlib_module_names - _SHARED)) - on_the_drive
    for path, source in sorted(files.items()):
        for name, line, optional in imports_of(path, source) if path.endswith(".py") else ():
            module = name.split(".")[0]
            if module in missing and not optional:
                raise BadInput(
                    f"{path}, line {line}: this board's CircuitPython has no {module} module, "
                    "so the program could not run"
                )


def refuse_missing_rules(files: Mapping[str, bytes], on_drive: Callable[[str], bool]) -> None:
    """Refuse an app that could not open, for want of a module of `engine`."""
    brought = {*files, *(path.rpartition("/")[0] for path in files)}  # with their folders

    def has(module: str) -> bool:
        forms = (f"{module}.py", f"{module}.mpy", module)
        return not brought.isdisjoint(forms) or any(map(on_drive, forms))

    for path, source in sorted(files.items()):
        of_game = path.startswith(("lib/apps/", "engine/")) and path.endswith(".py")
        for name, line, optional in imports_of(path, source) if of_game else ():
            module = "/".join(name.split(".")[:2])
            if module.startswith("engine/") and not (optional or has(module)):
                raise BadInput(f"{path}, line {line}: there is no {module}.py to import")


def _library_files(module: str) -> Iterator[tuple[str, Path]]:
    """The files that importing a name runs, with their paths on a board."""
    parts = module.split(".")
    spec = importlib.util.find_spec(parts[0])
    if spec is None or spec.origin is None:
        raise BadInput(
            f"the library {parts[0]} is not installed: install it with pip if your game needs it, "
            "or else install pocket-patience again"
        )
    site = Path(spec.origin).parents[1 if spec.submodule_search_locations else 0]
    for count in range(1, len(parts) + 1):
        stem = "/".join(parts[:count])
        for path in (f"{stem}/__init__.py", f"{stem}.py"):
            if (site / path).is_file():
                yield f"lib/{path}", site / path
