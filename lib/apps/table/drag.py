"""The picked cards, carried by the pen: where they land, or how they fly back."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from apps.table.piles import Piles

_SLIP_UNITS = const(14)  # a drag that never gets this far may have been meant as a tap


class Drag:
    def __init__(self, table: "Piles") -> None:
        self._table, self._source, self._slipped = table, table.picker.picked.spot, True
        self._grip = table.picker.lead(table.picker.picked)
        table.mark()
        table.show(self._source, table.without_top(self._source))

    def move(self, dx: int, dy: int) -> None:
        table, (w, h) = self._table, self._table.CARD
        self._slipped &= max(abs(dx), abs(dy)) < _SLIP_UNITS
        x, y = self._grip.x + dx, self._grip.y + dy
        table.air.carry(table.run, min(max(x, 0), 160 - w), min(max(y, 0), 160 - h))

    def drop(self, under_pen: "int | None", tap: "Callable[[], None]") -> None:
        """On the legal place that the card overlaps most, or else on the pile under the pen."""
        table, source, air, (w, h) = self._table, self._source, self._table.air, self._table.CARD
        choices, target, most = table.picker.choices(source), under_pen, 0
        for spot, pile in enumerate(table.layout.piles):
            across = min(air.x + w, pile.x + pile.w) - max(air.x, pile.x)
            covered = max(across, 0) * (min(air.y + h, pile.y + pile.h) - max(air.y, pile.y))
            legal = covered > most and table.picker.move_to(spot, choices) is not None
            if legal or (covered > most and spot == source == under_pen):
                target, most = spot, covered
        # A move that needs no second place is made by a drop anywhere, unless it is a deal.
        made = target is not None and table.attempt(source, target)
        if not (made or (table.kind(source) != "deck" and table.attempt(source, None))):
            table.shell.animate(self._fly_back(target, tap))

    def _fly_back(self, target: "int | None", tap: "Callable[[], None]") -> "Iterator[None]":
        table, source, grip = self._table, self._source, self._grip
        put_back = target == source and abs(table.air.y - grip.y) < table.CARD[1]
        yield from table.air.fly(table.run, grip, grip, table.flight_ms(1))
        table.show(source, table.look(source))
        if not put_back:
            table.explain(source, None if target == source else target)
        elif self._slipped:
            tap()
        else:
            table.update()
