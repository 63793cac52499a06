"""Text on ruled rows, with a caret."""

from micropython import const

from palmtop.canvas import ACCENT, SHADE, Box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.protocols import Rect
    from palmtop.screen import Screen

    # A row as it shows: its text, the caret's place in it or -1, and where a mark starts and ends.
    Look = tuple[str, int, int, int]

_ROW = const(11)
_MOST_LETTERS = const(128)  # more than a row can hold
_BREAKS = b" +*/"


class Field:
    """`most` characters at most. `marked` is how many of those before the caret are pointed at."""

    def __init__(self, screen: "Screen", name: str, box: "Rect", text: str, most: int) -> None:
        self._screen, self.name, self.box, self.most = screen, name, Box(*box), most
        self.rows, self.top = self.box.h // _ROW, 0
        self.text, self.caret, self._starts = "", 0, [0]
        self._looks: list[Look] = []
        self.change(text, len(text))

    def _next_row(self, start: int) -> int:
        """Where the row after the one at `start` begins, or 0 if there is none."""
        font, room = self._screen.standard, self._screen.px(self.box.w - 5)
        end = self.text.find("\n", start) + 1
        row = self.text[start : min(end - 1 if end else len(self.text), start + _MOST_LETTERS)]
        edges, gap = font.edges, 0
        for at, code in enumerate(font.encode(row)):
            room -= edges[code - 31] - edges[code - 32]
            if room < 0:
                return start + (gap or at)
            if code < 48 and code in _BREAKS:
                gap = at + 1
        return end

    def change(self, text: str, caret: int) -> None:
        """Take new text, and break it into rows: if possible, after a space or an operator."""
        old, starts, same = self.text, self._starts, min(caret, self.caret)
        row = self._row_of(same) if text.startswith(old[:same]) else 0
        # A row's first word may now fit on the row above.
        if row and " " not in old[starts[row] : same] and old[starts[row] - 1] != "\n":
            row -= 1
        self.text, self._starts, growth = text, starts[: row + 1], len(text) - len(old)
        start = self._next_row(starts[row])
        while start:
            if start - growth in starts and old[start - growth :] == text[start:]:
                # From here on, the rows break as they did.
                self._starts += [at + growth for at in starts[starts.index(start - growth) :]]
                break
            self._starts.append(start)
            start = self._next_row(start)
        self.move(caret)

    def move(self, caret: int, marked: int = 0) -> None:
        """Put the caret somewhere, and bring it into view."""
        self.caret, self.marked = max(0, min(caret, len(self.text))), marked
        row = self._row_of(self.caret)
        self.top = max(0, row - self.rows + 1, min(self.top, row, len(self._starts) - self.rows))

    def _row_of(self, place: int) -> int:
        row = len(self._starts) - 1
        while self._starts[row] > place:
            row -= 1
        return row

    def _end(self, row: int) -> int:
        return self._starts[row + 1] if row + 1 < len(self._starts) else len(self.text) + 1

    def _x(self, before: str) -> int:
        return self.box.x + 2 + self._screen.units(self._screen.standard.measure(before))

    def _nearest(self, row: int, x: int) -> None:
        row = max(0, min(row, len(self._starts) - 1))
        place, font = self._starts[row], self._screen.standard
        left = self._screen.px(x - self.box.x - 2)
        for code in font.encode(self.text[place : self._end(row) - 1]):
            width = font.edges[code - 31] - font.edges[code - 32]
            if 2 * left < width:
                break
            place, left = place + 1, left - width
        self.move(place)

    def touch(self, x: int, y: int) -> None:
        self._nearest(self.top + max(0, min((y - self.box.y) // _ROW, self.rows - 1)), x)

    def climb(self, rows: int) -> bool:
        """Move the caret down or up. False if it is at that edge already."""
        row = self._row_of(self.caret)
        self._nearest(row + rows, self._x(self.text[self._starts[row] : self.caret]))
        return self._row_of(self.caret) != row

    def more(self) -> tuple[bool, bool]:
        """Whether there are rows above and below those on show."""
        return self.top > 0, self.top + self.rows < len(self._starts)

    def _look(self, row: int, active: bool) -> "Look":
        row += self.top if active or self.rows > 1 else 0
        if row >= len(self._starts):
            return "", -1, 0, 0
        start, end = self._starts[row], self._end(row)
        text, caret = self.text[start:end].rstrip("\n"), self.caret - start
        if not active:
            return text, -1, 0, 0
        first, last = max(0, caret - self.marked), min(caret, len(text))
        caret = caret if 0 <= caret < end - start else -1
        return (text, caret, first, last) if first < last else (text, caret, 0, 0)

    def _paint_row(self, row: int) -> None:
        screen, (text, caret, start, end) = self._screen, self._looks[row]
        y = self.box.y + row * _ROW
        screen.rule(self.box.x + 1, y + _ROW - 1, self.box.w - 2, 1, SHADE)
        if start < end:
            left = self._x(text[:start]) - 1
            width = self._x(text[:end]) - left
            screen.fill(left, y, width, _ROW, SHADE)
            screen.fill(left, y + _ROW - 1, width, 1, ACCENT)
        if caret >= 0:
            screen.rule(self._x(text[:caret]) - 1, y, 1, _ROW, ACCENT)
        screen.text(text.rstrip(), self.box.x + 2, y)

    def paint(self, active: bool) -> None:
        self._looks = [self._look(row, active) for row in range(self.rows)]
        for row in range(self.rows):
            self._screen.listen()
            self._paint_row(row)

    def update(self, active: bool) -> None:
        """Paint only the stretch of each row that differs from what was last painted."""
        screen = self._screen
        for row, old in enumerate(self._looks):
            self._looks[row] = new = self._look(row, active)
            if new == old:
                continue
            screen.listen()
            carets = [look[1] for look in (old, new) if look[1] >= 0]
            marked = old[3] or new[3]
            same = new[0][: min(carets)] if carets and not marked else ""
            # The letter before is painted too, for the caret's sake and a screen reader's.
            same = same.rstrip()[:-1] if old[0].startswith(same) else ""
            end = max(carets) + 1 if old[0] == new[0] and not marked else _MOST_LETTERS
            left = self._x(same) - 1
            width = max(screen.width(look[0][len(same) : end]) for look in (old, new)) + 3
            box = (left, self.box.y + row * _ROW, width, _ROW)
            screen.clip(box)
            screen.fill(*box)
            self._paint_row(row)
            screen.clip()
