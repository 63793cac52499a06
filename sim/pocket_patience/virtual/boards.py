"""The boards that can be simulated, as CircuitPython's board files and the makers describe them.

Nothing here comes from hardware/profiles.py, so that a wrong profile fails as on a real board.
"""

from dataclasses import dataclass, field, replace

from pocket_patience.common.errors import BadInput


@dataclass(frozen=True)
class Mounting:
    """How the touch panel lies on the display, and the raw values at its edges."""

    swap: bool = False
    flip_x: bool = False
    flip_y: bool = False
    low: int = 340
    high: int = 3700


@dataclass(frozen=True)
class Description:
    """`pins` maps each name in `board` to the chip's pin; `wires` maps a role to such a name."""

    board_id: str
    port: str
    size: tuple[int, int]  # the panel, lying on its side as its controller sees it
    touch: str
    pins: dict[str, str]
    wires: dict[str, str]
    built_in_display: bool = False
    mounting: Mounting = Mounting()
    settings: dict[str, str] = field(default_factory=dict)  # what `deploy` would write


def _pairs(text: str) -> dict[str, str]:
    """Reads "A,B=X C=Y" as A and B for X, and C for Y."""
    pairs = (pair.split("=") for pair in text.split())
    return {name: value for names, value in pairs for name in names.split(",")}


_PYPORTAL = Description(
    "pyportal",
    "samd51",
    (320, 240),
    "resistive",
    _pairs(
        """SPEAKER,AUDIO_OUT,A0=PA02 SPEAKER_ENABLE=PA27 LIGHT,A2=PA07 D3,A1=PA04 D4,A4=PA05
        LED,D13,L=PB23 NEOPIXEL=PB22 TFT_RESET=PA00 TFT_RD=PB04 TFT_RS=PB05 TFT_CS=PB06 TFT_TE=PB07
        TFT_WR,TFT_DC=PB09 TFT_BACKLIGHT=PB31 TOUCH_YD=PB00 TOUCH_XL=PB01 TOUCH_YU=PA06
        TOUCH_XR=PB08 ESP_CS=PB14 ESP_GPIO0=PB15 ESP_BUSY=PB16 ESP_RESET=PB17 ESP_RTS=PA15
        ESP_TX=PB12 ESP_RX=PB13 MOSI=PA12 SCK=PA13 MISO=PA14 SDA=PB02 SCL=PB03 SD_CS=PB30
        SD_CARD_DETECT=PA01"""
    )
    | {f"LCD_DATA{bit}": f"PA{16 + bit}" for bit in range(8)},
    # The parallel bus is simulated as a serial one on its first data and strobe lines.
    _pairs("TFT_SCK=TFT_WR TFT_MOSI=LCD_DATA0 TFT_DC=TFT_RS TFT_CS=TFT_CS BACKLIGHT=TFT_BACKLIGHT"),
    built_in_display=True,
)
_WING = Description(
    "adafruit_feather_rp2040",
    "rp2040",
    (320, 240),
    "tsc2007",
    _pairs(
        """A0=GPIO26 A1=GPIO27 A2=GPIO28 A3=GPIO29 D24=GPIO24 D25=GPIO25 SCK=GPIO18 MOSI=GPIO19
        MISO=GPIO20 D0,RX=GPIO1 D1,TX=GPIO0 D4=GPIO6 SDA=GPIO2 SCL=GPIO3 D5=GPIO7 D6=GPIO8 D9=GPIO9
        D10=GPIO10 D11=GPIO11 D12=GPIO12 LED,D13=GPIO13 BUTTON,BOOT=GPIO4 NEOPIXEL=GPIO16"""
    ),
    _pairs("SCK=SCK MOSI=MOSI MISO=MISO TFT_CS=D9 TFT_DC=D10 TOUCH_IRQ=D6"),
    mounting=Mounting(swap=True, flip_y=True),
    settings={"PATIENCE_BOARD": "featherwing-24"},
)
_BIG_WING = replace(_WING, size=(480, 320), settings={"PATIENCE_BOARD": "featherwing-35"})


def _first_version(wing: Description) -> Description:
    wires = {role.replace("TOUCH_IRQ", "TOUCH_CS"): name for role, name in wing.wires.items()}
    return replace(wing, touch="stmpe610", wires=wires, mounting=Mounting(swap=True))


BOARDS = {
    "titano": replace(_PYPORTAL, board_id="pyportal_titano", size=(480, 320)),
    "pyportal": _PYPORTAL,
    "featherwing-24": _WING,
    "featherwing-35": _BIG_WING,
    "cyd": Description(
        "sunton_esp32_2432S028",
        "esp32",
        (320, 240),
        "xpt2046",
        _pairs(
            """BOOT0,BUTTON=GPIO0 LED_GREEN=GPIO16 LED_RED=GPIO4 LED_BLUE=GPIO17 LDR=GPIO34
            SPEAKER=GPIO26 IO21,LCD_BCKL=GPIO21 IO22,SCL=GPIO22 IO27,SDA=GPIO27 IO35=GPIO35
            SD_MOSI=GPIO23 SD_MISO=GPIO19 SD_SCK=GPIO18 SD_CS=GPIO5 LCD_MOSI=GPIO13 LCD_MISO=GPIO12
            LCD_SCK=GPIO14 LCD_CS=GPIO15 LCD_DC=GPIO2 TOUCH_MOSI=GPIO32 TOUCH_MISO=GPIO39
            TOUCH_SCK=GPIO25 TOUCH_CS=GPIO33 TOUCH_INT=GPIO36"""
        ),
        _pairs(
            """TFT_SCK=LCD_SCK TFT_MOSI=LCD_MOSI TFT_CS=LCD_CS TFT_DC=LCD_DC BACKLIGHT=LCD_BCKL
            SCK=TOUCH_SCK MOSI=TOUCH_MOSI MISO=TOUCH_MISO TOUCH_CS=TOUCH_CS TOUCH_IRQ=TOUCH_INT"""
        ),
        built_in_display=True,
        mounting=Mounting(swap=True, low=220, high=3850),
    ),
    "pico": Description(
        "raspberry_pi_pico",
        "rp2040",
        (320, 240),
        "xpt2046",
        {f"GP{number}": f"GPIO{number}" for number in range(29)}
        | _pairs(
            """SMPS_MODE=GPIO23 VBUS_SENSE=GPIO24 LED=GPIO25 GP26_A0,A0=GPIO26 GP27_A1,A1=GPIO27
            GP28_A2,A2=GPIO28 A3,VOLTAGE_MONITOR=GPIO29"""
        ),
        _pairs(
            """SCK=GP18 MOSI=GP19 MISO=GP16 TFT_CS=GP17 TFT_DC=GP20 BACKLIGHT=GP22 TOUCH_CS=GP13
            TOUCH_IRQ=GP12"""
        ),
        mounting=Mounting(swap=True, flip_x=True, flip_y=True, low=220, high=3850),
    ),
}

# Other hardware that the same six profiles serve.
VARIANTS = {
    "pynt": replace(_PYPORTAL, mounting=Mounting(flip_y=True)),
    "featherwing-24-v1": _first_version(_WING),
    "featherwing-35-v1": _first_version(_BIG_WING),
}


def describe(name: str) -> Description:
    """The description of a board or a variant."""
    found = (BOARDS | VARIANTS).get(name.lower())
    if not found:
        raise BadInput(f"unknown board {name!r}: choose from {', '.join(BOARDS)}")
    return found
