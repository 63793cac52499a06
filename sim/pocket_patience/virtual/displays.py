"""Blinka's BusDisplay on the virtual bus, with the one display that each board may have."""

import textwrap
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any

from pocket_patience.virtual import blinka, composing
from pocket_patience.virtual.blinka import displayio
from pocket_patience.virtual.buses import SPI
from pocket_patience.virtual.circuit import Circuit
from pocket_patience.virtual.layers import Bitmap, Group, TileGrid
from pocket_patience.virtual.panel import Pixels
from pocket_patience.virtual.pins import Pin, PinUser
from pocket_patience.virtual.planes import Box
from pocket_patience.virtual.sound import PWMOut

_DELAY = 0x80


class Displays:
    """`current` is the board's display. `BusDisplay` and `FourWire` make it and its bus."""

    def __init__(self, circuit: Circuit, wait: Callable[[int], None] = lambda ms: None) -> None:
        self.current: Any = None
        self.terminal = Group()  # stands for the console until `refresh_console` draws it
        self.circuit = circuit
        self.wait = wait
        self.users: list[PinUser] = []  # of the pins that a release sets free
        self.BusDisplay = type("BusDisplay", (_BusDisplay,), {"_displays": self})

    def FourWire(self, spi_bus: SPI, **options: Any) -> Any:  # noqa: N802
        bus = blinka.fourwire.FourWire(spi_bus, **options)
        named = (options.get(name) for name in ("command", "chip_select", "reset"))
        self.users += [pin.owner for pin in named if pin]
        return bus

    def start_built_in(self) -> None:
        """What the firmware of a board with its own display does before any Python runs."""
        circuit, wires, panel = self.circuit, self.circuit.wires, self.circuit.board.panel
        spi = SPI(circuit.spi_chips, wires["TFT_SCK"], wires["TFT_MOSI"], wires.get("TFT_MISO"))
        self.users.append(spi)
        bus = self.FourWire(spi, command=wires["TFT_DC"], chip_select=wires["TFT_CS"])
        deep = panel.bytes_a_pixel == 3
        # A Cheap Yellow Display's firmware knows only the ILI9341.
        access = 0x38 if panel.size == (320, 240) else panel.access
        for command, data in ((0x36, [access]), (0x3A, [5 + deep]), (0x11, []), (0x29, [])):
            bus.send(command, bytes(data))
        width, height = panel.size if access & 0x20 else panel.size[::-1]
        self.BusDisplay(
            bus,
            b"",
            width=width,
            height=height,
            color_depth=24 if deep else 16,
            backlight_pin=wires["BACKLIGHT"],
            backlight_pwm_frequency=500 if panel.slow_light else 50_000,
        )
        for name, pin in circuit.pins.items():  # the rest of a parallel bus
            if name.startswith(("LCD_DATA", "TFT_R")) and not pin.owner:
                self.users.append(PinUser(pin))

    def release(self) -> None:
        """`displayio.release_displays`. It sends the panel nothing."""
        while self.users:
            self.users.pop().deinit()
        self.current = None

    def refresh_console(self, text: str) -> None:
        """Draw the console, once, if the program has handed the display to it."""
        if self.current and self.current.root_group is self.terminal and self.current.auto_refresh:
            self.show_console(text)

    def show_console(self, text: str) -> None:
        """What a board's display shows once no program is running."""
        import terminalio  # type: ignore[import-untyped]  # slow to load, and seldom needed

        if not self.current:
            return
        display, font = self.current, terminalio.FONT
        width, height = font.get_bounding_box()
        lines = [
            part
            for line in text.splitlines()
            for part in textwrap.wrap(line, display.width // width) or [""]
        ]
        page = Bitmap(display.width, display.height, 2)
        for row, line in enumerate(lines[-(display.height // height) :]):
            for column, char in enumerate(line):
                for x, y in _ink(font, char):
                    if row * height + y < page.height:
                        page[min(column * width + x, page.width - 1), row * height + y] = 1
        palette = displayio.Palette(2)
        palette[1] = 0xFFFFFF
        display.root_group = Group()
        display.root_group.append(TileGrid(page, pixel_shader=palette))
        display.refresh()


class _BusDisplay(blinka.BusDisplay):
    """Draws only when refreshed: there is no background task."""

    _displays: Displays
    _light: PWMOut | None = None
    _share = 1.0

    def __init__(
        self,
        bus: Any,
        init_sequence: bytes,
        *,
        backlight_pin: Pin | None = None,
        backlight_pwm_frequency: int = 50_000,
        color_depth: int = 16,
        **options: Any,
    ) -> None:
        displays = self._displays
        if displays.current:
            raise RuntimeError("Too many displays")
        _initialise(bus, init_sequence, displays.wait)
        super().__init__(bus, b"", **options)
        self._depth = color_depth
        self.root_group = Group()
        if backlight_pin:
            all_pins = displays.circuit.pins.values()
            self._light = PWMOut(
                all_pins,
                None,
                backlight_pin,
                duty_cycle=int(self._share * 65535),
                frequency=backlight_pwm_frequency,
            )
            displays.users.append(self._light)
        displays.current = self

    def compose(self, area: Box) -> Pixels:
        return composing.compose(self, area, deep=self._depth == 24)

    @property
    def brightness(self) -> float:
        return self._share

    @brightness.setter
    def brightness(self, value: float) -> None:
        if not 0 <= value <= 1:
            raise ValueError("brightness must be 0-1")
        if self._light:
            self._light.duty_cycle = round(value * 65535)
        elif self._displays.current:
            raise RuntimeError("Brightness not adjustable")
        self._share = value

    @property
    def rotation(self) -> int:
        return super().rotation

    @rotation.setter
    def rotation(self, value: int) -> None:
        vars(blinka.busdisplay.BusDisplay)["rotation"].fset(self, value)
        if self.width < self.height:  # the player holds it so that the picture is upright
            self._displays.circuit.panel.rotation = 90 if value % 360 < 180 else 270


@cache
def _ink(font: Any, char: str) -> list[tuple[int, int]]:
    glyph = font.get_glyph(ord(char))
    places = product(range(glyph.width), range(glyph.height)) if glyph else ()
    return [place for place in places if glyph.bitmap[place]]


def _initialise(bus: Any, sequence: bytes, wait: Callable[[int], None] = lambda ms: None) -> None:
    """Each command is followed by the wait that it names, or else by 10 ms."""
    at = 0
    while at < len(sequence):
        count = sequence[at + 1] & ~_DELAY
        end = at + 2 + count
        bus.send(sequence[at], sequence[at + 2 : end])
        ms = sequence[end] if sequence[at + 1] & _DELAY else 10
        wait(500 if ms == 255 else ms)
        at = end + bool(sequence[at + 1] & _DELAY)
