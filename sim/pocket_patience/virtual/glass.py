"""The touch sheet over the panel, which every touch chip measures."""

from collections import deque
from collections.abc import Callable

from pocket_patience.virtual.boards import Mounting
from pocket_patience.virtual.panel import Panel

Sample = tuple[int, int] | None  # raw 12-bit values; None is no contact


class Glass:
    """`pen` is where the stylus presses, in upright pixels.

    For tests: samples put in `queued` are measured first, one a reading; `noise` may change each
    of the others; and `mounting` can be any.
    """

    def __init__(self, panel: Panel, mounting: Mounting) -> None:
        self.mounting = mounting
        self.pen: tuple[float, float] | None = None
        self.queued: deque[Sample] = deque()
        self.noise: Callable[[Sample], Sample] | None = None
        self._panel = panel

    @property
    def pressed(self) -> bool:
        """Whether the next reading will find contact, noise aside."""
        return (self.queued[0] if self.queued else self.pen) is not None

    def raw(self, x: float, y: float) -> tuple[int, int]:
        """What a perfect reading of the middle of an upright pixel gives."""
        mounting, panel = self.mounting, self._panel
        across, down = 1 - (y + 0.5) / panel.height, (x + 0.5) / panel.width
        if mounting.flip_x != (panel.rotation == 270):
            across = 1 - across
        if mounting.flip_y != (panel.rotation == 270):
            down = 1 - down
        if mounting.swap:
            across, down = down, across
        low, span = mounting.low, mounting.high - mounting.low
        return _clamp(low + across * span), _clamp(low + down * span)

    def sample(self) -> Sample:
        """Take one reading."""
        if self.queued:
            return self.queued.popleft()
        sample = self.raw(*self.pen) if self.pen else None
        return self.noise(sample) if self.noise else sample


def _clamp(value: float) -> int:
    return max(0, min(4095, round(value)))
