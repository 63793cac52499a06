"""A table of narrow cards, on which a card moves with all that lie on it, as in Klondike."""

from apps.table.layout import face_up
from apps.table.piles import Piles
from apps.table.view import card_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.form import Control
    from palmtop.protocols import Rect


class Runs(Piles):
    CARD = (21, 24)
    STEP = 9
    FLOOR = 145
    RUNS = SHADED = True
    COUNTERS: "tuple[Rect, ...]" = ((140, 147, 20, 11),)
    SKIPPED: "tuple[str, ...]" = ("place",)  # kinds that the cursor passes, unless `selectable`
    remembered = ("pointing", "depth", "time_played")
    depth = 1  # the key cursor is this many cards from the end of its pile; at 0 it is past it

    def furnish(self) -> None:
        self.button("New", 2, 147, 31, self.new)
        self.button("Undo", 39, 147, 33, self.undo)
        self.button("Help", 78, 147, 31, self.help)
        self.screen.text("Score", 115, 147)

    def head(self, move: int) -> int:
        """The card that leads a move's run."""
        return move & 63

    def length(self, move: int) -> int:
        """With one deck, the leading card tells. A game with two answers this itself."""
        source = self.route(move)[0]
        cards = b"" if source < 0 else self.look(source)
        if not (cards and face_up(cards[-1])):
            return 1
        return [card & 63 for card in reversed(cards)].index(self.head(move)) + 1

    def merit(self, move: int) -> int:
        """A tap makes the picked run's move that has the most merit, if that is above 0."""
        source, target = self.route(move)
        if target is None or self.kind(target) == "home":
            return 80
        if self.kind(target) == "cell":
            return 0 if self.kind(source) == "cell" else 32
        if self.look(target):
            return 64 + (min(self.look(target)) >> 2 & 15)  # low cards are best left unburied
        if self.kind(source) == "column" and len(self.look(source)) == len(self.run):
            return 0
        return 48 if self.run[0] & 63 >= 48 else 16  # only a king prefers a column to a cell

    def tap(self, spot: int) -> None:
        """A card goes to its best place, or to the place that was tapped before it."""
        place, run, choices = self.selected, self.run, self.picker.choices(spot)
        best = max(choices, key=self.merit) if run and choices else None
        on_a_card = self.picker.picked.count and self.look(spot)
        if place == spot:
            self.select(None)
            self.say()
        elif place is not None and run:
            if not self.attempt(spot, place):
                self.explain(spot, place)
        elif choices and (best is None or self.merit(best) > 0):
            self.play(choices[0] if best is None else best)
        elif on_a_card or self.kind(spot) in ("deck", "waste") or not self.moves():
            self.explain(spot, spot)
        else:
            self.select(spot)
            self.say("Tap a card to go here")

    def play(self, move: int) -> None:
        if self.route(move)[0] == self.cursor:
            self.depth = 1  # on the card that it uncovers
        super().play(move)

    def explain(self, source: int, target: "int | None") -> None:
        if not self.moves():
            self.refuse("The game is over")
        elif not self.run:
            self.refuse("That card is face down" if self.look(source) else "Nothing to move")
        elif source != target:
            self.refuse("It cannot go there", source)
        elif self.picker.choices(source):
            self.refuse("It would gain nothing", source)
        else:
            self.refuse("No place for the " + card_text(self.run[0]), source)

    def deal_key(self) -> None:
        """B taps the deck. With no deck, it takes back the choice of a place."""
        self.select(None)
        self.say()
        if self.kind(0) == "deck":
            self.picker.press(0, 1)

    def stop(self, index: int) -> "Control":
        from apps.table.cursor import stop_on_card

        return stop_on_card(self, index)

    def key(self, key: str) -> bool:
        if key in ("key-left", "key-right", "key-up", "key-down"):
            from apps.table.cursor import steer

            steer(self, key)
            return True
        return super().key(key)
