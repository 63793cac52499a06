"""The handheld's named types. Only mypy reads this file: it costs a board nothing."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeAlias, TypeVarTuple

# A place to draw: x, y, w, h in Palm units. One that is kept is a Box, whose fields have names.
Rect: TypeAlias = tuple[int, int, int, int]

class Placed(Protocol):
    """A Box, a Control, or a card on the table."""

    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...
    @property
    def w(self) -> int: ...
    @property
    def h(self) -> int: ...

Arguments = TypeVarTuple("Arguments")  # so that a button's are checked against its action

Point: TypeAlias = tuple[int, ...]  # x and y, or w and h; a Rect will do

# A function, then its arguments.
Action: TypeAlias = tuple[Callable[..., object], *tuple[Any, ...]]

# A button of an alert, or a line of a menu: its name, then any action. () is a separator.
Item: TypeAlias = tuple[Any, ...]

# What is kept in flash. A long record comes in pieces.
Record: TypeAlias = bytes | list[bytes] | Callable[[], Iterable[bytes]]
