"""Remakes docs/pictures/ by playing the real program in the simulator.

python tools/make_pictures.py [FOLDER]
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
from PIL import Image

from pocket_patience.driving import script
from pocket_patience.driving.handheld import Handheld
from pocket_patience.window.view import View

_FRAME_MS = 40
_COLUMNS = "open four-column 2; tap deck; tap column2; tap column4; tap deck; tap deck; tap deck"
_MONTANA_CARDS = "QS JD 9C 6H 9H QC 8S 4D 3H 8H 6D 4C 2C TH 8C 3C"
_MONTANA = "open montana 7" + "".join(f"; tap {card}" for card in _MONTANA_CARDS.split())
_KINGS_PILES = "bottom4 bottom4 bottom3 bottom4 top2 top1 bottom3 bottom3 bottom4 bottom4"
_KINGS = "open four-kings 2" + "".join(f"; tap deck; tap {pile}" for pile in _KINGS_PILES.split())
_SHOWN = "tap Menu; tap 'Show Me'; wait {}; key b"  # the coach plays for a while
_KLONDIKE = "open klondike 2; " + _SHOWN.format(9000)
_FREECELL = "open freecell 2; " + _SHOWN.format(0)

# Each picture's name, and the script commands that lead to it from a fresh handheld.
PICTURES = {
    "launcher": "",
    "four-column": _COLUMNS,
    "four-column-settings": f"{_COLUMNS}; tap Menu; tap Options; tap Settings",
    "montana": f"{_MONTANA}; down 4H; wait 100",
    "montana-colour": f"tap Prefs; tap Screen; tap 'Four Colours'; {_MONTANA}",
    "four-kings": f"{_KINGS}; tap deck",
    "four-kings-table": f"{_KINGS}; tap Table",
    "klondike": _KLONDIKE,
    "klondike-colour": f"tap Prefs; tap Screen; tap Colour; {_KLONDIKE}; tap Find",
    "freecell": _FREECELL,
    "spider": "open spider 2 suits=2; " + _SHOWN.format(20000),
    "pyramid": "tap Prefs; tap Screen; tap Colour; open pyramid 1; tap deck; tap Find",
    "tripeaks": "tap Prefs; tap Screen; tap Night; open tripeaks 2; tap deck; tap deck",
    "calculator": "tap Calc; tap Calc; type 1250*1.0475=",
    "menu": f"{_KINGS}; tap Menu",
    "statistics": f"{_MONTANA}; tap Menu; tap Options; tap Statistics",
    "prefs": "tap Prefs",
}
_FILM = (
    "wait 500; open klondike 1; tap AH; tap 4C; tap deck; tap deck; tap Find; wait 900;"
    "open freecell 1; tap 6H; tap 2H; drag 8C cell2; tap 8C; wait 400;"
    "open four-column 2; tap deck; tap column2; tap column4; tap deck; tap column1;"
    "tap column1; tap column2; drag column3 column1; tap column4; tap deck; wait 400;"
    "open montana 7; tap QS; tap JD; tap 9C; tap 6H; tap KD; tap 9H; wait 400;"
    "open four-kings 2; tap deck; tap bottom4; tap deck; tap bottom4; tap deck; tap bottom3;"
    "tap deck; tap bottom4; tap deck; wait 1000; tap top2; wait 600"
)


def _obey(handheld: Handheld, commands: str) -> None:
    script.run(handheld, enumerate(commands.split(";"), 1))


def _screen(handheld: Handheld, whole: bool = False) -> Image.Image:
    image = handheld.machine.panel.picture()
    return image if whole else image.crop((0, 0, image.width, image.width))


def _save_window(handheld: Handheld, path: Path) -> None:
    pygame.display.init()
    pygame.font.init()
    View(handheld.machine.panel).show(frozenset(), "F1 shows the keys", False)
    window = pygame.display.get_surface()
    assert window
    pygame.image.save(window, path)


def _save_film(path: Path) -> None:
    frames: list[Image.Image] = []
    with Handheld() as handheld:
        machine, advance = handheld.machine, handheld.machine.advance
        start = machine.now

        def filming(ms: int) -> None:
            for done in range(0, ms, 10):
                advance(min(10, ms - done))
                if machine.now - start >= _FRAME_MS * len(frames):
                    frames.append(_screen(handheld, whole=True))

        def filming_while(condition: Callable[[], bool], ms: int) -> None:
            while condition():
                filming(ms)

        machine.advance = filming  # type: ignore[method-assign]
        machine.advance_while = filming_while  # type: ignore[method-assign]
        for command in _FILM.split(";"):
            _obey(handheld, f"{command}; wait 160")
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=_FRAME_MS, loop=0)


def main(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, commands in PICTURES.items():
        with Handheld() as handheld:
            _obey(handheld, commands)
            _screen(handheld, whole=name == "launcher").quantize().save(folder / f"{name}.png")
    with Handheld() as handheld:
        _obey(handheld, PICTURES["klondike"])
        _save_window(handheld, folder / "window.png")
    _save_film(folder / "play.gif")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "pictures")
