"""The piezo, heard through the computer's sound device."""

import threading
from collections import deque
from typing import Any

import pygame
from pygame._sdl2 import mixer  # type: ignore[attr-defined]

from pocket_patience.driving.sound import LEAD_MS, RATE, Listener, Span, SquareWave, samples_in
from pocket_patience.virtual.machine import Machine
from pocket_patience.window.desktop import quietly

_CHUNK_SAMPLES = 512
_MOST_LAG_MS = 80


class Backlog:
    """Sound that the device has made and the speaker has yet to play. Two threads share it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queue: deque[tuple[float, float, int]] = deque()
        self._last = (0.0, 0.0)
        self._oscillator = SquareWave()
        self.silent = True  # nothing waits, and the last note has faded

    def add(self, spans: list[Span]) -> None:
        with self._lock:
            for hz, loudness, ms in spans:
                waiting = sum(samples for _, _, samples in self._queue)
                if not waiting and not self._last[0]:
                    if not hz:
                        continue
                    self._queue.append((0, 0, samples_in(LEAD_MS)))
                self.silent = False
                # To catch up, shorten what has already begun: a rest or a held note.
                behind = waiting > samples_in(_MOST_LAG_MS) and self._last == (hz, loudness)
                if not behind:
                    self._queue.append((hz, loudness, samples_in(ms)))
                self._last = hz, loudness

    def take(self, count: int) -> bytes:
        """The next samples. When the simulator is late the last note holds, as on a busy board."""
        pieces = []
        with self._lock:
            self.silent = not self._queue and not self._last[0]
            while count:
                hz, loudness, samples = (
                    self._queue.popleft() if self._queue else (*self._last, count)
                )
                if samples > count:
                    self._queue.appendleft((hz, loudness, samples - count))
                    samples = count
                pieces.append(self._oscillator.render(hz, loudness, samples))
                count -= samples
        return b"".join(pieces)


class Speaker:
    """Silent where there is no sound device."""

    def __init__(self, machine: Machine) -> None:
        self._backlog = Backlog()
        self._listener = Listener(machine)
        self.audible = False
        try:
            with quietly():
                pygame.mixer.init(RATE, -16, 1, _CHUNK_SAMPLES, allowedchanges=0)
        except pygame.error:
            return
        mixer.set_post_mix(self._fill)
        self.audible = True

    def close(self) -> None:
        # Only the mixer's quit lets go of the interpreter's lock while it waits for `_fill`.
        # Closing an AudioDevice, or unhooking first, can deadlock.
        pygame.mixer.quit()
        mixer.set_post_mix(None)

    def listen(self) -> None:
        """Queue what the piezo has done since the last call."""
        spans = self._listener.spans()
        if self.audible:
            self._backlog.add(spans)

    def _fill(self, _: Any, buffer: Any) -> None:
        if not self._backlog.silent:  # else the mixer's own zeros will do
            buffer[:] = self._backlog.take(len(buffer) // 2)
