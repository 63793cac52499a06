"""Tells apart boards that are sold under one name, by asking their chips."""

from displayio import release_displays
from micropython import const

from hardware.settings import SetupError, read_settings
from hardware.touch.choose import open_touch
from hardware.wiring import Wiring

_READ_ID = const(0x04)
_ST7789_MAKERS = (0x85, 0x81)  # their IDs are 85 85 52 and 81 81 B3, and an ILI9341's is zeros


def with_right_panel(wiring: Wiring) -> Wiring:
    """This wiring, or its `twin` if the panel is an ST7789."""
    release_displays()
    spi, answer = wiring.spi("TFT_"), bytearray(2)
    with wiring.output("TFT_CS", True) as select, wiring.output("TFT_DC", False) as data:  # type: ignore[union-attr]
        spi.try_lock()
        spi.configure(baudrate=1000000)
        select.value = False
        spi.write(bytes([_READ_ID]))
        data.value = True
        spi.readinto(answer)
        select.value = True
        spi.unlock()
    maker = (answer[0] << 1 | answer[1] >> 7) & 255  # it starts after one idle bit
    return _changed(wiring, "BOARD=" + wiring.twin) if maker in _ST7789_MAKERS else wiring


def with_right_pins(wiring: Wiring) -> Wiring:
    """This wiring, or one with its `other_pins` if the touch chip does not answer."""
    release_displays()
    try:
        open_touch(wiring)
    except SetupError:
        return _changed(wiring, wiring.other_pins)
    wiring.release()
    return wiring


def _changed(wiring: Wiring, settings: str) -> Wiring:
    wiring.release()
    values = read_settings()
    for setting in settings.split():
        name, value = setting.split("=")
        values[name] = value
    return Wiring(values=values)
