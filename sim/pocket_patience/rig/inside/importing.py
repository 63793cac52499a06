"""The import function that device code gets: native modules first, as on a board."""

# MicroPython's own modules differ from the ones that mypy knows.
# mypy: disable-error-code="attr-defined"

import gc
import sys

from .natives import NATIVES
from .wire import tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_import = __import__


def load(
    name: str, scope: "Any" = None, local: "Any" = None, wanted: "Any" = None, level: int = 0
) -> "Any":
    if level or name not in NATIVES:
        before = len(sys.modules)
        module = _import(name, scope, local, wanted, level)
        if len(sys.modules) > before:
            gc.collect()  # as CircuitPython does, after each module that it loads
        return module
    return NATIVES[name if wanted or "." not in name else name.partition(".")[0]]


def load_and_weigh(
    name: str, scope: "Any" = None, local: "Any" = None, wanted: "Any" = None, level: int = 0
) -> "Any":
    """`load`, telling the desktop how much heap is free before and after."""
    if name in sys.modules and hasattr(sys.modules[name], "__path__"):
        for child in wanted or ():  # `from package import module`
            if not hasattr(sys.modules[name], child):
                load_and_weigh(name + "." + child)
    if name in NATIVES or name in sys.modules:
        return load(name, scope, local, wanted, level)
    gc.collect()
    tell("importing", (name, gc.mem_free()))
    try:
        return load(name, scope, local, wanted, level)
    finally:
        gc.collect()
        tell("imported", (name in sys.modules, gc.mem_free()))
