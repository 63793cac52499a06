"""Advice from what a player can see. Each game's coach is loaded only when asked for.

A coach is a class `Coach` in the module named after its game:

    think(position)          yields None after each slice of work, then the move; ends without
                             one if it sees no way forward
    choices                  optional: the moves that `think` last ranked, best first
    reason(position, move)   optional: a few words that are true of that move, or ""
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.protocols import Coach, Rules


class Adviser:
    """One game's coach, kept from the hidden cards. Keep it for as long as the game lasts."""

    def __init__(self, game_name: str) -> None:
        name = game_name.replace("-", "_")
        self.rules: Rules = __import__("engine." + name, None, None, ("moves",))
        self.plain = False
        self.coach: Coach
        name = "engine.coaches." + name
        try:
            self.coach = __import__(name, None, None, ("Coach",)).Coach()
        except ImportError as error:
            if name + "'" not in str(error):
                raise  # the coach is there, and lacks something that it imports
            from engine.coaches import plain

            self.plain = True
            self.coach = plain.Coach(self.rules)
        self.position: bytearray | None = None  # the last one asked about, as the coach saw it
        self.steps: Iterator[int | None] | None = None  # the unfinished thinking about it
        self.choices: list[int] = []  # the answer, best move first

    def think(self, position: bytearray) -> "Iterator[int | None]":
        """Yields None after each slice of work, then the move, if there is one to give.

        It may be dropped at any slice. Asked about the same position again, it carries on.
        """
        shown = position[:] if self.plain else self.rules.visible(position)
        while shown != self.position or self.steps:
            if shown != self.position:
                self.position, self.choices = shown, []
                self.steps = self.coach.think(shown[:]) if self.rules.moves(position) else None
            else:
                self._step()
            if self.steps:
                yield None
        yield from self.choices[:1]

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

    def hint(self, position: bytearray) -> "int | None":
        for move in self.think(position):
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
