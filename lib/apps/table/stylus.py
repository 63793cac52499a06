"""The pen on a card table: taps, drags, holds, and taking aim at a card that is hard to hit."""

from micropython import const

from apps.table.faces import SLIM
from apps.table.layout import LEGIBLE, Pick, face_up
from hardware.clock import now, since
from palmtop.canvas import Box, contains, overlap
from palmtop.form import DOWN, MOVE, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from apps.table.layout import Laid
    from apps.table.piles import Piles

_DRAG_UNITS = const(5)
_SLIP_UNITS = const(14)  # a drag that never gets this far may have been meant as a tap
_AIM_ACROSS = const(30)  # among the narrowest cards, a stroke this short only corrects its aim
_AIM_DOWN = const(44)
_HOLD_MS = const(500)
_BOUNCE_MS = const(250)  # a touch this soon, where a card has just left, is the same tap


class Stylus:
    origin: "Pick | None" = None  # what the stroke began on
    _aim: "Pick | None" = None  # what a lift would tap
    _left: "Laid | None" = None  # where a tap last sent a card from
    _left_by = 0  # which stroke that was
    _aiming = _slipped = False

    def __init__(self, table: "Piles") -> None:
        self._table, self._air = table, table.air

    def _pick_at(self, x: int, y: int) -> "Pick | None":
        spot = self._table.spot_at(x, y)
        return None if spot is None else Pick(spot, self._table.layout.count_at(spot, y))

    def _lead(self, pick: "Pick") -> "Laid":
        return self._table.layout.lead(pick.spot, self._table.look(pick.spot), pick.count)

    def pen(self, event: int, x: int, y: int) -> None:
        origin, self._at = self.origin, (x, y)
        if event == DOWN:
            if not self._bounced(x, y):
                self._begin(self._pick_at(x, y))
        elif origin and event == MOVE:
            self._move(origin, x - self._start[0], y - self._start[1])
        elif origin:
            self.origin = None
            self._take_aim(None)
            if event == UP:
                self._release(origin)
            else:
                self._air.let_go()
                self._table.update()

    def _bounced(self, x: int, y: int) -> bool:
        shell = self._table.shell
        straight_after = shell.inputs.strokes == self._left_by + 1 and shell.pause_ms < _BOUNCE_MS
        return bool(straight_after and self._left and contains(self._left, x, y))

    def _begin(self, pick: "Pick | None") -> None:
        self.origin, self._aim, self._start, self._since = pick, None, self._at, now()
        self._aiming = False
        if pick:
            self._table.pick(*pick)
            self._grip = self._lead(self._table.hand.picked)
            lead = self._lead(pick)
            tight = lead.h <= LEGIBLE and face_up(lead.card)
            self._aiming = tight or self._table.CARD[0] < SLIM
            self._take_aim(pick)

    def _take_aim(self, pick: "Pick | None") -> None:
        """Light the card under the pen, and magnify it."""
        table = self._table
        if self._aiming and pick != self._aim:
            self._aim, self._since = pick, now()
            lead = pick and self._lead(pick)
            lit = [] if table.selected is None else [table.hand.box(table.selected)]
            self._air.light(lit + [table.layout.in_view(pick.spot, lead)] if pick and lead else lit)
            self._air.magnify(lead if lead and face_up(lead.card) else None)

    def _move(self, origin: "Pick", dx: int, dy: int) -> None:
        table, air = self._table, self._air
        w, h = table.CARD
        if not air.carried:
            aim = self._pick_at(*self._at) if self._aiming else None
            if w < SLIM:
                near = abs(dx) <= _AIM_ACROSS and abs(dy) <= _AIM_DOWN
            else:
                near = max(abs(dx), abs(dy)) < _DRAG_UNITS or bool(aim and aim.spot == origin.spot)
            free = table.selectable(origin.spot) or table.hand.choices(origin.spot)
            if near or not (free and table.run):
                self._take_aim(aim)
                return
            self._take_aim(None)
            table.select(None)
            table.show(origin.spot, table.without_top(origin.spot))
            self._slipped = True
        self._slipped &= max(abs(dx), abs(dy)) < _SLIP_UNITS
        x, y = self._grip.x + dx, self._grip.y + dy
        air.carry(table.run, min(max(x, 0), 160 - w), min(max(y, 0), 160 - h))

    def _release(self, origin: "Pick") -> None:
        table, source = self._table, origin.spot
        aim = self._pick_at(*self._at) if self._at != self._start else origin
        target = aim.spot if aim else None
        if self._air.carried:
            target = self._landing(source, target)
            if not (table.attempt(source, target) or table.attempt(source, None)):
                table.shell.animate(self._fly_back(origin, target))
        elif not self._aiming:
            if target == source:
                self._tap(origin)
        elif aim and table.top(source) >= 0 > table.top(aim.spot):
            if not table.attempt(source, target):
                table.explain(source, target)
        elif aim:
            self._tap(aim)

    def _tap(self, pick: "Pick") -> None:
        table = self._table
        grip = self._grip if pick == self.origin or not self._aiming else self._lead(pick)
        table.mover.source = None
        table.hand.press(*pick)
        if table.mover.source == pick.spot and table.kind(pick.spot) != "deck":
            self._left = grip if face_up(grip.card) else None
            self._left_by = table.shell.inputs.strokes

    def _landing(self, source: int, under_pen: "int | None") -> "int | None":
        """The legal place that the carried card overlaps most, else the spot under the pen."""
        table, x, y, most = self._table, self._air.x, self._air.y, 0
        w, h = table.CARD
        choices = table.hand.choices(source)
        for spot, area in enumerate(table.layout.piles):
            across = min(x + w, area.x + area.w) - max(x, area.x)
            covered = max(across, 0) * (min(y + h, area.y + area.h) - max(y, area.y))
            if covered > most and (
                spot == source == under_pen or table.hand.move_to(spot, choices) is not None
            ):
                most, landing = covered, spot
        return landing if most else under_pen

    def _fly_back(self, origin: "Pick", target: "int | None") -> "Iterator[None]":
        table = self._table
        grip, (w, h) = self._grip, table.CARD
        put_back = target == origin.spot and overlap(grip, Box(self._air.x, self._air.y, w, h))
        yield from self._air.fly(b"", (), (grip.x, grip.y), table.mover.flight_ms(1))
        table.show(origin.spot, table.look(origin.spot))
        if not put_back:
            table.explain(origin.spot, target)
        elif self._slipped:
            self._tap(origin)

    def tick(self) -> None:
        """A pen that rests holds its pile. If it has slid to another card, it takes that one."""
        if self.origin and not self._air.carried and since(self._since) > _HOLD_MS:
            if self._aim and self._aim != self.origin and face_up(self._lead(self._aim).card):
                aim = self._aim
                self._take_aim(None)
                self._begin(aim)
            self._table.hold(self.origin.spot)
