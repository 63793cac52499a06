"""4 Column on the table. Spot 0 is the deck, and spots 1 to 4 are the columns."""

from apps.table.piles import FACE_DOWN, Piles
from apps.table.view import card_text
from engine import four_column as rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from apps.table.piles import Route


class App(Piles):
    TITLE = "4 Column"
    RULES = rules
    VICTORY = "Only the aces are left."
    WIN = "apps.four_column.aces.Aces"
    LOST = "Aces locked: cannot win"
    SETTINGS = "apps.four_column.settings.SettingsPage"
    PILES = (
        ("deck", 3, 124, 1),
        ("column1", 37, 17, 13),
        ("column2", 68, 17, 13),
        ("column3", 99, 17, 13),
        ("column4", 130, 17, 13),
    )
    RUNS = True  # so that a touch on a buried card can be refused
    COUNTERS = ((3, 80, 29, 11), (9, 135, 17, 11))

    def furnish(self) -> None:
        self.button("New", 3, 19, 29, self.new)
        self.button("Undo", 3, 36, 29, self.undo)
        self.button("Help", 3, 53, 29, self.help)
        self.screen.text("Score", 3, 69, centre=29)
        self.screen.text("Rounds", 2, 112, centre=31)

    def counts(self) -> "Sequence[int]":
        return self.game.score(), self.game.position[rules.STOCK] // 4

    def look(self, spot: int) -> bytes:
        if spot:
            return bytes(rules.pile(self.game.position, spot - 1))
        return bytes((FACE_DOWN,)) if self.game.position[rules.STOCK] else b""

    def route(self, move: int) -> "Route":
        if move < rules.SHIFT:
            return move, None
        source, target = divmod(move - rules.SHIFT, 4)
        return source + 1, target + 1

    def flights(self, move: int) -> "Sequence[Route]":
        if move == rules.DEAL:
            return [(0, column) for column in range(1, 5)]
        return super().flights(move)

    def words(self, move: int) -> str:
        if move == rules.DEAL:
            return "Deal"
        return "Remove the " + card_text(self.top(move)) if move < rules.SHIFT else ""

    def hopeless(self) -> bool:
        return rules.ace_locked(self.game.position)

    def standing_notice(self) -> str:
        notice = super().standing_notice()
        position = self.game.position
        if position[rules.STOCK] == 52:
            return "Tap the deck to deal"
        if not notice and not position[rules.STOCK] and min(self.moves()) >= rules.SHIFT:
            return "Fill the empty column"
        return notice

    def selectable(self, spot: int) -> bool:
        dealt = self.game.position[rules.STOCK] < 52
        return spot > 0 and dealt and bool(self.moves()) and not self._buried()

    def _buried(self) -> bool:
        return len(self.run) > 1

    def tap(self, spot: int) -> None:
        if self.top(spot) >= 0 and not self.run:  # the bare table below a column
            return
        # An empty column that was tapped first takes whichever card is tapped next.
        if self.selected is not None and self.attempt(spot, self.selected):
            return
        super().tap(spot)
        if self.selected is None:
            return
        if self.top(spot) < 0:
            self.say("Tap a card to go here")
        else:
            self.say(self._why_not(spot) if min(self.game.position[:4]) else "Tap an empty column")

    def _why_not(self, spot: int) -> str:
        card = self.top(spot)
        if card < 4:
            return "Aces are never removed"
        return f"No higher {('club', 'diamond', 'heart', 'spade')[card & 3]} on top"

    def explain(self, source: int, target: "int | None") -> None:
        if not self.moves():
            self.refuse("The game is over")
        elif self._buried():
            self.refuse("Only a top card moves", self.picker.picked.spot)
        elif self.top(source) >= 0:
            self.refuse(self._why_not(source), source)
        elif source:
            self.refuse("Tap the deck to deal", 0)
        else:
            self.refuse("The deck is out")
