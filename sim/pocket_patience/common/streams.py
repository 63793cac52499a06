"""Standard output and error that may be closed, full, or left by their reader."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO


class OutputLost(Exception):
    """Not an OSError, which the code in hand would take for a failure of its own files."""


class Guarded:
    """A stream that notes its first `failure`, and from then on drops what it is given."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.failure: OSError | None = None
        self.is_vital = False  # whether a failure raises OutputLost

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._try(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            self.failure = error
            with open(os.devnull, "wb") as nowhere:  # Python flushes the stream again at exit
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self.is_vital:
                raise OutputLost from None


@contextmanager
def guarded_streams() -> Iterator[Guarded]:
    """Guards both, and gives standard output. One that was closed at the start leads nowhere."""
    # Or the next file to be opened, such as the saves, would get that stream's number.
    while (nowhere := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(nowhere, True)
    with open(nowhere, "w", encoding="utf-8", errors="replace") as spare:
        output, errors = Guarded(sys.stdout or spare), Guarded(sys.stderr or spare)
        with redirect_stdout(output), redirect_stderr(errors):
            try:
                yield output
            finally:
                output.is_vital = False
                output.flush()
