"""The names in each firmware's `board` module, and the chip's pin behind each, from its pins.c.

Nothing here comes from hardware/profiles.py, so that a wrong profile fails as on a real board.
"""


def pairs(text: str) -> dict[str, str]:
    """Reads "A,B=X C=Y" as A and B for X, and C for Y."""
    found = (pair.split("=") for pair in text.split())
    return {name: value for names, value in found for name in names.split(",")}


def _gpio(text: str) -> dict[str, str]:
    return {name: f"GPIO{number}" for name, number in pairs(text).items()}


def _numbered(prefix: str, *numbers: int) -> dict[str, str]:
    return {f"{prefix}{number}": f"GPIO{number}" for number in numbers}


_PYPORTAL = pairs(
    """SPEAKER,AUDIO_OUT,A0=PA02 SPEAKER_ENABLE=PA27 LIGHT,A2=PA07 D3,A1=PA04 D4,A4=PA05
    LED,D13,L=PB23 NEOPIXEL=PB22 TFT_RESET=PA00 TFT_RD=PB04 TFT_RS=PB05 TFT_CS=PB06 TFT_TE=PB07
    TFT_WR,TFT_DC=PB09 TFT_BACKLIGHT=PB31 TOUCH_YD=PB00 TOUCH_XL=PB01 TOUCH_YU=PA06
    TOUCH_XR=PB08 ESP_CS=PB14 ESP_GPIO0=PB15 ESP_BUSY=PB16 ESP_RESET=PB17 ESP_RTS=PA15
    ESP_TX=PB12 ESP_RX=PB13 MOSI=PA12 SCK=PA13 MISO=PA14 SDA=PB02 SCL=PB03 SD_CS=PB30
    SD_CARD_DETECT=PA01"""
) | {f"LCD_DATA{bit}": f"PA{16 + bit}" for bit in range(8)}
_PICO_HEADER = _numbered("GP", *range(23), 26, 27, 28) | _gpio(
    "GP26_A0,A0=26 GP27_A1,A1=27 GP28_A2,A2=28 A3,VOLTAGE_MONITOR=29"
)
_PICO = _PICO_HEADER | _gpio("GP23,SMPS_MODE=23 GP24,VBUS_SENSE=24 GP25,LED=25")
_RP2_FEATHER = _gpio(
    "A0=26 A1=27 A2=28 A3=29 D24=24 D25=25 MISO=20 D0,RX=1 D1,TX=0 SDA=2 SCL=3 D9=9 D10=10 D11=11"
)

PINOUTS = {
    "pyportal": _PYPORTAL,
    "pyportal_titano": _PYPORTAL,
    "raspberry_pi_pico": _PICO,
    "raspberry_pi_pico2": _PICO,
    # Its LED, SMPS_MODE and VBUS_SENSE are the radio's pins, which can do none of our work.
    "raspberry_pi_pico2_w": _PICO_HEADER,
    "adafruit_feather_rp2040": _RP2_FEATHER
    | _gpio("SCK=18 MOSI=19 D4=6 D5=7 D6=8 D12=12 LED,D13=13 BUTTON,BOOT=4 NEOPIXEL=16"),
    "adafruit_feather_rp2350": _RP2_FEATHER
    | _gpio(
        """SCK=22 MOSI=23 D5=5 D6=6 IO4,D12=4 IO7,LED,D13=7 CKN=15 CKP=14 D0N=19 D0P=18 D1N=17
        D1P=16 D2N=13 D2P=12 NEOPIXEL=21"""
    ),
    "adafruit_feather_esp32s3_4mbflash_2mbpsram": _numbered("D", 0, *range(3, 19), *range(35, 40))
    | _gpio(
        """BUTTON,BOOT0=0 SDA=3 SCL=4 I2C_POWER=7 A5=8 LED,L=13 A4=14 A3=15 A2=16 A1=17 A0=18
        NEOPIXEL_POWER=21 NEOPIXEL=33 MOSI=35 SCK=36 MISO=37 RX=38 TX=39"""
    ),
    "sunton_esp32_2432S028": _gpio(
        """BOOT0,BUTTON=0 LED_GREEN=16 LED_RED=4 LED_BLUE=17 LDR=34 SPEAKER=26 IO21,LCD_BCKL=21
        IO22,SCL=22 IO27,SDA=27 IO35=35 SD_MOSI=23 SD_MISO=19 SD_SCK=18 SD_CS=5 LCD_MOSI=13
        LCD_MISO=12 LCD_SCK=14 LCD_CS=15 LCD_DC=2 TOUCH_MOSI=32 TOUCH_MISO=39 TOUCH_SCK=25
        TOUCH_CS=33 TOUCH_INT=36"""
    ),
    "elecrow_crowpanel_3.5": _numbered(
        "IO", *range(16), 18, 19, 21, 22, 23, 25, 26, 27, *range(32, 37), 39
    )
    | _gpio(
        """SCL=21 SDA=22 TFT_MISO,TP_CS_ALT=12 TFT_MOSI=13 TFT_CLK=14 TFT_CS=15 TFT_DC=2
        TFT_BACKLIGHT=27 TP_CS,TFT_MISO_ALT=33 TP_IRQ=36 MISO=19 MOSI=23 SCK=18 SD_CS=5 GPIO1=25
        GPIO2=32 SPEAK=26"""
    ),
}
