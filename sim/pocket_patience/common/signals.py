"""Ctrl-C and requests to terminate, delivered where it is safe to stop and save."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


@contextmanager
def on_stop_signal(react: Callable[[], None]) -> Iterator[None]:
    """Call `react` in place of being interrupted or killed."""
    before = {
        number: signal.signal(number, lambda *_: react())
        for number in _STOPS
        if signal.getsignal(number) != signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
