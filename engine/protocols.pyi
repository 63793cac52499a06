"""What a rules module and a coach must have. Import these under TYPE_CHECKING only."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeAlias

from engine.history import History

Options: TypeAlias = Sequence[tuple[str, Sequence[str]]]
Notes: TypeAlias = list[Sequence[int]]  # what a coach leaves for the next of the same game

class Rules(Protocol):
    """A module of engine/. A position is one bytearray, and a move is an int from 0 to 65,535."""

    @property
    def NAME(self) -> str: ...  # noqa: N802
    @property
    def OPTIONS(self) -> Options:  # noqa: N802
        """(option, values) pairs, the default value first."""

    def deal(self, cards: bytearray, state: int, options: bytes) -> bytearray:
        """The opening position. `cards` are dealt from the end; `state` feeds later shuffles."""

    def moves(self, position: bytearray) -> list[int]:
        """The legal moves; none once the game is over."""

    def apply(self, position: bytearray, move: int) -> int | None:
        """Make a legal move. Returns how many moves may now be undone, or None for all."""

    def wins(self, position: bytearray) -> int:
        """How many times the goal has been reached."""

    def score(self, position: bytearray) -> int: ...
    def visible(self, position: bytearray) -> bytearray:
        """A copy that holds only what the player can know."""

class Played(Protocol):
    """A `Game`, as statistics and saving see it."""

    rules: Rules
    options: bytearray
    dealt_with: bytes
    deal: int
    opening: int
    position: bytearray
    base: bytearray
    history: History
    joins: int
    done: int
    dropped: int
    marks: int
    seconds: int
    wins: int
    best: int
    carried: int
    win_moves: int
    win_seconds: int
    totals: list[int]
    records: list[int]
    recent: bytes
    choices: bytes
    drawn: list[int]

    def moves(self) -> list[int]: ...
    def status(self) -> str: ...
    def made(self) -> int: ...

class Coach(Protocol):
    """engine.coaches names what else it may have."""

    def think(self, position: bytearray) -> Iterator[int | None]:
        """Given a visible position, yields None after each slice of work, then a move."""
