"""A rule file's game on the table. A spot is the rules' own number for a pile."""

from apps.table.layout import FACE_DOWN, MARKED
from apps.table.runs import Runs
from apps.table.view import card_text
from engine.patience.rules import Patience
from engine.patience.settings import RUNS, SHOWN, SUITS, TURNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from apps.table.piles import Route
    from palmtop.shell import Shell

_BACK = bytes((FACE_DOWN,))


class Table(Runs):
    RULES: Patience
    WIN = "apps.patience.fountain.Fountain"
    HELP = "apps.patience.help.RulesHelp"
    NO_HINT = "No good move found"
    VICTORY = "The table is clear."
    BY_PLACE = True

    def __init__(self, shell: "Shell", rules: Patience) -> None:
        from apps.patience.arranging import arrange, counters

        self.RULES, self.TITLE = rules, shell.screen.fit(rules.TITLE, 105, True)
        self.CARD, self.PILES = arrange(rules)
        self.STEP = self.CARD[1] // 6 + 6
        super().__init__(shell)
        self.PILES = ()  # the layout has them now
        self.layout.keep_clear(self.layout.piles)
        self._counted, boxes = counters(rules, self.layout.piles)
        self.COUNTERS += boxes
        self._style = self._styled()

    def _styled(self) -> tuple[bool, int]:
        """Whether black suits are grey, and the rank on an empty home. A deal may change both."""
        position, builds = self.game.position, self.RULES.play == "build"
        self.SHADED = builds and position[SUITS] > 1
        self.SKIPPED = ("place", "home") if position[RUNS] else Runs.SKIPPED
        return self.SHADED, self.RULES.base(position) if builds and not position[RUNS] else -1

    def update(self) -> None:
        before, self._style = self._style, self._styled()
        if self._style != before:
            self.view.look_afresh()
            self.repaint((0, 15, 160, 145))
        super().update()

    def offers(self, option: str) -> bool:
        return option != "quick" or self.RULES.has_quick_play(self.game.position)

    def counts(self) -> "Sequence[int | str]":
        """A back has room for two digits."""
        sizes = [self.RULES.size(self.game.position, spot) for spot in self._counted]
        return [self.game.score()] + [size if size < 100 else "…" for size in sizes]

    def look(self, spot: int) -> bytes:
        rules, position = self.RULES, self.game.position
        hidden = rules.hidden(position, spot)
        cards = _BACK * hidden + rules.pile(position, spot)[hidden:]
        if spot in rules.columns:
            return cards
        if cards and not hidden and rules.covered(position, spot):
            return bytes((cards[0] | MARKED,))
        return cards[-rules.packet(position) :] if spot and spot == rules.waste else cards[-2:]

    def without_top(self, spot: int) -> bytes:
        if self.kind(spot) == "waste" and len(self.look(spot)) == 1:
            return bytes(self.RULES.pile(self.game.position, spot)[-2:-1])
        return super().without_top(spot)

    def paint_empty(self, spot: int, x: int, y: int) -> None:
        if self.kind(spot) != "place":
            self.faces.empty(x, y, self._style[1] if spot in self.RULES.homes else -1)

    def route(self, move: int) -> "Route":
        return self.RULES.route(self.game.position, move)

    def length(self, move: int) -> int:
        return 1 if move == Patience.DRAW else self.RULES.length(self.game.position, move)

    def flights(self, move: int) -> "Sequence[Route]":
        rules, position = self.RULES, self.game.position
        source, target = self.route(move)
        if target is None:
            return [(source, column) for column in rules.columns[: rules.length(position, move)]]
        if position[RUNS] and self.top(source) < 4:  # an ace may complete a run, which flies home
            after = position[:]
            rules.apply(after, move)
            if rules.score(after) > rules.score(position):
                return (source, target), (target, rules.empty(position, rules.homes)[0])
        return super().flights(move)

    def selectable(self, spot: int) -> bool:
        position = self.game.position
        if position[RUNS] and spot in self.RULES.homes:  # whole runs go there by themselves
            return False
        return self.top(spot) >= 0 and not self.RULES.covered(position, spot)

    def merit(self, move: int) -> int:
        """The deck always draws, and a card would rather go on its own suit."""
        target = self.route(move)[1]
        if target is None or move == Patience.DRAW:
            return 200
        if target in self.RULES.homes:
            return 100
        in_suit = self.top(target) >= 0 and (self.top(target) ^ self.run[0]) & 3 == 0
        return super().merit(move) + 14 * in_suit

    def tap(self, spot: int) -> None:
        """Where nothing is built, no empty place or bare table waits for a card."""
        position, picker, home = self.game.position, self.picker, spot in self.RULES.homes
        if home and position[RUNS]:
            self.explain(spot, spot)
        elif home and position[SHOWN] and picker.move_to(spot, picker.choices(0)):
            # A tap on the deck alone would draw, so the home waits for its card as a space does.
            self.pick(spot, 0 if self.selected is None else 1)
            super().tap(spot)
        elif self.RULES.play == "build" or self.kind(spot) in ("deck", "cell") or self._on_a_card():
            super().tap(spot)

    def _on_a_card(self) -> bool:
        spot, count = self.picker.picked
        return bool(count and self.look(spot))

    def follow_up(self, source: int) -> "int | None":
        """A card that has just been taken from home must not fly straight back."""
        if self.game.chosen("quick") == "off" or source in self.RULES.homes:
            return None
        return self.RULES.quick_move(self.game.position)

    def words(self, move: int) -> str:
        source, target = self.route(move)
        if move != Patience.DRAW:
            played = self.RULES.play != "build" and target in self.RULES.homes
            return "Play the " + card_text(self.top(source)) if played else ""
        if target is None:
            return "Deal"
        return "Draw" if self.look(source) else "Turn the waste over"

    def standing_notice(self) -> str:
        notice, position = super().standing_notice(), self.game.position
        if notice or Patience.DRAW not in self.moves():
            return notice
        passes, turns = self.RULES.passes_left(position), position[TURNS]
        if not self.look(0):
            return "Tap the deck to refill it" if passes < 0 else f"Refill the deck: {passes} left"
        if passes < 0 or not turns:
            return ""
        return f"Pass {turns + 1} of {turns + 1 + passes}" if passes else "Last pass"

    def explain(self, source: int, target: "int | None") -> None:
        if not self.moves() or (target in (source, None) and self.picker.choices(source)):
            super().explain(source, target)
        else:
            self.refuse(self._why_not(source, source if target is None else target), source)

    def _why_not(self, source: int, target: int) -> str:
        from engine.patience.refusals import refusal

        count = self.picker.count(source)
        return refusal(self.RULES, self.game.position, source, count, target)
