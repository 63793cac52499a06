"""Obeys the desktop while the device sleeps. Pen, keys, time and targets leave no garbage."""

# MicroPython's own modules differ from the ones that mypy knows.
# mypy: disable-error-code="attr-defined, union-attr"

import gc
import json
import sys
from array import array
from time import ticks_diff, ticks_us

import micropython

from . import heap, wire
from .wire import tell
from .world import SETUP, World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_request = array("i", (0, 0, 0))
_status: "list[object]" = [0] * 4
_target: "list[object]" = [0] * 5
_until = World.now
_settling = False


def pause_meter() -> None:
    World.spent += ticks_diff(ticks_us(), World.resumed)


def resume_meter() -> None:
    World.resumed = ticks_us()


def sleep(seconds: float) -> None:
    pause_meter()
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    wake = World.now + max(round(seconds * 1000), 0)
    while SETUP["attended"]:
        if World.now >= _until or (_settling and not _busy()):
            _serve()
        if wake <= _until:
            break
        World.now = _until
    World.now = wake
    resume_meter()


def end(cause: str) -> None:
    """Hand over what outlives this interpreter. The desktop then ends the process."""
    tell("end", (cause, World.now, World.writable))
    for memory in (World.nvm, World.sleep_memory):
        sys.stdout.buffer.write(memory)
    sys.stdin.read()


def _busy() -> bool:
    shell = World.globals.get("shell")
    return not shell or bool(shell.busy)


def _serve() -> None:
    """Answer requests until one lets time pass."""
    global _until, _settling
    _report()
    while True:
        if not sys.stdin.buffer.readinto(_request):
            sys.exit()
        kind, first = _request[0], _request[1]
        if wire.ADVANCE <= kind <= wire.SETTLE:
            _until, _settling = World.now + first, kind == wire.SETTLE
            if first and (_busy() or not _settling):
                return
        else:
            try:
                _obey(kind, first, _request[2])
            except Exception as error:
                wire.fault(error)
        if kind > wire.TYPE:
            _report()


def _obey(kind: int, first: int, second: int) -> None:
    if kind <= wire.LIFT:
        World.touching = kind == wire.TOUCH
        World.raw[0], World.raw[1] = first, second
    elif kind == wire.TYPE:
        World.typed[World.typed_count] = first
        World.typed_count += 1
    elif kind == wire.TARGETS:
        _list_targets()
    elif kind == wire.REACH:
        _reach(*json.loads(sys.stdin.buffer.read(first)))
    elif kind == wire.WEIGH:
        gc.collect()
        micropython.mem_info()
        micropython.qstr_info()
        tell("modules", sorted(sys.modules))
    elif kind == wire.SQUEEZE:
        heap.squeeze(first)
    else:
        end("off")


def _report() -> None:
    _status[0] = World.now
    _status[1] = World.spent
    _status[2] = "shell" in World.globals
    _status[3] = World.typed_count > 0
    tell("ready", _status)


def _list_targets() -> None:
    shell = World.globals["shell"]
    _tell_each(shell.forms[-1].targets())  # one by one: a list of them all would need a long gap
    _tell_each(shell.inputs.silkscreen())


def _tell_each(targets: "Any") -> None:
    for target in targets:
        for index in range(5):
            _target[index] = target[index]
        tell("target", _target, at_once=False)


def _reach(path: "list[str]", arguments: "list[Any] | None") -> None:
    """Tell what a chain of attributes leads to, or what it returns. A list argument is a chain."""
    value = _follow(path)
    if arguments is not None:
        value = value(*[_follow(a) if isinstance(a, list) else a for a in arguments])
    if isinstance(value, bytearray):
        value = list(value)
    if value is None or isinstance(value, (bool, int, str, list, tuple)):
        tell("value", value)


def _follow(path: "list[str]") -> "Any":
    value = World.globals[path[0]]
    for name in path[1:]:
        value = getattr(value, name, None)
    return value
