"""One MicroPython process, and the desktop's end of inside/wire.py."""

import contextlib
import json
import os
import struct
import subprocess
import threading
from pathlib import Path
from typing import Any

from pocket_patience.rig.inside.wire import MARK
from pocket_patience.rig.interpreter import micropython

# What is left of `-X heapsize` after the collector's own tables: 3 bits a 32-byte block.
_USABLE = 256 / 259
_ROOM_FOR_THE_RIG = 192 * 1024  # each collection walks all of it
_NAME_ENTRY = 11
_PATIENCE_SECONDS = 300
_START = "r = [bytearray(%d)]; from inside.main import main; main(r)"


class DeviceFault(Exception):
    """Device code printed a traceback, ran out of memory, or stopped. Holds what it printed."""


def usable(heap: int) -> int:
    """The bytes that a heap of this many bytes has for objects."""
    return int(heap * _USABLE) // 32 * 32


def _explained(traceback: str) -> str:
    """When the table of interned names cannot grow, MicroPython reports its entries as bytes."""
    for entries in (640, 1280, 2560):
        if traceback.endswith(f"allocating {entries} bytes"):
            return (
                f"{traceback}\nProbably {entries} entries, not bytes: interned name number "
                f"{entries - 19} needs {entries * _NAME_ENTRY:,} bytes in one piece."
            )
    return traceback


class Process:
    def __init__(self, folder: Path, heap: int, setup: dict[str, Any]) -> None:
        self.console: list[str] = []
        text = json.dumps(setup).encode()
        command = [
            str(micropython()),
            *("-X", f"heapsize={heap + _ROOM_FOR_THE_RIG}"),
            *("-c", _START % usable(heap)),
            str(len(text)),
        ]
        self._process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | {"MICROPYPATH": "."},  # the usual one names the home folder
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._input.write(text)
        # Device code that never sleeps again would otherwise hang a test run.
        self._watchdog = threading.Timer(_PATIENCE_SECONDS, self._process.kill)
        self._watchdog.daemon = True
        self._watchdog.start()

    def send(self, kind: int, first: int = 0, second: int = 0, text: bytes = b"") -> None:
        self._input.write(struct.pack("=3i", kind, first, second) + text)

    def receive(self) -> tuple[str, Any]:
        """The next message's kind and content. Text before it goes to `console`."""
        with contextlib.suppress(BrokenPipeError):
            self._input.flush()
        while line := self._output.readline().decode(errors="replace"):
            text, mark, message = line.partition(MARK)
            if text:
                self.console.append(text)
            if mark:
                kind, content = message.split(maxsplit=1)
                if kind == "fault":
                    raise DeviceFault(_explained("".join(self.console).strip()))
                return kind, json.loads(content)
        raise DeviceFault("".join(self.console) + "MicroPython stopped, or hung and was stopped")

    def read(self, count: int) -> bytes:
        return self._output.read(count)

    def close(self) -> None:
        self._watchdog.cancel()
        self._process.kill()
        self._process.wait()
        self._output.close()
        with contextlib.suppress(BrokenPipeError):
            self._input.close()
