"""Lets desktop code import the engine modules of `--games DIR`."""

import importlib.abc
import importlib.util
import sys
from collections.abc import Mapping
from importlib.machinery import ModuleSpec
from pathlib import Path

from pocket_patience.common.games_folder import added_files


def expose_added(folder: Path | None) -> None:
    """Those of any folder that was exposed before are forgotten."""
    for finder in [each for each in sys.meta_path if isinstance(each, _AddedModules)]:
        sys.meta_path.remove(finder)
        finder.forget()
    if folder:
        finder = _AddedModules(added_files(folder))
        finder.forget()
        sys.meta_path.insert(0, finder)


class _AddedModules(importlib.abc.MetaPathFinder):
    def __init__(self, files: Mapping[str, Path]) -> None:
        self._files = {
            path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
            for path, file in files.items()
            if path.startswith("engine/") and path.endswith(".py")
        }

    def find_spec(self, fullname: str, *_: object, **__: object) -> ModuleSpec | None:
        file = self._files.get(fullname)
        return importlib.util.spec_from_file_location(fullname, file) if file else None

    def forget(self) -> None:
        for name in self._files:
            package, _, child = name.rpartition(".")
            if sys.modules.pop(name, None) and package in sys.modules:
                vars(sys.modules[package]).pop(child, None)
