"""The help page that shows each stroke. Its pictures are art/palmtop/strokes.draw."""

from palmtop.canvas import HERE
from palmtop.help import Paged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

# Each page's heading, then its strokes in the order of their pictures.
_PAGES = (
    ("Left side. Start at the dot.", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ("Right side", "0123456789.+-*/^()="),
    ("", ("Space (left side)", "Backspace", "Return", "Shift (left side)")),
)
_NOTES = (
    (),
    ("Where only a number fits, the", "whole area reads these."),
    (
        "Write over the keys below.",
        "After a stroke, a tap is a point.",
        "A stroke to the top shows this.",
    ),
)


class StrokeChart(Paged):
    remembered = ("_page",)

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, "Handwriting", 156)
        self._page = int(shell.forms[-1].writes in ("digits", "whole"))

    def contents(self) -> None:
        screen, page = self.screen, self._page
        self.next_button("Done", self.shell.close)
        heading, labels = _PAGES[page]
        first = sum(len(earlier[1]) for earlier in _PAGES[:page])
        screen.text(heading, 7, self.top - 2, True)
        for index, label in enumerate(labels):
            self.shell.listen()
            if heading:
                x, y = 7 + index % 7 * 21, self.top + 10 + index // 7 * 28
                screen.picture(HERE, "strokes", x + 3, y, first + index)
                screen.text(label, x, y + 16, centre=20)
            else:
                y = self.top + index * 19
                screen.picture(HERE, "strokes", 10, y, first + index)
                screen.text(label, 32, y + 2)
        for index, line in enumerate(_NOTES[page]):
            screen.text(line, 7, 137 - 11 * (len(_NOTES[page]) - index))
        more = (page > 0, page < len(_PAGES) - 1)
        self.scroll_arrows(139, more, self.scroll)

    def turn(self, step: int) -> bool:
        exists = 0 <= self._page + step < len(_PAGES)
        if exists:
            self._page += step
        return exists
