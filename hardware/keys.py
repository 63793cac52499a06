"""Keys from wired buttons and from the serial console."""

import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Keys:
    """`buttons` gives the next pressed button's name, if any are wired."""

    # What `hardware.console` keeps from one poll to the next.
    held = b""  # read, but not yet a character
    gap = 0  # polls for which the rest of that has not come
    last = ""  # or "[" all through an ANSI sequence

    def __init__(self, buttons: "Callable[[], str | None] | None") -> None:
        self.buttons = buttons

    def poll(self) -> "str | None":
        """None, a name such as "key-left", or a typed character ("\\b" and "\\n" too)."""
        if self.held or supervisor.runtime.serial_bytes_available:
            from hardware.console import typed

            if key := typed(self):
                return key
        return self.buttons() if self.buttons else None
