"""Follows imports through source files, as a board would run them."""

import ast
import importlib.util
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from pocket_patience.common.errors import BadInput

# All other names are ours, or built into CircuitPython.
_LIBRARY_PREFIX = "adafruit_"
# Adafruit's libraries import these in a `try`, so that a board skips the rest of it.
_DESKTOP_ONLY = {"typing", "types", "typing_extensions", "circuitpython_typing"}


def libraries_for(sources: Iterable[tuple[str, bytes]], unwanted: set[str]) -> dict[str, bytes]:
    """The installed library files that these (path, source) import, directly or not.

    The `unwanted` libraries are left out, with whatever only they import.
    """
    libraries: dict[str, bytes] = {}
    waiting = list(sources)
    while waiting:
        for module in _imported_names(*waiting.pop()):
            if module.startswith(_LIBRARY_PREFIX) and module.split(".")[0] not in unwanted:
                for path, file in _library_files(module):
                    if path not in libraries:
                        libraries[path] = file.read_bytes()
                        waiting.append((path, libraries[path]))
    return libraries


@cache
def _imported_names(path: str, source: bytes) -> set[str]:
    """Dotted names. `from a import b` gives a.b, whether or not b is a module."""
    try:
        tree = ast.parse(source, path)
    except SyntaxError as error:
        raise BadInput(f"{path}, line {error.lineno}: {error.msg}") from None
    package = path.removeprefix("lib/").split("/")[:-1]
    return set(_names_in(tree, package))


def _names_in(node: ast.AST, package: list[str]) -> Iterator[str]:
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        start = package[: len(package) - node.level + 1] if node.level else []
        yield from (".".join(filter(None, [*start, node.module, a.name])) for a in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        children = list(node.orelse)
    elif isinstance(node, ast.Try):
        for place, statement in enumerate(node.body):
            if any(name.split(".")[0] in _DESKTOP_ONLY for name in _names_in(statement, package)):
                children = [*node.body[:place], *node.handlers, *node.finalbody]
                break
    for child in children:
        yield from _names_in(child, package)


def _library_files(module: str) -> Iterator[tuple[str, Path]]:
    """The files that importing a name runs, with their paths on a board."""
    parts = module.split(".")
    spec = importlib.util.find_spec(parts[0])
    if spec is None or spec.origin is None:
        raise BadInput(f"the library {parts[0]} is not installed: install pocket-patience again")
    site = Path(spec.origin).parents[1 if spec.submodule_search_locations else 0]
    for count in range(1, len(parts) + 1):
        stem = "/".join(parts[:count])
        for path in (f"{stem}/__init__.py", f"{stem}.py"):
            if (site / path).is_file():
                yield f"lib/{path}", site / path
