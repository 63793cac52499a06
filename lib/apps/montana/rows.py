"""Montana's four rows of narrow cards, which share their borders."""

from micropython import const

from apps.table.gestures import Playable
from apps.table.view import ART, suit_colour
from engine.cards import card_name
from engine.montana import RUNS
from palmtop.canvas import ACCENT, INK, PAPER, SHADE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.view import Target
    from palmtop.protocols import Rect as Box
    from palmtop.screen import Layer
    from palmtop.shell import Shell

# A place's look is its card, or 0 for a blank, with these added.
RUN = const(64)
DEAD = const(128)
_MARKED = const(256)

_LEFT = const(2)
_TOP = const(17)
_CROSS = const(17)


class Rows(Playable):
    SPOTS = 52
    CARD = (13, 27)
    finished: "list[int] | None" = None  # the looks of a completed hand, shown in place of the next

    def __init__(self, shell: "Shell") -> None:
        self._glyphs = shell.screen.font(ART, "narrow")
        self._pointed_at: int | None = None
        self._lens: Layer = None
        super().__init__(shell)

    def _find_movable(self) -> None:
        marking = self.game.chosen("marks") == "on"
        self._movable = [move & 63 for move in self.moves()] if marking else []

    def paint(self) -> None:
        self._find_movable()
        super().paint()

    def update(self) -> None:
        self._find_movable()
        super().update()

    def top(self, spot: int) -> int:
        return self.game.position[spot] or -1

    def without_top(self, spot: int) -> int:
        return 0

    def look(self, spot: int) -> int:
        if self.finished:
            return self.finished[spot]
        position = self.game.position
        card = position[spot]
        if card:
            look = card | RUN if spot % 13 < position[RUNS + spot // 13] else card
            return look | _MARKED if card in self._movable else look
        return DEAD if spot % 13 and not 0 < position[spot - 1] < 48 else 0

    def card_box(self, spot: int) -> "Box":
        return _LEFT + spot % 13 * 12, _TOP + spot // 13 * 30, 13, 27

    def spot(self, spot: int) -> "Target":
        card = self.game.position[spot]
        x, y, _, h = self.card_box(spot)
        return card_name(card) if card else f"blank{spot // 13 + 1}:{spot % 13 + 1}", x, y, 12, h

    def spot_at(self, x: int, y: int) -> "int | None":
        """The margins and the gaps between rows belong to the nearest card."""
        row = (y - _TOP + 2) // 30
        return 13 * row + min(max(x - _LEFT, 0) // 12, 12) if 0 <= row < 4 else None

    def paint_spot(self, spot: int, before: "int | None") -> None:
        screen, look = self.screen, self.shown[spot]
        if before is None and not spot % 13:
            # On a fresh table, a row's cards share one frame. That takes a third of the time.
            y = _TOP + spot // 13 * 30
            self._row_shows = screen.shows((_LEFT, y, 157, 29))
            screen.box((_LEFT, y, 157, 27), filled=True)
        if before is None and not self._row_shows:
            return
        x, y, w, h = box = self.card_box(spot)
        if not look & 63:
            self._paint_blank(spot, box)
        elif before is None:
            if look & RUN:
                screen.box(box, 0, INK, SHADE)
            else:
                screen.rule(x + 12, y, 1, h)
            self._paint_index(look & 63, (x, y + 2, w, 11), (x, y + 14, w, 11))
        elif (look ^ before) != _MARKED:
            self.paint_card(look, x, y)
        if (look | (before or 0)) & _MARKED:
            screen.rule(x + 1, y + h, 11, 2, ACCENT if look & _MARKED else PAPER)

    def _paint_blank(self, spot: int, box: "Box") -> None:
        screen = self.screen
        x, y, w, h = box
        screen.rule(x, y, w, h, PAPER)
        if self.shown[spot]:
            screen.stamp(self._glyphs, _CROSS, box, SHADE)
        else:
            screen.box((x + 2, y + 2, 9, 23), 1, SHADE, filled=True)
        # Give the neighbours their borders back.
        for side in (-1, 1):
            if 0 <= spot % 13 + side < 13 and self.shown[spot + side] & 63:
                screen.rule(x + 6 + 6 * side, y, 1, h)

    def paint_card(self, card: int, x: int, y: int) -> None:
        self.screen.box((x, y, 13, 27), 0, INK, SHADE if card & RUN else PAPER)
        self._paint_index(card & 63, (x, y + 2, 13, 11), (x, y + 14, 13, 11))

    def _paint_index(self, card: int, rank_box: "Box", suit_box: "Box") -> None:
        self.screen.stamp(self._glyphs, card >> 2, rank_box, suit_colour(card))
        self.screen.stamp(self._glyphs, 13 + (card & 3), suit_box, suit_colour(card))

    def _paint_lens(self, card: int, x: int, y: int) -> None:
        self.screen.box((x, y, 27, 15), 0, INK, PAPER)
        self._paint_index(card, (x + 2, y, 12, 15), (x + 14, y, 11, 15))

    def magnify(self, spot: "int | None") -> None:
        """Light the place under the pen, and repeat its card above, clear of the stylus."""
        if spot != self._pointed_at:
            screen = self.screen
            screen.drop(self._lens)
            self._pointed_at, self._lens = spot, None
            self.mark([place for place in (spot, self.selected) if place is not None])
            card = -1 if spot is None else self.top(spot)
            if spot is not None and card >= 0:
                x, y, _, _ = self.card_box(spot)
                self._lens = screen.sprite((27, 15), suit_colour(card), self._paint_lens, card)
                screen.place(self._lens, min(max(x - 7, 0), 133), y - 16)
