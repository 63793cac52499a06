"""A game on the table: making moves, and showing them being made."""

from micropython import const

from apps.table.sitting import Sitting
from palmtop.prefs import FUN, OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from apps.table.view import Look, Steps
    from engine.coaches import Adviser
    from palmtop.protocols import Point
    from palmtop.shell import Shell

    # From a spot to a spot; to None for a move that needs no second place.
    Route = tuple[int, int | None]

    class Advice(Protocol):
        """The module that is loaded while the coach is at work."""

        def think(self, table: "Table") -> Steps: ...
        def advise(self, table: "Table", play_on: bool) -> Steps: ...


CARD_SOUND = (1400, 12)
ENDING = "apps.table.ending.Ending"
_FLIGHT_MS = const(200)


class Table(Sitting):
    SETTINGS = "apps.table.settings.Settings"
    WIN = ENDING  # the form that a win opens
    VICTORY = "Well played."
    NO_HINT = "The coach gives up"
    DEAL_BUTTON = 0  # the control that makes a move whose route is from -1
    menu = "apps.table.menu.GameMenu"
    adviser: "Adviser | None" = None
    asked = 0  # how many hints this position has had
    redoing = False  # whether the history supplies the moves that follow this one

    if TYPE_CHECKING:
        # What a game must answer, beside what View asks.
        def top(self, spot: int) -> int: ...  # the card that could be picked up, or -1
        def without_top(self, spot: int) -> Look: ...  # the spot's look while it is picked up
        def route(self, move: int) -> Route: ...

    def __init__(self, shell: "Shell") -> None:
        self.notes: list[list[int]] = []  # of the coach, which outlast an adviser
        super().__init__(shell)

    def focus(self, in_front: bool) -> None:
        super().focus(in_front)
        self.select(None)
        if in_front:
            self._think_ahead()
        else:
            self.say()
            self.shell.background(None)
            if self.adviser:
                self.adviser.rest()

    def shed(self) -> None:
        """The heap is short: give up the coach."""
        self.adviser = None

    def update(self) -> None:
        super().update()
        self.asked = 0
        self._think_ahead()

    def _think_ahead(self) -> None:
        if self.shell.prefs.hints and self.shell.forms[-1] is self and self.moves():
            self.shell.background(self._thinking())

    def _advice(self) -> "Advice":
        from apps.table import advice

        return advice  # type: ignore[return-value]

    def _thinking(self) -> "Steps":
        yield from self.pause(0 if self.adviser else 500)  # a quick player loads no coach
        yield from self._advice().think(self)

    def help(self) -> None:
        self.shell.open("palmtop.help.Help", self.TITLE + " Help", self.folder + "/help.txt")

    def offer_undo(self) -> None:
        self.shell.open("apps.table.way_back.WayBack")

    def restart(self) -> None:
        self.count_time()
        self.game.restart()
        self.changed(True)

    def undo(self) -> None:
        if self.game.done:
            self.count_time()
            self.game.undo(True)
            self.changed()
        else:
            self.refuse("Nothing to undo")

    def changed(self, lively: bool = False) -> None:
        """Show a change that no card flies for."""
        self.shell.saver.changed()
        self.selected = None
        self.update()
        self.card_sound(lively)

    def card_sound(self, lively: bool) -> None:
        if lively and self.shell.prefs.sound == FUN:
            from apps.table.tunes import any_snippet

            self.shell.sound(any_snippet())
        else:
            self.shell.sound(CARD_SOUND)

    def flight_ms(self, flights: int = 1) -> int:
        return 0 if self.shell.prefs.sound == OFF else _FLIGHT_MS * 2 // (1 + flights) + 20

    def flights(self, move: int) -> "Sequence[Route]":
        """The cards that a move sends through the air, one after another."""
        return (self.route(move),)

    def follow_up(self, source: int) -> "int | None":
        """The next move to make by itself, after the player has moved from the spot `source`."""
        return None

    def words(self, move: int) -> str:
        """A hint's name for a move; "" to have it named from its card and its spots."""
        return ""

    def attempt(self, source: int, target: "int | None") -> bool:
        """Make the legal move that takes this route, if there is one."""
        for move in self.moves():
            if self.route(move) == (source, target):
                self.play(move)
                return True
        return False

    def play(self, move: int) -> None:
        self.select(None)
        self.shell.animate(self.perform(move))

    def perform(self, move: int) -> "Steps":
        """Make a move and all that follow from it, which one Undo takes back."""
        game, shell = self.game, self.shell
        wins, origin = game.rules.wins(game.position), self.route(move)[0]
        self.count_time()
        made = 0
        following: int | None = move
        while following is not None:
            # The moves that follow get quicker, and are not shown one by one to a hurried player.
            flights = []
            if not made or (self.flight_ms() and not shell.hurry):
                flights = [
                    (s, t, self.top(s), self.card_box(s)) for s, t in self.flights(following)
                ]
            game.play(following, made > 0)
            shell.saver.changed()
            for source, target, card, start in flights:
                yield from self.travel(source, target, card, start, len(flights) + made)
            if not flights:
                if origin >= 0 and not made:
                    self.show(origin, self.look(origin))
                self.card_sound(False)
            made += 1
            shell.listen()
            if self.redoing:
                following = game.next_redo() if game.joined() else None
            else:
                following = self.follow_up(origin)
            if following is not None and not made & 7:
                yield
        self.redoing = False
        self.update()
        won = game.rules.wins(game.position) > wins
        if won or not self.moves():
            shell.save()
            shell.open(self.WIN if won else ENDING, won)

    def travel(
        self, source: int, target: "int | None", card: int, start: "Point", flights: int
    ) -> "Steps":
        """One card's flight, once its move is made. With nowhere to land, it leaves the screen."""
        self.show(source, self.look(source))
        self.card_sound(flights == 1)
        if self.carried is not None:
            start = self.carried_at
        end: Point = (start[0] + 40, -50)
        if target is not None and self.top(target) >= 0:
            card, end = self.top(target), self.card_box(target)
        yield from self.fly(card, start, end, self.flight_ms(flights))
        if target is not None:
            self.show(target, self.look(target))

    def advise(self, play_on: bool = False) -> None:
        """Show the coach's hint, or let the coach play on."""
        self.shell.animate(self._advice().advise(self, play_on))
