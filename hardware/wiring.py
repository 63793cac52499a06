"""The profile that fits this board, with settings.toml laid over it, and checked.

Checking touches no pin, so `deploy` runs it on the desktop too.
"""

from micropython import const

from hardware.profiles import PANELS, PROFILES, TOUCH_CHIPS, names_for
from hardware.settings import SetupError, read_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import ModuleType
    from typing import TypeVar

    from busio import I2C, SPI
    from digitalio import DigitalInOut
    from microcontroller import Pin

    Made = TypeVar("Made")

_EVERYWHERE = (
    "PIEZO BATTERY SDA SCL KEY_LEFT KEY_RIGHT KEY_UP KEY_DOWN KEY_A KEY_B KEY_MENU KEY_HOME"
    " KEY_POWER KEY_FIND KEY_CALC"
)
_FOR_PANEL = "BOARD PANEL SCK MOSI TFT_SCK TFT_MOSI TFT_CS TFT_DC TFT_RESET BACKLIGHT"
_FASTEST_MHZ = const(80)


class Wiring:
    """`name`, `panel` and `touch` say what is fitted, and `pins` maps a setting to its pin.

    `twin` is the profile to take instead if the panel turns out to be that one's, and
    `other_pins` the settings to try if no touch chip answers. `panel_only` passes over the settings
    that the display does not need. `values` and `board` stand in for settings.toml and for the
    firmware's module.
    """

    def __init__(
        self,
        panel_only: bool = False,
        values: "dict[str, str] | None" = None,
        board: "ModuleType | None" = None,
    ) -> None:
        self.board = board = board or __import__("board")
        if values is None:
            values = read_settings(_FOR_PANEL if panel_only else "")
        self.values = values
        own = names_for(board.board_id)
        chosen = values.pop("BOARD", "").lower()
        self.name = _profile(chosen, own, board.board_id, "PANEL" in values)
        profile = PROFILES.get(self.name)
        self.twin = profile.twin if profile and not (chosen or "PANEL" in values) else ""
        moved = "MISO" in values or "TOUCH_CS" in values
        self.other_pins = profile.other_pins if profile and not moved else ""
        given = [] if panel_only else list(values)
        if profile:
            defaults = "PANEL=%s TOUCH=%s %s" % (profile.panel, profile.touch, profile.settings)
            for default in defaults.upper().split():
                setting, value = default.split("=")
                values[setting] = values.get(setting, value)
        if panel_only:  # no other part, whose pins might be missing or be the panel's
            values["TOUCH"] = "RESISTIVE"
            for setting in (_EVERYWHERE + " MISO").split():
                values.pop(setting, None)
        self._read_parts(PROFILES[own[0]].has_drive if own else not profile or profile.has_drive)
        self._read_pins(given)
        self._buses: dict[str, SPI] = {}
        self._i2c: I2C | None = None
        self.users: list[SPI | DigitalInOut] = []  # what `release` lets go of

    def use(self, setting: str, make: "Callable[[Pin], Made]") -> "Made | None":
        """`make(pin)`, or None if the setting has no pin. A refusal names the setting."""
        try:
            return make(self.pins[setting]) if setting in self.pins else None
        except (ValueError, RuntimeError) as error:
            raise self.fault(setting, "cannot be used: %s" % error) from error

    def output(self, setting: str, value: bool) -> "DigitalInOut | None":
        """As `use`, for a pin that is driven. Some of an ESP32's cannot be."""
        from digitalio import DigitalInOut

        line = self.use(setting, DigitalInOut)
        if line:
            self.use(setting, lambda _: line.switch_to_output(value))
        return line

    def spi(self, prefix: str = "") -> "SPI":
        """The touch chip's bus; with "TFT_", the panel's, which is the same unless it has one."""
        import busio

        pins = self.pins
        if prefix + "SCK" not in pins:
            prefix = ""
        if prefix not in self._buses:
            try:
                bus = busio.SPI(
                    pins[prefix + "SCK"], pins[prefix + "MOSI"], pins.get(prefix + "MISO")
                )
            except ValueError as error:
                message = "@SCK, @MOSI and @MISO make no SPI bus: %s." % error
                raise SetupError(message.replace("@", "PATIENCE_" + prefix)) from error
            self._buses[prefix] = bus
            self.users.append(bus)
        return self._buses[prefix]

    def i2c(self) -> "I2C":
        """The bus of SDA and SCL, or else the board's own. RuntimeError if nothing is on it."""
        if not self._i2c:
            board, pins = self.board, self.pins
            if hasattr(board, "I2C_POWER"):  # from 10.1 the firmware lets go of it after boot.py
                from digitalio import DigitalInOut
                from microcontroller import delay_us

                supply = DigitalInOut(board.I2C_POWER)
                delay_us(10000)  # for it to come to rest at off, which may be high
                supply.switch_to_output(not supply.value)
                delay_us(1000)
            if "SDA" in pins:
                import busio

                self._i2c = busio.I2C(pins["SCL"], pins["SDA"])
            else:
                self._i2c = board.I2C()
        return self._i2c

    def release(self) -> None:
        """Free the pins of the SPI buses and the touch chip. Release the display first."""
        self._buses.clear()
        while self.users:
            self.users.pop().deinit()

    def fault(self, setting: str, what: str) -> SetupError:
        """The error to raise about a pin setting."""
        return SetupError('PATIENCE_%s = "%s" %s.' % (setting, self.values[setting], what))

    def _choice(self, setting: str, choices: "Sequence[str]", default: str = "") -> str:
        value = self.values.pop(setting, default).lower()
        if value not in choices:
            raise SetupError("PATIENCE_%s must be %s." % (setting, " or ".join(choices)))
        return value

    def _flag(self, setting: str, default: bool) -> bool:
        value = self.values.pop(setting, "YES" if default else "NO")
        if value not in ("YES", "TRUE", "ON", "1", "NO", "FALSE", "OFF", "0"):
            raise SetupError("PATIENCE_%s must be yes or no." % setting)
        return value in ("YES", "TRUE", "ON", "1")

    def _read_parts(self, has_drive: bool) -> None:
        """Takes every setting that is not a pin out of `values`."""
        values = self.values
        self.panel = panel = self._choice("PANEL", sorted(PANELS))
        self.touch = self._choice("TOUCH", sorted(TOUCH_CHIPS))
        self.rotation = int(self._choice("ROTATION", ("90", "270"), "90"))
        self.divider = int(self._choice("BATTERY_DIVIDER", ("2", "3", "4"), "2"))
        self.gauge = self._choice("GAUGE", ("max17048", "none"), "none") != "none"
        self.has_drive = self._flag("DRIVE", has_drive)
        sizes = "240x320" if panel in ("ili9341", "st7789") else "320x480"
        if panel == "builtin":
            sizes = "240x320 or 320x480"
        digits = values.pop("SIZE", sizes[:3] + sizes[4:7])
        self.width = min(int(digits[:3]), int(digits[3:])) if len(digits) == 6 else 0
        size = "%dx%d" % (self.width, 320 if self.width == 240 else 480)
        if size not in sizes.split() or digits not in (size[:3] + size[4:], size[4:] + size[:3]):
            raise SetupError("PATIENCE_SIZE must be %s with this panel." % sizes)
        self.options: dict[str, bool] = {}  # of the panel's driver
        for setting in ("BGR", "INVERT") if panel in ("ili9341", "st7789", "ili9488") else ():
            if setting in values:
                self.options[setting.lower()] = self._flag(setting, False)
        mhz = "0" if panel == "builtin" else values.pop("TFT_MHZ", "0")
        if not (mhz.isdigit() and int(mhz) <= _FASTEST_MHZ):
            raise SetupError("PATIENCE_TFT_MHZ must be from 1 to %d." % _FASTEST_MHZ)
        self.mhz = int(mhz)  # 0 is the panel's usual rate

    def _read_pins(self, given: list[str]) -> None:
        """A profile's pin for a part that the owner has changed is passed over."""
        values, known, needed = self.values, _EVERYWHERE, ""
        if self.touch != "resistive":
            known += " TOUCH_IRQ"
        if self.touch in ("xpt2046", "stmpe610", "wing"):
            needed = "SCK MOSI MISO TOUCH_CS"
        if self.panel != "builtin":
            known += " BACKLIGHT TFT_RESET MISO"
            needed += " TFT_CS TFT_DC"
            if "TFT_SCK" in values or "TFT_MOSI" in values:
                known += " TFT_MISO"
                needed += " TFT_SCK TFT_MOSI"
            else:
                needed += " SCK MOSI"
        on_i2c = self.gauge or self.touch in ("ft5336", "tsc2007", "wing")
        own_bus = hasattr(self.board, "I2C")
        if own_bus and (values.get("SDA"), values.get("SCL")) == ("SDA", "SCL"):
            del values["SDA"], values["SCL"]  # the firmware may hold them, for `board.I2C()`
        if "SDA" in values or "SCL" in values or (on_i2c and not own_bus):
            needed += " SDA SCL"
        self.pins: dict[str, Pin] = {}
        allowed, required = (known + " " + needed).split(), needed.split()
        for setting in sorted(values):
            if setting not in allowed:
                if setting in given:
                    raise SetupError(
                        "PATIENCE_%s is not a setting of the %s board." % (setting, self.name)
                    )
            elif values[setting] != "NONE" or setting in required:
                self._add_pin(setting)
        for setting in required:
            if setting not in values:
                raise SetupError("PATIENCE_%s is missing: give its pin." % setting)

    def _add_pin(self, setting: str) -> None:
        pin = getattr(self.board, self.values[setting], None)
        if type(pin).__name__ != "Pin":
            raise self.fault(setting, "is not a pin of this board")
        for other in self.pins:
            if self.pins[other] is pin:
                raise self.fault(setting, "is also the pin of PATIENCE_" + other)
        self.pins[setting] = pin


def _profile(chosen: str, own: list[str], board_id: str, described: bool) -> str:
    """A board takes its own profiles, and those of its family, such as any Feather's.

    One with no profile of its own takes any.
    """
    for name in () if chosen else own:
        if PROFILES[name].usual:
            return name
    if chosen == "custom" or (described and not chosen):
        return "custom"
    family = board_id.split("_")[:2]
    if chosen in PROFILES and (not own or PROFILES[chosen].ids[0].split("_")[:2] == family):
        return chosen
    names = own or sorted(PROFILES) + ["custom"]
    raise SetupError("On this %s, PATIENCE_BOARD must be %s." % (board_id, " or ".join(names)))
