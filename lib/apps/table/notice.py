"""The line of words beside a table's title."""

from hardware.clock import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.piles import Piles

_REFUSAL_MS = 2500


class Notice:
    def __init__(self, table: "Piles") -> None:
        self._table = table
        self.text = table.standing_notice()
        self._left = 0  # of what has been painted
        self._refused_at: int | None = None

    def paint(self) -> None:
        """It takes the title's place if there is not room for both. `LOST` is also a button."""
        table, screen, text = self._table, self._table.screen, self.text
        width = screen.width(text)
        x = self._left = 159 - width
        if text == table.LOST:
            x -= 2
            self._left = x - 3
            screen.box((x - 3, 0, width + 6, 13), 3)
            table.control(text, (x - 2, 1, width + 4, 11), (table.offer_undo,))
        elif text and x < screen.width(table.TITLE, True) + 7:
            self._left = 0
            screen.fill(0, 0, 160, 13)
        screen.text(text, x, 1)

    def show(self, text: str, refusal: bool = False) -> None:
        table, screen, left = self._table, self._table.screen, self._left
        self._refused_at = now() if refusal else None
        if text != self.text:
            table.controls = [control for control in table.controls if control.name != table.LOST]
            self.text = text
            screen.clip((left, 0, 160 - left, 13))
            table.title(table.TITLE)
            screen.clip()
            self.paint()
            screen.refresh()

    def tick(self) -> None:
        """A refusal must not hide for good what the position calls for."""
        if self._refused_at is not None and since(self._refused_at) > _REFUSAL_MS:
            self.show(self._table.standing_notice() or self.text)
