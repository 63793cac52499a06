"""Finds the board and connects its parts."""

import atexit
import sys

import supervisor

from hardware.board import Board
from hardware.handover import left_for, wake_note
from hardware.mode import BOOT_PY, CODE_PY, alarm, leave  # type: ignore[attr-defined]
from hardware.panel import Panel
from hardware.settings import SetupError
from hardware.wiring import Wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busdisplay import BusDisplay

    Splash = Callable[[BusDisplay], None]

_SET_UP_ONLY = (
    "hardware.calibration hardware.handover hardware.ili9488 hardware.mode hardware.panel"
    " hardware.profiles hardware.settings hardware.setup hardware.sleep hardware.storage.carry"
    " hardware.storage.opening hardware.storage.scan hardware.touch.choose hardware.variants"
    " hardware.wiring adafruit_hx8357 adafruit_ili9341 adafruit_st7789"
)


def connect(splash: "Splash | None" = None) -> Board:
    """The board that this runs on, ready for the shell.

    The panel starts dark. `splash` is given the display as early as can be, to draw on it, and the
    backlight then comes on. Without one, or on waking from deep sleep, it is left dark.

    A wrong setting or a missing part is explained on the console, and ends the program:
    CircuitPython then shows the console on the panel.
    """
    # Or any write by a computer would end an unsaved game, or start a half-copied program.
    supervisor.runtime.autoreload = False
    made = Board()
    made.set_up_by = _SET_UP_ONLY
    mode, note = left_for(CODE_PY)
    if mode is None:  # there is no boot.py
        mode, note = left_for(BOOT_PY)
    made.mode = mode or "play"
    made.woke = wake_note() if note is None else note
    leave(CODE_PY, "hotsync" if mode == "hotsync" else "play")  # resume or calibrate only once
    if mode == "repl":
        sys.exit()
    try:
        wiring = _find_wiring()
        if mode == "sleep":
            from hardware.sleep import deep_sleep

            deep_sleep(wiring, note or b"")
            made.start_afresh(note or b"")
        _fit(made, wiring, splash if made.woke is None else None)
    except (SetupError, ImportError) as error:
        _explain(made, error)
        sys.exit(1)
    except Exception:
        _show_console(made)
        raise
    if made.mode == "hotsync":
        made.store.locked = True
    # The console is out of sight from now on. Seven rows hold a fault's notice, and save 1.5 KB.
    supervisor.reset_terminal(240, 84)
    return made


def _explain(made: Board, error: Exception) -> None:
    _show_console(made)
    # Deploy brings only the drivers that the settings then ask for.
    remedy = "Check settings.toml" if isinstance(error, SetupError) else "Run deploy again"
    print("Pocket Patience cannot start.\n%s\n%s, then press reset." % (error, remedy))
    if made.mode != "hotsync":
        print("If the drive is read-only, hold the pen on the screen as well.")


def _show_console(made: Board) -> None:
    """Start and light the panel if that is possible, so that the message shows there too."""
    try:
        if not hasattr(made, "display"):
            made.display = Panel(Wiring(panel_only=True)).open()
        made.display.brightness = 1
    except (SetupError, ImportError, RuntimeError):
        pass


def _find_wiring() -> Wiring:
    wiring = Wiring()
    if wiring.twin:
        from hardware.variants import with_right_panel

        return with_right_panel(wiring)
    if wiring.other_pins:
        from hardware.variants import with_right_pins

        return with_right_pins(wiring)
    return wiring


def _fit(made: Board, wiring: Wiring, splash: "Splash | None") -> None:
    made.name, made.has_drive = wiring.name, wiring.has_drive
    made.dimmable = wiring.panel == "builtin" or "BACKLIGHT" in wiring.pins
    panel = Panel(wiring)
    # These take about as long as the panel's reset. The store must come before anything large.
    from hardware.storage.opening import open_store

    made.store = open_store()
    if made.store.lent:  # play waits, since it could not be saved
        made.mode = "hotsync"
    if made.store.kind == "file" and made.mode != "hotsync":
        atexit.register(made.end_by_reset)
    from hardware.calibration import adopt_stored
    from hardware.pen import Pen
    from hardware.touch.choose import open_touch

    made.display = display = panel.open()
    try:
        display.brightness = 0
    except RuntimeError:  # its backlight has no pin
        made.dimmable = False
    if splash:
        splash(display)
        made.set_brightness(100)
    made.pen = Pen(open_touch(wiring), display.width, display.height)
    # A touch that asked for this start has done its work.
    made.pen.ignore = made.mode == "calibrate" or made.woke is not None
    adopt_stored(made, wiring)
    _fit_keys(made, wiring)
    _fit_battery(made, wiring)
    _fit_piezo(made, wiring)
    if alarm:
        _fit_sleep(made, wiring, panel.lit_when_idle)


def _fit_keys(made: Board, wiring: Wiring) -> None:
    from hardware.keys import Keys

    settings = [setting for setting in wiring.pins if setting.startswith("KEY_")]
    if not settings:
        made.keys = Keys(None)
        return
    from digitalio import DigitalInOut

    from hardware.buttons import Buttons

    for setting in settings:
        wiring.use(setting, lambda pin: DigitalInOut(pin).deinit())  # names a pin that is taken
    buttons = Buttons(
        [wiring.pins[setting] for setting in settings],
        ["key-" + setting[4:].lower() for setting in settings],
    )
    buttons.ignore()
    made.keys = Keys(buttons.read)


def _fit_battery(made: Board, wiring: Wiring) -> None:
    if "BATTERY" in wiring.pins:
        from analogio import AnalogIn

        from hardware.battery import gauge

        made.battery = gauge(wiring.use("BATTERY", AnalogIn), wiring.divider)  # type: ignore[method-assign]
    elif wiring.gauge:
        from hardware import fuel_gauge

        try:
            made.battery = fuel_gauge.gauge(wiring.i2c())  # type: ignore[method-assign]
        except (OSError, RuntimeError, ValueError):  # Feathers made before 2023 have another chip
            print("No MAX17048 answers. Playing without a battery gauge.")


def _fit_piezo(made: Board, wiring: Wiring) -> None:
    from hardware.piezo import Piezo, buzzer

    amplifier = None
    speaker = getattr(wiring.board, "SPEAKER", None)
    on_speaker = speaker and wiring.pins.get("PIEZO") is speaker
    enable = getattr(wiring.board, "SPEAKER_ENABLE", None)
    if enable and enable not in wiring.pins.values():
        from digitalio import DigitalInOut

        amplifier = DigitalInOut(enable)
        amplifier.switch_to_output(False)
    # A PyPortal's speaker hangs on a pin that has a DAC and no timer.
    voice = buzzer
    if on_speaker and "SAMD" in sys.platform:
        from hardware import speaker as dac

        voice = dac.voice
    try:
        made.piezo = Piezo(wiring.use("PIEZO", voice), amplifier if on_speaker else None)
    except SetupError as error:
        print("%s Playing without sound." % error)
        made.piezo = Piezo(None)


def _fit_sleep(made: Board, wiring: Wiring, lit_when_idle: bool) -> None:
    pins = wiring.pins
    if "TOUCH_IRQ" not in pins:  # no tap could wake it
        return
    # Deep sleep also needs a pin to keep the backlight off.
    deep = "BACKLIGHT" in pins and made.mode != "hotsync"
    if sys.platform == "RP2040":
        made.can_deep_sleep = deep and not lit_when_idle  # it cannot drive a pin in deep sleep
        # Only here does light sleep save more than time.sleep. It would miss a button.
        if not made.keys.buttons:
            made.pen_alarm = wiring.use(
                "TOUCH_IRQ", lambda pin: alarm.pin.PinAlarm(pin, value=False, pull=True)
            )
    elif deep:
        from hardware.sleep import can_wake

        # Only a pin that could wake it can be held low, too.
        dark = not lit_when_idle or can_wake(pins["BACKLIGHT"])
        made.can_deep_sleep = dark and can_wake(pins["TOUCH_IRQ"])
