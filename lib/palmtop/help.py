"""Help and Tips: a text file shown a page at a time.

A line that starts with "# " is a heading, and any other line is a paragraph. The text stays in
flash; only the page on show is wrapped and kept.
"""

from palmtop.dialog import Dialog, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from palmtop.shell import Shell

_HEIGHT = 121
_PARAGRAPH_GAP = 4


class Paged(Dialog):
    """A tall dialog of several pages, which the up and down keys turn."""

    def turn(self, step: int) -> bool:
        """Go a page on or back. False if there is none."""
        raise NotImplementedError

    def scroll(self, step: int) -> None:
        if self.turn(step):
            self.repaint((2, 14, 156, 143))

    def key(self, key: str) -> bool:
        if key in ("key-up", "key-down"):
            self.scroll(1 if key == "key-down" else -1)
            return True
        return super().key(key)


class Help(Paged):
    """With a `heading`, only the text under it is shown, in bold, as Tips are."""

    remembered = ("starts",)

    def __init__(self, shell: "Shell", title: str, path: str, heading: str = "") -> None:
        super().__init__(shell, title, 156)
        self._path, self._heading = path, heading
        self._starts = [(0, 0)]  # each page so far, as its first paragraph and line
        self._read()

    @property
    def starts(self) -> list[tuple[int, int]]:
        return self._starts

    @starts.setter
    def starts(self, starts: list[tuple[int, int]]) -> None:
        self._starts = starts
        self._read()

    def paragraphs(self) -> "Iterator[str]":
        try:
            with open(self._path, "rb") as file:
                for raw in file:
                    yield raw.decode().replace("\ufeff", "").strip()
        except OSError:  # as when a new game has none yet
            yield "Cannot read " + self._path.rpartition("/")[2] + "."

    def _lines(self) -> "Iterator[tuple[tuple[int, int], str, bool]]":
        start, section = self._starts[-1], ""
        for number, text in enumerate(self.paragraphs()):
            self.shell.listen()
            heading = text[:2] == "# "
            if heading:
                section = text = text[2:]
            wanted = not self._heading or (section == self._heading and not heading)
            if text and wanted and number >= start[0]:
                bold = heading or bool(self._heading)
                for index, line in enumerate(wrap(self.screen, text, 146, bold)):
                    if (number, index) >= start:
                        yield (number, index), line, bold

    def _read(self) -> None:
        self._page: list[tuple[str, int, bool]] = []
        self._next, y, after_heading = None, 0, True
        for place, line, bold in self._lines():
            self.shell.listen()
            heading = bold and not self._heading
            if place[1] == 0 and not after_heading:
                y += _PARAGRAPH_GAP
            # A heading needs room for a line of its text too.
            if y + (22 if heading else 11) > _HEIGHT:
                self._next = place
                break
            self._page.append((line, y, bold))
            y, after_heading = y + 11, heading

    def contents(self) -> None:
        self.next_button("Done", self.shell.close)
        for line, y, bold in self._page:
            self.shell.listen()
            self.screen.text(line, 7, self.top - 1 + y, bold)
        more = (len(self._starts) > 1, self._next is not None)
        self.scroll_arrows(139, more, self.scroll)

    def turn(self, step: int) -> bool:
        if step > 0 and self._next:
            self._starts.append(self._next)
        elif step < 0 and len(self._starts) > 1:
            self._starts.pop()
        else:
            return False
        self._read()
        return True
