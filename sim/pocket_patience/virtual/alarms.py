"""`alarm`: light sleep and deep sleep, with what each port allows and does to its pins."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from types import ModuleType
from typing import NoReturn

from pocket_patience.virtual.pins import DigitalInOut, Pin, PinUser, Pull
from pocket_patience.virtual.processor import DeepSleep, Processor
from pocket_patience.virtual.standard import module

_AWAKE_AFTER_RESET_MS = 5000
_DAY_MS = 86_400_000
_WAKE_PINS = {
    "SAMD51": {"PB00", "PB02", "PA02", "PC00", "PC01"},
    "RP2040": {f"GPIO{number}" for number in range(30)},
    "ESP32": {f"GPIO{number}" for number in (0, 2, 4, 12, 13, 14, 15, 25, 26, 27, *range(32, 40))},
    "ESP32S3": {f"GPIO{number}" for number in range(22)},
}


def alarm_modules(processor: Processor) -> list[ModuleType]:
    """None on an RP2350."""
    if processor.circuit.board.processor not in _WAKE_PINS:
        return []
    timer = module("alarm.time", TimeAlarm=partial(_TimeAlarm, processor))
    pin = module("alarm.pin", PinAlarm=_PinAlarm)
    alarm = module(
        "alarm",
        time=timer,
        pin=pin,
        sleep_memory=processor.sleep_memory,
        wake_alarm=processor.wake_alarm,
        light_sleep_until_alarms=partial(_light_sleep, processor),
        exit_and_deep_sleep_until_alarms=partial(_exit, processor),
    )
    return [alarm, timer, pin]


class _TimeAlarm:
    """Its time is as coarse as a board's floats make it, both in `monotonic()` and in the sum."""

    def __init__(self, processor: Processor, *, monotonic_time: float) -> None:
        now = processor.uptime / 1000
        self.monotonic_time = _cut(_cut(now, 22) + monotonic_time - now, 22)
        if self.monotonic_time < _cut(now, 24):
            raise ValueError("Time is in the past.")


def _cut(value: float, bits: int) -> float:
    """A float has 22 bits in a board's Python, and 24 in its C."""
    fraction, exponent = math.frexp(value)
    return math.ldexp(int(fraction * 2**bits), exponent - bits)


class _PinAlarm:
    def __init__(self, pin: Pin, *, value: bool, pull: bool = False) -> None:
        PinUser(pin).deinit()  # it must be free
        if pull and pin.input_only:
            raise ValueError("Cannot pull on input-only pin.")
        self.pin, self.value = pin, value
        self.pull = (Pull.DOWN if value else Pull.UP) if pull else None

    def goes_off(self) -> bool:
        """A pin that floats will, sooner or later."""
        level = self.pin.level
        return level is None or (level > 0.5) == self.value


def _light_sleep(processor: Processor, timer: _TimeAlarm, *others: _PinAlarm) -> None:
    ms = round(timer.monotonic_time * 1000) - processor.uptime
    if processor.circuit.board.port == "rp2040":
        ms = (ms // 1000 + 1) * 1000  # its alarm counts whole seconds
    processor.light_sleeps += 1
    processor.disturb_sleep_memory(by_reset=False)
    with PinUser(*(alarm.pin for alarm in others)):
        for alarm in others:
            alarm.pin.pull = alarm.pull
        processor.clock.pause(max(1, ms), lambda: any(alarm.goes_off() for alarm in others))


def _exit(
    processor: Processor, *alarms: _PinAlarm, preserve_dios: Sequence[DigitalInOut] = ()
) -> NoReturn:
    board = processor.circuit.board
    if preserve_dios and board.port != "esp32":
        raise NotImplementedError("preserve_dios")
    if any(alarm.pin.chip_name not in _WAKE_PINS[board.processor] for alarm in alarms):
        raise ValueError("Can only alarm on RTC IO from deep sleep.")
    if board.processor == "ESP32" and sum(not alarm.value for alarm in alarms) > 2:
        raise ValueError("Can only alarm on two low pins from deep sleep.")
    held = {output.pin: output.pin.driven for output in preserve_dios}
    raise DeepSleep(partial(_deep_sleep, processor, alarms, held))


def _deep_sleep(
    processor: Processor, alarms: Sequence[_PinAlarm], held: Mapping[Pin, float | None]
) -> None:
    """The panel is told nothing. Pins float, but for an ESP32's RTC pins: pulled up, or held."""
    circuit = processor.circuit
    processor.deep_sleeps += 1
    if not processor.wake_alarm:  # it leaves time for USB to connect, and meanwhile heeds no alarm
        processor.clock.wait(max(0, _AWAKE_AFTER_RESET_MS - processor.uptime))
    circuit.release_pins()
    powered = [
        pin
        for pin in circuit.on_chip.values()
        if pin.port == "esp32" and pin.chip_name in _WAKE_PINS[pin.processor]
    ]
    for pin in powered:
        pin.pull = None if pin.input_only else Pull.UP
    for alarm in alarms:
        alarm.pin.pull = alarm.pull
    for pin in circuit.on_chip.values():
        pin.drive(held.get(pin) if pin in powered else None)
    while not (gone_off := [alarm for alarm in alarms if alarm.goes_off()]):
        processor.clock.pause(_DAY_MS, lambda: any(alarm.goes_off() for alarm in alarms))
    processor.wake_alarm = gone_off[0]
    processor.console.typed.clear()  # nothing was listening
