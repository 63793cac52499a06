"""Plays note sequences as a step of the event loop."""

import pwmio
from microcontroller import delay_us
from micropython import const

from hardware.clock import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from digitalio import DigitalInOut

    # Sounds (hz, level) until called again. Level 0 is silence, and 32,768 the loudest.
    Voice = Callable[[int, int], None]

_SHORT = const(60)
_HIGHEST = const(9600)  # an ESP32's timer goes wrong from 9.7 kHz


def buzzer(pin: object) -> "Voice":
    """A piezo on one PWM output, made once: making and releasing them uses up a board's timers."""
    output = pwmio.PWMOut(pin, duty_cycle=0, frequency=440, variable_frequency=True)

    def sound(hz: int, level: int) -> None:
        output.duty_cycle = 0
        if level:
            output.frequency = hz
            output.duty_cycle = level  # a narrower pulse is quieter

    return sound


class Piezo:
    """`volume` is 0 to 3. With volume 0, or with no voice, nothing plays and nothing waits.

    `amplifier` is the switch of a speaker's. It hisses, so it is on only while a tune plays.
    """

    volume = 3
    playing = False

    def __init__(self, voice: "Voice | None", amplifier: "DigitalInOut | None" = None) -> None:
        self._voice = voice
        self._amplifier = amplifier
        self._notes: Sequence[int] = ()
        self._at = 0
        self._began = self._ms = 0  # of the note that is sounding

    def play(self, notes: "Sequence[int]") -> None:
        """Start hz, ms, hz, ms ... in place of whatever plays. 0 Hz is a rest."""
        if not (self._voice and self.volume):
            self.stop()
            return
        if self._amplifier:
            self._amplifier.value = True
        self._notes = notes
        self._at = self._ms = 0
        self.playing = True
        self.tick()

    def tick(self) -> int:
        """Start the next note if it is due. Returns ms until the one after, or 0 when silent."""
        if not (self.playing and self._voice):
            return 0
        left = self._ms - since(self._began)
        while left <= 0:
            if self._at >= len(self._notes):
                self.stop()
                return 0
            hz, left = self._notes[self._at], self._notes[self._at + 1]
            self._at += 2
            self._began, self._ms = now(), left
            self._voice(min(hz, _HIGHEST), 512 << 2 * self.volume if hz else 0)
        return left

    def stop(self) -> None:
        """Fall silent now."""
        if self.playing and self._voice:
            self._voice(0, 0)
        if self._amplifier:
            self._amplifier.value = False
        self.playing = False
        self._notes = ()

    def settle(self) -> None:
        """Wait out a short note, which a refresh or a flash write would otherwise stretch."""
        left = self._ms - since(self._began)
        if self.playing and self._voice and left <= _SHORT:
            if left > 0 and self._notes[self._at - 2]:
                delay_us(1000 * left)
            self._voice(0, 0)
