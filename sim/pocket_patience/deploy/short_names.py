"""Gives private names short ones, which every module shares, before it is compiled.

A board keeps each name that it has ever loaded, so this saves 3 KB of its heap. Only a name that
one file alone uses is changed: any module can still be replaced by its source. Lines stay put.
"""

import ast
import graphlib
import io
import re
import tokenize
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache

from pocket_patience.common.paths import device_root

_PRIVATE = re.compile(r"\b_[A-Za-z]\w*")

Renaming = dict[str, str]


@cache
def shortened(path: str, source: bytes) -> bytes:
    """The source of the program's module at `path`, with its short names."""
    renaming = _of_the_program().get(path)
    return rename(source, renaming) if renaming else source


def rename(source: bytes, renaming: Renaming) -> bytes:
    lines = source.decode().split("\n")
    try:
        tokens = list(tokenize.tokenize(io.BytesIO(source).readline))
    except (SyntaxError, tokenize.TokenError):
        return source  # the compiler will say what is wrong
    for token in reversed(tokens):
        if token.type == tokenize.NAME and token.string in renaming:
            (row, start), (_, end) = token.start, token.end
            lines[row - 1] = lines[row - 1][:start] + renaming[token.string] + lines[row - 1][end:]
    return "\n".join(lines).encode()


def renamings(sources: Mapping[str, bytes]) -> dict[str, Renaming]:
    """For each path, its names and their short ones.

    A subclass shares its objects with its base, so its short names begin where the base's end.
    """
    trees = dict(_parsed(sources))
    files = Counter(name for data in sources.values() for name in _names_in(data))
    bases = {path: set(_base_files(tree)) & set(trees) for path, tree in trees.items()}
    ends: dict[str, int] = {}
    result = {}
    for path in graphlib.TopologicalSorter(bases).static_order():
        own = {name for name in _names_in(sources[path]) if files[name] == 1}
        start = max((ends[base] for base in bases[path]), default=0)
        names = sorted(own - set(_fixed(trees[path])))
        result[path] = {name: f"_{index}" for index, name in enumerate(names, start)}
        ends[path] = start + len(names)
    return result


@cache
def _of_the_program() -> dict[str, Renaming]:
    root = device_root()
    files = [file for top in ("engine", "hardware", "lib") for file in (root / top).rglob("*.py")]
    return renamings({file.relative_to(root).as_posix(): file.read_bytes() for file in files})


def _parsed(sources: Mapping[str, bytes]) -> Iterator[tuple[str, ast.Module]]:
    for path, data in sources.items():
        try:
            yield path, ast.parse(data.decode())
        except (SyntaxError, ValueError):
            continue


def _names_in(source: bytes) -> set[str]:
    return set(_PRIVATE.findall(source.decode(errors="replace")))


def _fixed(tree: ast.Module) -> Iterator[str]:
    """Names that must stay, and constants, which the compiler folds away."""
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=str(text)):
                yield from _PRIVATE.findall(text)
            case ast.FormattedValue():
                yield from _PRIVATE.findall(ast.unparse(node))
            case ast.Attribute(value=ast.Name("self")):
                pass
            case ast.Attribute(attr=name):
                yield name  # another object's, whose own short names it could meet
            case ast.Assign(targets=[ast.Name(name)], value=ast.Call(func=ast.Name("const"))):
                yield name
            case ast.alias(name=name) | ast.keyword(arg=str(name)):
                yield name


def _base_files(tree: ast.Module) -> Iterator[str]:
    """The paths that the bases of a module's classes may come from."""
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    used = {ast.unparse(base).partition(".")[0] for each in classes for base in each.bases}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if (alias.asname or alias.name) in used:
                    stem = str(node.module).replace(".", "/")
                    for end in (".py", "/__init__.py", f"/{alias.name}.py"):
                        yield from (stem + end, "lib/" + stem + end)
