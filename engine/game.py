"""A game in progress under any rules: its options, its history and what it has earned."""

from binascii import crc32

from engine.cards import shuffle
from engine.history import History
from engine.marks import BEGUN, COACHED, HINTED, HINTED_LATE, UNTIMED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.protocols import Rules

HISTORY_LIMIT = 1000
AT_ONCE = ("quick", "marks")  # options that change only the screen, and so need no new game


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
        self.recent = self.choices = b""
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
        self.history = History()
        self._proved = dropped  # up to this move, the history is known to be legal
        self.joins = 0  # bit n is set if the same tap made move n and the one before
        self.done = 0
        self._kept: list[tuple[int, bytes]] = []  # recent positions by `made`, to speed Undo

    @property
    def reached(self) -> int:
        return self.carried + self.wins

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
        self.position = self.dealt(cards)
        self.opening = -1 if cards else crc32(self.position)
        if self.dropped or self.position != self.base:
            self._rebase(0)
        self.rewind(0)

    def deck(self) -> bytearray:
        """This game's cards before the shuffle."""
        if hasattr(self.rules, "EDITION"):  # a rule file: a module's `deck` is its own affair
            return bytearray(self.rules.deck(self.dealt_with))  # type: ignore[attr-defined]
        return bytearray(bytes(range(52)) * getattr(self.rules, "DECKS", 1))

    def dealt(self, cards: "bytes | None" = None) -> bytearray:
        """This deal's first position."""
        deck = self.deck()
        state = shuffle(deck, self.deal)
        if cards:
            deck = bytearray(reversed(cards))
        return self.rules.deal(deck, state, self.dealt_with)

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
            self._forget_redo()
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

    def _advance(self, keep: bool = True) -> None:
        """Count a legal move as made, and `keep` a copy of every 32nd position."""
        self.done += 1
        made = self.dropped + self.done
        if made - 1 == max(self._proved, self.dropped):
            self._proved = made
        if keep and not made & 31:
            self._kept = self._kept[-1:] + [(made, bytes(self.position))]

    def _forget_redo(self) -> None:
        self.history.cut(self.done)
        self.joins &= (1 << self.done) - 1

    def _allows(self, move: int) -> bool:
        allows = getattr(self.rules, "allows", None)
        return bool(allows(self.position, move)) if allows else move in self.moves()

    def _earn(self) -> None:
        score = self.score() - self.carried * getattr(self.rules, "HAND", 0)
        self.best = max(self.best, score) if self.marks & BEGUN else score  # it may be negative
        self.marks |= BEGUN
        wins = self.rules.wins(self.position) - self.carried
        if wins > self.wins:
            if not (self.reached or self.marks & UNTIMED):
                self.win_moves, self.win_seconds = self.made(), max(1, self.seconds)
            self.wins = wins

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
        """Go to the position after that many moves of the history.

        A move that came from a save is checked when it is first made again. If it is not legal,
        the history ends there.
        """
        self._kept = [kept for kept in self._kept if 0 <= kept[0] - self.dropped <= done]
        made, position = self._kept[-1] if self._kept else (self.dropped, self.base)
        self.position[:] = position
        self.done = made - self.dropped
        while self.done < done:
            move = self.history[self.done]
            if self.dropped + self.done >= self._proved and not self._allows(move):
                self._forget_redo()
                return
            self.rules.apply(self.position, move)
            self._advance(done - self.done <= 64)
            if not self.done & 15:
                self.poll()

    def next_redo(self) -> "int | None":
        """The move to `play` for a redo."""
        if self.done < len(self.history) and self._allows(self.history[self.done]):
            return self.history[self.done]
        return None

    def mark_hinted(self) -> None:
        """A hint after the win does not make it an aided one."""
        self.marks |= HINTED_LATE if self.wins else HINTED

    def mark_coached(self) -> bool:
        """Show Me takes over, and the game earns no more. True if it still counts as played."""
        self.marks |= COACHED
        return bool(self.marks & BEGUN)
