"""One board's pins, with its chips soldered on."""

from collections.abc import Callable, Mapping

from pocket_patience.virtual.boards import Description
from pocket_patience.virtual.buses import I2cChip, SpiChip
from pocket_patience.virtual.fuel_gauge import Max17048
from pocket_patience.virtual.glass import Glass
from pocket_patience.virtual.panel import Panel
from pocket_patience.virtual.pins import Pin
from pocket_patience.virtual.sound import Ear
from pocket_patience.virtual.touch_chips import FourWires, Ft5336, Stmpe610, Tsc2007, Xpt2046

_OPTIONAL = ("BACKLIGHT", "TFT_RESET", "TOUCH_IRQ")


class Circuit:
    """`pins` by their names in `board`, and `wires` by role. Any PWM pin but the light's is heard.

    `rewired` moves the wires of a panel that is not built in.
    """

    def __init__(
        self, board: Description, rewired: Mapping[str, str], now: Callable[[], int]
    ) -> None:
        self.board = board
        self.on_chip: dict[str, Pin] = {}
        self.pins = {
            name: self.on_chip.setdefault(pin, Pin(name, pin, board.port, board.processor))
            for name, pin in board.pins.items()
        }
        self.wires = wires = {role: self.pins[name] for role, name in board.wires.items()}
        if not board.built_in_display:
            wires |= {role: self.pins[name] for role, name in rewired.items() if name in self.pins}
            wires.setdefault("TFT_SCK", wires["SCK"])
            wires.setdefault("TFT_MOSI", wires["MOSI"])
            for role in _OPTIONAL:
                if rewired.get(role) == "NONE":
                    wires.pop(role, None)
        if board.light_pulled_up and "BACKLIGHT" in wires:
            wires["BACKLIGHT"].sense = lambda: 1
        self.panel = Panel(
            board.panel.size,
            (wires["TFT_SCK"], wires["TFT_MOSI"]),
            wires["TFT_CS"],
            wires["TFT_DC"],
            wires.get("BACKLIGHT"),
            controller=board.panel,
            answer=wires.get("TFT_MISO"),
            reset=wires.get("TFT_RESET"),
            now=now,
        )
        self.glass = Glass(self.panel, board.mounting)
        self.ear = Ear(now)
        self.spi_chips: list[SpiChip] = [self.panel]
        self.i2c_chips: list[I2cChip] = []
        self._add_touch()
        self.gauge = Max17048((wires["SCL"], wires["SDA"])) if board.fuel_gauge else None
        if self.gauge:
            self.i2c_chips.append(self.gauge)

    def hold(self, name: str, volts: float | None) -> None:
        """Put a voltage on a pin, as a button or a battery does. None lets it go."""
        self.pins[name].sense = lambda: None if volts is None else volts / 3.3

    def release_pins(self) -> None:
        """As at the end of a program."""
        for pin in self.on_chip.values():
            if pin.owner:
                pin.owner.deinit()
            if pin.pull or pin.driven is not None:  # as deep sleep left it
                pin.pull = None
                pin.drive(None)

    def _add_touch(self) -> None:
        wires, glass, kind = self.wires, self.glass, self.board.touch
        chip: Xpt2046 | Stmpe610 | Tsc2007 | Ft5336
        if kind == "resistive":
            FourWires(glass, *(self.pins[f"TOUCH_{end}"] for end in ("XL", "XR", "YD", "YU")))
            return
        if kind in ("tsc2007", "ft5336") and {"SCL", "SDA"} <= wires.keys():
            chip = (Tsc2007 if kind == "tsc2007" else Ft5336)(glass, (wires["SCL"], wires["SDA"]))
            self.i2c_chips.append(chip)
        elif kind in ("xpt2046", "stmpe610") and "TOUCH_CS" in wires:
            bus = wires["SCK"], wires["MOSI"], wires["MISO"]
            chip = (Xpt2046 if kind == "xpt2046" else Stmpe610)(glass, bus, wires["TOUCH_CS"])
            self.spi_chips.append(chip)
        else:
            return  # settings.toml names a chip, but no wires for it
        if "TOUCH_IRQ" in wires:
            wires["TOUCH_IRQ"].sense = lambda: 0 if glass.pressed and chip.interrupts else 1
