"""Carries the open forms across a restart: a deep sleep, or one for want of heap.

Each form is opened again with the arguments that it had, and is given back the attributes that
it lists as `remembered`. A dialog whose arguments cannot be written down is left closed.

The record is a version byte, then a list in JSON: whether the key cursor shows, the forms, and any
touches and keys that have yet to be acted on.
"""

import json
import sys

from palmtop.canvas import WHOLE
from palmtop.form import REPLAYED
from palmtop.memory import RESTARTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from palmtop.faults import Moment
    from palmtop.shell import Event, Shell

    Flat = list[Any]  # JSON's values, and lists of two that mark anything else

_RECORD = "screen"
# Format 1 names the forms of another release. Only an upgrade during deep sleep can meet it.
_FORMAT = b"\2"
_STORED = b"\1"  # the note for the next start


def _owners(shell: "Shell") -> "dict[str, object]":
    """What an argument may be, or be a function of, under names that outlast a restart."""
    owners: dict[str, object] = dict(sys.modules)
    for index, owner in enumerate([shell] + shell.forms):
        owners[str(index)] = owner
    return owners


def _flat(owners: dict[str, object], args: "Sequence[object]") -> "Flat":
    """The arguments in a form that JSON can hold. Raises ValueError if there is none."""
    flat: Flat = []
    waiting: list[object] = [tuple(args)]
    while waiting:
        item = waiting.pop()
        if item is None or isinstance(item, (bool, int, str)):
            flat.append(item)
        elif isinstance(item, (tuple, list, bytes)):
            flat.append(["tuple" if isinstance(item, tuple) else type(item).__name__, len(item)])
            waiting += list(item)[::-1]
        else:
            name = getattr(item, "__name__", "")
            found = [key for key, owner in owners.items() if getattr(owner, name, owner) == item]
            flat.append([min(found), name])
    return flat


def _nested(shell: "Shell", flat: "Flat") -> "tuple[Any, ...]":
    """The reverse of `_flat`."""
    done: Flat = []
    for item in flat[::-1]:
        if not isinstance(item, list):
            done.append(item)
        elif isinstance(item[1], str):
            key, name = item
            owner = ([shell] + shell.forms)[int(key)] if key.isdigit() else sys.modules[key]
            done.append(getattr(owner, name, owner))
        else:
            kind = {"tuple": tuple, "list": list, "bytes": bytes}[item[0]]
            done.append(kind([done.pop() for _ in range(item[1])]))
    return tuple(done.pop())


def write(shell: "Shell", moment: "Moment", events: "Sequence[Event]" = ()) -> bytes:
    """Store a moment's forms, and the events that are to follow it.

    Returns the note for the next start: empty if the store refused, so there is nothing to read.
    """
    forms, owners = [], _owners(shell)
    for path, args, values in moment.forms:
        try:
            forms.append((path, _flat(owners, args), _flat(owners, values)))
        except ValueError:
            events = ()  # they were meant for that dialog
            break
    owners.clear()
    saved = shell.board.store.save(_RECORD, lambda: _pieces(moment.keyed, forms, events))
    return _STORED if saved else b""


def _pieces(
    keyed: bool, forms: "list[tuple[str, Flat, Flat]]", events: "Sequence[Event]"
) -> "Iterator[bytes]":
    """The record, a value at a time: a heap that has run out may have no gap for all its text."""
    yield _FORMAT + b"[" + json.dumps(keyed).encode() + b",["
    for depth, (path, args, values) in enumerate(forms):
        yield b"," * (depth > 0) + b"[" + json.dumps(path).encode()
        for flat in (args, values):
            for at, item in enumerate(flat):  # there is always one: see `_flat`
                yield (b"," if at else b",[") + json.dumps(item).encode()
            yield b"]"
        yield b"]"
    yield b"]"
    for event in events:
        yield b"," + json.dumps(event[:4]).encode()
    yield b"]"


def read(shell: "Shell") -> None:
    """Bring back what `write` stored, over the app that has just opened."""
    record = shell.board.store.load(_RECORD) or b""
    if record[:1] != _FORMAT:
        return  # the app is saved apart, so nothing but a dialog is lost
    try:
        shell.inputs.keyed, forms, *events = json.loads(record[1:])
    except (ValueError, TypeError):
        return
    shell.scheduler.first(
        (shell.stack.repaint, WHOLE),
        (shell.sound, ()),  # an alert has beeped once already
        (_replay, shell, events),
    )
    shell.scheduler.first(*[(_reopen, shell, depth, form) for depth, form in enumerate(forms)])


def _replay(shell: "Shell", events: "Sequence[tuple[int, int, int, str]]") -> None:
    """Queue what the player did before a restart, and then what they have done during it."""
    if shell.board.woke == RESTARTED:
        shell.events[:] = [event[:4] + (shell.scene,) for event in shell.events]
    shell.events[:0] = [(kind, x, y, key, REPLAYED) for kind, x, y, key in events]


def _reopen(shell: "Shell", depth: int, written: "tuple[str, Flat, Flat]") -> None:
    path, args, values = written
    if depth == len(shell.forms):
        shell.stack.push(path, _nested(shell, args))
    form = shell.forms[-1]
    if depth + 1 == len(shell.forms) and form.opened[0] == path:
        cursor, *remembered = _nested(shell, values)
        for name, value in zip(form.remembered, remembered):
            setattr(form, name, value)
        form.cursor = cursor  # last, as a setter may move it
