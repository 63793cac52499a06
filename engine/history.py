"""A game's moves, in pages of 64: a board's heap soon has no room for one long array."""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class History:  # noqa: PLW1641
    def __init__(self, moves: "Iterable[int]" = ()) -> None:
        self.pages: list[array[int]] = []
        self.first = 0  # the moves before this one on the first page have been dropped
        self.count = 0
        for move in moves:
            self.append(move)

    def __eq__(self, other: "Any") -> bool:
        """Equal to any sequence of the same moves, as older programs expect of a bytearray."""
        return self[:] == list(other)  # type: ignore[index, comparison-overlap]

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> int:
        if isinstance(index, slice):
            return list(self)[index]
        index = self.first + (index + self.count if index < 0 else index)
        return self.pages[index >> 6][index & 63]

    def __setitem__(self, index: int, move: int) -> None:
        self.pages[self.first + index >> 6][self.first + index & 63] = move

    def append(self, move: int) -> None:
        if self.first + self.count >> 6 == len(self.pages):
            self.pages.append(array("H"))
        self.pages[-1].append(move)
        self.count += 1

    def cut(self, count: int) -> None:
        """Keep only the first moves."""
        page, place = divmod(self.first + count, 64)
        self.pages[page:] = [last[:place] for last in self.pages[page : page + 1]]
        self.count = count

    def drop(self) -> None:
        """Forget the oldest move."""
        self.count -= 1
        self.first = self.first + 1 & 63
        if not self.first:
            self.pages.pop(0)
