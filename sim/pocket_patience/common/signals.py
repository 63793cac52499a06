"""Ctrl-C and requests to terminate, delivered where it is safe to stop and save."""

import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
PATIENCE_S = 5.0  # of the processor's time, so that waiting for a reader or a disk does not count


@contextmanager
def on_stop_signal(react: Callable[[], None]) -> Iterator[None]:
    """Call `react` in place of being interrupted or killed.

    If the block then works on without end, as when an added game loops, the process says where it
    is and exits. Nothing more is saved, since a move may be half made.
    """
    ended = threading.Event()

    def stop(*_: object) -> None:
        threading.Thread(target=_exit_if_stuck, args=[ended], daemon=True).start()
        react()

    before = {
        number: signal.signal(number, stop)
        for number in _STOPS
        if signal.getsignal(number) != signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        ended.set()
        for number, handler in before.items():
            signal.signal(number, handler)


def _exit_if_stuck(ended: threading.Event) -> None:
    limit = time.process_time() + PATIENCE_S
    while not ended.wait(0.1):
        if time.process_time() > limit:
            for thread, frame in sys._current_frames().items():
                if thread != threading.get_ident():
                    print("It does not stop. A thread is here:", file=sys.stderr)
                    traceback.print_stack(frame, limit=4)
            print("Ended without saving.", file=sys.stderr, flush=True)
            os._exit(1)
