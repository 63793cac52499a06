"""Ctrl-C and requests to terminate, delivered where it is safe to stop and save."""

import faulthandler
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
PATIENCE_S = 5.0
_STANDARD_ERROR = 2


@contextmanager
def on_stop_signal(react: Callable[[], None]) -> Iterator[None]:
    """Call `react` in place of being interrupted or killed.

    If the block then does not end, as when an added game loops, the process says where it is stuck
    and exits. Nothing more is saved, since a move may be half made.
    """
    asked = False

    def stop(*_: object) -> None:
        nonlocal asked
        if not asked:
            asked = True
            faulthandler.dump_traceback_later(PATIENCE_S, file=_STANDARD_ERROR, exit=True)
        react()

    before = {
        number: signal.signal(number, stop)
        for number in _STOPS
        if signal.getsignal(number) != signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if asked:
            faulthandler.cancel_dump_traceback_later()
