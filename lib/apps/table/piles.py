"""A table of cards in piles, each squared up or fanned downwards."""

from micropython import const

from apps.table.gestures import Playable
from apps.table.view import ART, contains, suit_colour
from engine.cards import card_name
from palmtop.canvas import INK, PAPER, SHADE
from palmtop.form import Control

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from apps.table.view import Target
    from palmtop.font import Font
    from palmtop.protocols import Rect as Box
    from palmtop.shell import Shell

    Pile = tuple[str, int, int, int]  # its name, x, y, and how many of its cards show
    Fan = list[tuple[int, int, int, int, int]]  # each card, and the x, y, w, h of it that shows

FACE_DOWN = const(52)
_WIDE = const(29)  # a narrower card has a smaller pip and back
_ROOMY = const(9)  # a fan with a smaller step than this has smaller ranks and suits
_RED_AND_BLACK = const(2)  # the screen that Prefs calls Colour
_SUITS = const(13)  # where the suits begin among the glyphs


def is_black(card: int) -> bool:
    return not (card + 1) & 2


class Piles(Playable):
    """A pile's look is its cards, buried card first."""

    PILES: "tuple[Pile, ...]" = ()
    STEP = 10  # how much of a covered card shows, until its fan must tighten
    FLOOR = 160  # a fan passes this only when it is as tight as can be read
    SHADED = False  # whether the black suits are on grey cards, where colour does not tell them
    _small: "Font | None" = None

    def __init__(self, shell: "Shell") -> None:
        self.SPOTS = len(self.PILES)
        self._index = shell.screen.font(ART, "index")
        self._pips = shell.screen.font(ART, "narrow-pips" if self.CARD[0] < _WIDE else "pips")
        # What `paint_card` draws: the step of the card's fan, and how much of the card shows.
        self._step, self._part = self.STEP, self.CARD
        self._shaded = self.SHADED and shell.prefs.theme != _RED_AND_BLACK
        super().__init__(shell)

    if TYPE_CHECKING:

        def look(self, spot: int) -> bytes: ...

    def top(self, spot: int) -> int:
        cards = self.look(spot)
        return cards[-1] if cards and cards[-1] != FACE_DOWN else -1

    def without_top(self, spot: int) -> bytes:
        return bytes(self.look(spot)[:-1])

    def fan(self, spot: int, cards: bytes) -> "Fan":
        """Where a pile's cards would lie."""
        _, x, y, depth = self.PILES[spot]
        return self._spread(cards[-depth:], x, y, self.FLOOR)

    def _spread(self, cards: bytes, x: int, y: int, floor: int) -> "Fan":
        if not cards:
            return []
        w, h = self.CARD
        covered = cards[:-1]
        backs = sum([card == FACE_DOWN for card in covered])
        for step in range(self.STEP, 1, -1):
            back = 3 if step == self.STEP else 2
            last = y + backs * back + (len(covered) - backs) * step
            # The last card is cut short before any rank is made smaller.
            if last + (h if step > _ROOMY else 12) <= floor or (step < 7 and last + 9 <= 160):
                break
        fan = []
        for card in covered:
            fan.append((card, x, y, w, back if card == FACE_DOWN else step))
            y += fan[-1][4]
        fan.append((cards[-1], x, y, w, min(h, (floor if y + 12 <= floor else 160) - y)))
        return fan

    def card_box(self, spot: int) -> "Box":
        fan = self.fan(spot, self.look(spot))
        return fan[-1][1:] if fan else self.PILES[spot][1:3] + self.CARD

    def spot(self, spot: int) -> "Target":
        name, x, y, depth = self.PILES[spot]
        w, h = self.CARD
        return name, x, y, w, min(self.STEP * (depth - 1) + h, self.FLOOR - y)

    def targets(self) -> "Iterable[Control]":
        yield from super().targets()
        for spot in range(self.SPOTS):
            for part in self.fan(spot, self.look(spot)):
                if part[0] != FACE_DOWN:
                    card, x, y, w, h = part
                    yield Control(card_name(card), x, y, w, h, (self.tap, spot))

    def paint_counter(self, box: "Box", text: str) -> None:
        """A counter that lies on a pile has a plate behind it."""
        for _, x, y, _ in self.PILES:
            if contains((x, y) + self.CARD, box[0], box[1]):
                self.screen.box((box[0] - 1, box[1] - 1, box[2] + 2, 14), 2)
                self.screen.text(text, box[0], box[1], True, INK, box[2])
                return
        super().paint_counter(box, text)

    def paint_spot(self, spot: int, before: "bytes | None") -> None:
        screen = self.screen
        _, x, y, depth = self.PILES[spot]
        if not screen.shows((x, y, 160, 160 if depth > 1 else self.CARD[1])):
            return
        fan, same = self.fan(spot, self.shown[spot]), 0
        if before is not None:
            # Only from the first card that differs to the end of the longer fan.
            old = self.fan(spot, before)
            if self._step_of(old) == self._step_of(fan):
                while same < min(len(old), len(fan)) and old[same][:4] == fan[same][:4]:
                    same += 1
            changed = old[same:] + fan[same:]
            if not changed:
                return
            top = min([part[2] for part in changed])
            right = max([part[1] + part[3] for part in changed])
            area = (x, top, right - x, max([part[2] + part[4] for part in changed]) - top)
            screen.clip(area)
            if not (len(old) == len(fan) == 1):  # one card hides another
                screen.fill(*area)
            for index, box in enumerate(self.COUNTERS):
                if contains(area, box[0], box[1]):
                    self._counts[index] = None
        if not fan:
            self.paint_empty(spot, x, y)
        self._paint_fan(fan, max(0, same - 1))
        if before is not None:
            screen.clip()

    def _paint_fan(self, fan: "Fan", first: int) -> None:
        self._step = self._step_of(fan)
        for index in range(first, len(fan)):
            card, x, y, w, h = fan[index]
            if self.screen.shows((x, y, w, h + 2)):
                self._part = w, h
                self.paint_card(card, x, y, index + 1 < len(fan) and w == self.CARD[0])
        self._step, self._part = self.STEP, self.CARD
        if self.CARD[0] < _WIDE and fan[1:]:
            # Covered narrow cards share their sides, which halves the time that a fan takes.
            _, x, y, _, _ = fan[0]
            for side in (x, x + self.CARD[0] - 1) if fan[-1][2] > y else ():
                self.screen.rule(side, y, 1, fan[-1][2] - y + 1)

    def _step_of(self, fan: "Fan") -> int:
        return min(fan[-2][4], self.STEP) if fan[1:] and fan[-2][0] != FACE_DOWN else self.STEP

    def paint_empty(self, spot: int, x: int, y: int) -> None:
        self.screen.box((x, y) + self.CARD, int(self.CARD[0] >= _WIDE), SHADE, filled=True)

    def colour(self, card: int) -> int:
        return suit_colour(card)

    def paint_card(self, card: int, x: int, y: int, covered: bool = False) -> None:
        screen, colour, w, h = self.screen, self.colour(card), self.CARD[0], self._part[1]
        narrow = w < _WIDE
        grey = covered if card == FACE_DOWN else self._shaded and is_black(card)
        if narrow and covered:
            if grey or h < 6:
                screen.fill(x, y, w - 1, h, SHADE if grey else PAPER)
            screen.rule(x, y, w, 1)
        else:
            # A covered card runs on just far enough to fill the corners of the next.
            screen.box(
                (x, y, w, h + 4 * covered), 0 if narrow else 2, INK, SHADE if grey else PAPER
            )
        if card == FACE_DOWN:
            if not covered:
                inset = (w - 15) // 2 if narrow else 2
                screen.picture(ART, "narrow-back" if narrow else "back", x + inset, y + 2)
            return
        font, height = self._index, self._step + 1
        if height <= _ROOMY:
            font = self._small = self._small or screen.font(ART, "small")
            height = 8
        screen.stamp(font, card >> 2, (x + 2 - narrow, y, 12 - 2 * narrow, height), colour)
        screen.stamp(
            font, _SUITS + (card & 3), (x + w - 11 + 2 * narrow, y, 10 - 2 * narrow, height), colour
        )
        if not covered and h >= min(self.CARD[1], 22):
            self.paint_face(card, x, y)

    def paint_face(self, card: int, x: int, y: int) -> None:
        """What fills a card below its rank and suit."""
        w, h = self._part
        self.screen.stamp(self._pips, card & 3, (x, y + 8, w, h - 8), self.colour(card))
