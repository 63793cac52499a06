"""Estimates of a board's speed, from the time that device code takes under MicroPython."""

import itertools
from collections import defaultdict
from statistics import median
from typing import NamedTuple

from pocket_patience.benchmark.moves import DEAL, tapped_moves
from pocket_patience.driving.live_board import SAMPLE_MS
from pocket_patience.driving.pen import RELEASE_MS, TAP_SAMPLES
from pocket_patience.rig.handheld import HEAP_NEEDED, Rig
from pocket_patience.virtual.boards import describe

# How many times slower than desktop MicroPython. The ESP32 has no figure, and takes the worse.
_SLOWER = {"samd51": 125, "rp2040": 200, "esp32": 200}
_COMPOSING_NS = 4000
_BITS_A_PIXEL = 16
SLOW_BUS_HZ = {"crowpanel-35": 13_300_000}  # 20 MHz, and three bytes a pixel for two
_USUAL_BUS_HZ = 24_000_000
_RUNS = 5
_TITLES = {"four-column": "4 Column", "montana": "Montana", "four-kings": "Four Kings"}

_Work = tuple[int, int]  # microseconds of device code here, and pixels
_Samples = dict[tuple[str, str], list[_Work]]  # by kind and game


class Speed(NamedTuple):
    """Each is the median of the slowest game."""

    pen_up_ms: float
    frames_a_second: float
    screen_change_ms: float


def estimate(board: str, heap: int = HEAP_NEEDED) -> Speed:
    slower = _SLOWER[describe(board).port]
    pixel_ns = _COMPOSING_NS + _BITS_A_PIXEL * 10**9 // SLOW_BUS_HZ.get(board, _USUAL_BUS_HZ)
    runs = [_sample(board, heap, pixel_ns) for _ in range(_RUNS)]

    def milliseconds(kind: str, game: str) -> float:
        # The runs do the same work, so each step's fastest time is the least disturbed.
        steps = map(min, zip(*(run[kind, game] for run in runs), strict=True))
        costs = [spent * slower / 1e3 + pixels * pixel_ns / 1e6 for spent, pixels in steps]
        return float(median(costs))

    pen_up, frame, change = (
        max(milliseconds(kind, game) for game in _TITLES) for kind in ("pen-up", "frame", "change")
    )
    return Speed(pen_up, 1000 / max(frame, SAMPLE_MS), change)


def _sample(board: str, heap: int, pixel_ns: int) -> _Samples:
    samples: _Samples = defaultdict(list)
    with Rig(board, heap, pixel_ns=pixel_ns) as rig:
        for game, title in _TITLES.items():
            rig.open(game, DEAL)
            for tap in tapped_moves(game):
                refreshes = _tap(rig, tap.target)
                if tap.moves_a_card:
                    samples["pen-up", game].append(refreshes[0])
                    samples["frame", game] += refreshes[1:-1]
            rig.tap("Applications")
            spent, pixels = map(sum, zip(*_tap(rig, title), strict=True))
            samples["change", game].append((spent, pixels))
    return samples


def _tap(rig: Rig, target: str) -> list[_Work]:
    """The work up to each refresh that follows the pen's lift."""
    machine = rig.machine
    rig.down(target)
    rig.wait(TAP_SAMPLES * SAMPLE_MS)
    machine.frames.clear()
    marks = [machine.spent_us]
    rig.up()
    rig.wait(RELEASE_MS)
    rig.settle()
    frames = [frame for frame in machine.frames if frame.pixels]
    marks += [frame.spent_us for frame in frames]
    spans = [end - start for start, end in itertools.pairwise(marks)]
    return [(span, frame.pixels) for span, frame in zip(spans, frames, strict=True)]
