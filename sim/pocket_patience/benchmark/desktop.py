"""How quick and how quiet the window is, measured in a fresh process."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pocket_patience.driving.sitting import Sitting
    from pocket_patience.window.loop import Window

_RUNS = 3
_CALM_SECONDS = 1
_IDLE_SECONDS = 2
_DEALS = 3


class Desktop(NamedTuple):
    ready_seconds: float
    frames_a_second: float
    idle_share: float


def measure() -> Desktop:
    """The best of a few runs. SDL's dummy drivers stand in unless others are named."""
    environment = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"} | dict(os.environ)
    runs = []
    for _ in range(_RUNS):
        with TemporaryDirectory() as data:
            command = [sys.executable, "-P", "-m", __name__, data, str(time.time())]
            printed = subprocess.check_output(command, env=environment)
        runs.append(json.loads(printed.splitlines()[-1]))
    ready, frames, idle = zip(*runs, strict=True)
    return Desktop(min(ready), max(frames), min(idle))


def _sit(data: Path, launched: float) -> Desktop:
    # Imported here, as their time counts and the parent needs none of them.
    from pocket_patience.driving.sitting import Sitting
    from pocket_patience.window.desktop import display
    from pocket_patience.window.loop import Window

    with display():
        sitting = Sitting("titano", data, None)
        with sitting.handheld:
            window = Window(sitting)
            window.frame(0)
            ready = time.time() - launched
            sitting.do("open four-column 1")
            measured = Desktop(ready, _frame_rate(sitting, window), _idle_share(window))
            window.close()
    return measured


def _frame_rate(sitting: "Sitting", window: "Window") -> float:
    """Frames that show a change, while cards fly from the deck."""
    handheld = sitting.handheld
    shown: list[tuple[float, int]] = []

    def landed() -> bool:
        shown.append((time.perf_counter(), handheld.machine.panel.version))
        return not handheld.shell.animating

    frames = seconds = 0.0
    for _ in range(_DEALS):
        for line in ("down deck", "wait 60", "up", "wait 30"):
            sitting.do(line)
        shown.clear()
        window.run(landed)
        frames += len({version for _, version in shown}) - 1
        seconds += shown[-1][0] - shown[0][0]
        handheld.settle()
    return frames / seconds


def _idle_share(window: "Window") -> float:
    _run_for(window, _CALM_SECONDS)
    used = time.process_time()
    _run_for(window, _IDLE_SECONDS)
    return (time.process_time() - used) / _IDLE_SECONDS


def _run_for(window: "Window", seconds: float) -> None:
    end = time.perf_counter() + seconds
    window.run(lambda: time.perf_counter() >= end)


if __name__ == "__main__":
    print(json.dumps(_sit(Path(sys.argv[1]), float(sys.argv[2]))))
