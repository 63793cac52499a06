"""A dialog that asks for a whole number."""

from micropython import const

from palmtop.canvas import ACCENT, INK, PAPER
from palmtop.dialog import Dialog
from palmtop.form import BEEP
from palmtop.key_pad import KeyPad, tail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from palmtop.shell import Shell

_KEYS = "12345678900\b"
_MOST_CHARACTERS = const(40)
_MOST_HELD = const(140)  # so that a slip can be seen and rubbed out


def _whole(text: str) -> "int | None":
    """The number in text such as 11982, 11,982 or 11 982; else None."""
    groups = text.strip().split("," if "," in text else " ")
    for at, group in enumerate(groups):
        if not group or group.strip("0123456789") or (at and len(group) != 3):
            return None
    if len(groups) > 1 and (len(groups[0]) > 3 or groups[0][0] == "0"):  # 0,500 is a half
        return None
    return int("".join(groups), 10)


class NumberPad(Dialog):
    """Takes 1 to `largest`. The old number is selected: typing replaces it.

    Whatever is typed stays in the box, and OK is refused until that is such a number.
    """

    writes = "whole"
    remembered = ("_digits", "_selected", "_message")

    def __init__(
        self,
        shell: "Shell",
        title: str,
        number: int,
        largest: int,
        accept: "Callable[[int], None]",
        tips: "tuple[str, str]",
    ) -> None:
        super().__init__(shell, title, 128)
        self.tips, self._largest, self._accept = tips, largest, accept
        self._digits, self._selected, self._message = str(number), True, ""
        self._pad = KeyPad(self, (35, self.top + 27, 30, 16), 3)
        self._pad.show(_KEYS, {})

    def contents(self) -> None:
        self._paint_number()
        self._paint_message()
        self._pad.paint()
        self.next_button("OK", self.key, "\n")
        self.next_button("Cancel", self.shell.close)

    def _paint_number(self) -> None:
        screen, text = self.screen, tail(self.screen, self._digits, 87, True)
        screen.box((35, self.top, 91, 14), 0, INK, ACCENT if self._selected else PAPER)
        screen.text(text, 35, self.top + 1, True, PAPER if self._selected else INK, 91)

    def _paint_message(self) -> None:
        text = self._message or f"From 1 to {self._largest:,}"
        self.screen.fill(10, self.top + 15, 140, 11)
        self.screen.text(text, 2, self.top + 15, centre=156)

    def key(self, key: str) -> bool:
        if len(key) > 1 or (key < " " and key not in "\b\n"):
            return super().key(key)
        if key == "\n" and self.shell.cursor_name() == "Cancel":
            return False
        text = "" if self._selected and key != "\n" else self._digits
        if key == "\b":
            text = text[:-1]
        elif key != "\n" and len(text) < _MOST_HELD:
            text += " " if key in "\xa0\u2009\u202f" else key
        number, message = _whole(text.strip() or "0"), ""
        if len(text) > _MOST_CHARACTERS:
            message = f"The limit is {_MOST_CHARACTERS} characters"
        elif number is None:
            # While it is typed, 11,9 may be on its way to 11,982.
            if key == "\n" or _whole((text + "000")[: len(text.rstrip("0123456789")) + 3]) is None:
                message = "Not a whole number"
        elif number > self._largest:
            message = f"The highest is {self._largest:,}"
        elif key == "\n" and number:
            self.shell.close(self._accept, number)
            return True
        elif key == "\n":
            message = "The lowest number is 1"
        if message and key != "\b":
            self.shell.sound(BEEP)
        if message != self._message:
            self._message = message
            self._paint_message()
        self._digits, self._selected = text, False
        self._paint_number()
        return True
