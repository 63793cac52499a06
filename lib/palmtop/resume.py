"""Carries the open forms across deep sleep, which restarts the program.

Each form is opened again with the arguments that it had, and is given back the attributes that
it lists as `remembered`. A dialog whose arguments cannot be written down is left closed.
"""

import json
import sys

from palmtop.canvas import WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from palmtop.shell import Shell

RECORD = "screen"
_FORMAT = b"\1"


def _owners(shell: "Shell") -> "dict[str, object]":
    """What an argument may be, or be a function of, under names that outlast a restart."""
    owners: dict[str, object] = dict(sys.modules)
    for index, owner in enumerate([shell] + shell.forms):
        owners[str(index)] = owner
    return owners


def _flat(shell: "Shell", args: "tuple[Any, ...]") -> "list[Any]":
    """The arguments as a flat list for JSON. A list in it is a mark, and anything else a value."""
    owners = _owners(shell)
    flat: list[Any] = []
    waiting: list[Any] = [args]
    while waiting:
        item = waiting.pop()
        if item is None or isinstance(item, (bool, int, str)):
            flat.append(item)
        elif isinstance(item, (tuple, list, bytes)):
            flat.append([type(item).__name__, len(item)])
            waiting += list(item)[::-1]
        else:
            name = getattr(item, "__name__", "")
            found = [key for key, owner in owners.items() if getattr(owner, name, owner) == item]
            flat.append([min(found), name])  # ValueError if there is none
    return flat


def _nested(shell: "Shell", flat: "list[Any]") -> "Any":
    """The reverse of `_flat`."""
    owners = _owners(shell)
    done: list[Any] = []
    for item in flat[::-1]:
        if not isinstance(item, list):
            done.append(item)
        elif isinstance(item[1], str):
            done.append(getattr(owners[item[0]], item[1], owners[item[0]]))
        else:
            kind = {"tuple": tuple, "list": list, "bytes": bytes}[item[0]]
            done.append(kind([done.pop() for _ in range(item[1])]))
    return done.pop()


def write(shell: "Shell") -> bytes:
    """Store what is on the screen. Returns a note for `read`: none if the app alone says it all."""
    forms = []
    for form in shell.forms:
        path, args = form.opened
        kept = ("cursor",) + form.remembered
        try:
            forms.append(
                (
                    path,
                    _flat(shell, args),
                    _flat(shell, tuple([getattr(form, name) for name in kept])),
                )
            )
        except ValueError:
            break
    if len(forms) == 1 and not (shell.inputs.keyed or shell.app.remembered):
        return b""
    record = _FORMAT + json.dumps((shell.inputs.keyed, forms)).encode()
    return _FORMAT * shell.board.store.save(RECORD, record)


def read(shell: "Shell", note: bytes) -> None:
    """Queue the opening of what `write` stored, over the app that has just been launched."""
    record = shell.board.store.load(RECORD) if note == _FORMAT else None
    try:
        shell.inputs.keyed, forms = json.loads((record or b"")[1:])
        for depth, (path, args, values) in enumerate(forms):
            shell.later(_reopen, shell, depth, path, args)
            shell.later(_remind, shell, depth, path, values)
    except (ValueError, TypeError):
        pass  # the app is saved apart, so nothing but a dialog is lost
    shell.later(shell.redraw, WHOLE)
    shell.later(shell.sound, ())  # an alert has beeped once already


def _reopen(shell: "Shell", depth: int, path: str, args: "list[Any]") -> None:
    if depth == len(shell.forms):
        shell.push(path, _nested(shell, args))


def _remind(shell: "Shell", depth: int, path: str, values: "list[Any]") -> None:
    form = shell.forms[-1]
    if depth + 1 == len(shell.forms) and form.opened[0] == path:
        for name, value in zip(("cursor",) + form.remembered, _nested(shell, values)):
            setattr(form, name, value)
