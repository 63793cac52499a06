"""The table of all 52 places in the four sequences, with the cards that have reached them."""

from apps.four_kings.app import RANKS
from apps.table.faces import ART
from engine import four_kings as rules
from palmtop.canvas import ACCENT, INK, PAPER, SHADE
from palmtop.dialog import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell


class Glance(Dialog):
    """A dialog that the Up or Down key opened, and that either closes."""

    def key(self, key: str) -> bool:
        return super().key("key-b" if key in ("key-up", "key-down") else key)


class Places(Glance):
    """Thirteen places need the screen's whole width, so this has a title and no frame."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, "", 160)
        self._pips = self.screen.font(ART, "index")

    def paint(self) -> None:
        screen, position = self.screen, self.shell.app.game.position
        self.title("The Four Sequences")
        for pile in range(4):
            cards, y = rules.pile(position, pile), 20 + 30 * pile
            for place in range(13):
                x, filled = 2 + 12 * place, place < len(cards)
                ground = ACCENT if filled else SHADE if place == len(cards) else PAPER
                screen.box((x, y, 13, 26), 0, INK, ground)
                rank = RANKS[rules.rank_at(pile, place)]
                screen.text(rank, x, y + 2, False, PAPER if filled else INK, 13)
                if filled:
                    suit = 13 + self.shell.app.faces.suits[cards[place] & 3]
                    screen.stamp(self._pips, suit, (x + 1, y + 14, 12, 9), PAPER)
        self.button("OK", 2, 147, 36, self.shell.close)
        key = "Blue: filled.  Green: next." if screen.tinted else "Dark: filled.  Shaded: next."
        screen.text(key, 46, 147)
