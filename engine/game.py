"""A game in progress under any rules: its options, its history and what it has earned."""

from array import array

from engine.cards import shuffle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.protocols import Rules

HISTORY_LIMIT = 1000

# Marks that a game keeps through Undo and Restart.
BEGUN = 1
HINTED = 2
COACHED = 4


class Game:
    """The position is always `base` with the first `done` moves of `history` made on it."""

    def __init__(self, rules: "Rules") -> None:
        self.rules = rules
        self.options = bytearray(len(rules.OPTIONS))  # for the next game
        self.dealt_with = bytes(self.options)
        self.totals = [0] * 8  # of earlier games: see engine.statistics
        self.drawn = [0] * 3  # how far New has got in each list of deals
        self.deal = 0
        self._clear_earnings()
        self._rebase(bytearray())

    def _clear_earnings(self) -> None:
        self.marks = 0
        self.reached = 0  # the most wins that the table has shown, so that none counts twice
        self.wins = 0
        self.points = 0
        self.best = 0

    def _rebase(self, position: bytearray) -> None:
        self.position = position
        self.base = bytearray(position)
        self.history = array("H")
        self.done = 0

    def choose(self, option: str, value: str) -> None:
        """Set an option for the next game."""
        for index, (name, values) in enumerate(self.rules.OPTIONS):
            if name == option:
                self.options[index] = values.index(value)

    def start(self, deal: int, cards: "bytes | None" = None) -> None:
        """Close this game's account and open a new game. `cards` replace the first deal."""
        if self.marks & BEGUN:
            from engine.statistics import counted

            self.totals = counted(self, True)
        self._clear_earnings()
        self.deal = deal
        self.dealt_with = bytes(self.options)
        self.restart(cards)

    def restart(self, cards: "bytes | None" = None) -> None:
        deck = bytearray(range(52))
        state = shuffle(deck, self.deal)
        if cards:
            deck = bytearray(reversed(cards))
        self._rebase(self.rules.deal(deck, state, self.dealt_with))

    def moves(self) -> list[int]:
        return self.rules.moves(self.position)

    def score(self) -> int:
        return self.rules.score(self.position)

    def status(self) -> str:
        if self.moves():
            return "playing"
        return "won" if self.rules.wins(self.position) else "lost"

    def under_way(self) -> bool:
        """Begun and not over. A reset of the statistics clears the mark, but not the moves."""
        begun = self.marks & BEGUN or self.done or self.rules.wins(self.position)
        return bool(begun and self.moves())

    def play(self, move: int) -> None:
        """Make a legal move. What could be redone is lost, unless this is its next move."""
        # First, so that a fault in the rules cannot leave its move in the saved history.
        undoable = self.rules.apply(self.position, move)
        history = self.history
        if self.done < len(history) and history[self.done] != move:
            history[self.done :] = array("H")
        if self.done == len(history):
            history.append(move)
        self.done += 1
        if undoable == 0:
            self._rebase(self.position)
        elif self.done > (undoable or HISTORY_LIMIT):
            self.rules.apply(self.base, history[0])
            history[:1] = array("H")
            self.done -= 1
        self._earn()

    def _earn(self) -> None:
        wins = self.rules.wins(self.position)
        if not self.marks & COACHED:
            self.wins += max(0, wins - self.reached)
            self.points = self.score()
            self.best = max(self.best, self.points)
        self.reached = max(wins, self.reached)
        self.marks |= BEGUN

    def undo(self) -> None:
        """Take back the last move, when `done` says that there is one."""
        self.done -= 1
        self.replay()

    def replay(self) -> None:
        self.position[:] = self.base
        for index in range(self.done):
            self.rules.apply(self.position, self.history[index])

    def next_redo(self) -> "int | None":
        """The move to `play` for a redo."""
        return self.history[self.done] if self.done < len(self.history) else None

    def mark_hinted(self) -> None:
        """A hint after the win does not make it an aided one."""
        if not self.wins:
            self.marks |= HINTED
