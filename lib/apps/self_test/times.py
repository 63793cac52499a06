"""Shows what the stopwatch found, beside the budgets."""

from palmtop.dialog import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

# What is timed, and the most milliseconds that a Pico may take for it.
_BUDGETS = (("Repaint", 0), ("Open game", 800), ("Dialog", 750), ("First hint", 1000))


class Times(Dialog):
    def __init__(self, shell: "Shell", times: list[int]) -> None:
        super().__init__(shell, "This Board's Speed", 108)
        self._times = times

    def contents(self) -> None:
        screen, y = self.screen, self.top
        screen.text("Budget", 152 - screen.width("Budget"), y)
        for (name, budget), ms in zip(_BUDGETS, self._times):
            y += 14
            screen.text(name, 8, y, True)
            for text, right in ((f"{ms:,} ms", 116), (f"{budget:,}" if budget else "none", 152)):
                screen.text(text, right - screen.width(text), y)
        self.next_button("OK", self.shell.close)
