"""Imports Blinka's display modules for use without a computer's own pins, thread or clock."""

import os
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, Self

from pocket_patience.virtual import pins

os.environ["BLINKA_OS_AGNOSTIC"] = "1"  # or it would look for real pins on this computer

import displayio  # it must come before the others

# isort: split
import bitmaptools
import busdisplay
import fontio
import fourwire
import vectorio

__all__ = ["BusDisplay", "bitmaptools", "busdisplay", "displayio", "fontio", "fourwire", "vectorio"]


def _detach(bus: Any, display: Any) -> None:
    bus.digitalio = pins
    bus.time = display.time = SimpleNamespace(sleep=lambda seconds: None, monotonic=lambda: 0.0)


displayio._stop_background()
_detach(fourwire, busdisplay)


class BusDisplay(busdisplay.BusDisplay):
    """`encode` may change the bytes of RGB565 pixels on their way to the bus."""

    encode: Callable[[bytes], bytes] | None = None

    def __new__(cls, *args: Any, **options: Any) -> Self:
        return object.__new__(cls)  # Blinka counts displays by the process, not by the board

    def _send_pixels(self, pixels: bytes) -> None:
        super()._send_pixels(self.encode(pixels) if self.encode else pixels)  # type: ignore[no-untyped-call]
