"""NOR flash, step by step: an erase sets bits, a write clears them, and a cut does half of it."""

import random
from collections import Counter
from collections.abc import Callable


class PowerCut(BaseException):
    """The power went. Not an Exception, so that device code cannot catch it."""


class Supply:
    """Counts erases and page writes, and fails in the middle of a chosen one."""

    def __init__(self, on_cut: Callable[[], None]) -> None:
        self.steps = 0
        self.cut_at: int | None = None
        self._on_cut = on_cut

    def fails(self) -> bool:
        """Begin a step. If True, the caller leaves it half done and calls `cut`."""
        self.steps += 1
        return self.steps == self.cut_at

    def survives(self, steps: int) -> bool:
        """Take so many steps at once, unless one of them would fail."""
        if self.steps < (self.cut_at or 0) <= self.steps + steps:
            return False
        self.steps += steps
        return True

    def cut(self) -> None:
        """Lose the power now."""
        self.cut_at = None
        self._on_cut()
        raise PowerCut

    def noise(self, size: int) -> int:
        """Which bits a half-done step reached: arbitrary, but the same in every run."""
        return random.Random(self.steps).getrandbits(8 * size)


class Chip:
    """An array of erase sectors.

    `erases` counts by sector. A sector in `worn` fails silently: some bits no longer erase.
    `keep(start, end)` is told of each change, to put it on the computer's disk.
    """

    def __init__(
        self,
        cells: bytearray,
        sector: int,
        page: int,
        supply: Supply,
        keep: Callable[[int, int], None],
    ) -> None:
        self.cells = cells
        self.sector = sector
        self.page = page
        self.erases: Counter[int] = Counter()
        self.worn: set[int] = set()
        self._supply = supply
        self._keep = keep

    def rewrite(self, index: int, data: bytes | bytearray) -> None:
        """Erase a sector, then write all of it."""
        start = index * self.sector
        end = start + self.sector
        self.erases[index] += 1
        if self._supply.fails():
            half_erased = int.from_bytes(self.cells[start:end]) | self._supply.noise(self.sector)
            self.cells[start:end] = half_erased.to_bytes(self.sector)
            self._keep(start, end)
            self._supply.cut()
        self.cells[start:end] = (b"\xef" if index in self.worn else b"\xff") * self.sector
        self.program(start, data)

    def program(self, start: int, data: bytes | bytearray) -> None:
        """Clear bits, a page at a time from low to high."""
        at, end = start, start + len(data)
        pages = -(-end // self.page) - start // self.page if data else 0
        in_one_go = self._supply.survives(pages)
        try:
            while at < end:
                size = end - at if in_one_go else min(end - at, self.page - at % self.page)
                bits = int.from_bytes(data[at - start : at - start + size])
                torn = not in_one_go and self._supply.fails()
                if torn:
                    bits |= self._supply.noise(size - size // 2)  # the later half is in doubt
                bits &= int.from_bytes(self.cells[at : at + size])
                self.cells[at : at + size] = bits.to_bytes(size)
                if torn:
                    self._supply.cut()
                at += size
        finally:
            self._keep(start, end)
