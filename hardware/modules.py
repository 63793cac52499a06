"""The loader: it keeps in the heap only the code that is in use.

All of the program would not fit at once. So a screen is opened by the name of its class, and what
it imported is unloaded when it closes. Code that is wanted for a moment is `borrowed`.

The firmware collects the garbage after each import, so on the emulated Pico even the smallest
module takes 25 ms. Those that are wanted most are therefore loaded ahead.
"""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Always kept: they open an alert 90 ms sooner, and any dialog would hold most of them anyway.
RESIDENT = ("palmtop.dialog", "palmtop.paragraphs", "palmtop.alert", "palmtop.scrolling")
# What every game needs. The launcher loads it while the player chooses.
CARD_TABLE = (
    "palmtop.menu",
    "engine.cards",
    "engine.game",
    "engine.saving",
    "apps",
    "apps.table",
    "apps.table.view",
    "apps.table.sitting",
    "apps.table.table",
    "apps.table.gestures",
)


def load(name: str) -> "Any":
    """Import a module by its full name."""
    __import__(name)
    return sys.modules[name]


def resolve(path: str) -> "Any":
    """The class that a path such as "palmtop.alert.Alert" names."""
    module, _, name = path.rpartition(".")
    return getattr(load(module), name)


def loaded() -> tuple[str, ...]:
    """The names of the modules that are loaded now, for `release`."""
    return tuple(sys.modules)


def forget(name: str) -> None:
    """Unload one module. Objects made from it keep working, and keep only what they use."""
    del sys.modules[name]
    package, _, child = name.rpartition(".")
    if hasattr(sys.modules.get(package), child):
        delattr(sys.modules[package], child)


def release(kept: tuple[str, ...], tidy: bool = False) -> None:
    """Unload every module that was loaded since `kept` was taken.

    `tidy` collects the garbage too, so that what comes next fills the lowest gaps.
    """
    for name in loaded():
        if name not in kept:
            forget(name)
    if tidy:
        gc.collect()


class borrowed:  # noqa: N801
    """`with borrowed(name) as module` loads it, and then unloads all that it brought."""

    def __init__(self, name: str) -> None:
        self.name, self.kept = name, loaded()

    def __enter__(self) -> "Any":
        return load(self.name)

    def __exit__(self, *_: object) -> None:
        release(self.kept)
