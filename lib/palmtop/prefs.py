"""The handheld's own settings, and the apps to return to.

Format 2 is the version, the seven values, then the last app and the app that Calc returns to,
parted by a space. Format 1 had the first five values and the last app.
"""

from micropython import const

SOUND = const(0)
VOLUME = const(1)
AUTO_OFF = const(2)
BRIGHTNESS = const(3)
SCREEN = const(4)
DEEP_SLEEP = const(5)
HINTS = const(6)  # how many more deals the coach thinks ahead in; asking for a hint refills it

SOUNDS = ("normal", "off", "fun")
OFF = const(1)
FUN = const(2)

VERSION = const(2)
# Normal, medium volume, off after 2 minutes, 100%, the green LCD, deep sleep after 10 more.
_DEFAULTS = b"\0\2\2\x64\0\x0a\0"
_ALLOWED = (range(3), range(4), range(4), (25, 50, 75, 100), range(4), (0, 1, 10, 30, 60))


class Prefs:
    """A stored value that makes no sense gives way to its default, and sets `damaged`."""

    def __init__(self, record: "bytes | None") -> None:
        self.values = values = bytearray(_DEFAULTS)
        self.app = self.origin = "launcher"
        self.damaged = False
        if record is not None:
            end = 6 if record[:1] == b"\1" else 8
            self.damaged = len(record) <= end or not record[0]
            for index, value in enumerate(b"" if self.damaged else record[1:end]):
                if index == HINTS or value in _ALLOWED[index]:
                    values[index] = value
                else:
                    self.damaged = True
            if len(record) > end:
                if min(record[end:]) < 32 or max(record[end:]) > 126:
                    self.damaged = True
                else:
                    self.app, _, self.origin = record[end:].decode().partition(" ")

    def choose(self, option: str, value: str) -> None:
        """Set `sound`, the one option that all games share."""
        if option == "sound":
            self.values[SOUND] = SOUNDS.index(value)

    def record(self) -> bytes:
        return bytes((VERSION,)) + self.values + f"{self.app} {self.origin}".encode()
