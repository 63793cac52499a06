"""All the cards of a deep pile, for as long as the pen stays down (or until a key)."""

from micropython import const

from apps.four_kings.app import RANKS
from apps.table.faces import ART, suit_colour
from palmtop.canvas import Box
from palmtop.form import DOWN, UP
from palmtop.menu import Floating

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_COLUMNS = const(7)


class PileList(Floating):
    def __init__(self, shell: "Shell", cards: list[int]) -> None:
        super().__init__(shell)
        self._cards = cards
        self._pips = self.screen.font(ART, "index")
        # Below the top piles and their next ranks, which the list is read against.
        self.box = Box(0, 64, 160, 18 + 11 * -(-len(cards) // _COLUMNS))
        if shell.board.pen.is_down:
            shell.inputs.owner = self

    def paint(self) -> None:
        screen = self.screen
        self.panel(self.box)
        screen.text("From the bottom card up", 0, 65, True, centre=159)
        for index, card in enumerate(self._cards):
            x, y = 3 + index % _COLUMNS * 22, 78 + index // _COLUMNS * 11
            rank = RANKS[card >> 2]
            screen.text(rank, x + 12 - screen.width(rank, True), y, True, suit_colour(card))
            suit = 13 + self.shell.app.faces.suits[card & 3]
            screen.stamp(self._pips, suit, (x + 13, y, 8, 11), suit_colour(card))

    def pen(self, event: int, x: int, y: int) -> None:
        if event in (DOWN, UP):
            self.shell.close()

    def key(self, key: str) -> bool:
        return super().key(key if key in ("key-home", "key-calc") else "key-b")
