"""The line to the desktop. Messages go out among the console's text, each after a mark."""

import json
import sys

MARK = "\x1e"

# A request is three 32-bit ints: one of these, and two numbers. The first three get no answer.
TOUCH, LIFT, TYPE, ADVANCE, SETTLE, TARGETS, REACH, WEIGH, SQUEEZE, POWER_OFF = range(10)


def tell(kind: str, content: object = None) -> None:
    print(MARK, kind, end=" ")
    json.dump(content, sys.stdout)
    print()


def fault(error: object) -> None:
    """Print a traceback. The desktop then ends the run."""
    sys.print_exception(error)  # type: ignore[attr-defined]
    tell("fault")
