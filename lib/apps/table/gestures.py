"""The pen and the keys on a card table: taps, drags and holds."""

from micropython import const

from apps.table.table import Table
from apps.table.view import contains
from hardware.clock import now, since
from palmtop.form import DOWN, MOVE, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.view import Steps
    from palmtop.protocols import Rect as Box

_DRAG_UNITS = const(5)
_SLIP_UNITS = const(14)  # a drag that never gets this far may have been meant as a tap
_HOLD_MS = const(500)


class Playable(Table):
    origin: "int | None" = None  # the spot where the stroke began
    _slipped = True
    watching = False  # whether Show Me is playing

    def spot_at(self, x: int, y: int) -> "int | None":
        for spot in range(self.SPOTS):
            _, left, top, w, h = self.spot(spot)
            if contains((left - 1, top - 1, w + 2, h + 2), x, y):
                return spot
        return None

    def reach(self, spot: int) -> "Box":
        """The area in which a spot catches a dropped card."""
        return self.spot(spot)[1:5]

    def _landing(self, source: int, under_pen: "int | None") -> "int | None":
        """The legal place that the card in the air overlaps most, else the spot under the pen."""
        x, y = self.carried_at
        places = [source] if under_pen == source else []
        for move in self.moves():
            start, end = self.route(move)
            if start == source and end is not None and self.is_carried(move):
                places.append(end)
        most = 0
        for place in places:
            left, top, w, h = self.reach(place)
            across = min(x + self.CARD[0], left + w) - max(x, left)
            area = max(across, 0) * (min(y + self.CARD[1], top + h) - max(y, top))
            if area > most:
                most, under_pen = area, place
        return under_pen

    def is_carried(self, move: int) -> bool:
        """Whether a move from the spot that the pen picked from is one of the cards it picked."""
        return True

    def pen(self, event: int, x: int, y: int) -> None:
        source = self.origin
        if event == DOWN:
            self.origin = self.spot_at(x, y)
            self._down = x, y, now()
            super().pen(event, x, y)
        elif source is None:
            return
        elif event == MOVE:
            dx, dy = x - self._down[0], y - self._down[1]
            if self.carried is not None or self.is_drag(source, abs(dx), abs(dy)):
                self._drag(source, dx, dy)
        else:
            self.origin = None
            if event != UP:
                self.let_go()
                self.selected = None
                self.update()
            elif self.carried is not None:
                self.drop(source, self._landing(source, self.spot_at(x, y)))
            else:
                still = x == self._down[0] and y == self._down[1]
                self.release(source, source if still else self.spot_at(x, y))

    def is_drag(self, source: int, across: int, down: int) -> bool:
        return max(across, down) >= _DRAG_UNITS and self.top(source) >= 0

    def _drag(self, source: int, dx: int, dy: int) -> None:
        x, y, w, h = self.card_box(source)
        if self.carried is None:
            self.select(None)
            self.show(source, self.without_top(source))
            self._slipped = True
        self._slipped &= max(abs(dx), abs(dy)) < _SLIP_UNITS
        x, y = min(max(x + dx, 0), 160 - w), min(max(y + dy, 0), 160 - h)
        self.shell.later(self.carry, self.top(source), x, y)  # painting a run needs a short stack

    def release(self, source: int, spot: "int | None") -> None:
        """The pen has lifted with no card on it."""
        if spot == source:
            self.tap(source)

    def tap(self, spot: int) -> None:
        """A tap finishes the selected card's move, makes a move by itself, or selects."""
        source = self.selected
        if (source is not None and self.attempt(source, spot)) or self.attempt(spot, None):
            return
        if self.selectable(spot):
            self.say()
            self.select(None if source == spot else spot)
        else:
            self.explain(spot if source is None else source, spot)

    def selectable(self, spot: int) -> bool:
        return self.top(spot) >= 0

    def explain(self, source: int, target: "int | None") -> None:
        """Refuse a move between two spots, or a tap on one (they are then the same)."""
        self.refuse("Nothing to move" if source == target else "It cannot go there")

    def drop(self, source: int, target: "int | None") -> None:
        """A dragged card is let go."""
        if not (self.attempt(source, target) or self.attempt(source, None)):
            self.shell.animate(self._fly_back(source, target))

    def _fly_back(self, source: int, target: "int | None") -> "Steps":
        yield from self.fly(0, self.carried_at, self.card_box(source), self.flight_ms())
        self.update()
        if source != target:
            self.explain(source, target)
        elif self._slipped:
            self.release(source, target)

    def hold(self, spot: int) -> None:
        """The pen is resting on a spot."""

    def tick(self) -> None:
        super().tick()
        if self.origin is not None and self.carried is None and since(self._down[2]) > _HOLD_MS:
            self.hold(self.origin)

    def key(self, key: str) -> bool:
        if key == "key-find":
            self.advise()
        elif key == "key-b":
            self.deal_key()
        return key in ("key-find", "key-b")

    def deal_key(self) -> None:
        """B taps the deck, which is spot 0."""
        self.select(None)
        self.tap(0)
