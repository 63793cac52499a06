"""Leaves out of a module what would cost a board heap and does nothing there.

The result is the same program on the same lines. A board never forgets a name that it has loaded,
so each one that goes is saved for good.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from pocket_patience.common.parsing import parsed

_TYPE_CHECKING_SET = re.compile(rb"^TYPE_CHECKING = False(?=\r?$)", re.MULTILINE)
_TYPE_CHECKING_TEST = re.compile(rb"^( *)if TYPE_CHECKING:", re.MULTILINE)
_CONST_IMPORT = re.compile(rb"^from (micropython|engine\.const) import const$", re.MULTILINE)
_CONST_USE = re.compile(rb"^ *\w+ = const\(|(\bconst\b)", re.MULTILINE)
_PRIVATE = re.compile(rb"\b_[A-Z][A-Z\d_]*\b")
_REACHING = re.compile(rb"[.\"']_[A-Z]\w*|\bimport\s+(?:\([^)]*|.*)")


@cache
def trimmed(source: bytes, fold: bool = True) -> bytes:
    """With `fold`, private constants go too: see `shares_constants`."""
    source = _without_types(source)
    return _without_const_import(_folded(source) if fold else source)


def reached_from_outside(sources: Iterable[bytes]) -> set[bytes]:
    """The private constants that any of these modules asks of another."""
    return {name for source in sources for name in _reached_by(source)}


@cache
def _reached_by(source: bytes) -> frozenset[bytes]:
    return frozenset(name for use in _REACHING.findall(source) for name in _PRIVATE.findall(use))


@cache
def _private_names(source: bytes) -> frozenset[bytes]:
    return frozenset(_PRIVATE.findall(source))


def shares_constants(source: bytes, reached: set[bytes]) -> bool:
    """Whether another module might miss a private constant that was folded away."""
    return not reached.isdisjoint(_private_names(source))


def _without_types(source: bytes) -> bytes:
    """The compiler leaves out what is under `if False`, but not `if TYPE_CHECKING`."""
    rest, settings = _TYPE_CHECKING_SET.subn(b"", source)
    rest = _TYPE_CHECKING_TEST.sub(rb"\1if False:", rest)
    return rest if settings == 1 and b"TYPE_CHECKING" not in rest else source


def _without_const_import(source: bytes) -> bytes:
    """The compiler knows `NAME = const(value)` by itself."""
    rest = _CONST_IMPORT.sub(b"", source)
    return source if any(_CONST_USE.findall(rest)) else rest


def _folded(source: bytes) -> bytes:
    """Writes `_NAME = const(value)` for each `_NAME = value` whose value is a literal."""
    if not _PRIVATE.search(source):
        return source
    tree = parsed(source)
    lines, uses = source.splitlines(keepends=True), uses_by_word(tree)
    for statement in reversed(tree.body):
        match statement:
            case ast.Assign([ast.Name(name) as target], value) if (
                _PRIVATE.fullmatch(name.encode())
                and _is_literal(value)
                and only_read_below(uses[name], target) is not None
            ):
                assert value.end_lineno and value.end_col_offset
                _insert(lines, value.end_lineno, value.end_col_offset, b"))")
                _insert(lines, value.lineno, value.col_offset, b"const((")
    return b"".join(lines)


def _insert(lines: list[bytes], line: int, column: int, text: bytes) -> None:
    lines[line - 1] = lines[line - 1][:column] + text + lines[line - 1][column:]


def _is_literal(value: ast.expr) -> bool:
    match value:
        case ast.Constant(int() | str() | bytes() | None):
            return True
        case ast.UnaryOp(ast.USub(), ast.Constant(int())):
            return True
        case ast.Tuple(items):
            return all(map(_is_literal, items))
    return False


def uses_by_word(tree: ast.Module) -> dict[str, list[ast.AST]]:
    """For each word, the nodes that have it as a name of any kind."""
    uses = defaultdict(list)
    for node in ast.walk(tree):
        if not isinstance(node, ast.Constant):
            for word in (*vars(node).values(), *getattr(node, "names", ())):
                if isinstance(word, str):
                    uses[word].append(node)
    return uses


def only_read_below(uses: list[ast.AST], origin: ast.Name | ast.alias) -> list[ast.Name] | None:
    """A word's uses after its origin. None unless each just reads it, so that a value would do."""
    reads = [
        node
        for node in uses
        if isinstance(node, ast.Name)
        and isinstance(node.ctx, ast.Load)
        and node.lineno > origin.lineno
    ]
    return reads if len(reads) == len(uses) - 1 else None
