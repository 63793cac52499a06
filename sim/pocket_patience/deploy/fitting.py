"""Whether a program fits a board's drive, and what gives way if it does not."""

import ast
import io
import itertools
import re
import tokenize
from collections.abc import Iterator, Mapping
from functools import cache

from pocket_patience.common.boards import Build
from pocket_patience.deploy import books, manifest
from pocket_patience.deploy.compiler import bundled_compiler, compiled, is_empty_package
from pocket_patience.deploy.destination import Stamp, Write
from pocket_patience.deploy.plan import Plan, parents
from pocket_patience.flash.records import SAVES_FILE, SAVES_SIZE

# By all the games, and by the five that are apps. docs/deploy.md says how they were measured.
HEAP_NEEDED, HEAP_FOR_FIVE = 143 * 1024, 127 * 1024
_FORMAT_BYTES = 24 * 1024  # the boot sector, the FAT and the root directory
_SPARE_BYTES = 40 * 1024  # for the owner's files, and for copies while a file is replaced
# From the least likely to be edited on a board. The table and its five games stay as source.
_COMPILED_FIRST = (
    "lib/adafruit_",
    "engine/coaches/",
    "engine/equations/",
    "hardware/",
    "engine/",
    "lib/palmtop/",
    "lib/apps/equations/",
    "lib/apps/calculator/",
    "lib/apps/self_test/",
    "lib/apps/hotsync/",
    "lib/apps/prefs/",
    "lib/apps/patience/",
    "lib/apps/table/statistics",
    "lib/apps/table/recent",
    "lib/apps/table/all_games",
    "lib/apps/table/settings",
    "lib/apps/table/cursor",
    "lib/apps/table/advice",
    "lib/apps/table/aim",
    "lib/apps/table/clock",
    "lib/apps/table/alerts",
    "lib/apps/table/layout",
    "lib/apps/table/view",
)
_ART = re.compile(r"/art/[^/]+-(240|320)\.\w+$")

_Place = tuple[int, int]  # a line, from 1, and a byte in it


def drive_needed(files: Mapping[str, bytes], drive_kb: int, saves: bool = True) -> int:
    """The bytes that a program takes of an empty drive of that size."""
    entries = {manifest.Entry(path, Stamp.of(data)): 0 for path, data in files.items()}
    others = {
        manifest.MANIFEST: manifest.render({**entries}),
        SAVES_FILE: bytes(SAVES_SIZE * saves),
    }
    plan = Plan(
        directories=sorted({parent for path in files for parent in parents(path)}),
        writes=[Write(path, data) for path, data in {**files, **others}.items()],
    )
    cluster = 512 if drive_kb < 2048 else 1024 if drive_kb < 8192 else 2048  # as FatFs chooses
    return _FORMAT_BYTES + plan.space_needed(cluster)


def fits(files: Mapping[str, bytes], build: Build, saves: bool, spare: int = 0) -> bool:
    """Whether a board's drive would hold the program, as far as is known."""
    size = build.drive_kb
    return size is None or drive_needed(files, size, saves) + spare <= size * 1024


def fitted(files: dict[str, bytes], build: Build, saves: bool) -> tuple[dict[str, bytes], bool]:
    """The files, less what a small drive has no room for; and whether source was condensed."""
    if fits(files, build, saves, _SPARE_BYTES):
        return files, False
    files = {
        path: data
        for path, data in files.items()
        if not ((art := _ART.search(path)) and build.width not in (None, int(art[1])))
    }
    modules = [path for path in files if path.endswith(".py") and "/" in path]
    if not modules or fits(files, build, saves, _SPARE_BYTES):
        return files, False
    files |= {path: condensed(files[path]) for path in modules}
    if not fits(files, build, saves, _SPARE_BYTES):
        files |= {path: squeezed(files[path]) for path in modules}
        files = {path: data for path, data in files.items() if not is_empty_package(path, data)}
    return files, True


def partly_compiled(
    files: dict[str, bytes], sources: dict[str, bytes], build: Build, saves: bool
) -> tuple[dict[str, bytes], list[str]]:
    """Source that is still too much, with as few folders compiled as make it fit; and those."""
    folders: list[str] = []
    mpy_cross = bundled_compiler()
    for folder in _COMPILED_FIRST:
        if not mpy_cross or fits(files, build, saves, _SPARE_BYTES // 2 if folders else 0):
            break
        made = compiled(sources, mpy_cross, only=folder)
        replaced, new = sources.keys() - made.keys(), made.keys() - sources.keys()
        files = {path: data for path, data in files.items() if path not in replaced}
        files |= {path: made[path] for path in sorted(new)}
        folders.append(folder + "*")
    return files, folders


def shorter_books(files: dict[str, bytes], build: Build, saves: bool) -> dict[str, bytes]:
    """What replaces the coach's books and their lists, if the drive has no room for them whole."""
    return {} if fits(files, build, saves, _SPARE_BYTES // 2) else books.shortened(files)


@cache
def squeezed(source: bytes) -> bytes:
    """The same code on the same lines, without the spaces beside operators and commas."""
    lines = source.decode().split("\n")
    tokens = list(tokenize.generate_tokens(io.StringIO(source.decode()).readline))
    open_strings = 0  # from Python 3.12 an f-string comes in parts, whose spaces matter
    for left, right in reversed(list(itertools.pairwise(tokens))):
        kind = tokenize.tok_name[right.type]
        open_strings += kind.endswith("STRING_END") - kind.endswith("STRING_START")
        (row, start), (next_row, end) = left.end, right.start
        has_operator = any(each.type == tokenize.OP for each in (left, right))
        is_plain = (
            not open_strings and left.string.strip() and "." not in (left.string, right.string)
        )
        if row == next_row and has_operator and is_plain:
            lines[row - 1] = lines[row - 1][:start] + lines[row - 1][end:]
    return "\n".join(lines).encode()


@cache
def condensed(source: bytes) -> bytes:
    """The same code on the same lines, with tabs, and without comments, docstrings or types."""
    lines = source.splitlines()
    for (first, start), (last, end), text in sorted(_cuts(source), reverse=True):
        cut = [lines[first - 1][:start] + text, *[b""] * (last - first)]
        cut[-1] += lines[last - 1][end:]
        lines[first - 1 : last] = cut
    source = b"\n".join([*lines, b""])
    in_strings: set[int] = set()
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        if token.type == tokenize.COMMENT:
            lines[token.start[0] - 1] = token.line[: token.start[1]].encode()
        elif token.start[0] != token.end[0]:
            in_strings.update(range(token.start[0], token.end[0] + 1))
    if in_strings or re.search(rb"^( {4})* {1,3}\S", source, re.MULTILINE):
        return b"\n".join([*lines, b""])  # its spaces may matter
    tabbed = (re.sub(rb"^ +", lambda found: b"\t" * (len(found[0]) // 4), line) for line in lines)
    return b"".join(line.rstrip() + b"\n" for line in tabbed)


def _cuts(source: bytes) -> Iterator[tuple[_Place, _Place, bytes]]:
    """Stretches of the source that a board has no use for, each with what replaces it."""
    lines = source.splitlines()
    waiting: list[ast.AST] = [ast.parse(source)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            yield _start(node.body[0]), _end(node.body[-1]), b"pass"
            waiting += node.orelse
            continue
        waiting += ast.iter_child_nodes(node)
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            if ast.get_docstring(node) is not None:
                text = b"pass" * (len(node.body) == 1)
                yield _start(node.body[0]), _end(node.body[0]), text
        elif isinstance(node, ast.arg) and node.annotation:
            yield _start(node), _end(node), node.arg.encode()
        elif isinstance(node, ast.AnnAssign) and node.value:
            (line, at), (last, end) = _start(node.annotation), _end(node.annotation)
            if line == last and lines[line - 1][:at].endswith(b": "):  # so it has no brackets
                yield (line, at - len(": ")), (line, end), b""
        if isinstance(node, ast.FunctionDef) and node.returns:
            line, at = _start(node.returns)
            if lines[line - 1][:at].endswith(b" -> ") and node.returns.end_lineno == line:
                yield (line, at - len(" -> ")), _end(node.returns), b""


def _start(node: ast.stmt | ast.expr | ast.arg) -> _Place:
    first = min([node, *getattr(node, "decorator_list", [])], key=lambda each: each.lineno)
    return first.lineno, node.col_offset


def _end(node: ast.stmt | ast.expr | ast.arg) -> _Place:
    return node.end_lineno or node.lineno, node.end_col_offset or 0
