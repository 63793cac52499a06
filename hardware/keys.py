"""Keys from wired buttons and from the serial console."""

import sys

import supervisor
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Arrows end an ANSI sequence. The others are Ctrl-A, Ctrl-B, Tab, Ctrl-L, Ctrl-P, Ctrl-F, Ctrl-K.
_CODES = "ABCD\x01\x02\t\x0c\x10\x06\x0b"
_NAMES = "up down right left a b menu home power find calc"
_BROKEN = "\ufffd"  # stands for bytes that are not UTF-8, so that the mistake shows
_MOST_WAITS = const(10)  # polls for which the rest of a character may be late


class Keys:
    """`buttons` gives the next pressed button's name, if any are wired."""

    def __init__(self, buttons: "Callable[[], str | None] | None") -> None:
        self.buttons = buttons
        self._byte = bytearray(1)
        self._held = b""  # read, but not yet a character
        self._gap = 0
        self._last = ""  # or "[" all through an ANSI sequence

    def _read(self) -> str:
        """The console's next character, or "" if no whole one has come."""
        while True:
            held = self._held
            if held:
                size = len(held)
                if size > 1 and held[-1] >> 6 != 2:  # another character has begun too soon
                    self._held = held[-1:]
                    return _BROKEN
                if size > (held[0] >= 0xC0) + (held[0] >= 0xE0) + (held[0] >= 0xF0):
                    self._held = b""
                    try:
                        return held.decode()
                    except ValueError:
                        return _BROKEN
            if not supervisor.runtime.serial_bytes_available:
                self._gap = self._gap + 1 if held else 0
                if self._gap < _MOST_WAITS:
                    return ""
                self._held = b""
                return _BROKEN
            # Not read(1), which after a stray byte waits for the rest of a UTF-8 character.
            sys.stdin.readinto(self._byte)  # type: ignore[union-attr]
            self._held, self._gap = held + self._byte, 0

    def poll(self) -> "str | None":
        """None, a name such as "key-left", or a typed character ("\\b" and "\\n" too)."""
        while char := self._read():
            last, self._last = self._last, char if char < " " else ""
            at = _CODES.find(char)
            if (last == "\x1b" and char in "[O") or (last == "[" and " " <= char < "@"):
                self._last = "["
            elif at >= (0 if last == "[" else 4):
                return "key-" + _NAMES.split()[at]
            elif char == "\n":  # the firmware turns a carriage return into this
                return char
            elif char in "\b\x7f":
                return "\b"
            elif char > "~" or (last != "[" and char >= " "):
                return char
        return self.buttons() if self.buttons else None
