"""How a table of runs looks: narrow cards in long fans, and a run in the air.

A pile whose number of cards is negative is fanned to the right, and only its top card
can be picked.
"""

from micropython import const

from apps.table.piles import Piles, is_black
from apps.table.view import suit_colour
from palmtop.canvas import INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from apps.table.piles import Fan
    from apps.table.view import Target
    from palmtop.protocols import Rect as Box
    from palmtop.screen import Layer

_ACROSS = const(11)  # the step of a fan to the right
_IN_THE_AIR = const(12)  # cards of a run at most; a longer one shows its first and its last
_AIR_HEIGHT = const(80)
_PIECE = const(24)  # a taller run flies in pieces, since a crowded heap has no long gaps
_MOST_PIECES = const(4)


class Fans(Piles):
    CARD = (21, 24)
    STEP = 9
    FLOOR = 145
    SHADED = True
    run = b""  # the cards last picked, by the player or by a move, leading card first
    _crowded = False  # whether a fan lies among the buttons
    _tail: "list[Layer]" = []  # the pieces after the first

    def fan(self, spot: int, cards: bytes) -> "Fan":
        _, x, y, depth = self.PILES[spot]
        if depth > 0 or not cards:
            return super().fan(spot, cards)
        fan = []
        for card in cards[depth:-1]:
            fan.append((card, x, y, _ACROSS, self.CARD[1]))
            x += _ACROSS
        return fan + [(cards[-1], x, y, self.CARD[0], self.CARD[1])]

    def _holds_run(self, spot: int) -> bool:
        return bool(self.run) and self.look(spot)[-len(self.run) :] == self.run

    def card_box(self, spot: int) -> "Box":
        """Where the picked run begins, if it is here; else where the top card lies."""
        if self._holds_run(spot):
            return self.fan(spot, self.look(spot))[-len(self.run)][1:]
        return super().card_box(spot)

    def without_top(self, spot: int) -> bytes:
        return bytes(self.look(spot)[: -len(self.run)])

    def spot(self, spot: int) -> "Target":
        return self.PILES[spot][:1] + super().card_box(spot)

    def _area(self, spot: int) -> "Box":
        _, x, y, depth = self.PILES[spot]
        w, h = self.CARD
        return x, y, w + _ACROSS * max(0, -depth - 1), 160 - y if depth > 1 else h

    def carry(self, card: int, x: int, y: int) -> None:
        if self.carried is None:
            run = self.run[: _IN_THE_AIR - 1] + self.run[_IN_THE_AIR - 1 :][-1:] or bytes((card,))
            fan = self._spread(run, 0, 0, _AIR_HEIGHT)
            self._height = height = min(fan[-1][2] + fan[-1][4], _MOST_PIECES * _PIECE)
            self.carried = self._piece(fan, 0, min(height, _PIECE))
            self._tail = []
            for top in range(_PIECE, height, _PIECE):
                self._tail.append(self._piece(fan, top, min(height - top, _PIECE)))
        y = min(y, 160 - self._height)
        super().carry(card, x, y)
        for piece in self._tail:
            y += _PIECE
            self.screen.place(piece, x, y)

    def _piece(self, fan: "Fan", top: int, height: int) -> "Layer":
        reds = [part[0] for part in fan if not is_black(part[0])] + [fan[0][0]]
        fan = [(card, x, y - top, w, h) for card, x, y, w, h in fan]
        size = self.CARD[0], height
        return self.screen.sprite(size, suit_colour(reds[0]), lambda *_: self._paint_fan(fan, 0), 0)

    def let_go(self) -> None:
        super().let_go()
        while self._tail:
            self.screen.drop(self._tail.pop())

    def colour(self, card: int) -> int:
        """A run in the air has one colour beside the ink, and its red cards take that."""
        mixed = self.run[1:] and self.screen.surface is not self.screen.bitmap
        return INK if mixed and is_black(card) else suit_colour(card)

    def _under_a_fan(self, x: int, y: int, w: int) -> bool:
        for spot in range(self.SPOTS):
            if -w < x - self.PILES[spot][1] < self.CARD[0] and len(self.look(spot)) > 14:
                _, _, top, _, h = self.spot(spot)
                if top + h > self.FLOOR < y:
                    return True
        return False

    def button(
        self, name: str, x: int, y: int, w: int, action: "Callable[..., object]", *args: object
    ) -> None:
        """A button gives way to the longest fans. The menu still has its command."""
        if not (self._crowded and self._under_a_fan(x - 1, y, w + 2)):
            super().button(name, x, y, w, action, *args)

    def paint_counter(self, box: "Box", text: str) -> None:
        if not (self._crowded and self._under_a_fan(box[0], box[1], box[2])):
            super().paint_counter(box, text)

    def paint(self) -> None:
        if self.screen.shows((0, 0, 1, 1)):  # else it is only a part, and `update` has looked
            self._crowded = self._under_a_fan(0, 160, 160)
        super().paint()

    def update(self) -> None:
        before, self._crowded = self._crowded, self._under_a_fan(0, 160, 160)
        super().update()
        if before or self._crowded:
            self.repaint((0, self.FLOOR, 160, 160 - self.FLOOR))
