"""A table on which a card moves with all that lie on it, as in Klondike.

A pile's name says what kind it is: `deck`, `waste`, `home1`, `cell1` or `column1`.
"""

from micropython import const

from apps.table.fans import Fans
from apps.table.piles import FACE_DOWN
from apps.table.view import card_text, contains
from palmtop.canvas import SHADE
from palmtop.form import DOWN, Control

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from apps.table.table import Route
    from palmtop.protocols import Rect as Box

_ACE = const(4)  # among the pips


class Runs(Fans):
    COUNTERS: "tuple[Box, ...]" = ((142, 147, 16, 11),)
    remembered = ("notice", "depth")
    depth = 1  # the key cursor is this many cards from the end of its pile; at 0 it is past it
    _beyond = False

    def head(self, move: int) -> int:
        """The card that leads a move's run. Not asked of a move from a face-down or empty pile."""
        return move & 63

    def merit(self, move: int) -> int:
        """A tap makes the picked card's move that has the most merit, if that is above 0."""
        source, target = self.route(move)
        if target is None or self.kind(target) == "home":
            return 80
        if self.kind(target) == "cell":
            return 0 if self.kind(source) == "cell" else 32
        if self.look(target):
            return 64 + (min(self.look(target)) >> 2)  # low cards are best left unburied
        if self.kind(source) == "column" and self.look(source) == self.run:
            return 0
        return 48 if self.head(move) >= 48 else 16  # only a king prefers a column to a cell

    def furnish(self) -> None:
        self.button("New", 2, 147, 31, self.new)
        self.button("Undo", 39, 147, 33, self.undo)
        self.button("Help", 78, 147, 31, self.help)
        self.screen.text("Score", 117, 147)

    def kind(self, spot: int) -> str:
        return self.PILES[spot][0].rstrip("0123456789")

    def reach(self, spot: int) -> "Box":
        """A card that is dropped on any home or any cell finds its own."""
        alike = [self._area(other) for other in range(self.SPOTS) if self._alike(spot, other)]
        x, y = alike[0][:2]
        return x, y, alike[-1][0] + alike[-1][2] - x, alike[-1][1] + alike[-1][3] - y

    def _alike(self, spot: "int | None", other: "int | None") -> bool:
        if spot is None or other is None or spot == other:
            return spot == other
        return self.kind(spot) == self.kind(other) != "column" and self.PILES[spot][3] == 1

    def spot_at(self, x: int, y: int) -> "int | None":
        for spot in range(self.SPOTS):
            left, top, w, h = self._area(spot)
            if contains((left, top - 1, w + 1, h + 1), x, y):
                return spot if y < self.FLOOR or self._under_a_fan(x, y + 1, 1) else None
        return None

    def pick(self, spot: int, count: int) -> None:
        """Make a run of a pile's last cards. It is empty if the first of them is face down."""
        cards = bytes(self.look(spot)[-count:]) if count else b""
        self.run = b"" if cards and cards[0] == FACE_DOWN else cards
        self._beyond = not count  # the pen or the cursor was past the pile's end

    def pen(self, event: int, x: int, y: int) -> None:
        super().pen(event, x, y)
        if event == DOWN and self.origin is not None:
            fan = self.fan(self.origin, self.look(self.origin))
            count = 1
            if self.PILES[self.origin][3] > 1:
                count = len([part for part in fan if y < part[2] + part[4]])
            self.pick(self.origin, count)

    def is_drag(self, source: int, across: int, down: int) -> bool:
        return bool(self.run) and super().is_drag(source, across, down)

    def is_carried(self, move: int) -> bool:
        return not self.run or self.head(move) == self.run[0]

    def _choices(self, source: int) -> list[int]:
        """The legal moves of what was picked from a spot."""
        if not self.run and self.top(source) >= 0:
            return []
        return [m for m in self.moves() if self.is_carried(m) and self.route(m)[0] == source]

    def attempt(self, source: int, target: "int | None") -> bool:
        for move in self._choices(source):
            if self._alike(self.route(move)[1], target):
                self.play(move)
                return True
        return False

    def tap(self, spot: int) -> None:
        """A card goes to its best place, or to the place that was tapped before it."""
        target, choices = self.selected, self._choices(spot)
        if target == spot:
            self.select(None)
            self.say()
        elif target is not None and self.run:
            if not self.attempt(spot, target):
                self.explain(spot, target)
        elif choices and (not self.run or max(map(self.merit, choices)) > 0):
            self.play(max(choices, key=self.merit) if self.run else choices[0])
        elif self.kind(spot) in ("deck", "waste") or (self.look(spot) and not self._beyond):
            self.explain(spot, spot)
        else:
            self.select(spot)
            self.say("Tap a card to go here")

    def explain(self, source: int, target: "int | None") -> None:
        if not self.moves():
            self.refuse("The game is over")
        elif not self.run:
            self.refuse("That card is face down" if self.look(source) else "Nothing to move")
        elif source != target:
            self.refuse("It cannot go there", source)
        elif self._choices(source):
            self.refuse("It would gain nothing", source)
        else:
            self.refuse("No place for the " + card_text(self.run[0]), source)

    def flights(self, move: int) -> "Sequence[Route]":
        """Also picks the move's run, for the flight to carry and for a hint to mark."""
        source = self.route(move)[0]
        if self.top(source) < 0:
            self.run = b""
            return super().flights(move) if self.look(source) else ()
        cards = self.look(source)
        self.pick(source, len(cards) - list(cards).index(self.head(move)))
        return super().flights(move)

    def paint_empty(self, spot: int, x: int, y: int) -> None:
        super().paint_empty(spot, x, y)
        if self.kind(spot) == "home":
            self.screen.stamp(self._pips, _ACE, (x, y) + self.CARD, SHADE)

    def stop(self, index: int) -> Control:
        if index >= self.SPOTS:
            return super().stop(index)
        from apps.table.steering import stop

        return stop(self, index)

    def key(self, key: str) -> bool:
        if key in ("key-left", "key-right", "key-up", "key-down"):
            from apps.table.steering import steer

            steer(self, key)
            return True
        return super().key(key)

    def deal_key(self) -> None:
        """B taps the deck. With no deck, it takes back the choice of a place."""
        self.select(None)
        self.say()
        if self.kind(0) == "deck":
            self.pick(0, 1)
            self.tap(0)
