"""Advice from what a player can see. Each game's coach is loaded only when asked for.

A coach is a class `Coach` in the module named after its game; `patience` serves all rule files.
Only `think` is required:

    think(position)          yields None after each slice of work, then the move; ends without
                             one if it sees no way forward
    choices                  the moves that `think` last ranked, best first
    another(position, given) as `think`, for the best move that is not among those given
    reason(position, move)   a few words that are true of that move, or ""
    notes                    a list, for the little that should outlast the coach
    SHOWN                    how many bytes of a position show the cards, if the game has a book
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.protocols import Coach, Notes, Rules


class Adviser:
    """One game's coach, kept from the hidden cards. It may be dropped at any time."""

    def __init__(self, game: "str | Rules", notes: "Notes | None" = None) -> None:
        """`game` is a game's rules, or the name of their module.

        Give each of a game's advisers the same `notes`, at first empty, to pass a plan on.
        """
        name = (game if isinstance(game, str) else game.NAME).replace("-", "_")
        if isinstance(game, str):
            game = __import__("engine." + name, None, None, ("moves",))
        self.rules: Rules = game
        self.plain = False
        self.coach: Coach
        from_file = hasattr(game, "EDITION")
        name = "engine.coaches." + ("patience" if from_file else name)
        try:
            coach = __import__(name, None, None, ("Coach",)).Coach
            self.coach = coach(game) if from_file else coach()
        except ImportError as error:
            if name + "'" not in str(error):
                raise  # the coach is there, and lacks something that it imports
            from engine.coaches import plain

            self.plain = True
            self.coach = plain.Coach(self.rules)
        if notes is not None and hasattr(self.coach, "notes"):
            self.coach.notes = notes
        self.position: bytearray | None = None  # the last one asked about, as the coach saw it
        self.steps: Iterator[int | None] | None = None  # the unfinished thinking about it
        self.choices: list[int] = []  # the answer, best move first

    def think(self, position: bytearray, deal: int = 0) -> "Iterator[int | None]":
        """Yields None after each slice of work, then the move, if there is one to give.

        It may be dropped at any slice. Asked about the same position again, it carries on.
        With the deal's number, the way to win a listed deal is never forgotten.
        """
        shown = position[:] if self.plain else self.rules.visible(position)
        while shown != self.position or self.steps:
            if shown != self.position:
                self.position, self.choices = shown, []
                self.steps = self._thinking(shown[:], deal) if self.rules.moves(position) else None
            else:
                self._step()
            if self.steps:
                yield None
        yield from self.choices[:1]

    def _thinking(self, shown: bytearray, deal: int) -> "Iterator[int | None]":
        """Only the first move that this yields is taken."""
        if deal and hasattr(self.coach, "SHOWN"):
            from engine.coaches.book import recall

            yield from recall(self.rules, deal, shown[: self.coach.SHOWN])
        yield from self.coach.think(shown)

    def _step(self) -> None:
        # Until the slice ends well, so that thinking which raised is begun afresh.
        position, steps = self.position, self.steps
        self.rest()
        for move in steps or ():
            if move is None:
                self.steps = steps
            else:
                others = getattr(self.coach, "choices", ())
                self.choices = [move] + [other for other in others if other != move]
            break
        self.position = position

    def ask(self, position: bytearray, deal: int, rank: int) -> "Iterator[None]":
        """The player asks. Work in slices until `choices` has that rank (0 is best), if it can.

        A coach that has no move at all will be made to think again, and may then search further.
        """
        for move in self.think(position, deal):
            if move is None:
                yield None
        if not self.choices:
            self.position = None
        # A new adviser may have several to catch up on.
        for _ in range(len(self.choices), rank + 1):
            if self.choices and hasattr(self.coach, "another"):
                for move in self.coach.another(self.rules.visible(position), self.choices):
                    if move is not None:
                        self.choices.append(move)
                        break
                    yield None

    def hint(self, position: bytearray, deal: int = 0) -> "int | None":
        for move in self.think(position, deal):
            if move is not None:
                return move
        return None

    def reason(self, position: bytearray, move: int) -> str:
        """What speaks for one of `choices`, in at most 24 characters; "" if nothing plain does."""
        reason = getattr(self.coach, "reason", None)
        return reason(self.rules.visible(position), move) if reason else ""

    def rest(self) -> None:
        """Free the tables of an unfinished search. The plan and a finished answer are kept."""
        if self.steps:
            self.position = self.steps = None
