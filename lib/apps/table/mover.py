"""Makes a table's moves, and shows them being made."""

from apps.table.layout import Laid, face_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from apps.table.piles import Piles, Route

ENDING = "apps.table.alerts.Ending"


class Mover:
    # From a game's last move until its dialog: True for a win, and False for a loss.
    to_announce: "bool | None" = None

    def __init__(self, table: "Piles") -> None:
        self._table, self._shell = table, table.shell

    def play(self, move: int, redo: bool = False) -> None:
        self._table.select(None)
        self._shell.animate(self.perform(move, redo))

    def perform(self, first: int, redo: bool = False) -> "Iterator[None]":
        """Make a move and all that follow from it, which one Undo takes back."""
        table, shell, game = self._table, self._shell, self._table.game
        wins, source, made = game.rules.wins(game.position), table.route(first)[0], 0
        table.sitting.count_time()
        move: int | None = first
        while move is not None:
            # The moves that follow are not shown one by one to a player who is in a hurry.
            shown = not made or (table.flight_ms(1) and not shell.hurry)
            routes = tuple(table.flights(move)) if shown else ()
            count, landed = table.length(move) if routes else 1, None
            before = [table.view.look(start) for start, _ in routes]
            if table.sitting.played_ms >= 1000:  # the cards before have taken a while to fly
                table.sitting.count_time()
            game.play(move, made > 0)
            shell.saver.changed()
            if table.MANY_HANDS and game.rules.wins(game.position) > wins:
                self._complete_hand(routes, before)
                return
            for (start, end), cards in zip(routes, before):
                cards = bytes(table.layout.shown[start]) if start == landed else cards
                if cards:
                    yield from self._travel(start, end, cards, count, len(routes) + made)
                count, landed = 1, end
            if not routes:
                if source >= 0 and not made:
                    table.show(source, table.look(source))
                table.card_sound(False)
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
            self.to_announce = won
            shell.save()

    def _travel(
        self, source: int, target: "int | None", before: bytes, count: int, flights: int
    ) -> "Iterator[None]":
        """The flight of a pile's last cards. With nowhere to land, they leave the screen."""
        table, layout = self._table, self._table.layout
        # A column that the same move refills stays empty until its cards have landed.
        emptied = table.RUNS and count == len(before) and table.kind(source) == "column"
        table.show(source, b"" if emptied else table.look(source))
        table.card_sound(flights == 1)
        start, cards = layout.lead(source, before, count), before[-count:]
        after = b"" if target is None else table.view.look(target)
        end = Laid(0, start.x + 40, -50, 0, 0)
        if target is not None and face_up(cards[-1]) and after[-count:] != cards:
            # The same move goes on to cover or take them.
            after = bytes(layout.shown[target]) + cards
        if target is not None and after and face_up(after[-1]):
            end, cards = layout.lead(target, after, count), after[-count:]  # these are face up
        yield from table.air.fly(cards, start, end, table.flight_ms(flights))
        if target is not None:
            table.show(target, after)

    def _complete_hand(self, routes: "Sequence[Route]", before: list[bytes]) -> None:
        """The rules have dealt the next hand already. This one stays in view behind its dialog."""
        table = self._table
        table.air.let_go()
        table.stale = True
        for (source, target), cards in zip(routes, before):
            table.show(source, cards[:-1])
            if target is not None:
                table.show(target, bytes(table.layout.shown[target]) + cards[-1:])
        self._shell.save()
        self._shell.open(table.WIN, True)

    def tick(self) -> None:
        """The end is announced after any touch that cut its last moves short, such as on Undo."""
        shell = self._shell
        if self.to_announce is not None and not (shell.working or shell.board.pen.is_down):
            won, self.to_announce = self.to_announce, None
            shell.open(self._table.WIN if won else ENDING, won)
