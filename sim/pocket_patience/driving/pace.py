"""Keeps simulated time level with real time, frame by frame, for the window and the page."""

import time

from pocket_patience.driving.live_board import LiveBoard

_BUSY_FRAME_S = 0.010
_IDLE_FRAME_S = 0.033
# The most simulated time in one frame. A slow computer slows the cards down, and skips nothing.
_BUSY_STEP_MS = 20
_IDLE_STEP_MS = 100
_ALERT_S = 0.3  # how long after input the frames stay quick


class Pace:
    def __init__(self, board: LiveBoard) -> None:
        self._board = board
        self._simulated = self._began = time.perf_counter()
        self._alert_until = 0.0

    def stir(self) -> None:
        """There has been input."""
        self._alert_until = time.perf_counter() + _ALERT_S

    def step(self) -> int:
        """Begin a frame: how many milliseconds are to pass in it."""
        self._began = time.perf_counter()
        owed = int((self._began - self._simulated) * 1000)
        self._simulated += owed / 1000
        return min(owed, _BUSY_STEP_MS if self._busy() else _IDLE_STEP_MS)

    def rest(self) -> float:
        """End a frame: the seconds until the next."""
        length = _BUSY_FRAME_S if self._busy() else _IDLE_FRAME_S
        return max(0, self._began + length - time.perf_counter())

    def _busy(self) -> bool:
        shell = self._board.shell
        alert = self._board.machine.glass.pen or time.perf_counter() < self._alert_until
        return bool(alert or (shell and shell.busy))
