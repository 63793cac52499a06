"""The handheld's own settings, and the apps to return to.

Format 3 is the version, the eight values, then the last app and the app that Calc returns to,
parted by a space, and likewise the launcher's page unless it is 0.
Format 2 had the first seven values. Format 1 had the first five, and only the last app.
`palmtop.startup` reads them all.
"""

from micropython import const

VERSION = const(3)
LAUNCHER = "launcher"

# The choices of sound, after Normal.
OFF = const(1)
FUN = const(2)

FIELDS = "sound volume auto_off brightness theme deep_sleep hints clock"  # the record's order


class Prefs:
    sound = 0
    volume = 2
    auto_off = 2  # minutes, or 0 for never
    brightness = 100
    theme = 0  # Screen, in Prefs: the green LCD
    deep_sleep = 10  # minutes after switching off, or 0 for never
    hints = 0  # how many more deals the coach thinks ahead in; asking for a hint refills it
    clock = 0  # 1 to show the moves and the time on the table
    last_app = before_calc = LAUNCHER
    page = 0  # of the launcher

    def record(self) -> bytes:
        values = [VERSION] + [getattr(self, name) for name in FIELDS.split()]
        page = f" {self.page}" if self.page else ""
        return bytes(values) + f"{self.last_app} {self.before_calc}{page}".encode()
