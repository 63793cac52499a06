"""Integer milliseconds that wrap at 2**29, as a board's do: first about 65 s after power-on."""

from micropython import const
from supervisor import ticks_ms

_MASK = const(0x1FFFFFFF)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

now: "Callable[[], int]" = ticks_ms


def since(then: int) -> int:
    """Milliseconds since `then`. After six days it begins again from 0, so it is never negative."""
    return (ticks_ms() - then) & _MASK  # type: ignore[no-any-return]
