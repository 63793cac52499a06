"""Taking aim at a card that is hard to hit: it is lit and magnified, and a slide corrects it."""

from apps.table.layout import SLIM, face_up
from hardware.clock import now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.layout import Pick
    from apps.table.piles import Piles
    from palmtop.screen import Layer

_LENS = (27, 15)
_ACROSS, _DOWN = 30, 44  # how far a slide over slim cards may go before it is a drag


class Aim:
    pick: "Pick | None" = None  # what a lift would tap
    _lens: "Layer | None" = None

    def __init__(self, table: "Piles") -> None:
        self._table = table

    def holds(self, origin: "Pick", pick: "Pick | None", across: int, down: int) -> bool:
        """Whether a stroke is still no drag: it has kept to its fan, or to a few slim cards."""
        if self._table.CARD[0] < SLIM:
            return across <= _ACROSS and down <= _DOWN
        return bool(pick and pick.spot == origin.spot)

    def point(self, pick: "Pick | None") -> None:
        table, screen, (w, h) = self._table, self._table.screen, _LENS
        if pick == self.pick:
            return
        screen.drop(self._lens)
        self.pick, self.taken_at, self._lens = pick, now(), None
        lit = [] if table.selected is None else [table.picker.box(table.selected)]
        lead = pick and table.picker.lead(pick)
        table.air.light(lit + [table.layout.in_view(pick.spot, lead)] if pick and lead else lit)
        if lead and face_up(lead.card):  # above the card, clear of the stylus
            card = lead.card & 63
            self._lens = screen.sprite(screen.blank(_LENS), table.colour(card), self._paint, card)
            x = lead.x + (lead.w - w) // 2
            screen.place(self._lens, min(max(x, 0), 160 - w), max(lead.y - h - 1, 0))

    def _paint(self, card: int) -> None:
        table = self._table
        table.screen.box((0, 0) + _LENS)
        table.faces.index("narrow", card, (2, 0, 12, 15), (14, 0, 11, 15), table.colour(card))
