"""Runs one file from the drive, as a board would."""

import builtins
import os
import random
import sys

import micropython

from . import driver, heap, importing, stack, system, wire
from .world import SETUP, World


def watch(kinds: object) -> object:
    """Stands in the broad `except` clauses of device code, so that none hides a MemoryError."""
    error = sys.exc_info()[1]
    if isinstance(error, MemoryError) and SETUP["may_run_out"]:
        sys.print_exception(error)  # type: ignore[attr-defined]
        wire.tell("ran_out")
    elif isinstance(error, MemoryError):
        wire.fault(error)
    return kinds


def main(reserve: "list[bytearray | None]") -> None:
    """`reserve` holds the heap that the device gets."""
    os.chdir(SETUP["drive"])
    random.seed(SETUP["now"])
    sys.path[:] = ["", "lib"]
    sys.modules.clear()
    load = importing.load_and_weigh if SETUP["weigh_imports"] else importing.load
    for name, value in (
        ("__import__", load),
        ("open", system.open_file),
        ("_enter_frame", stack.enter_frame),
        ("_leave_frame", stack.leave_frame),
        ("_frame_height", stack.HEIGHT),
        ("_tell", wire.tell),
        ("_watch", watch),
    ):
        setattr(builtins, name, value)
    heap.seal(reserve)
    micropython.qstr_info()  # type: ignore[attr-defined]
    wire.tell("sealed")
    World.globals["__name__"] = "__main__"
    driver.resume_meter()
    try:
        builtins.execfile(SETUP["file"], World.globals)  # type: ignore[attr-defined]
    except Exception as error:
        wire.fault(error)
    except SystemExit:
        pass
    driver.end("finished")
