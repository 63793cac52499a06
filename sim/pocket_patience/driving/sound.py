"""What the piezo sounds like: its tones as 16-bit samples, for the window and for WAV files."""

import io
import wave
from array import array
from collections.abc import Iterable

RATE = 44_100
LONGEST_SILENCE_MS = 10_000

_PEAK = 16_000
_FADE_STEP = 1000 / RATE  # a tone fades in or out within a millisecond, so it never clicks


def samples_in(ms: float) -> int:
    return round(ms * RATE / 1000)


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
