"""Turns the bytes of the serial console into keys."""

import sys

import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Typing(Protocol):  # `hardware.keys.Keys` explains these
        held: bytes
        gap: int
        last: str


# Arrows end an ANSI sequence. The others are Ctrl-A, Ctrl-B, Tab, Ctrl-L, Ctrl-P, Ctrl-F, Ctrl-K.
_CODES = "ABCD\x01\x02\t\x0c\x10\x06\x0b"
_NAMES = "up down right left a b menu home power find calc"
_BROKEN = "\ufffd"  # stands for bytes that are not UTF-8, so that the mistake shows
_MOST_WAITS = 10  # polls for which the rest of a character may be late


def _character(keys: "Typing") -> str:
    """The console's next character, or "" if no whole one has come."""
    byte = bytearray(1)
    while True:
        held = keys.held
        if held:
            size = len(held)
            if size > 1 and held[-1] >> 6 != 2:  # another character has begun too soon
                keys.held = held[-1:]
                return _BROKEN
            if size > (held[0] >= 0xC0) + (held[0] >= 0xE0) + (held[0] >= 0xF0):
                keys.held = b""
                try:
                    return held.decode()
                except ValueError:
                    return _BROKEN
        if not supervisor.runtime.serial_bytes_available:
            keys.gap = keys.gap + 1 if held else 0
            if keys.gap < _MOST_WAITS:
                return ""
            keys.held = b""
            return _BROKEN
        # Not read(1), which after a stray byte waits for the rest of a UTF-8 character.
        sys.stdin.readinto(byte)  # type: ignore[union-attr]
        keys.held, keys.gap = held + byte, 0


def typed(keys: "Typing") -> "str | None":
    while char := _character(keys):
        last, keys.last = keys.last, char if char < " " else ""
        at = _CODES.find(char)
        if (last == "\x1b" and char in "[O") or (last == "[" and " " <= char < "@"):
            keys.last = "["
        elif at >= (0 if last == "[" else 4):
            return "key-" + _NAMES.split()[at]
        elif char == "\n":  # the firmware turns a carriage return into this
            return char
        elif char in "\b\x7f":
            return "\b"
        elif char > "~" or (last != "[" and char >= " "):
            return char
    return None
