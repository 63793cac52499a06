"""The pen on a card table: taps, drags and holds."""

from micropython import const

from apps.table.layout import LEGIBLE, SLIM, Pick, face_up
from hardware.clock import now, since
from palmtop.canvas import Box, contains, overlap
from palmtop.form import BOUNCE_MS, DOWN, MOVE, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.aim import Aim
    from apps.table.drag import Drag
    from apps.table.piles import Piles

_DRAG_UNITS = const(5)
_HOLD_MS = const(500)
_NO_TAP = (-1, 0, 0)


class Stylus:
    origin: "Pick | None" = None  # what the stroke began on
    _aim: "Aim | None" = None  # if that is hard to hit
    # Of the last tap: which stroke it was, its pile, and the count of moves before it.
    _tapped = _NO_TAP
    _began_at = 0
    _drag: "Drag | None" = None

    def __init__(self, table: "Piles") -> None:
        self._table = table

    def pen(self, event: int, x: int, y: int) -> None:
        table, origin, self._at = self._table, self.origin, (x, y)
        if event == DOWN:
            if not self._bounced(x, y):
                self._begin(self._under_pen())
        elif origin and event == MOVE:
            self._move(origin, x - self.start[0], y - self.start[1])
        elif origin:
            self.origin = None
            if self._aim:
                self._aim.point(None)
            if event == UP:
                self._release(origin, origin if self._at == self.start else self._under_pen())
            else:
                table.air.let_go()
                table.update()
            self._aim = self._drag = None

    def _bounced(self, x: int, y: int) -> bool:
        """Whether this touch comes at once where a tap has made a move."""
        table, strokes = self._table, self._table.shell.inputs.strokes
        stroke, spot, made = self._tapped
        soon = stroke == strokes - 1 and table.shell.pause_ms < BOUNCE_MS
        if not soon or table.kind(spot) == "deck":
            return False
        self._tapped = strokes, spot, made  # a third click is the same tap too
        near = Box(x - 3, y - 3, 7, 7)
        there = overlap(self._card, near) or contains(near, *self.start)
        return there and table.game.made() > made

    def _under_pen(self) -> "Pick | None":
        spot = self._table.spot_at(*self._at)
        return None if spot is None else Pick(spot, self._table.layout.count_at(spot, self._at[1]))

    def _begin(self, pick: "Pick | None") -> None:
        table = self._table
        self._tapped = _NO_TAP
        self.origin, self._aim, self.start, self._began_at = pick, None, self._at, now()
        if pick:
            table.pick(*pick)
            self._card = lead = table.picker.lead(pick)
            if table.CARD[0] < SLIM or (lead.h <= LEGIBLE and face_up(lead.card)):
                from apps.table.aim import Aim

                self._aim = Aim(table)
                self._aim.point(pick)

    def _move(self, origin: "Pick", dx: int, dy: int) -> None:
        table, aim, spot = self._table, self._aim, origin.spot
        if not self._drag:
            pick, across, down = self._under_pen() if aim else None, abs(dx), abs(dy)
            near = max(across, down) < _DRAG_UNITS or (
                aim and aim.holds(origin, pick, across, down)
            )
            lifts = (
                not near and table.run and (table.selectable(spot) or table.picker.choices(spot))
            )
            if aim:
                aim.point(None if lifts else pick)
            if not lifts:
                return
            from apps.table.drag import Drag

            self._drag = Drag(table)
        self._drag.move(dx, dy)

    def _release(self, origin: "Pick", pick: "Pick | None") -> None:
        table, source, target = self._table, origin.spot, pick.spot if pick else None
        if self._drag:
            self._drag.drop(target, lambda: self._tap(origin))
        elif not (self._aim and pick):
            # A stroke from a card that would not lift is told why not, as a tap on it would be.
            stuck = not self._aim and origin.count and table.look(source)
            stuck = stuck and table.kind(source) != "deck"
            if target == source or (stuck and table.RUNS):
                self._tap(origin)
            elif stuck:  # a tap might do something else
                table.explain(source, source)
        elif table.top(source) < 0 or table.top(pick.spot) >= 0:
            self._card = table.picker.lead(pick)
            self._tap(pick)
        elif not table.attempt(source, target):  # it slid from a card to an empty place
            table.explain(source, target)

    def _tap(self, pick: "Pick") -> None:
        table = self._table
        self._tapped = table.shell.inputs.strokes, pick.spot, table.game.made()
        table.picker.press(*pick)

    def tick(self) -> None:
        """A pen that rests holds its pile. If it has slid to another card, it takes that one."""
        table, aim, origin = self._table, self._aim, self.origin
        still_since = aim.taken_at if aim else self._began_at
        if origin and not self._drag and since(still_since) > _HOLD_MS:
            pick = aim.pick if aim else None
            if aim and pick and pick != origin and face_up(table.picker.lead(pick).card):
                table.shell.faults.touch_begins(*self._at)
                aim.point(None)
                self._begin(pick)
            table.hold(origin.spot)
            if table.shell.working:  # the hold has done something, so it must not become a tap
                table.shell.faults.never_repeat()
