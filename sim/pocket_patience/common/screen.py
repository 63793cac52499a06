"""The handheld's square screen, on every board."""

SCREEN_UNITS = 160
