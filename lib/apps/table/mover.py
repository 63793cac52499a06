"""Makes a table's moves, and shows them being made."""

from micropython import const

from apps.table.layout import face_up
from palmtop.prefs import FUN, OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from apps.table.piles import Piles, Route

ENDING = "apps.table.alerts.Ending"
_CARD_SOUND = (1400, 12)
_FLIGHT_MS = const(400)


class Mover:
    source: "int | None" = None  # the spot that the last move was made from
    ending: "bool | None" = None  # whether the game was won, from its last move until it is said

    def __init__(self, table: "Piles") -> None:
        self._table, self._shell = table, table.shell

    def sound(self, lively: bool) -> None:
        if lively and self._shell.prefs.sound == FUN:
            from apps.table.tunes import any_snippet

            self._shell.sound(any_snippet())
        else:
            self._shell.sound(_CARD_SOUND)

    def flight_ms(self, flights: int) -> int:
        """The more flights one tap sets off, the quicker each is."""
        return 0 if self._shell.prefs.sound == OFF else _FLIGHT_MS // (1 + flights) + 20

    def play(self, move: int, redo: bool = False) -> None:
        self._table.select(None)
        self.source = self._table.route(move)[0]
        self._shell.animate(self.perform(move, redo))

    def perform(self, first: int, redo: bool = False) -> "Iterator[None]":
        """Make a move and all that follow from it, which one Undo takes back."""
        table, shell, game = self._table, self._shell, self._table.game
        wins, source, made = game.rules.wins(game.position), table.route(first)[0], 0
        table.sitting.count_time()
        move: int | None = first
        while move is not None:
            # The moves that follow are not shown one by one to a player who is in a hurry.
            shown = not made or (self.flight_ms(1) and not shell.hurry)
            routes = table.flights(move) if shown else ()
            count = table.length(move) if len(routes) == 1 else 1
            before = [table.look(start) for start, _ in routes]
            game.play(move, made > 0)
            shell.saver.changed()
            if table.MANY_HANDS and game.rules.wins(game.position) > wins:
                self._complete_hand(routes, before)
                return
            for (start, end), cards in zip(routes, before):
                yield from self._travel(start, end, cards, count, len(routes) + made)
            if not routes:
                if source >= 0 and not made:
                    table.show(source, table.look(source))
                self.sound(False)
            made += 1
            shell.listen()
            if redo:
                move = game.next_redo() if game.joined() else None
            else:
                move = table.follow_up(source)
            if move is not None and not made & 7:
                yield
        table.update()
        won = game.rules.wins(game.position) > wins
        if won or not table.moves():
            self.ending = won
            shell.save()

    def _travel(
        self, source: int, target: "int | None", before: bytes, count: int, flights: int
    ) -> "Iterator[None]":
        """The flight of a pile's last cards. With nowhere to land, they leave the screen."""
        table, layout = self._table, self._table.layout
        table.show(source, table.look(source))
        self.sound(flights == 1)
        start, cards = layout.lead(source, before, count), before[-count:]
        end, after = (start.x + 40, -50), b"" if target is None else table.look(target)
        if target is not None and after and face_up(after[-1]):
            lead = layout.lead(target, after, count)
            end, cards = (lead.x, lead.y), after[-count:]  # one from the deck flies face up
        yield from table.air.fly(cards, (start.x, start.y), end, self.flight_ms(flights))
        if target is not None:
            table.show(target, after)

    def _complete_hand(self, routes: "Sequence[Route]", before: list[bytes]) -> None:
        """The rules have dealt the next hand already. This one stays in view behind its dialog."""
        table = self._table
        table.air.let_go()
        for (source, target), cards in zip(routes, before):
            table.show(source, cards[:-1])
            if target is not None:
                table.show(target, table.layout.shown[target] + cards[-1:])
        self._shell.save()
        self._shell.open(table.WIN, True)

    def tick(self) -> None:
        """The end is announced after any touch that cut its last moves short, such as on Undo."""
        shell = self._shell
        if self.ending is not None and not (shell.working or shell.board.pen.is_down):
            won, self.ending = self.ending, None
            shell.open(self._table.WIN if won else ENDING, won)
