"""A game's moves, in pages of 64.

A page is bytes, two to a move. They never change, so a record can share them and need not copy.
"""


class History:
    def __init__(self) -> None:
        self.pages: list[bytes] = []
        self.first = 0  # the moves before this one on the first page have been dropped
        self.count = 0

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> int:
        index += self.first
        page, at = self.pages[index >> 6], 2 * (index & 63)
        return page[at] | page[at + 1] << 8

    def used_pages(self) -> list[bytes]:
        """The moves, oldest first, in pages of 1 to 64."""
        pages = [page[2 * self.first :] for page in self.pages[:1]] + self.pages[1:]
        return [page for page in pages if page]

    def append(self, move: int) -> None:
        if self.first + self.count >> 6 == len(self.pages):
            self.pages.append(b"")
        self.pages[-1] += move.to_bytes(2, "little")
        self.count += 1

    def cut(self, count: int) -> None:
        """Keep only the first moves."""
        page, place = divmod(self.first + count, 64)
        self.pages[page:] = [last[: 2 * place] for last in self.pages[page : page + 1]]
        self.count = count

    def drop(self) -> None:
        """Forget the oldest move."""
        self.count -= 1
        self.first = self.first + 1 & 63
        if not self.first:
            self.pages.pop(0)
