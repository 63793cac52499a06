"""Starting SDL's drivers on a computer that may have no screen and no sound."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from pocket_patience.common.errors import BadInput
from pocket_patience.window.dead_keys import dead_keys_kept

_STANDARD_ERROR = 2
_DRIVER = "SDL_VIDEODRIVER"
_SERVERS = ("DISPLAY", "WAYLAND_DISPLAY")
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
    with dead_keys_kept():
        try:
            _start_video()
            pygame.font.init()
            yield
        finally:
            pygame.quit()


def desktop_size() -> tuple[int, int]:
    return pygame.display.get_desktop_sizes()[0]


def _start_video() -> None:
    """With the driver that the user has asked for, or else with any that shows a window."""
    failure = _try_video()
    if not failure:
        return
    causes = [failure]
    if asked_for := os.environ.pop(_DRIVER, ""):
        causes = [f"{_DRIVER}={asked_for} failed: {failure}"]
        try:
            failure = _try_video()
        finally:
            os.environ[_DRIVER] = asked_for
        if not failure:
            driver = pygame.display.get_driver()
            print(f"pocket-patience: {causes[0]}; using {driver}", file=sys.stderr)
            return
    causes += [f"{name}={os.environ[name]} does not answer" for name in _SERVERS if os.getenv(name)]
    raise BadInput(
        f"there is no display to open a window on ({'; '.join(causes)}); "
        "'pocket-patience run SCRIPT' drives the handheld without one"
    )


def _try_video() -> str:
    """Why it failed, or nothing."""
    try:
        with quietly():
            pygame.display.init()
    except pygame.error as error:
        return str(error)
    if not os.environ.get(_DRIVER) and pygame.display.get_driver() in _UNSEEN_DRIVERS:
        pygame.display.quit()
        return "SDL found no screen"
    return ""
