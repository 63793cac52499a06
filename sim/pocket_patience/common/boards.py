"""The board records of hardware/profiles.py, for the desktop, and the board's check of settings."""

from collections import defaultdict
from dataclasses import dataclass
from types import ModuleType

from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import expose_engine
from pocket_patience.common.pinouts import PINOUTS

expose_engine()

from hardware.profiles import PANELS, PROFILES, TOUCH_CHIPS, names_for  # noqa: E402
from hardware.settings import SetupError, parse  # noqa: E402
from hardware.wiring import Wiring  # noqa: E402

__all__ = ["CUSTOM", "DRIVERS", "NAMES", "PROFILES", "Build", "board_name", "check_settings"]
__all__ += ["SetupError", "names_for", "parse", "too_small", "unaided", "usual_id"]

NAMES = tuple(PROFILES)
CUSTOM = "custom"  # a board that its owner describes in settings.toml
_GAUGE = "adafruit_max1704x"
DRIVERS = frozenset(" ".join([*PANELS.values(), *TOUCH_CHIPS.values(), _GAUGE]).split())

# Our files that are only for a firmware with that module.
_NEEDS = {"alarm": "hardware/sleep.py", "audioio": "hardware/speaker.py"}
_SAMD21 = ("circuitplayground_express", "seeeduino_xiao", "seeeduino_xiao_kb")


@dataclass(frozen=True)
class Build:
    """What a board with these settings needs, and what its firmware is like.

    `lacks` are native modules, and `left_out` our files that need them. `drive_kb` is None for a
    board that has no record. `bluetooth` says that its Bluetooth workflow takes heap that we need.
    `width` is the upright panel's, in pixels, or None for a built-in one of unknown size.
    """

    name: str
    libraries: tuple[str, ...]
    has_drive: bool
    drive_kb: int | None
    lacks: frozenset[str]
    left_out: frozenset[str]
    bluetooth: bool
    width: int | None


def board_name(text: str) -> str:
    """A profile's name, or "custom", as someone typed it."""
    name = text.strip().lower()
    if name not in (*NAMES, CUSTOM):
        raise BadInput(f"unknown board {text!r}: choose from {', '.join(NAMES)}")
    return name


def unaided(board_id: str) -> str | None:
    """The profile that a board takes with no PATIENCE_BOARD."""
    return next((name for name in names_for(board_id) if PROFILES[name].usual), None)


def usual_id(name: str) -> str | None:
    """The `board_id` that a profile is first made for."""
    return PROFILES[name].ids[0] if name in PROFILES else None


def too_small(board_id: str) -> str | None:
    """Why a board cannot hold the program, if that is known, and what to do."""
    if board_id == "raspberry_pi_pico_w":
        return (
            "a Pico W's radio leaves it too little heap and a 508 KB drive: "
            "use a Pico, a Pico 2 or a Pico 2 W, which take the same wiring"
        )
    if "m0" in board_id.split("_") or board_id.startswith(_SAMD21[0]) or board_id in _SAMD21:
        return (
            f"the {board_id} has 32 KB of RAM, and the program needs a chip with 256 KB: "
            "docs/boards.md says which to buy"
        )
    return None


def check_settings(toml: bytes, board_id: str | None) -> Build:
    """Run the board's own check of a settings.toml. None is a board of which nothing is known.

    Pins are checked by name, where the firmware's are known. Only the board itself can find that
    a pin has no timer, or that a chip does not answer.
    """
    try:
        wiring = Wiring(values=parse(toml), board=_BoardModule(board_id or "board"))
    except SetupError as error:
        raise BadInput(f"settings.toml: {error}") from None
    parts = [PANELS[wiring.panel], TOUCH_CHIPS[wiring.touch], _GAUGE * wiring.gauge]
    profile = PROFILES.get(wiring.name)
    if profile and profile.twin:  # both, so that PATIENCE_BOARD can be changed on the board
        parts += [PANELS[profile.panel], PANELS[PROFILES[profile.twin].panel]]
    firmware = next((PROFILES[name] for name in names_for(board_id or "")), None)
    if board_id is None:
        firmware = profile
    sized = (
        wiring.panel != "builtin"
        or "SIZE" in parse(toml)
        or "SIZE" in (profile.settings if profile else "")
    )
    lacks = frozenset(firmware.lacks.split() if firmware else ())
    return Build(
        name=wiring.name,
        libraries=tuple(sorted(set(" ".join(parts).split()))),
        has_drive=wiring.has_drive,
        drive_kb=firmware.drive_kb if firmware else None,
        lacks=lacks,
        left_out=frozenset(_NEEDS[module] for module in lacks),
        bluetooth=bool(firmware and firmware.twin),
        width=wiring.width if sized else None,
    )


class Pin:
    """The settings' check knows a pin by this name."""


class _BoardModule(ModuleType):
    """A firmware's `board`. One that we do not know is taken to have any name that is asked for."""

    def __init__(self, board_id: str) -> None:
        super().__init__("board")
        self.board_id = board_id
        self._names = PINOUTS.get(board_id)
        self._pins: defaultdict[str, Pin] = defaultdict(Pin)

    def __getattr__(self, name: str) -> object:
        if name == "I2C" and (self._names is None or "SCL" in self._names):
            return object()
        if name == "NONE" or (self._names is not None and name not in self._names):
            raise AttributeError(name)
        return self._pins[self._names[name] if self._names else name]
