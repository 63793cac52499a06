"""How much of CircuitPython 9's Python stack each function takes, and source that counts it.

Desktop MicroPython keeps no such stack, so the rig makes every scope of the device code report
its entry and exit. A frame's size comes from the compiler's own figures for that function.
"""

import ast
import itertools
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from pocket_patience.deploy.compiler import compile_module, compiled_name

# On a 32-bit board: mp_code_state_t and mp_exc_stack_t in py/bc.h, and py/pystack.c.
_WORD = 4
_HEADER = 20
_HANDLER = 12
_ALIGN = 8
_GENERATOR = 1  # a generator's frame is on the heap

_STAR_WORDS = 6  # allowed for each * in a call; ** counts double

_COMPREHENSIONS = {ast.ListComp: "<listcomp>", ast.SetComp: "<setcomp>", ast.DictComp: "<dictcomp>"}
_ANONYMOUS = {"<lambda>", "<genexpr>", *_COMPREHENSIONS.values()}

# A def or class is known by its place among its siblings, from the module down. What has no
# name adds its kind, and shares the largest size of its kind there.
Scope = tuple[int | str, ...]


def instrument(drive: Path, sources: Mapping[str, bytes], mpy_cross: Path) -> None:
    """Replace each module of a staged drive with one that reports that it runs, and its frames."""
    bound = {name for source in sources.values() for name in _attributes_not_called(source)}
    for name, source in sources.items():
        own_bound = frozenset(bound & _functions(source))
        path = drive / (compiled_name(name) if "/" in name else name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_counting(name, source, own_bound, mpy_cross))


@cache
def _counting(name: str, source: bytes, bound: frozenset[str], mpy_cross: Path) -> bytes:
    counter = _Counter(name, frame_sizes(name, source, mpy_cross), bound)
    counted = ast.unparse(counter.visit(ast.parse(source))).encode()
    if "/" not in name:
        return counted
    # Or MicroPython would compile it again each time that it is loaded.
    return compile_module(mpy_cross, compiled_name(name), counted)


def _functions(source: bytes) -> set[str]:
    return set(re.findall(r"\bdef\s+(\w+)", source.decode()))


def frame_sizes(name: str, source: bytes, mpy_cross: Path) -> dict[Scope, int]:
    module = _Mpy(compile_module(mpy_cross, name, source))
    sizes: dict[Scope, int] = {}
    for scope, size in module.scopes(None, itertools.count()):
        sizes[scope] = max(size, sizes.get(scope, 0))
    return sizes


@cache
def _attributes_not_called(source: bytes) -> set[str]:
    """Methods of these names may be called as bound methods, which copies their arguments."""
    nodes = list(ast.walk(ast.parse(source)))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return {node.attr for node in nodes if isinstance(node, ast.Attribute) and node not in called}


class _Counter(ast.NodeTransformer):
    def __init__(self, file: str, sizes: dict[Scope, int], bound: frozenset[str]) -> None:
        self._file = file
        self._sizes = sizes
        self._bound = bound
        self._scope: Scope = ()
        self._places = itertools.count()

    def visit(self, node: ast.AST) -> ast.AST:
        match node:
            case ast.Module():
                self._count_body(node, (), "<module>", 0)
                node.body[:0] = ast.parse(f"_tell('ran', {self._file!r}, False)").body
            case ast.FunctionDef() | ast.ClassDef():
                copied = 0
                if isinstance(node, ast.FunctionDef) and not node.decorator_list:
                    copied = len(node.args.args) * (node.name in self._bound)
                self._count_body(node, (*self._scope, next(self._places)), node.name, copied)
            case ast.Lambda():
                size = self._sizes.get((*self._scope, "<lambda>"), 0)
                self.generic_visit(node)
                node.body = self._counted(node.body, size, "<lambda>")
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                name = _COMPREHENSIONS[type(node)]
                self.generic_visit(node)
                return self._counted(node, self._sizes.get((*self._scope, name), 0), name)
            case ast.Call():
                stars = sum(isinstance(argument, ast.Starred) for argument in node.args)
                stars += 2 * sum(keyword.arg is None for keyword in node.keywords)
                self.generic_visit(node)
                if stars:
                    words = 1 + len(node.args) + 2 * len(node.keywords) + _STAR_WORDS * stars
                    return self._counted(node, _aligned(_WORD * words), "<arguments>")
            case _:
                self.generic_visit(node)
        return node

    def _count_body(
        self,
        node: ast.Module | ast.FunctionDef | ast.ClassDef,
        scope: Scope,
        name: str,
        copied: int,
    ) -> None:
        outer = self._scope, self._places
        self._scope, self._places = scope, itertools.count()
        self.generic_visit(node)
        self._scope, self._places = outer
        if self._sizes[scope] and node.body:
            frame = self._frame(self._sizes[scope] + _aligned(_WORD * copied), name)
            below = ast.Name("_frame_below")
            leave = ast.parse("_frame_height[0] = _frame_below").body
            node.body = [ast.Assign([below], frame, lineno=0), ast.Try(node.body, [], [], leave)]

    def _counted(self, value: ast.expr, size: int, name: str) -> ast.expr:
        return ast.Call(ast.Name("_leave_frame"), [self._frame(size, name), value], [])

    def _frame(self, size: int, name: str) -> ast.expr:
        where = ast.Constant(f"{self._file} {name}")
        return ast.Call(ast.Name("_enter_frame"), [ast.Constant(size), where], [])


def _aligned(size: int) -> int:
    return -(-size // _ALIGN) * _ALIGN


class _Mpy:
    """Reads version 6 of the .mpy format (py/persistentcode.c)."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 4
        name_count, constant_count = self._number(), self._number()
        self._names = [self._name() for _ in range(name_count)]
        for _ in range(constant_count):
            self._skip_constant()

    def scopes(self, outer: Scope | None, places: Iterator[int]) -> Iterator[tuple[Scope, int]]:
        """The next function and all inside it, each with the bytes of its frame."""
        kind = self._number()
        end = self._at + (kind >> 3)
        slots, handlers, flags = self._signature()
        while self._take(1)[0] & 0x80:  # the prelude's size
            pass
        name = self._names[self._number()]
        self._at = end
        size = 0 if flags & _GENERATOR else _aligned(_HEADER + _WORD * slots + _HANDLER * handlers)
        if outer is not None and name in _ANONYMOUS:
            yield (*outer, name), size
        else:
            outer = () if outer is None else (*outer, next(places))
            places = itertools.count()
            yield outer, size
        for _ in range(self._number() if kind & 4 else 0):
            yield from self.scopes(outer, places)

    def _signature(self) -> tuple[int, int, int]:
        byte = self._take(1)[0]
        slots, handlers, flags = byte >> 3 & 15, byte >> 2 & 1, 0
        more = 0
        while byte & 0x80:
            byte = self._take(1)[0]
            slots |= (byte & 0x30) << 2 * more
            handlers |= (byte & 2) << more
            flags |= (byte >> 6 & 1) << more
            more += 1
        return slots + 1, handlers, flags

    def _take(self, count: int) -> bytes:
        self._at += count
        return self._data[self._at - count : self._at]

    def _number(self) -> int:
        value = 0
        while True:
            byte = self._take(1)[0]
            value = value << 7 | byte & 0x7F
            if byte < 0x80:
                return value

    def _name(self) -> str:
        """A name, or "" for one of those that are built in and stored as a number."""
        length = self._number()
        return "" if length & 1 else self._take((length >> 1) + 1)[:-1].decode()

    def _skip_constant(self) -> None:
        kind = self._take(1)[0]
        if kind == 10:  # a tuple
            for _ in range(self._number()):
                self._skip_constant()
        elif kind >= 5:  # text, which ends in a zero, or a number
            self._take(self._number() + (kind < 7))
