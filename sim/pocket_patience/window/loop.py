"""The window's event loop: input in, simulated time kept level with real time, picture out."""

import itertools
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pygame

from pocket_patience.common.errors import BadInput
from pocket_patience.common.output_file import write_file
from pocket_patience.common.text_input import is_text
from pocket_patience.driving import shortcuts
from pocket_patience.driving.pace import Pace
from pocket_patience.driving.places import Point
from pocket_patience.driving.script import quote
from pocket_patience.driving.sitting import Sitting
from pocket_patience.driving.stylus import Stylus
from pocket_patience.window import keyboard
from pocket_patience.window.layout import Layout
from pocket_patience.window.speaker import Speaker
from pocket_patience.window.view import View

_KEY_SHOWN_S = 0.1
_NOTICE_S = 4


class Window:
    """Call `run`, or `frame` again and again; then `close`."""

    def __init__(self, sitting: Sitting, layout: Layout | None = None) -> None:
        self._sitting = sitting
        self._handheld = sitting.handheld
        self.view = View(self._handheld.machine.panel, layout)
        self._speaker = Speaker(self._handheld.machine)
        self._stylus = Stylus(sitting)
        self._pace = Pace(self._handheld)
        self.closing = False
        self._helping = False
        self._held: dict[int, str | None] = {}  # by key code or mouse button: the key it shows
        self._shown_until: dict[str, float] = {}
        self._notice, self._notice_until = "", 0.0
        self._typing = False  # whether text was being taken when the last key went down
        self._stand_in: str | None = None  # for the text that the last key is about to type
        self._shortcut_key: int | None = None  # the last key, if it went down as a shortcut
        pygame.key.set_repeat(400, 80)

    def close(self) -> None:
        self._speaker.close()

    def run(self, stopped: Callable[[], bool]) -> None:
        self._pace.step()  # the time before now is not owed
        while not (self.closing or stopped()):
            self.frame(self._pace.step())
            time.sleep(self._pace.rest())

    def frame(self, ms: int) -> None:
        """Let that much time pass, obey the input that came during it, and show the result."""
        until = self._sitting.now + ms
        events = pygame.event.get()
        for event, following in itertools.zip_longest(events, events[1:]):
            # A mouse reports far more often than the pen is sampled, but writing needs its path.
            overtaken = following and event.type == following.type == pygame.MOUSEMOTION
            if self._stylus.writing or not overtaken:
                self._handle(event)
        self._sitting.wait_until(until)
        self._speaker.listen()
        now = time.perf_counter()
        pressed = {key for key, end in self._shown_until.items() if now < end}
        pressed |= {key for key in self._held.values() if key}
        failure = self._handheld.save_failure
        warning = f"Your games are not being saved: {failure}" if failure else ""
        self.view.show(frozenset(pressed), self._caption(now), self._helping, warning)

    def _caption(self, now: float) -> str:
        if now < self._notice_until:
            return self._notice
        if self._handheld.machine.halted:
            return "code.py has stopped: see the terminal. F9 restarts"
        if self._handheld.asleep:
            return "Switched off: tap the screen to wake it"
        return "F1 hides the keys" if self._helping else "F1 shows the keys"

    def _handle(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.QUIT:
                self.closing = True
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self.view.forget()
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._click(event.pos)
            case pygame.MOUSEMOTION if self._stylus.is_down:
                self._stylus.move(self.view.layout.unit_at(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._stylus.move(self.view.layout.unit_at(event.pos))
                self._stylus.up()
                self._held.pop(pygame.BUTTON_LEFT, None)
            case pygame.WINDOWFOCUSLOST:
                self._stylus.cancel()
                self._held.clear()
            case pygame.KEYDOWN:
                self._key_down(event.key, getattr(event, "scancode", 0), event.mod)
            case pygame.KEYUP:
                self._stand_in = None
                self._held.pop(event.key, None)
            case pygame.TEXTINPUT:
                self._type(event.text)
            case _:
                return
        self._pace.stir()

    def _click(self, pixel: Point) -> None:
        layout = self.view.layout
        if key := layout.key_at(pixel):
            self._hold(pygame.BUTTON_LEFT, key)
            self._press(key)
        elif self._helping or layout.footer.collidepoint(pixel):
            self._helping = not self._helping
        elif layout.panel.collidepoint(pixel):
            self._stylus.down(layout.unit_at(pixel))

    def _key_down(self, code: int, place: int, modifiers: int) -> None:
        latin = keyboard.latin_key(code, place)
        takes_text = self._handheld.takes_text
        shortcut = modifiers & (pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI)
        if code not in self._held:
            self._typing = takes_text
            self._shortcut_key = code if shortcut and not modifiers & keyboard.TYPES_SIGNS else None
        elif not keyboard.repeats(latin, bool(shortcut), self._typing):
            return
        # Where no text is taken a letter is a shortcut, and must be Latin.
        self._stand_in = None if latin == code or takes_text else chr(latin)
        if shortcut:
            self._hold(code, None)
            if not modifiers & pygame.KMOD_ALT:  # which is the desktop's, or types a sign
                self._shortcut(latin, bool(modifiers & pygame.KMOD_SHIFT))
            return
        key = "b" if takes_text and code == pygame.K_ESCAPE else keyboard.HANDHELD_KEYS.get(code)
        self._hold(code, key if takes_text else keyboard.SHOWN_AS.get(latin))
        if code == keyboard.HELP or (self._helping and code == pygame.K_ESCAPE):
            self._helping = not self._helping
        elif code == keyboard.SCREENSHOT:
            self._save(".png", self._handheld.shot)
        elif code == keyboard.RECORDING:
            self._save(".txt", lambda file: write_file(file, self._sitting.script()))
        elif code == keyboard.PULL_POWER:
            self._stylus.up()  # a pen held at power-up would ask for HotSync
            self._sitting.do("reboot")
            self._tell("The power was pulled, and put back")
        elif latin == keyboard.NEW and not takes_text:
            self._stand_in = ""
            self._command("New")
        elif key:
            self._press(key)

    def _shortcut(self, code: int, shifted: bool) -> None:
        if code in keyboard.COMMANDS:
            command = keyboard.COMMANDS[code]
            self._command("Redo" if shifted and command == "Undo" else command)
        elif code == keyboard.QUIT:
            self.closing = True
        elif code in keyboard.ZOOM:
            self.view.zoom(keyboard.ZOOM[code])
        elif code in keyboard.CONTROL_KEYS:
            self._press(keyboard.CONTROL_KEYS[code])

    def _command(self, name: str) -> None:
        self._helping = False
        shortcuts.choose(self._sitting, name)

    def _hold(self, source: int, key: str | None) -> None:
        self._held[source] = key
        if key:
            self._shown_until[key] = time.perf_counter() + _KEY_SHOWN_S

    def _press(self, key: str) -> None:
        self._helping = False
        self._sitting.do(f"press {key}")

    def _type(self, text: str) -> None:
        if self._shortcut_key in self._held:  # X11 types a key's character all the same
            return
        self._helping = False
        if self._stand_in is not None:
            text, self._stand_in = self._stand_in, None
        if self._held and not self._typing:
            self._stand_in = ""  # a held key types again and again, which only text wants
        for character in text:
            if is_text(character):
                self._sitting.do(f"send {quote(character)}")

    def _save(self, suffix: str, write: Callable[[Path], None]) -> None:
        names = (Path(f"pocket-patience-{number}{suffix}") for number in itertools.count(1))
        file = next(name for name in names if not name.exists())
        try:
            write(file)
        except BadInput as error:
            print(error, file=sys.stderr)
            self._tell(f"Could not save {file}")
        else:
            print(f"Saved {file.resolve()}", flush=True)
            self._tell(f"Saved {file}")

    def _tell(self, notice: str) -> None:
        self._notice, self._notice_until = notice, time.perf_counter() + _NOTICE_S
