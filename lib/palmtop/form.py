"""A form is one screenful or one dialog. Painting it also lists its targets."""

from collections import namedtuple

from micropython import const

from palmtop.canvas import ACCENT, PAPER, WHOLE, Box, overlap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import NamedTuple, Unpack

    from adafruit_display_text.label import Label

    from palmtop.protocols import Action as Action
    from palmtop.protocols import Arguments, Rect
    from palmtop.protocols import Record as Record
    from palmtop.shell import Shell

    class Control(NamedTuple):
        """A named place that the pen, the key cursor and scripts can reach."""

        name: str
        x: int
        y: int
        w: int
        h: int
        action: Action  # what a tap on it queues
else:
    Control = namedtuple("Control", "name x y w h action")

# Pen events. A stroke ends with UP or, when something else takes over, with CANCEL.
CANCEL = const(0)
DOWN = const(1)
MOVE = const(2)
UP = const(3)
KEY = const(4)  # the shell's one other kind of event
REPLAYED = const(-1)  # the scene of an event from before a restart
BOUNCE_MS = const(250)  # a touch that comes sooner after a lift may be the rest of a double tap

CLICK = (200, 9)
BEEP = (500, 70)

_UP_ARROW = const(1)  # among the symbols; the down arrow follows it
_GREYED = const(2)


class Form:
    box = WHOLE
    ground = PAPER  # what `title` clears the screen to
    menu = ""  # the class that the Menu button opens
    sliding = False  # whether the pen may slide from one control to the next, as in a list
    exclusive = False  # whether the silkscreen and the hardware keys come here too
    solid = False  # whether it paints all of its box, so that what lies under need not be
    writes = ""  # "text", "digits" or "whole", if handwriting is to reach `key`
    remembered: "tuple[str, ...]" = ()  # attributes that outlast a restart: JSON's types only
    cursor = 0
    labels: "Sequence[tuple[Label, Rect]]" = ()  # an app's, from `palmtop.labels`, and their boxes
    opened: "tuple[str, tuple[object, ...]]" = ("", ())  # its class's path and its arguments

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.screen = shell.screen
        self.controls: list[Control] = []

    def paint(self) -> None:
        """Draw the whole form, and add its controls."""

    def repaint(self, box: "Rect") -> None:
        self.screen.clip(box)
        self.controls = []
        self.paint()
        self.screen.clip()
        self.shell.listen()

    def repaint_later(self, box: "Rect") -> None:
        """Through the stack, as by then a dialog may lie over the box, or the form have closed."""
        self.shell.later(self.shell.stack.repaint, box)

    def covers(self, box: "Rect") -> bool:
        return overlap(self.box, Box(*box))

    def title(self, text: str) -> None:
        """Clear the screen and draw the title tab."""
        screen = self.screen
        screen.fill(0, 0, 160, 160, self.ground)
        if screen.shows((0, 0, 160, 15)):
            if self.ground != PAPER:
                screen.fill(0, 0, 160, 13)
            screen.box((0, 0, screen.width(text, True) + 5, 15), 2, ACCENT, ACCENT)
            screen.fill(0, 13, 160, 2, ACCENT)
            screen.text(text, 3, 1, True, PAPER)

    def button(
        self,
        name: str,
        x: int,
        y: int,
        w: int,
        action: "Callable[[Unpack[Arguments]], object]",
        *args: "Unpack[Arguments]",
    ) -> None:
        self.screen.box((x - 1, y - 1, w + 2, 14), 3, filled=self.ground == PAPER)
        self.screen.text(name, x, y, centre=w)
        self.control(name, (x, y, w, 12), (action,) + args)

    def scroll_arrows(
        self, y: int, more: "tuple[bool, bool]", scroll: "Callable[[int], None]"
    ) -> None:
        """`more` says whether there is more above and below. `scroll` gets -1 or 1."""
        for down in (0, 1) if any(more) else ():
            self.arrow((141, y + 8 * down, 13, 8), down, more[down], (scroll, 2 * down - 1))

    def arrow(self, box: "Rect", down: int, more: bool, action: "Action") -> None:
        """One scroll arrow, which is greyed unless there is `more` that way."""
        self.screen.stamp(self.screen.symbols, _UP_ARROW + down + (0 if more else _GREYED), box)
        self.control("Scroll Down" if down else "Scroll Up", box, action)

    def control(self, name: str, box: "Rect", action: "Action") -> None:
        """Add a control that the caller has drawn. `action` is a function and its arguments."""
        x, y, w, h = box
        self.controls.append(Control(name, x, y, w, h, action))

    def targets(self) -> "Iterable[Control]":
        return self.controls

    def stops(self) -> int:
        """How many places the key cursor has."""
        return len(self.controls)

    def stop(self, index: int) -> Control:
        return self.controls[index]

    def pen(self, event: int, x: int, y: int) -> None:
        """A stroke that began on no control."""
        if event == DOWN and y < 15 and self.menu:
            self.shell.open(self.menu)

    def key(self, key: str) -> bool:
        """True if the form used the key. Arrows and A otherwise work the cursor."""
        return False

    def tick(self) -> None:
        """Called at each turn of the loop while the form is in front."""

    def focus(self, in_front: bool) -> None:
        """The form has come to the front, or is losing it."""

    def shed(self) -> None:
        """The heap is short: an app lets go of what it can make again."""

    def record(self) -> "Record | None":
        """What an app keeps in flash, under its name. The first byte is its format's version.

        It is asked for after each `saver.changed()`, and must not change with the app afterwards.
        """
        return None
