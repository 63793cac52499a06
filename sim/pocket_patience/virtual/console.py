"""The serial console: what is typed to the device, and what it prints."""

import sys
import traceback
from collections import deque
from pathlib import Path

from pocket_patience.common.errors import WrongAnswer

# What a terminal sends for each key.
KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "a": "\x01",
    "b": "\x02",
    "menu": "\t",
    "home": "\x0c",
    "power": "\x10",
    "find": "\x06",
    "calc": "\x0b",
}


class Unread:
    """The bytes that have been typed, and that the device has yet to read."""

    def __init__(self) -> None:
        self._bytes: deque[int] = deque()

    def __len__(self) -> int:
        return len(self._bytes)

    def extend(self, text: str) -> None:
        """As UTF-8. A lone surrogate such as "\\udcd7" is that one stray byte."""
        self._bytes.extend(text.replace("\r", "\n").encode(errors="surrogateescape"))

    def take(self) -> int:
        return self._bytes.popleft()

    def has_ctrl_c(self) -> bool:
        return 3 in self._bytes

    def clear(self) -> None:
        self._bytes.clear()


class Console:
    """Output goes to standard error. `text` is the end of this run's, and `faults` never clears."""

    def __init__(self) -> None:
        self.typed = Unread()
        self.text = ""
        self.faults: list[str] = []

    def readinto(self, buffer: bytearray) -> None:
        if len(buffer) > len(self.typed):
            raise RuntimeError("sys.stdin.readinto would wait for ever")
        for at in range(len(buffer)):
            buffer[at] = self.typed.take()

    def write(self, text: str) -> None:
        self.text = (self.text + text)[-4000:]
        sys.stderr.write(text)

    def print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        self.write(sep.join(map(str, values)) + end)

    def print_exception(self, error: BaseException) -> None:
        self.write("".join(self.format_exception(error)))

    def format_exception(self, error: BaseException) -> list[str]:
        """As a board gives it: without the simulator's own frames. It counts as a fault."""
        if isinstance(error, WrongAnswer):  # it names the place, where the frames are all ours
            self.faults.append(f"{error}\n")
            return self.faults[-1:]
        report = traceback.TracebackException.from_exception(error)
        simulator = Path(__file__).parent
        report.stack[:] = [
            frame
            for frame in report.stack
            if simulator not in Path(frame.filename).parents
            and Path(frame.filename) != simulator.with_name("machine.py")
        ]
        self.faults.append("".join(report.format()))
        return self.faults[-1:]
