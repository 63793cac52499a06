"""The pen on a card table: taps, drags and holds."""

from micropython import const

from apps.table.faces import SLIM
from apps.table.layout import LEGIBLE, Pick, face_up
from hardware.clock import now, since
from palmtop.canvas import contains
from palmtop.form import DOWN, MOVE, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from apps.table.aim import Aim
    from apps.table.layout import Laid
    from apps.table.piles import Piles

_DRAG_UNITS = const(5)
_SLIP_UNITS = const(14)  # a drag that never gets this far may have been meant as a tap
_HOLD_MS = const(500)
_BOUNCE_MS = const(250)  # a touch this soon, where a card has just left, is the same tap


class Stylus:
    origin: "Pick | None" = None  # what the stroke began on
    _aim: "Aim | None" = None  # if that is hard to hit
    _left: "Laid | None" = None  # where a tap last sent a card from
    _left_by = 0  # which stroke that was

    def __init__(self, table: "Piles") -> None:
        self._table = table

    def pen(self, event: int, x: int, y: int) -> None:
        table, origin, self._at = self._table, self.origin, (x, y)
        if event == DOWN:
            shell = table.shell
            soon = shell.inputs.strokes == self._left_by + 1 and shell.pause_ms < _BOUNCE_MS
            if not (soon and self._left and contains(self._left, x, y)):
                self._begin(self._under_pen())
        elif origin and event == MOVE:
            self._move(origin, x - self._start[0], y - self._start[1])
        elif origin:
            self.origin = None
            if self._aim:
                self._aim.point(None)
            if event == UP:
                self._release(origin, origin if self._at == self._start else self._under_pen())
            else:
                table.air.let_go()
                table.update()

    def _under_pen(self) -> "Pick | None":
        spot = self._table.spot_at(*self._at)
        return None if spot is None else Pick(spot, self._table.layout.count_at(spot, self._at[1]))

    def _begin(self, pick: "Pick | None") -> None:
        table = self._table
        self.origin, self._aim, self._start, self.since = pick, None, self._at, now()
        if pick:
            table.pick(*pick)
            self._grip, lead = table.hand.lead(table.hand.picked), table.hand.lead(pick)
            if table.CARD[0] < SLIM or (lead.h <= LEGIBLE and face_up(lead.card)):
                from apps.table.aim import Aim

                self._aim = Aim(table)
                self._aim.point(pick)

    def _move(self, origin: "Pick", dx: int, dy: int) -> None:
        table, aim, reach = self._table, self._aim, max(abs(dx), abs(dy))
        if not table.air.carried:
            pick = self._under_pen() if aim else None
            near = reach < _DRAG_UNITS or (aim and aim.holds(origin, pick, abs(dx), abs(dy)))
            spot = origin.spot
            lifts = not near and table.run and (table.selectable(spot) or table.hand.choices(spot))
            if aim:
                aim.point(None if lifts else pick)
            if not lifts:
                return
            table.select(None)
            table.show(spot, table.without_top(spot))
            self._slipped = True
        self._slipped &= reach < _SLIP_UNITS
        x, y, (w, h) = self._grip.x + dx, self._grip.y + dy, table.CARD
        table.air.carry(table.run, min(max(x, 0), 160 - w), min(max(y, 0), 160 - h))

    def _release(self, origin: "Pick", pick: "Pick | None") -> None:
        table, source, target = self._table, origin.spot, pick.spot if pick else None
        if table.air.carried:
            target = self._landing(source, target)
            if not (table.attempt(source, target) or table.attempt(source, None)):
                table.shell.animate(self._fly_back(origin, target))
        elif not (self._aim and pick):
            if target == source:
                self._tap(origin)
        elif table.top(source) < 0 or table.top(pick.spot) >= 0:
            self._grip = table.hand.lead(pick)
            self._tap(pick)
        elif not table.attempt(source, target):  # it slid from a card to an empty place
            table.explain(source, target)

    def _tap(self, pick: "Pick") -> None:
        table = self._table
        table.mover.source = None
        table.hand.press(*pick)
        if table.mover.source == pick.spot and table.kind(pick.spot) != "deck":
            self._left = self._grip if face_up(self._grip.card) else None
            self._left_by = table.shell.inputs.strokes

    def _landing(self, source: int, under_pen: "int | None") -> "int | None":
        """The legal place that the carried card overlaps most, else the spot under the pen."""
        table, air, (w, h) = self._table, self._table.air, self._table.CARD
        choices, landing, most = table.hand.choices(source), under_pen, 0
        for spot, pile in enumerate(table.layout.piles):
            across = min(air.x + w, pile.x + pile.w) - max(air.x, pile.x)
            covered = max(across, 0) * (min(air.y + h, pile.y + pile.h) - max(air.y, pile.y))
            legal = covered > most and table.hand.move_to(spot, choices) is not None
            if legal or (covered > most and spot == source == under_pen):
                landing, most = spot, covered
        return landing

    def _fly_back(self, origin: "Pick", target: "int | None") -> "Iterator[None]":
        table, grip = self._table, self._grip
        put_back = target == origin.spot and abs(table.air.y - grip.y) < table.CARD[1]
        yield from table.air.fly(b"", (), (grip.x, grip.y), table.mover.flight_ms(1))
        table.show(origin.spot, table.look(origin.spot))
        if not put_back:
            table.explain(origin.spot, target)
        elif self._slipped:
            self._tap(origin)

    def tick(self) -> None:
        """A pen that rests holds its pile. If it has slid to another card, it takes that one."""
        table, aim, origin = self._table, self._aim, self.origin
        if origin and not table.air.carried and since((aim or self).since) > _HOLD_MS:
            pick = aim.pick if aim else None
            if aim and pick and pick != origin and face_up(table.hand.lead(pick).card):
                aim.point(None)
                self._begin(pick)
            table.hold(origin.spot)
