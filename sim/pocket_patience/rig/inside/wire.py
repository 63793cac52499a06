"""The line to the desktop. Messages go out among the console's text, each after a mark."""

# MicroPython's own modules differ from the ones that mypy knows.
# mypy: disable-error-code="arg-type, attr-defined, call-arg, call-overload"

import io
import json
import sys

MARK = "\x1e"

# A request is three 32-bit ints: one of these, and two numbers. The first three get no answer.
TOUCH, LIFT, TYPE, ADVANCE, SETTLE, TARGETS, REACH, WEIGH, SQUEEZE, POWER_OFF = range(10)

# Written straight out, a message would take a system call for each letter. These two have their
# room from the start, so that none is taken from the device.
_draft, _outgoing = io.BytesIO(), bytearray(1024)
_draft.write(bytes(8192))
_draft.seek(0)
_MOST_WAITING = 1024


def tell(kind: str, content: object = None, at_once: bool = True) -> None:
    """What need not be told `at_once` goes along with a later message."""
    print(MARK, kind, end=" ", file=_draft)
    json.dump(content, _draft)
    print(file=_draft)
    left = _draft.tell()
    if at_once or left > _MOST_WAITING:
        _draft.seek(0)
        while left:
            left -= sys.stdout.buffer.write(_outgoing, _draft.readinto(_outgoing, left))
        _draft.seek(0)


def fault(error: object) -> None:
    """Print a traceback. The desktop then ends the run."""
    sys.print_exception(error)
    tell("fault")
