"""A board whose processor is MicroPython, with the part of Machine that a Handheld needs."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

from pocket_patience.driving.places import Point, Target
from pocket_patience.flash.nvm import GEOMETRY
from pocket_patience.rig.inside import wire
from pocket_patience.rig.process import DeviceFault, Process, usable
from pocket_patience.virtual.boards import Description
from pocket_patience.virtual.commissioning import calibration_pixels
from pocket_patience.virtual.console import KEYS

_RAW_LOW, _RAW_SPAN = 300, 3500
_SLEEP_MEMORY = 256
_WAKING_TAP_MS = 30
_FACTS = "board_id port processor platform size touch pins built_in_display fuel_gauge"
_COMMISSIONING = "commissioning.py"
_CALIBRATE = """from hardware.calibration import calibrate
from hardware.setup import connect
board = connect()
assert board.pen.calibrated or calibrate(board, %r, %r)
"""

_Result = TypeVar("_Result")


class Frame(NamedTuple):
    """A refresh: the simulated time, the real time that device code has run, and the pixels."""

    now_ms: int
    spent_us: int
    pixels: int


class Weight(NamedTuple):
    """The heap after a collection, in bytes."""

    live: int
    largest_free: int
    names: int  # interned by device code
    modules: list[str]


class RigMachine:
    """Any fault of the device's is raised at once, as DeviceFault.

    So is a MemoryError that it catches, unless it `may_run_out`. Each is then kept in `shortages`,
    and the resets that follow one are counted as `restarts`.
    """

    def __init__(
        self,
        board: Description,
        drive: Path,
        heap: int,
        *,
        weigh_imports: bool,
        may_run_out: bool,
        pixel_ns: int,
    ) -> None:
        self._pixel_ns, self._may_run_out = pixel_ns, may_run_out
        self._squeeze: int | None = None
        self.shortages: list[str] = []
        self.restarts, self._ran_out = 0, False
        self.board = board
        self.panel = SimpleNamespace(width=min(board.size), height=max(board.size))
        self.faults: list[str] = []
        self.halted = None
        self.boots = self.now = self.spent_us = self._own_names = 0
        self.has_shell = self.typing = self.deep_asleep = False
        self.frames: list[Frame] = []
        self.deepest: list[tuple[str, int]] = []  # each frame's place, and the bytes up to it
        self.imports: list[tuple[str, Any]] = []
        self.opened: list[str] = []
        self.ran: set[str] = set()  # the modules' files
        self._drive, self._heap, self._weigh_imports = drive, heap, weigh_imports
        self.glass = SimpleNamespace(pen=None)  # raw values
        self._process: Process | None = None
        size, _, blank = GEOMETRY[board.port]
        self._kept: dict[str, Any] = {"nvm": (blank * size).hex()}
        self._lose_power()

    def commission(self) -> None:
        """Calibrate the pen, as an owner does once."""
        pixels = calibration_pixels(self.panel.width, self.panel.height)
        script = self._drive / _COMMISSIONING
        script.write_text(_CALIBRATE % ([self._raw(*pixel) for pixel in pixels], pixels))
        self._kept["writable"] = True
        self._run(_COMMISSIONING)
        script.unlink()
        self._lose_power()

    def power_on(self) -> None:
        self._kept["writable"] = self.board.processor == "ESP32"
        if (self._drive / "boot.py").exists():
            self._run("boot.py")
        self._run_code()

    def power_off(self) -> None:
        self._ask(wire.POWER_OFF)
        self._lose_power()

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process, self.has_shell, self.deep_asleep = None, False, False

    def advance(self, ms: int) -> None:
        self._ask(wire.ADVANCE, ms)

    def advance_while(self, condition: Callable[[], bool], ms: int) -> None:
        while condition():
            self.advance(ms)

    def settle(self, longest_ms: int) -> None:
        boots = None
        while boots != self.boots:
            boots = self.boots
            self._ask(wire.SETTLE, longest_ms)

    def touch(self, x: int, y: int) -> None:
        self._before_input()
        self.glass.pen = self._raw(x, y)
        self._running().send(wire.TOUCH, *self.glass.pen)

    def lift(self) -> None:
        self.glass.pen = None
        self._running().send(wire.LIFT)

    def wake(self) -> None:
        """End a deep sleep, as a player does: with a tap."""
        if self.deep_asleep:
            self.touch(1, 1)
            self.advance(_WAKING_TAP_MS)
            self.lift()
            self.advance(_WAKING_TAP_MS)

    def press(self, key: str) -> None:
        self.type(KEYS[key])

    def type(self, text: str) -> None:
        self._before_input()
        self.typing = True
        for byte in text.encode(errors="surrogateescape"):
            self._running().send(wire.TYPE, byte)

    def call(self, function: Callable[[], _Result]) -> _Result:
        return function()

    def targets(self) -> list[Target]:
        return [Target(*target) for target in self._ask(wire.TARGETS)]

    def reach(self, path: list[str], arguments: list[Any] | None) -> list[Any]:
        """Follow attributes from a global of code.py, and call with any arguments.

        Gives a plain result in a list of one, and nothing for any other object.
        """
        text = json.dumps([path, arguments]).encode()
        return self._ask(wire.REACH, len(text), text)

    def weigh(self) -> Weight:
        [modules] = self._ask(wire.WEIGH)
        free, blocks, names = self._take_figures("free: ", "max free sz: ", "n_qstr=")
        return Weight(usable(self._heap) - free, 32 * blocks, names - self._own_names, modules)

    def squeeze(self, left: int) -> None:
        """At the next touch or key, take all the free heap but so many bytes, until `release`."""
        self._squeeze = left

    def release(self) -> None:
        self._squeeze = None
        self._ask(wire.SQUEEZE, -1)

    def _before_input(self) -> None:
        left, self._squeeze = self._squeeze, None
        if left is not None:
            self._ask(wire.SQUEEZE, left)

    def _take_figures(self, *labels: str) -> list[int]:
        """Read what MicroPython last printed after each label, and clear the console."""
        console = self._running().console
        figures = [int(re.findall(rf"{label}(\d+)", "".join(console))[-1]) for label in labels]
        console.clear()
        return figures

    def _raw(self, x: int, y: int) -> Point:
        if self.board.touch == "ft5336":
            return x, y
        return (
            _RAW_LOW + _RAW_SPAN * x // self.panel.width,
            _RAW_LOW + _RAW_SPAN * y // self.panel.height,
        )

    def _lose_power(self) -> None:
        self._kept["sleep_memory"] = bytes(_SLEEP_MEMORY).hex()
        self._kept["woke"] = False

    def _running(self) -> Process:
        if not self._process:
            raise DeviceFault("code.py is not running")
        return self._process

    def _run_code(self) -> None:
        self.boots += 1
        self._run("code.py")

    def _run(self, file: str) -> None:
        """Start an interpreter. code.py runs up to its first sleep, any other file to its end."""
        board = self.board
        setup = {
            "file": file,
            "attended": file == "code.py",
            "drive": self._drive.name,
            "now": self.now,
            "pen": self.glass.pen,
            "kept": self._kept,
            "pixel_ns": self._pixel_ns,
            "may_run_out": self._may_run_out,
            "weigh_imports": self._weigh_imports and file == "code.py",
        }
        setup["maker"] = board.panel.maker
        for fact in _FACTS.split():
            setup[fact] = getattr(board, fact)
        self._file, self._process = file, Process(self._drive.parent, self._heap, setup)
        self._listen()

    def _ask(self, kind: int, number: int = 0, text: bytes = b"") -> list[Any]:
        self._running().send(kind, number, 0, text)
        return self._listen()

    def _listen(self) -> list[Any]:
        """Take messages until the device waits again, and give those that are answers."""
        answers: list[Any] = []
        while True:
            try:
                kind, content = self._running().receive()
            except DeviceFault:
                self.close()
                raise
            if kind == "ready":
                self.now, self.spent_us, self.has_shell, self.typing = content
                return answers
            if kind == "end":
                self._follow_end(*content)
                return answers
            if kind == "frame":
                self.frames.append(Frame(*content))
            elif kind == "sealed":
                [self._own_names] = self._take_figures("n_qstr=")
            elif kind == "ran_out":
                self.shortages.append("".join(self._running().console))
                self._running().console.clear()
                self._ran_out = True
            elif kind == "deep_asleep":
                self.deep_asleep = True
            elif kind == "opened":
                self.opened.append(content)
            elif kind == "ran":
                self.ran.add(content)
            elif kind == "stack":
                if not self.deepest or content[-1][1] > self.deepest[-1][1]:
                    self.deepest = [tuple(frame) for frame in content]
            elif kind in ("importing", "imported"):
                self.imports.append((kind, content))
            else:
                answers.append(content)

    def _follow_end(self, cause: str, now: int, writable: bool) -> None:
        process, self.now = self._running(), now
        for memory in ("nvm", "sleep_memory"):
            self._kept[memory] = process.read(len(self._kept[memory]) // 2).hex()
        self._kept["writable"] = writable
        self.close()
        self.restarts += self._ran_out and cause == "reset"
        self._ran_out = False
        if self._file == "code.py":
            self._kept["woke"] = cause == "woke"
        if cause in ("reset", "woke"):
            self.power_on()
        elif cause == "reload":
            self._run_code()
        elif cause == "finished" and self._file == "code.py":
            raise DeviceFault("".join(process.console) + "code.py ended")
