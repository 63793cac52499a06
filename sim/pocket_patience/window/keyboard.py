"""What the computer's keys do."""

import sys
import unicodedata

import pygame

from pocket_patience.window.layout import ARROWS

HANDHELD_KEYS = {
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_TAB: "menu",
    pygame.K_ESCAPE: "home",
    pygame.K_HOME: "home",
    pygame.K_F2: "find",
    pygame.K_F3: "calc",
    pygame.K_F4: "power",
}

# These arrive as typed text, which the handheld takes for its keys unless a text field is up.
_TYPED_AS = {
    pygame.K_a: "a",
    pygame.K_b: "b",
    pygame.K_SPACE: "a",
    pygame.K_RETURN: "a",
    pygame.K_KP_ENTER: "a",
}
SHOWN_AS = HANDHELD_KEYS | _TYPED_AS

# With Ctrl. These two work also where a and b would be typed as letters.
CONTROL_KEYS = {pygame.K_a: "a", pygame.K_b: "b"}
NEW = pygame.K_n  # also without Ctrl, as on the page
COMMANDS = {pygame.K_z: "Undo", pygame.K_y: "Redo", NEW: "New"}
QUIT = pygame.K_q
ZOOM = {
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), 1),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), -1),
}

# AltGr reads as Ctrl and right Alt. On a Mac, either Option key types signs.
TYPES_SIGNS = pygame.KMOD_ALT if sys.platform == "darwin" else pygame.KMOD_RALT

HELP = pygame.K_F1
SCREENSHOT = pygame.K_F6
RECORDING = pygame.K_F7
PULL_POWER = pygame.K_F9

HELP_ROWS = (
    ("Mouse", "the stylus: tap, drag, write"),
    ("Arrows", "move the cursor"),
    ("A, Enter", "A: tap what the cursor is on"),
    ("B", "B: draw, or go back"),
    ("Ctrl+A, B", "A and B, where text is typed"),
    ("Tab", "Menu"),
    ("Esc, Home", "Applications"),
    ("F2", "Find: a hint"),
    ("F3", "Calc"),
    ("F4", "the power key"),
    ("Ctrl+Z, Y", "undo, redo"),
    ("N, Ctrl+N", "a new game"),
    ("F6", "save a screenshot"),
    ("F7", "save this sitting as a script"),
    ("F9", "pull the power, unsaved"),
    ("Ctrl + -", "larger, smaller"),
    ("Ctrl+Q", "save and quit"),
    ("F1", "show or hide these keys"),
)


def latin_key(code: int, place: int) -> int:
    """A key's code; in a layout of another alphabet, that of the US letter in its place.

    `place` is SDL's scancode.
    """
    if not (pygame.KSCAN_A <= place <= pygame.KSCAN_Z and code <= sys.maxunicode):
        return code
    if code > 0x7F:
        foreign = not unicodedata.name(chr(code), "").startswith("LATIN")
    else:  # Greek and Hebrew have punctuation in Q's place
        foreign = place == pygame.KSCAN_Q and chr(code) in ";/"
    return pygame.K_a + place - pygame.KSCAN_A if foreign else code


def repeats(code: int, shortcut: bool, typing: bool) -> bool:
    """Whether a key works again and again while it is held, alone or with Ctrl."""
    if shortcut:
        return code != NEW and code not in CONTROL_KEYS
    return HANDHELD_KEYS.get(code) in ARROWS or (typing and code == pygame.K_BACKSPACE)
