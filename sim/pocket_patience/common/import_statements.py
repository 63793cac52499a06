"""What one source file imports when a board runs it."""

import ast
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pocket_patience.common.errors import BadInput

# Adafruit's libraries import these in a `try`, so that a board skips the rest of it.
_DESKTOP_ONLY = {"typing", "types", "typing_extensions", "circuitpython_typing"}
_CATCHES_IMPORTS = {"ImportError", "ModuleNotFoundError", "Exception"}


class Import(NamedTuple):
    name: str  # dotted: `from a import b` gives a.b, whether or not b is a module
    line: int
    optional: bool  # its failure is caught


@cache
def imports_of(path: str, source: bytes) -> tuple[Import, ...]:
    try:
        tree = ast.parse(source, path)
    except SyntaxError as error:
        raise BadInput(f"{path}, line {error.lineno}: {error.msg}") from None
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None
    return tuple(_imports_in(tree, path.removeprefix("lib/").split("/")[:-1], False))


def _imports_in(node: ast.AST, package: list[str], optional: bool) -> Iterator[Import]:
    children = [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr)]
    if isinstance(node, ast.Import):
        yield from (Import(alias.name, node.lineno, optional) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        start = package[: len(package) - node.level + 1] if node.level else []
        for alias in node.names:
            name = ".".join(filter(None, [*start, node.module, alias.name]))
            yield Import(name, node.lineno, optional)
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        children = list(node.orelse)
    elif isinstance(node, ast.Try):
        caught = optional or any(map(_catches_imports, node.handlers))
        children = [*node.handlers, *node.orelse, *node.finalbody]
        for statement in node.body:
            found = list(_imports_in(statement, package, caught))
            if caught and any(each.name.split(".")[0] in _DESKTOP_ONLY for each in found):
                children = [*node.handlers, *node.finalbody]
                break
            yield from found
    for child in children:
        yield from _imports_in(child, package, optional)


def _catches_imports(handler: ast.ExceptHandler) -> bool:
    names = ast.walk(handler.type) if handler.type else [ast.Name("Exception")]
    return any(isinstance(name, ast.Name) and name.id in _CATCHES_IMPORTS for name in names)
