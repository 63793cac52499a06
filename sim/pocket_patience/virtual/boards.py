"""The boards that can be simulated, as CircuitPython's board files and the makers describe them.

Nothing here comes from hardware/profiles.py, so that a wrong profile fails as on a real board.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pocket_patience.common.errors import BadInput
from pocket_patience.common.pinouts import PINOUTS, pairs


@dataclass(frozen=True)
class Mounting:
    """How the touch panel lies on the display, and the raw values at its edges."""

    swap: bool = False
    flip_x: bool = False
    flip_y: bool = False
    low: int = 340
    high: int = 3700


@dataclass(frozen=True)
class Controller:
    """A display controller and its glass. Any other set-up shows a mirror image or false colours.

    `access` is the value of its Memory Access Control that shows the picture truly.
    """

    size: tuple[int, int]
    access: int
    inverted: bool = False
    maker: int = 0  # the first byte of its ID
    slow_light: bool = False  # its backlight has a FAN5333, which cannot follow fast pulses
    bytes_a_pixel: int = 2  # the fewest that it takes over its bus


CONTROLLERS = {
    "ili9341": Controller((320, 240), 0x38),
    "hx8357": Controller((480, 320), 0xA0, slow_light=True),
    "st7789": Controller((320, 240), 0xC0, inverted=True, maker=0x85),
    "ili9488": Controller((480, 320), 0x80, bytes_a_pixel=3),
}


@dataclass(frozen=True)
class Description:
    """`pins` maps each name in `board` to the chip's pin; `wires` maps a role to such a name.

    `port` says how its flash behaves, and `chip` all else, where it is not the port's first.
    """

    board_id: str
    port: str
    size: tuple[int, int]  # the panel, lying on its side
    touch: str
    pins: dict[str, str]
    wires: dict[str, str]
    built_in_display: bool = False
    mounting: Mounting = Mounting()
    settings: dict[str, str] = field(default_factory=dict)  # what `deploy` would write
    chip: str = ""
    controller: Controller | None = None
    light_pulled_up: bool = False
    fuel_gauge: bool = False
    seeks_monitor: bool = False  # its firmware asks for one on `board.I2C()` before boot.py
    package: str = ""  # what its firmware adds to the chip's name

    @property
    def sysname(self) -> str:
        """`os.uname().sysname`."""
        return self.processor + self.package

    @property
    def processor(self) -> str:
        """SAMD51, RP2040, RP2350, ESP32 or ESP32S3."""
        return self.chip or self.port.upper()

    @property
    def platform(self) -> str:
        """`sys.platform`."""
        return {"samd51": "MicroChip SAMD51", "esp32": "Espressif"}.get(self.port, self.processor)

    @property
    def panel(self) -> Controller:
        """The controller that is named, or else Adafruit's usual one of that size."""
        return self.controller or CONTROLLERS["ili9341" if self.size == (320, 240) else "hx8357"]


def _on(board_id: str, board: Description, **changes: object) -> Description:
    """The same parts on another board."""
    return replace(board, board_id=board_id, pins=PINOUTS[board_id], **changes)  # type: ignore[arg-type]


_PYPORTAL = Description(
    "pyportal",
    "samd51",
    (320, 240),
    "resistive",
    PINOUTS["pyportal"],
    # The parallel bus is simulated as a serial one on its first data and strobe lines.
    pairs("TFT_SCK=TFT_WR TFT_MOSI=LCD_DATA0 TFT_DC=TFT_RS TFT_CS=TFT_CS BACKLIGHT=TFT_BACKLIGHT"),
    built_in_display=True,
)
_WING_WIRES = pairs("SCK=SCK MOSI=MOSI MISO=MISO TFT_CS=D9 TFT_DC=D10 SD_CS=D5 SDA=SDA SCL=SCL")
_WING = Description(
    "adafruit_feather_rp2040",
    "rp2040",
    (320, 240),
    "tsc2007",
    PINOUTS["adafruit_feather_rp2040"],
    _WING_WIRES | {"TOUCH_IRQ": "D6"},
    mounting=Mounting(swap=True, flip_y=True),
    settings={"PATIENCE_BOARD": "featherwing-24"},
    light_pulled_up=True,
)
_BIG_WING = replace(_WING, size=(480, 320), settings={"PATIENCE_BOARD": "featherwing-35"})
_CYD = Description(
    "sunton_esp32_2432S028",
    "esp32",
    (320, 240),
    "xpt2046",
    PINOUTS["sunton_esp32_2432S028"],
    pairs(
        """TFT_SCK=LCD_SCK TFT_MOSI=LCD_MOSI TFT_MISO=LCD_MISO TFT_CS=LCD_CS TFT_DC=LCD_DC
        BACKLIGHT=LCD_BCKL SCK=TOUCH_SCK MOSI=TOUCH_MOSI MISO=TOUCH_MISO TOUCH_CS=TOUCH_CS
        TOUCH_IRQ=TOUCH_INT SD_CS=SD_CS"""
    ),
    built_in_display=True,
    mounting=Mounting(swap=True, low=220, high=3850),
)
_PICO = Description(
    "raspberry_pi_pico",
    "rp2040",
    (320, 240),
    "xpt2046",
    PINOUTS["raspberry_pi_pico"],
    pairs(
        """SCK=GP18 MOSI=GP19 MISO=GP16 TFT_CS=GP17 TFT_DC=GP20 TFT_RESET=GP21 BACKLIGHT=GP22
        TOUCH_CS=GP13 TOUCH_IRQ=GP12"""
    ),
    mounting=Mounting(swap=True, flip_x=True, flip_y=True, low=220, high=3850),
)
_CROWPANEL = Description(
    "elecrow_crowpanel_3.5",
    "esp32",
    (480, 320),
    "xpt2046",
    PINOUTS["elecrow_crowpanel_3.5"],
    pairs(
        """TFT_SCK,SCK=IO14 TFT_MOSI,MOSI=IO13 MISO=IO12 TFT_CS=IO15 TFT_DC=IO2 BACKLIGHT=IO27
        TOUCH_CS=IO33 TOUCH_IRQ=IO36 SD_CS=IO5"""
    ),
    built_in_display=True,
    mounting=Mounting(flip_x=True, low=280, high=3800),
    controller=CONTROLLERS["ili9488"],
)


def _first_version(wing: Description) -> Description:
    wires = {role.replace("TOUCH_IRQ", "TOUCH_CS"): name for role, name in wing.wires.items()}
    return replace(wing, touch="stmpe610", wires=wires, mounting=Mounting(swap=True))


BOARDS = {
    "titano": _on("pyportal_titano", _PYPORTAL, size=(480, 320)),
    "pyportal": _PYPORTAL,
    "featherwing-24": _WING,
    "featherwing-35": _BIG_WING,
    "cyd": _CYD,
    "pico": _PICO,
    "pico2": _on("raspberry_pi_pico2", _PICO, chip="RP2350"),
    "cyd-2usb": replace(_CYD, controller=Controller((320, 240), 0xC8, maker=0x85)),
    "restouch-28": replace(
        _PICO,
        wires=pairs(
            """TFT_DC=GP8 TFT_CS=GP9 SCK=GP10 MOSI=GP11 MISO=GP12 BACKLIGHT=GP13 TFT_RESET=GP15
            TOUCH_CS=GP16 TOUCH_IRQ=GP17 SD_CS=GP22"""
        ),
        controller=CONTROLLERS["st7789"],
        settings={"PATIENCE_BOARD": "restouch-28"},
    ),
    "crowpanel-35": _CROWPANEL,
    "featherwing-24-s3": _on(
        "adafruit_feather_esp32s3_4mbflash_2mbpsram",
        _WING,
        port="esp32",
        chip="ESP32S3",
        wires=_WING.wires | {"BACKLIGHT": "D11"},  # the one wire that its maker adds
        settings={},
        fuel_gauge=True,
    ),
    "featherwing-35-cap": _on(
        "adafruit_feather_rp2350",
        _BIG_WING,
        chip="RP2350",
        touch="ft5336",
        wires=_WING_WIRES,
        mounting=Mounting(swap=True, flip_x=True),
        settings={},
        seeks_monitor=True,
    ),
}

# Other hardware that the same profiles serve.
VARIANTS = {
    "pynt": replace(_PYPORTAL, mounting=Mounting(flip_y=True)),
    "featherwing-24-v1": _first_version(_WING),
    "featherwing-35-v1": _first_version(_BIG_WING),
    "cyd-2usb-81": replace(_CYD, controller=Controller((320, 240), 0xC8, maker=0x81)),
    "pico2-w": _on("raspberry_pi_pico2_w", BOARDS["pico2"]),
    "crowpanel-35-v2.2": replace(
        _CROWPANEL,
        wires=_CROWPANEL.wires | {"MISO": "IO33", "TOUCH_CS": "IO12"},
    ),
}

# A board of the owner's own: an ESP32-S3 that has whatever settings.toml names.
_CUSTOM = Description("custom", "esp32", (320, 240), "xpt2046", {}, {}, chip="ESP32S3")
_CUSTOM_WIRES = "SCK MOSI MISO TFT_CS TFT_DC TOUCH_CS SDA SCL"


def describe(name: str) -> Description:
    """The description of a board or a variant, or of "custom" before it is `fitted`."""
    found = (BOARDS | VARIANTS | {"custom": _CUSTOM}).get(name.lower())
    if not found:
        raise BadInput(f"unknown board {name!r}: choose from {', '.join(BOARDS)}")
    return found


def fitted(board: Description, settings: Mapping[str, str]) -> Description:
    """The board with the parts that settings.toml names, unless they are built in."""
    if board.built_in_display:
        return board
    if controller := CONTROLLERS.get(settings.get("PANEL", "").lower()):
        board = replace(board, controller=controller, size=controller.size)
    if (touch := settings.get("TOUCH", "").lower()) in ("xpt2046", "stmpe610", "tsc2007", "ft5336"):
        board = replace(board, touch=touch)
    if board.board_id != _CUSTOM.board_id:
        return board
    wires = {role: role for role in _CUSTOM_WIRES.split()}
    # Only the low numbers can wake it or measure a voltage, so those pins come first.
    first = [settings[role] for role in ("TOUCH_IRQ", "KEY_POWER", "BATTERY") if role in settings]
    names = dict.fromkeys([*first, *settings.values(), *wires])
    pins = {name: f"GPIO{number}" for number, name in enumerate(names, 1) if name != "NONE"}
    return replace(board, pins=pins, wires=wires)
