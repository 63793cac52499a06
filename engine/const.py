"""`const`, whose names deploy compiles into their values. The desktop has no such thing."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Value = TypeVar("Value", int, str)


def const(value: "Value") -> "Value":
    return value
