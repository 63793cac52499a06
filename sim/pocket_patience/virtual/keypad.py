"""`keypad`: buttons that the firmware scans in the background."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from pocket_patience.virtual.lockstep import Clock
from pocket_patience.virtual.pins import Pin, PinUser


class Event(NamedTuple):
    key_number: int
    pressed: bool


class Keys(PinUser):
    """It is its own `events` queue."""

    def __init__(
        self,
        clock: Clock,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
    ) -> None:
        super().__init__(*pins)
        self.events = self
        self._clock = clock
        self._active = value_when_pressed
        self._pull = pull
        self._interval = round(interval * 1000)
        self._due = clock.now
        self._pressed = [False] * len(pins)
        self._queue: deque[Event] = deque()
        clock.background.append(self._scan)

    def get(self) -> Event | None:
        return self._queue.popleft() if self._queue else None

    def clear(self) -> None:
        self._queue.clear()

    def deinit(self) -> None:
        if self.pins:
            self._clock.background.remove(self._scan)
        super().deinit()

    def _scan(self) -> None:
        if self._clock.now < self._due:
            return
        self._due = self._clock.now + self._interval
        for number, pin in enumerate(self.pins):
            level = pin.sense()
            pressed = not self._pull if level is None else (level > 0.5) == self._active
            if pressed != self._pressed[number]:
                self._pressed[number] = pressed
                self._queue.append(Event(number, pressed))
