"""Writes the value of a `const` in its place, in the modules that import it.

The compiler does so only inside the module that defines it. Elsewhere each such name would take a
place among a module's globals, and a look-up at each use. A module of nothing but constants is
then never loaded. The definitions stay, for source that is copied to the drive later.

So a public `const` is only for a code that the modules agree on, such as an offset or a colour's
number. What an owner might tune in one file on the drive is a plain name.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from pocket_patience.common.board_files import plain_text
from pocket_patience.common.parsing import parsed
from pocket_patience.deploy.releases import CURRENT, shipped
from pocket_patience.deploy.trimming import only_read_below, uses_by_word

Value = int | str
Name = tuple[str, str]  # a module, and a name in it


class _Survey(NamedTuple):
    """What is kept of a module's tree, as the trees themselves would take tens of megabytes."""

    constants: dict[str, Value]
    asked_for: frozenset[Name]


def with_values(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The source among these files, by path. Each line keeps its number.

    A maker's modules keep their imports, as they may outlast this release on the drive.
    """
    sources = {path: plain_text(data) for path, data in files.items() if path.endswith(".py")}
    values = {
        (_module(path), name): value
        for path, source in sources.items()
        for name, value in _survey(source).constants.items()
    }
    asked_for = {name for source in sources.values() for name in _survey(source).asked_for}
    for path in sources.keys() & shipped()[CURRENT].keys():
        module, source = _module(path), sources[path]
        # A name must stay if another module may ask this one for it.
        known = frozenset(
            (name, values[name])
            for name in _survey(source).asked_for & values.keys()
            if asked_for.isdisjoint([(module, name[1]), (module, "*")])
        )
        sources[path] = _filled_in(source, known) if known else source
    return sources


def _module(path: str) -> str:
    return re.sub(r"^lib/|(/__init__)?\.py$", "", path).replace("/", ".")


@cache
def _survey(source: bytes) -> _Survey:
    tree = parsed(source)
    return _Survey(dict(_constants(tree)), _asked_for(tree))


def _constants(tree: ast.Module) -> Iterator[tuple[str, Value]]:
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                match value:
                    case ast.Constant(int() | str()) | ast.UnaryOp(ast.USub(), ast.Constant(int())):
                        yield name, ast.literal_eval(value)


def _asked_for(tree: ast.Module) -> frozenset[Name]:
    """What it imports, and what it may look up in any module that it imports."""
    found: set[Name] = set()
    modules, attributes = set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {(node.module or "", alias.name) for alias in node.names}
            modules |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Attribute) and node.attr.isupper():
            attributes.add(node.attr)
    return frozenset(found).union(product(modules, attributes))


@cache
def _filled_in(source: bytes, known: frozenset[tuple[Name, Value]]) -> bytes:
    lines = source.splitlines(keepends=True)
    edits = sorted(_edits(parsed(source), dict(known)), key=lambda edit: _start(edit[0]))
    for node, text in reversed(edits):
        assert node.end_lineno
        first, last = node.lineno - 1, node.end_lineno - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + text.encode() + after] + [b"\n"] * (last - first)
    return b"".join(lines)


def _start(node: ast.stmt | ast.expr) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _edits(
    tree: ast.Module, values: dict[Name, Value]
) -> Iterator[tuple[ast.stmt | ast.expr, str]]:
    """Each node that changes, and its new text."""
    uses = uses_by_word(tree)
    formatted = [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)]
    # Python 3.11 does not say rightly where a name stands in an f-string.
    in_braces = {
        node.id for text in formatted for node in ast.walk(text) if isinstance(node, ast.Name)
    }
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and not statement.level:
            kept = []
            for alias in statement.names:
                name, value = alias.name, values.get((statement.module or "", alias.name))
                bare = [node for node in uses[name] if not isinstance(node, ast.Attribute)]
                reads = only_read_below(bare, alias)
                if value is None or reads is None or alias.asname or name in in_braces:
                    kept.append(alias)
                else:
                    yield from ((read, f"({value!r})") for read in reads)
            if kept != statement.names:
                rest = ast.ImportFrom(statement.module, kept, 0)
                yield statement, ast.unparse(rest) if kept else "pass"
