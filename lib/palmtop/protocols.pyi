"""The handheld's named types. Only mypy reads this file: it costs a board nothing.

A board keeps plain tuples, which are the smallest objects that it has. Unpack them into names.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVarTuple

Box: TypeAlias = tuple[int, int, int, int]  # x, y, w, h in Palm units

Arguments = TypeVarTuple("Arguments")  # so that a button's are checked against its action

Point: TypeAlias = tuple[int, ...]  # x and y, or w and h; a Box will do

# A function, then its arguments.
Action: TypeAlias = tuple[Callable[..., object], *tuple[Any, ...]]

# A name, then x, y, w, h: a place that the pen, the key cursor and scripts can reach.
Target: TypeAlias = tuple[str, int, int, int, int, *tuple[Any, ...]]

# A target, then the action that a tap on it queues.
Control: TypeAlias = tuple[str, int, int, int, int, Callable[..., object], *tuple[Any, ...]]

# A button of an alert, or a line of a menu: its name, then any action. () is a separator.
Item: TypeAlias = tuple[Any, ...]

# What is kept in flash. A long record comes in pieces.
Record: TypeAlias = bytes | list[bytes] | Callable[[], Iterable[bytes]]
