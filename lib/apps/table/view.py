"""What a card table shows: its spots, counters, notice and marks, and the card in the air.

A spot is a place for cards, known by its number. Its look is any value that says how to draw
it, and only spots whose look has changed are painted again.
"""

from micropython import const

from hardware.clock import now, since
from palmtop.canvas import ACCENT, INK
from palmtop.form import BEEP, Control, Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any, TypeAlias

    from displayio import TileGrid

    from palmtop.protocols import Point
    from palmtop.protocols import Rect as Box
    from palmtop.shell import Shell

    Look: TypeAlias = Any  # each table has its own kind, which is only compared here
    Target = tuple[str, int, int, int, int]
    Steps = Iterator[None]  # an animation, which takes one step a turn

ART = __file__.rpartition("/")[0]
_FLASH_MS = const(110)
_REFUSAL_MS = const(2500)


def contains(box: "Box", x: int, y: int) -> bool:
    return 0 <= x - box[0] < box[2] and 0 <= y - box[1] < box[3]


def suit_colour(card: int) -> int:
    return INK if card & 3 == 3 else ACCENT + 1 + (card & 3)


def card_text(card: int) -> str:
    """A card as a notice names it: "10♥"."""
    return ("A23456789TJQK"[card >> 2] + "♣♦♥♠"[card & 3]).replace("T", "10")


def duration(seconds: int) -> str:
    """As a clock shows it: "4:05", or "1:04:05"."""
    hours, minutes = divmod(seconds // 60, 60)
    return (f"{hours}:{minutes:02}" if hours else str(minutes)) + f":{seconds % 60:02}"


class View(Form):
    TITLE = ""
    SPOTS = 0
    CARD = (29, 34)
    COUNTERS: "tuple[Box, ...]" = ()
    LOST = "Cannot be won"  # the one notice that is also a button
    remembered: "tuple[str, ...]" = ("notice", "selection")
    selected: "int | None" = None
    carried: "TileGrid | None" = None
    hinting = _updating = _behind = False
    _refused_at: "int | None" = None

    if TYPE_CHECKING:
        # What a table must answer.
        def spot(self, spot: int) -> Target: ...  # its name and rectangle
        def card_box(self, spot: int) -> Box: ...  # where its top card lies
        def look(self, spot: int) -> Look: ...
        def paint_spot(self, spot: int, before: Look) -> None: ...  # from `shown`
        def paint_card(self, card: int, x: int, y: int) -> None: ...
        def furnish(self) -> None: ...  # buttons and captions
        def counts(self) -> Sequence[int]: ...  # one for each of COUNTERS
        def standing_notice(self) -> str: ...
        def tap(self, spot: int) -> None: ...
        def offer_undo(self) -> None: ...

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.notice = self.standing_notice()
        self._marks: list[TileGrid] = []

    def paint(self) -> None:
        self.title(self.TITLE)
        self.shell.listen()
        self.furnish()
        self._paint_notice()
        # What a closing dialog uncovers is as it was, and has to match the rest.
        if not self._behind or self.screen.shows((0, 0, 1, 1)):
            self.shown = [self.look(spot) for spot in range(self.SPOTS)]
        for spot in range(self.SPOTS):
            self.shell.listen()
            self.paint_spot(spot, None)
        self._counts: list[int | None] = [None] * len(self.COUNTERS)
        self.count()

    def focus(self, in_front: bool) -> None:
        self._behind = not in_front

    def stops(self) -> int:
        return self.SPOTS + len(self.controls)

    def stop(self, index: int) -> Control:
        if index < self.SPOTS:
            name, x, y, w, h = self.spot(index)
            return Control(name, x, y, w, h, (self.tap, index))
        return self.controls[index - self.SPOTS]

    def targets(self) -> "Iterable[Control]":
        return [View.stop(self, spot) for spot in range(self.SPOTS)] + self.controls

    def show(self, spot: int, look: "Look") -> None:
        before = self.shown[spot]
        if look != before:
            self.shown[spot] = look
            self.paint_spot(spot, before)
            if not self._updating:
                self.screen.refresh()

    def count(self) -> None:
        for index, count in zip(range(len(self.COUNTERS)), self.counts()):
            if count != self._counts[index]:
                self._counts[index] = count
                if self.screen.shows(self.COUNTERS[index]):
                    self.paint_counter(self.COUNTERS[index], str(count))

    def paint_counter(self, box: "Box", text: str) -> None:
        """A bold number: centred in its box, or at the left of a wide one."""
        x, y, w, _ = box
        self.screen.fill(x, y + 1, w, 9)
        self.screen.text(text, x, y, True, INK, w if w < 40 else 0)

    def update(self) -> None:
        """Bring everything up to date with the game."""
        self.mark()
        self._updating = True  # all goes to the panel together, so that no pixel is sent twice
        for spot in range(self.SPOTS):
            self.show(spot, self.look(spot))
            self.shell.listen()
        self._updating = False
        self.count()
        self.say()

    def _paint_notice(self) -> None:
        """It stands beside the title, or in place of it if there is not room for both."""
        screen, text = self.screen, self.notice
        width = screen.width(text)
        x = self._notice_x = 159 - width
        if text == self.LOST:
            x -= 2
            self._notice_x = x - 3
            screen.box((x - 3, 0, width + 6, 13), 3)
            self.control(text, (x - 2, 1, width + 4, 11), (self.offer_undo,))
        elif text and x < screen.width(self.TITLE, True) + 7:
            self._notice_x = 0
            screen.fill(0, 0, 160, 13)
        screen.text(text, x, 1)

    def say(self, text: str = "") -> None:
        """Show a notice beside the title; with no text, whatever the position calls for."""
        text = text or self.standing_notice()
        self._refused_at = None
        if text != self.notice:
            screen, x = self.screen, self._notice_x
            self.controls = [control for control in self.controls if control[0] != self.LOST]
            self.notice = text
            screen.clip((x, 0, 160 - x, 13))
            if x:
                screen.fill(x, 0, 160, 13)
            else:
                self.title(self.TITLE)
            screen.clip()
            self._paint_notice()
            screen.refresh()

    def mark(self, lit: "Iterable[int]" = (), also: "Box | None" = None) -> None:
        """Show the top cards of the spots `lit`, and one more box, in negative. Others go back."""
        screen = self.screen
        self.hinting = False
        while self._marks:
            screen.drop(self._marks.pop())
        for spot in lit:
            x, y, w, h = self.card_box(spot)
            self._marks.append(screen.invert((x + 1, y + 1, w - 2, h - 2)))
        if also:
            self._marks.append(screen.invert(also))

    def select(self, spot: "int | None") -> None:
        self.selected = spot
        self.mark(() if spot is None else (spot,))

    @property
    def selection(self) -> "int | None":
        return self.selected

    @selection.setter
    def selection(self, spot: "int | None") -> None:
        self.select(spot)

    def refuse(self, why: str, *spots: int) -> None:
        """Say why not, and flash the spots that explain it."""
        self.select(None)
        self.say(why)
        self._refused_at = now()
        self.shell.sound(BEEP)
        if spots:
            self.shell.animate(self._flash(spots))

    def tick(self) -> None:
        # A refusal must not hide for good what the position calls for.
        if self._refused_at is not None and since(self._refused_at) > _REFUSAL_MS:
            self.say(self.standing_notice() or self.notice)

    def _flash(self, spots: "Sequence[int]") -> "Steps":
        for phase in range(5):
            self.mark(() if phase & 1 else spots)
            yield from self.pause(_FLASH_MS)
        self.mark()

    def pause(self, ms: int) -> "Steps":
        start = now()
        while since(start) < ms and not self.shell.hurry:
            yield

    def carry(self, card: int, x: int, y: int) -> None:
        """Put a card in the air, or move the one that is there."""
        if self.carried is None:
            self.carried = self.screen.sprite(self.CARD, suit_colour(card), self.paint_card, card)
        self.carried_at = x, y
        self.screen.place(self.carried, x, y)

    def let_go(self) -> None:
        self.screen.drop(self.carried)
        self.carried = None

    def fly(self, card: int, start: "Point", end: "Point", ms: int) -> "Steps":
        began = now()
        while since(began) < ms and not self.shell.hurry:
            # The card sets off briskly and slows to land.
            left = 32 - 32 * since(began) // ms
            left *= left
            x, y = (start[0] - end[0]) * left >> 10, (start[1] - end[1]) * left >> 10
            self.carry(card, end[0] + x, end[1] + y)
            yield
        self.let_go()
