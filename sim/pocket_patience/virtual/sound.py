"""`pwmio`, `audioio` and `audiocore`, and the record of what was heard."""

from array import array
from collections.abc import Callable, Iterable

from pocket_patience.virtual.pins import Pin, PinUser

Tone = tuple[int, int, int, float]  # start, hz, ms, loudness


class Ear:
    """`tones` are finished, and `sounding` is the (hz, loudness) of this moment, `since` when."""

    def __init__(self, now: Callable[[], int]) -> None:
        self.tones: list[Tone] = []
        self.sounding: tuple[int, float] | None = None
        self._now = now
        self.since = 0

    def hear(self, hz: int, loudness: float) -> None:
        sound = (hz, loudness) if loudness else None
        if sound != self.sounding:
            if self.sounding and self._now() > self.since:
                hz, loudness = self.sounding
                self.tones.append((self.since, hz, self._now() - self.since, loudness))
            self.sounding, self.since = sound, self._now()


def _check_wave(hz: int, duty: int) -> None:
    if not isinstance(hz, int) or not isinstance(duty, int):
        raise TypeError("can't convert float to int")
    if hz < 1:
        raise ValueError("Invalid frequency")
    if not 0 <= duty <= 65535:
        raise ValueError("duty_cycle must be 0-65535")


class PWMOut(PinUser):
    """Heard by `ear`, if there is one. Refuses the pins and timers that each port refuses."""

    variable: bool

    def __init__(
        self,
        all_pins: Iterable[Pin],
        ear: Ear | None,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        if pin.chip_name == "PA02" or pin.input_only:
            raise ValueError("Invalid pin")
        if pin.chip_name == "PA04":
            raise RuntimeError("Internal resource(s) in use")
        for other in all_pins if pin.port == "rp2040" else ():
            rival = other.owner
            same_slice = other is not pin and other.number // 2 % 8 == pin.number // 2 % 8
            if same_slice and isinstance(rival, PWMOut) and (variable_frequency or rival.variable):
                raise RuntimeError("Internal resource(s) in use")
        _check_wave(frequency, duty_cycle)
        super().__init__(pin)
        self._ear = ear
        self.variable = variable_frequency
        self._put(frequency, duty_cycle)

    @property
    def duty_cycle(self) -> int:
        return self._duty

    @duty_cycle.setter
    def duty_cycle(self, value: int) -> None:
        self._put(self._hz, value)

    @property
    def frequency(self) -> int:
        return self._hz

    @frequency.setter
    def frequency(self, value: int) -> None:
        if not self.variable:
            raise AttributeError("Invalid variable_frequency")
        self._put(value, self._duty)

    def deinit(self) -> None:
        if self.pins:
            self.duty_cycle = 0
        super().deinit()

    def _put(self, hz: int, duty: int) -> None:
        _check_wave(hz, duty)
        self._hz, self._duty = hz, duty
        self.pin.drive(duty / 65535)
        if self._ear:
            self._ear.hear(hz, min(duty, 65536 - duty) / 32768)


class RawSample:
    def __init__(self, buffer: "array[int]", *, sample_rate: int = 8000) -> None:
        self.buffer = buffer
        self.sample_rate = sample_rate


class AudioOut(PinUser):
    """The DAC, into an amplifier that `enable` switches on. It is heard as one looped cycle."""

    def __init__(self, ear: Ear, enable: Pin, left_channel: Pin) -> None:
        if left_channel.chip_name not in ("PA02", "PA05"):
            raise ValueError("Invalid left_channel pin")
        super().__init__(left_channel)
        self._ear = ear
        self._enable = enable

    def play(self, sample: RawSample, *, loop: bool = False) -> None:
        if not 1 <= sample.sample_rate <= 1_000_000:
            raise ValueError("sample_rate must be 1-1000000")
        self.stop()
        if loop and self._enable.driven and self.pin.chip_name == "PA02":
            swing = max(sample.buffer) - min(sample.buffer)
            self._ear.hear(sample.sample_rate // len(sample.buffer), (swing + 1) / 65536)

    def stop(self) -> None:
        self._ear.hear(0, 0)

    def deinit(self) -> None:
        self.stop()
        super().deinit()
