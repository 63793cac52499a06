"""A game in progress under any rules: its options, its history and what it has earned."""

from binascii import crc32

from engine.cards import shuffle
from engine.history import History

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from engine.protocols import Rules

HISTORY_LIMIT = 1000
AT_ONCE = ("quick", "marks")  # options that change only the screen, and so need no new game

# Marks that a game keeps through Undo and Restart.
BEGUN = 1  # by the player, so that it counts
HINTED = 2
COACHED = 4
UNTIMED = 8  # begun under a release that counted neither moves nor time


class Game:
    """The position is always `base` with the first `done` moves of `history` made on it."""

    def __init__(self, rules: "Rules", poll: "Callable[[], object]" = int) -> None:
        """`poll` is called now and then during a long replay, so that no tap need be lost."""
        self.rules = rules
        self.poll = poll
        self.options = bytearray(len(rules.OPTIONS))  # for the next game
        self.dealt_with = bytes(self.options)
        # Of earlier games: see engine.statistics.
        self.totals = [0] * 8
        self.records = [0] * 2
        self.recent = b""
        self.drawn = [0] * 3  # how far New has got in each list of deals
        self.deal = 0
        self.opening = -1  # the CRC of the deal's own first position, which a save can leave out
        self.position = bytearray()
        self._clear()

    def _clear(self) -> None:
        self.marks = self.seconds = 0
        self.wins = self.best = 0
        self.win_moves = self.win_seconds = 0  # at the first win; no moves if they went uncounted
        self.carried = 0  # wins on the table that date from before a reset of the statistics
        self._rebase(0)

    def _rebase(self, dropped: int) -> None:
        self.base = bytearray(self.position)
        self.dropped = dropped  # the moves that led to the base
        self._history = History()
        self.joins = 0  # bit n is set if the same tap made move n and the one before
        self.done = 0
        self._kept: list[tuple[int, bytes]] = []  # recent positions by `made`, to speed Undo

    @property
    def history(self) -> History:
        return self._history

    @history.setter
    def history(self, moves: "Iterable[int]") -> None:
        self._history = History(moves)

    @property
    def reached(self) -> int:
        return self.carried + self.wins

    @property
    def points(self) -> int:
        return self.best

    def choose(self, option: str, value: str) -> None:
        """Set an option for the next game."""
        for index, (name, values) in enumerate(self.rules.OPTIONS):
            if name == option:
                self.options[index] = values.index(value)

    def chosen(self, option: str) -> str:
        """An option's value as it is set now; "" if the game has no such option."""
        for index, (name, values) in enumerate(self.rules.OPTIONS):
            if name == option:
                return values[self.options[index]]
        return ""

    def start(self, deal: int, cards: "bytes | None" = None, options: bytes = b"") -> None:
        """Close this game's account and open a new game. `cards` replace the first deal."""
        if self.marks & BEGUN:
            from engine.statistics import close

            close(self)
        self._clear()
        self.deal = deal
        self.dealt_with = bytes(options or self.options)
        self.restart(cards)

    def restart(self, cards: "bytes | None" = None) -> None:
        """Deal again. Redo can bring the moves back, if the history reaches this far."""
        deck = bytearray(range(52))
        state = shuffle(deck, self.deal)
        if cards:
            deck = bytearray(reversed(cards))
        self.position = self.rules.deal(deck, state, self.dealt_with)
        self.opening = -1 if cards else crc32(self.position)
        if self.dropped or self.position != self.base:
            self._rebase(0)
        self.rewind(0)

    def moves(self) -> list[int]:
        return self.rules.moves(self.position)

    def score(self) -> int:
        return self.rules.score(self.position)

    def status(self) -> str:
        if self.moves():
            return "playing"
        return "won" if self.rules.wins(self.position) else "lost"

    def made(self) -> int:
        """How many moves lead from the deal to this position."""
        return self.dropped + self.done

    def under_way(self) -> bool:
        """Begun and not over. A reset of the statistics clears the mark, but not the moves."""
        begun = self.marks & BEGUN or self.made() or self.rules.wins(self.position)
        return bool(begun and self.moves())

    def play(self, move: int, joined: bool = False) -> None:
        """Make a legal move. What could be redone is lost, unless this is its next move.

        A move is `joined` if the tap that made the one before makes it too.
        """
        if self.carried:
            self.carried = min(self.carried, self.rules.wins(self.position))
        # First, so that a fault in the rules cannot leave its move in the saved history.
        undoable = self.rules.apply(self.position, move)
        history, done = self.history, self.done
        if done < len(history) and history[done] != move:
            history.cut(done)
            self.joins &= (1 << done) - 1
        if done == len(history):
            history.append(move)
        if joined != self.joined():
            self.joins ^= 1 << done
        self._advance()
        if undoable == 0:
            self._rebase(self.made())
        elif self.done > min(undoable or HISTORY_LIMIT, HISTORY_LIMIT):
            self.rules.apply(self.base, history[0])
            history.drop()
            self.joins >>= 1
            self.dropped += 1
            self.done -= 1
        if not self.marks & COACHED:
            self._earn()

    def _advance(self) -> None:
        self.done += 1
        if not self.made() & 31:
            self._kept = self._kept[-1:] + [(self.made(), bytes(self.position))]

    def _earn(self) -> None:
        self.marks |= BEGUN
        wins = self.rules.wins(self.position) - self.carried
        if wins > self.wins:
            if not (self.reached or self.marks & UNTIMED):
                self.win_moves, self.win_seconds = self.made(), max(1, self.seconds)
            self.wins = wins
        self.best = max(self.best, self.score() - self.carried * getattr(self.rules, "HAND", 0))

    def joined(self) -> bool:
        """Whether the next move to redo belongs to the tap that made the last one."""
        return bool(self.joins >> self.done & 1)

    def undo(self, whole: bool = False) -> None:
        """Take back the last move, or the `whole` of a tap, when `done` says that there is one."""
        self.done -= 1
        while whole and self.done and self.joined():
            self.done -= 1
        self.rewind(self.done)

    def rewind(self, done: int) -> None:
        """Go to the position after that many moves of the history."""
        self._kept = [kept for kept in self._kept if 0 <= kept[0] - self.dropped <= done]
        made, position = self._kept[-1] if self._kept else (self.dropped, self.base)
        self.position[:] = position
        self.done = made - self.dropped
        self.forward(done)

    def forward(self, done: int, allows: "Callable[[bytearray, int], bool] | None" = None) -> None:
        """Make the history's moves up to that many, or to the first that `allows` does not."""
        apply, position, history = self.rules.apply, self.position, self.history
        for index in range(self.done, done):
            move = history[index]
            if allows and not allows(position, move):
                return
            apply(position, move)
            if (self.dropped + index + 1) & 15:
                self.done = index + 1
            else:
                self._advance()
                self.poll()

    def replay(self) -> None:
        self._kept = []
        self.rewind(self.done)

    def next_redo(self) -> "int | None":
        """The move to `play` for a redo."""
        return self.history[self.done] if self.done < len(self.history) else None

    def mark_hinted(self) -> None:
        """A hint after the win does not make it an aided one."""
        if not self.wins:
            self.marks |= HINTED

    def mark_coached(self) -> bool:
        """Show Me takes over, and the game earns no more. True if it still counts as played."""
        self.marks |= COACHED
        return bool(self.marks & BEGUN)
