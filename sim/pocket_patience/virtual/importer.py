"""Imports for device code: from the firmware and the drive only, into its own `sys.modules`."""

import __future__

import builtins
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from pocket_patience.virtual.drive import Drive, installed_library

Observer = Callable[[str, ModuleType], None]

_NOT_ON_A_BOARD = ("aiter", "anext", "ascii", "breakpoint", "exit", "quit", "vars")
_IN_C_ON_A_BOARD = "adafruit_bus_device"

# By their sources' paths. The web page comes with these, since a browser compiles slowly.
PRECOMPILED: dict[str, CodeType] = {}


class Importer:
    """One run of one program. `native` are the firmware's modules, which are never in `modules`."""

    def __init__(self, drive: Drive, observers: Sequence[Observer]) -> None:
        self.modules: dict[str, ModuleType] = {}
        self.native: dict[str, ModuleType] = {}
        self.builtins = {k: v for k, v in vars(builtins).items() if k not in _NOT_ON_A_BOARD}
        self.builtins |= {"__import__": self._import, "open": drive.open}
        self._drive = drive
        self._observers = observers

    def run(self, path: str, namespace: dict[str, Any]) -> None:
        """Run a file of the drive as the main program, if it is there."""
        if source := self._drive.locate(path):
            namespace |= {"__name__": "__main__", "__file__": path, "__builtins__": self.builtins}
            exec(code_of(source), namespace)

    def load(self, name: str) -> ModuleType:
        """A module by its full name."""
        if module := self.modules.get(name) or self.native.get(name):
            return module
        package, _, child = name.rpartition(".")
        parent = self.load(package) if package else None
        if name in self.modules:  # its package imported it
            return self.modules[name]
        module, source = self._find(name, parent)
        self.modules[name] = module
        try:
            if source:
                exec(code_of(source), vars(module))
            for observer in self._observers:
                observer(name, module)
        except BaseException:
            self.modules.pop(name, None)
            raise
        if parent:
            setattr(parent, child, module)
        return module

    def _find(self, name: str, parent: ModuleType | None) -> tuple[ModuleType, Path | None]:
        module = ModuleType(name)
        vars(module)["__builtins__"] = self.builtins
        top, *rest = name.split(".")
        if top == _IN_C_ON_A_BOARD and (library := installed_library(top)):
            if rest:
                return module, library / f"{rest[0]}.py"
            vars(module)["__path__"] = top
            return module, None
        folders = [getattr(parent, "__path__", None)] if parent else ["", "/lib"]
        for stem in [f"{at}/{name.rpartition('.')[2]}" for at in folders if at is not None]:
            found = self._drive.locate(stem)
            is_package = bool(found and found.is_dir())
            if is_package:
                vars(module)["__path__"] = stem  # a string, on a board
                stem += "/__init__"
            if source := self._drive.locate(stem + ".py"):
                module.__file__ = stem + ".py"
                return module, source
            if self._drive.locate(stem + ".mpy"):
                module.__file__ = stem + ".mpy"
                return module, self._drive.source_of(stem + ".mpy")
            if is_package:
                return module, None
        raise ImportError(f"no module named '{name}'")

    def _import(
        self,
        name: str,
        namespace: dict[str, Any] | None = None,
        _locals: object = None,
        wanted: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level and namespace:
            base = namespace["__name__"].split(".")
            base = base[: len(base) - level + ("__path__" in namespace)]
            name = ".".join([*base, name] if name else base)
        module = self.load(name)
        if not wanted:
            return self.load(name.partition(".")[0])
        for child in wanted:
            if child != "*" and not hasattr(module, child):
                if "__path__" not in vars(module):  # or Python would look among its own modules
                    raise ImportError(f"can't import name {child}")
                setattr(module, child, self.load(f"{name}.{child}"))
        return module


def code_of(source: Path) -> CodeType:
    if code := PRECOMPILED.get(str(source)):
        return code
    state = source.stat()
    return _code_in(source, state.st_mtime_ns, state.st_size)


@lru_cache(maxsize=1024)
def _code_in(source: Path, _changed: int, _size: int) -> CodeType:
    """Tracebacks name the file on this computer."""
    try:
        return _named(_compiled(source.read_bytes()), str(source))
    except SyntaxError as error:
        error.filename = str(source)
        raise


@lru_cache(maxsize=1024)
def _compiled(text: bytes) -> CodeType:
    """Once for all the drives that have this text. Annotations are not evaluated, as on a board."""
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(text, "<device>", "exec", flags, dont_inherit=True)
    return code


def _named(code: CodeType, file: str) -> CodeType:
    inner = [_named(each, file) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.replace(co_filename=file, co_consts=tuple(inner))
