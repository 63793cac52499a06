"""One record a board. The device, `deploy` and the table in docs/boards.md all take it from here.

A record's parts and pins are default settings: an owner's settings.toml can give the same.
"""

# The drivers that each part imports. adafruit_bus_device is in the firmware.
PANELS = {
    "builtin": "",
    "hx8357": "adafruit_hx8357",
    "ili9341": "adafruit_ili9341",
    "ili9488": "",
    "st7789": "adafruit_st7789",
}
TOUCH_CHIPS = {
    "ft5336": "adafruit_ft5336",
    "resistive": "adafruit_touchscreen",
    "stmpe610": "adafruit_stmpe610",
    "tsc2007": "adafruit_tsc2007",
    "wing": "adafruit_stmpe610 adafruit_tsc2007",  # whichever answers
    "xpt2046": "",
}

_WING = "SCK=SCK MOSI=MOSI MISO=MISO TFT_CS=D9 TFT_DC=D10 PIEZO=D12"
_CYD = (
    "TFT_SCK=LCD_SCK TFT_MOSI=LCD_MOSI TFT_MISO=LCD_MISO TFT_CS=LCD_CS TFT_DC=LCD_DC"
    " BACKLIGHT=LCD_BCKL SCK=TOUCH_SCK MOSI=TOUCH_MOSI MISO=TOUCH_MISO TOUCH_CS=TOUCH_CS"
    " TOUCH_IRQ=TOUCH_INT PIEZO=SPEAKER"
)
_PICO = (
    "SCK=GP18 MOSI=GP19 MISO=GP16 TFT_CS=GP17 TFT_DC=GP20 TFT_RESET=GP21 BACKLIGHT=GP22"
    " TOUCH_CS=GP13 TOUCH_IRQ=GP12 PIEZO=GP15"
)


class Profile:
    """`ids` are the values of `board.board_id` that it is made for, and `parts` what to buy.

    `drive_kb`, `has_drive` (whether a computer can see it) and `lacks` (native modules that are not
    in all of its releases) are facts of that firmware. A board takes a profile that is `usual`
    with no PATIENCE_BOARD. A `twin` differs only in its panel, which is asked. `other_pins` are
    tried if no touch chip answers.
    """

    def __init__(
        self,
        ids: str,
        parts: str,
        panel: str,
        touch: str,
        settings: str,
        drive_kb: int,
        has_drive: bool = True,
        lacks: str = "audioio",
        usual: bool = True,
        twin: str = "",
        other_pins: str = "",
    ) -> None:
        self.ids = ids.split()
        self.parts = parts
        self.panel = panel
        self.touch = touch
        self.settings = settings
        self.drive_kb = drive_kb
        self.has_drive = has_drive
        self.lacks = lacks
        self.usual = usual
        self.twin = twin
        self.other_pins = other_pins


# fmt: off
PROFILES = {
    "titano": Profile(
        "pyportal_titano", "PyPortal Titano",
        "builtin", "resistive", "SIZE=320480 PIEZO=SPEAKER", 8192, lacks="",
    ),
    "pyportal": Profile(
        "pyportal", "PyPortal or PyPortal Pynt",
        "builtin", "resistive", "SIZE=240320 PIEZO=SPEAKER", 8192, lacks="",
    ),
    "featherwing-24": Profile(
        "adafruit_feather_rp2040", 'Feather RP2040, 2.4" TFT FeatherWing',
        "ili9341", "wing", _WING + " TOUCH_CS=D6", 7168, usual=False,
    ),
    "featherwing-35": Profile(
        "adafruit_feather_rp2040", 'Feather RP2040, 3.5" TFT FeatherWing',
        "hx8357", "wing", _WING + " TOUCH_CS=D6", 7168, usual=False,
    ),
    "cyd": Profile(
        "sunton_esp32_2432S028", "ESP32-2432S028, the Cheap Yellow Display",
        "ili9341", "xpt2046", _CYD, 1216, has_drive=False, twin="cyd-2usb",
    ),
    "pico": Profile(
        "raspberry_pi_pico", "Raspberry Pi Pico, SPI display module",
        "ili9341", "xpt2046", _PICO, 1024,
    ),
    "pico2": Profile(
        "raspberry_pi_pico2 raspberry_pi_pico2_w", "Pico 2 or Pico 2 W, SPI display module",
        "ili9341", "xpt2046", _PICO, 2556, lacks="alarm audioio",
    ),
    "cyd-2usb": Profile(
        "sunton_esp32_2432S028", "Cheap Yellow Display with two USB sockets",
        "st7789", "xpt2046", _CYD + " BGR=NO INVERT=NO", 1216, has_drive=False, usual=False,
        twin="cyd",
    ),
    "restouch-28": Profile(
        "raspberry_pi_pico", "Pico, Waveshare Pico-ResTouch-LCD-2.8",
        "st7789", "xpt2046",
        "SCK=GP10 MOSI=GP11 MISO=GP12 TFT_CS=GP9 TFT_DC=GP8 TFT_RESET=GP15 BACKLIGHT=GP13"
        " TOUCH_CS=GP16 TOUCH_IRQ=GP17 PIEZO=GP2", 1024, usual=False,
    ),
    "crowpanel-35": Profile(
        "elecrow_crowpanel_3.5", 'Elecrow CrowPanel 3.5"',
        "ili9488", "xpt2046",
        "SCK=TFT_CLK MOSI=TFT_MOSI MISO=TFT_MISO TFT_CS=TFT_CS TFT_DC=TFT_DC"
        " BACKLIGHT=TFT_BACKLIGHT TOUCH_CS=TP_CS TOUCH_IRQ=TP_IRQ PIEZO=SPEAK", 1216,
        has_drive=False, other_pins="MISO=TFT_MISO_ALT TOUCH_CS=TP_CS_ALT",  # revision 2.2
    ),
    "featherwing-24-s3": Profile(
        "adafruit_feather_esp32s3_4mbflash_2mbpsram",
        'Feather ESP32-S3 (4 MB, 2 MB PSRAM), 2.4" TFT FeatherWing V2',
        "ili9341", "tsc2007", _WING + " TOUCH_IRQ=D6 BACKLIGHT=D11 GAUGE=MAX17048", 960,
    ),
    "featherwing-35-cap": Profile(
        "adafruit_feather_rp2350", 'Feather RP2350, 3.5" capacitive TFT FeatherWing',
        "hx8357", "ft5336", _WING, 7168, lacks="alarm audioio",
    ),
}
# fmt: on


def names_for(board_id: str) -> list[str]:
    """The profiles that are made for a `board.board_id`."""
    return sorted([name for name in PROFILES if board_id in PROFILES[name].ids])
