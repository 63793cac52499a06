"""Starting SDL's drivers on a computer that may have no screen and no sound."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from pocket_patience.common.errors import BadInput

_STANDARD_ERROR = 2
_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")


@contextmanager
def quietly() -> Iterator[None]:
    """Drop what ALSA and Wayland print while SDL finds out that they are not there."""
    sys.stderr.flush()
    kept = os.dup(_STANDARD_ERROR)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
    finally:
        os.dup2(kept, _STANDARD_ERROR)
        os.close(kept)


@contextmanager
def display() -> Iterator[None]:
    """pygame, ready to open a window. BadInput where nobody could see one."""
    try:
        with quietly():
            pygame.display.init()
        asked_for = bool(os.environ.get("SDL_VIDEODRIVER"))
        visible = asked_for or pygame.display.get_driver() not in _UNSEEN_DRIVERS
    except pygame.error:
        visible = False
    try:
        if not visible:
            raise BadInput(
                "there is no display to open a window on; "
                "'pocket-patience run SCRIPT' drives the handheld without one"
            )
        pygame.font.init()
        yield
    finally:
        pygame.quit()
