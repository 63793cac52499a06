"""What the piezo sounds like: its tones as they come, and as 16-bit samples."""

import io
import wave
from array import array
from collections.abc import Iterable

from pocket_patience.virtual.machine import Machine

Span = tuple[float, float, float]  # hz (0 is silence), loudness, ms

LEAD_MS = 20  # tones arrive a frame at a time: starting this late keeps their lengths true
RATE = 44_100
LONGEST_SILENCE_MS = 10_000

_PEAK = 16_000
_FADE_STEP = 1000 / RATE  # a tone fades in or out within a millisecond, so it never clicks


def samples_in(ms: float) -> int:
    return round(ms * RATE / 1000)


class Listener:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._heard_until: float = 0
        self._tones_heard = 0

    def spans(self) -> list[Span]:
        """What the piezo has done since the last call. The last span goes on until the next."""
        machine = self._machine
        spans: list[Span] = []

        def reach(until: float, hz: float, loudness: float) -> None:
            if until > self._heard_until:
                spans.append((hz, loudness, until - self._heard_until))
                self._heard_until = until

        for start, hz, ms, loudness in machine.tones[self._tones_heard :]:
            reach(start, 0, 0)
            reach(start + ms, hz, loudness)
        self._tones_heard = len(machine.tones)
        if not machine.sounding:
            # Even with no length, this ends the last note.
            spans.append((0, 0, max(0, machine.now - self._heard_until)))
            self._heard_until = machine.now
        elif machine.now - self._heard_until > LEAD_MS:  # a click is queued whole, once it ends
            reach(machine.circuit.ear.since, 0, 0)
            reach(machine.now, *machine.sounding)
        return spans


class SquareWave:
    """An oscillator whose phase carries on from one call to the next."""

    def __init__(self) -> None:
        self._phase = 0.0
        self._step = 0.0
        self._level = 0.0

    def render(self, hz: float, loudness: float, count: int) -> bytes:
        """The next `count` samples. 0 Hz is silence."""
        if 0 < hz < RATE / 2:
            self._step = hz / RATE
        else:
            loudness = 0.0
        phase, step, level = self._phase, self._step, self._level
        samples = array("h", bytes(2 * count))
        for index in range(count):
            if level != loudness:
                level = min(max(loudness, level - _FADE_STEP), level + _FADE_STEP)
            if not level:
                phase = 0.0
                break
            # Each edge is a ramp two samples wide: a sheer one would alias into a false note.
            triangle = 0.25 - abs((phase + 0.25) % 1 - 0.5)
            samples[index] = int(_PEAK * level * max(-1.0, min(1.0, triangle / step)))
            phase = (phase + step) % 1
        self._phase, self._level = phase, level
        return samples.tobytes()


def wav(tones: Iterable[tuple[float, float, float, float]], end_ms: float) -> bytes:
    """A WAV file of (start ms, hz, ms, loudness) tones in place, with long silences shortened."""
    oscillator = SquareWave()
    now = 0.0
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        for start, hz, ms, loudness in (*tones, (end_ms, 0, 0, 0)):
            silence = min(max(start - now, 0), LONGEST_SILENCE_MS)
            writer.writeframesraw(oscillator.render(0, 0, samples_in(silence)))
            writer.writeframesraw(oscillator.render(hz, loudness, samples_in(ms)))
            now = start + ms
    return file.getvalue()
