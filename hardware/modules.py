"""The loader: it keeps in the heap only the code that is in use.

All of the program would not fit at once. So a screen is opened by the name of its class, and what
it imported is unloaded when it closes. Code that is wanted for a moment is `borrowed`.

The firmware collects the garbage after each import, so on the emulated Pico even the smallest
module takes 25 ms. Those that are wanted most are therefore loaded ahead.
"""

import gc
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Once loaded they stay, unless the heap runs short. An alert then opens 90 ms sooner.
HANDY = ("palmtop.dialog", "palmtop.paragraphs", "palmtop.alert", "palmtop.menu")
# The launcher loads these while the player chooses, which opens a game 400 ms sooner.
CARD_TABLE = (
    "engine engine.cards engine.const engine.marks engine.history engine.game engine.saving"
    " engine.loading engine.columns apps apps.table apps.table.view apps.table.sitting"
    " apps.table.table apps.table.gestures apps.table.piles apps.table.fans apps.table.runs"
)


_resident: "tuple[str, ...]" = ()


def load(name: str) -> "Any":
    """Import a module by its full name."""
    __import__(name)
    return sys.modules[name]


def resolve(path: str) -> "Any":
    """The class that a path such as "palmtop.alert.Alert" names."""
    module, _, name = path.rpartition(".")
    return getattr(load(module), name)


def loaded() -> tuple[str, ...]:
    """The names of the modules that are loaded now, for `release`, but for the resident ones."""
    return tuple(name for name in sys.modules if name not in _resident)


def settle() -> None:
    """What is loaded now is resident: `release` will leave it alone."""
    global _resident
    _resident = tuple(sys.modules)


def forget(name: str) -> None:
    """Unload one module. Objects made from it keep working, and keep only what they use."""
    del sys.modules[name]
    package, _, child = name.rpartition(".")
    if hasattr(sys.modules.get(package), child):
        delattr(sys.modules[package], child)


def drop(*names: str) -> None:
    """Unload those of these modules that are loaded."""
    for name in names:
        if name in sys.modules:
            forget(name)


def release(kept: tuple[str, ...], tidy: bool = False) -> None:
    """Unload every module that was loaded since `kept` was taken, but for the `HANDY`.

    `tidy` collects the garbage too, so that what comes next fills the lowest gaps.
    """
    for name in loaded():
        if name not in kept and name not in HANDY:
            forget(name)
    if tidy:
        gc.collect()


def short_of(size: int) -> bool:
    """Whether less heap is free than `size` bytes of a 32-bit board. Never if it is unknown."""
    size = size * struct.calcsize("l") // 4
    free: int = gc.mem_free()  # type: ignore[attr-defined]
    if 0 < free < size:
        gc.collect()
        free = gc.mem_free()  # type: ignore[attr-defined]
    return 0 < free < size


def make_room(size: int) -> None:
    """Give up what is only kept for speed, if the heap is short of `size`."""
    if short_of(size):
        drop(*HANDY)


def spent(owner: object, names: str = "__init__") -> None:
    """Free functions of a class or a module that have run for the only time: 3 KB in all."""
    for name in names.split():
        setattr(owner, name, None)  # a class that deletes one still keeps it from the collector


def claim_names(path: str, between: "Callable[[], None]") -> None:
    """Intern the names that apps will bring, from a list that tools/list_names.py writes.

    A name stays for ever once it has been loaded. Met one by one, they would pin down the heap
    all over. And their table doubles at name 1,261, which takes 7.7 KB in one piece: on the
    emulated Pico that failed in the middle of a game, with 47 KB free.
    """
    lib, ending = path[: path.rfind("palmtop/")], __file__[__file__.rfind(".") :]
    with open(path, "rb") as file:
        for line in file:
            gc.collect()  # so that they lie close together
            for name in line.decode().rstrip("\r\n").split("\t"):
                if name[:1] == "/":  # a module's file
                    name = ("" if name[1:7] == "engine" else lib) + name[1:] + ending
                hasattr(gc, name)
            between()


class borrowed:  # noqa: N801
    """`with borrowed(name) as module` loads it, and then unloads all that it brought."""

    def __init__(self, name: str) -> None:
        self.name, self.kept = name, loaded()

    def __enter__(self) -> "Any":
        return load(self.name)

    def __exit__(self, *_: object) -> None:
        release(self.kept)
