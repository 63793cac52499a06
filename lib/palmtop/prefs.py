"""The handheld's own settings, and the apps to return to.

Format 2 is the version, the seven values, then the last app and the app that Calc returns to,
parted by a space. Format 1 had the first five values and the last app.
"""

from micropython import const

VERSION = const(2)
LAUNCHER = "launcher"

SOUNDS = ("normal", "off", "fun")
OFF = const(1)
FUN = const(2)

# The values in the order of the record, each with what it may be.
_STORED = (
    ("sound", range(3)),
    ("volume", range(4)),
    ("auto_off", range(4)),
    ("brightness", (25, 50, 75, 100)),
    ("theme", range(4)),
    ("deep_sleep", (0, 1, 10, 30, 60)),
    ("hints", range(256)),
)


class Prefs:
    """A stored value that makes no sense gives way to its default, and sets `damaged`."""

    sound = 0  # its place in SOUNDS
    volume = 2
    auto_off = 2  # minutes, or 0 for never
    brightness = 100
    theme = 0  # Screen, in Prefs: the green LCD
    deep_sleep = 10  # minutes after switching off, or 0 for never
    hints = 0  # how many more deals the coach thinks ahead in; asking for a hint refills it
    last_app = before_calc = LAUNCHER
    damaged = False

    def __init__(self, record: "bytes | None") -> None:
        if record is None:
            return
        end = 6 if record[:1] == b"\1" else 8
        self.damaged = len(record) <= end or not record[0]
        for (name, allowed), value in zip(_STORED, b"" if self.damaged else record[1:end]):
            if value in allowed:
                setattr(self, name, value)
            else:
                self.damaged = True
        apps = record[end:]
        if apps and (min(apps) < 32 or max(apps) > 126):
            self.damaged = True
        elif apps:
            self.last_app, _, self.before_calc = apps.decode().partition(" ")

    def choose(self, option: str, value: str) -> None:
        """Set `sound`, the one option that all games share."""
        if option == "sound":
            self.sound = SOUNDS.index(value)

    def record(self) -> bytes:
        values = [VERSION] + [getattr(self, name) for name, _ in _STORED]
        return bytes(values) + f"{self.last_app} {self.before_calc}".encode()
