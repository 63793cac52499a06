"""Where a table's piles and cards lie, in Palm units. Nothing here draws."""

from collections import namedtuple

from micropython import const

from palmtop.canvas import Box, contains, overlap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from palmtop.protocols import Placed, Point

# A pile shows its last `shows` cards: fanned downwards, or to the right if that is negative.
Pile = namedtuple("Pile", "name x y shows")
Area = namedtuple("Area", "name x y w h shows")  # a pile, with all the room that it may take
Laid = namedtuple("Laid", "card x y w h")  # a card, and the part of it that its fan leaves in view
Pick = namedtuple("Pick", "spot count")  # a pile's last cards. With none, the place past its end

# A pile's look is bytes, buried card first. Beside the 52 cards, a byte may be one of these,
FACE_DOWN = const(52)
CLOSED = const(53)  # an empty place that takes nothing
# and a card may have these added.
GREY = const(64)
MARKED = const(128)  # the narrowest cards get a tab below them; others lose their large suit

SLIM = 15  # a card that is narrower has its suit below its rank
LEGIBLE = 6  # the least of a covered card that shows its rank and suit
ROOMY = 9  # and the least that shows them at full size
STUB = 20  # the least of a fan's last card, which so keeps its large suit
_MARGIN = const(2)  # around a pile, in which the pen still finds it


def face_up(card: int) -> bool:
    return card & 63 < FACE_DOWN


def bounds(fan: "list[Laid]") -> Box:
    first, last = fan[0], fan[-1]
    tab = 2 if last.card & MARKED and last.w < SLIM else 0
    return Box(first.x, first.y, last.x + last.w - first.x, last.y + last.h + tab - first.y)


def _steps(cards: "bytes | bytearray", step: int, height: int, room: int) -> list[int]:
    """How much shows of each card of a fan but the last, which is `height` tall."""
    covered, back = cards[:-1], 3
    backs = sum([card == FACE_DOWN for card in covered])
    while True:
        over = backs * back + (len(covered) - backs) * step - room
        over += height if step > ROOMY else min(height, STUB)
        if over <= 0 or step <= LEGIBLE:
            break
        if back == 2:
            step -= 1
        back = 2
    steps = [back if card == FACE_DOWN else step for card in covered]
    if over > 0:
        # Fold what says least first: the backs, what a run's head implies, then the deepest cards.
        every = range(len(covered))
        down = [at for at in every[1:] if covered[at] == FACE_DOWN]
        led = [at for at in every[1:] if (cards[at - 1] >> 2) - 1 == cards[at] >> 2 < 12]
        # The middles of runs go before their ends, and those in suit before the others.
        order = sorted(
            led, key=lambda at: (at + 1 not in led, (cards[at - 1] ^ cards[at]) & 3 > 0, at)
        )
        for folded, least in ((down, 0), (order, 2), (every, 2), (every, 1), (every, 0)):
            for at in folded:
                if over > 0 and steps[at] > least:
                    over -= steps[at] - least
                    steps[at] = least
    return steps


class Layout:
    """A spot is a pile's number. Where piles overlap, a later one lies over an earlier one."""

    def __init__(
        self, piles: "Iterable[tuple[str, int, int, int]]", card: "Point", step: int, floor: int
    ) -> None:
        self.card, self._step = card, step
        w, h = card
        self._across = w // 2 + 1
        self.piles = []
        for name, x, y, shows in piles:
            across = self._across * max(-shows - 1, 0)
            down = min(step * max(shows - 1, 0), max(floor - y - h, 0))
            self.piles.append(Area(name, x, y, w + across, h + down, shows))
        # The looks that are on the screen. Changed in place, so that they stay together.
        self.shown = [bytearray(1) for _ in self.piles]

    def note(self, looks: "Iterable[bytes]") -> None:
        """These looks, one for each pile, are to be painted."""
        for spot, look in enumerate(looks):
            self.shown[spot][:] = look

    def snapshot(self) -> list[bytes]:
        """The looks as they are now, for `note` to bring back."""
        return list(map(bytes, self.shown))

    def keep_clear(self, boxes: "Sequence[Placed]") -> None:
        """End each fan above any of these boxes that lies below its first card."""
        for spot, (name, x, y, w, h, shows) in enumerate(self.piles):
            for box in boxes if shows > 1 else ():
                if self.card[1] + 2 <= box.y - y < h and -box.w < box.x - x < w:
                    h = box.y - 2 - y
                    self.piles[spot] = Area(name, x, y, w, h, shows)

    def fan(self, spot: int, cards: "bytes | bytearray") -> "list[Laid]":
        """Where these cards would lie in a pile."""
        _, x, y, _, room, shows = self.piles[spot]
        (w, h), fan = self.card, []
        if shows < -1:
            for card in cards[shows:-1]:
                fan.append(Laid(card, x, y, self._across, h))
                x += self._across
        elif shows > 1 and cards[1:]:
            cards, floor = cards[-shows:], y + room
            for card, step in zip(cards, _steps(cards, self._step, h, room)):
                fan.append(Laid(card, x, y, w, step))
                y += step
            h = min(h, floor - y)
        if cards:
            fan.append(Laid(cards[-1], x, y, w, h))
        return fan

    def lead(self, spot: int, cards: "bytes | bytearray", count: int = 1) -> "Laid":
        """The first of a pile's last `count` cards, or its empty place."""
        run, pile = self.fan(spot, cards)[-max(count, 1) :], self.piles[spot]
        return run[0] if run else Laid(CLOSED, pile.x, pile.y, *self.card)

    def in_view(self, spot: int, card: "Placed") -> Box:
        """The largest part of a card that no later pile covers."""
        box = Box(card.x, card.y, card.w, card.h)
        for other in range(spot + 1, len(self.piles)):
            if self.shown[other] and overlap(box, self.piles[other]):
                cover = bounds(self.fan(other, self.shown[other]))
                x, y, w, h = box
                right, bottom = cover.x + cover.w, cover.y + cover.h
                parts = (
                    Box(x, y, w, max(0, cover.y - y)),
                    Box(x, y, max(0, cover.x - x), h),
                    Box(right, y, max(0, x + w - right), h),
                    Box(x, bottom, w, max(0, y + h - bottom)),
                )
                if overlap(box, cover):
                    box = max(parts, key=lambda part: part.w * part.h)
        return box

    def spot_at(self, x: int, y: int) -> "int | None":
        """The pile of the front card there; else one that could have a card there, or is near."""
        found = None
        for spot in range(len(self.piles) - 1, -1, -1):
            _, left, top, w, h, _ = self.piles[spot]
            if -_MARGIN <= x - left < w + _MARGIN and -_MARGIN <= y - top < h + _MARGIN:
                cards = self.shown[spot]
                if cards and contains(bounds(self.fan(spot, cards)), x, y):
                    return spot
                if found is None or contains(self.piles[spot], x, y):
                    found = spot
        return found

    def count_at(self, spot: int, y: int) -> int:
        """How many cards of a pile a touch at this height would pick."""
        if self.piles[spot].shows <= 1:
            return 1
        return sum([y < laid.y + laid.h for laid in self.fan(spot, self.shown[spot])])
