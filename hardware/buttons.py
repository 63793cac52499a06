"""Optional buttons, each between a pin and ground."""

import keypad
from microcontroller import delay_us


class Buttons:
    """The firmware debounces by scanning every 20 ms, and queues presses during a refresh."""

    def __init__(self, pins: list[object], names: list[str]) -> None:
        self.keys = keypad.Keys(pins, value_when_pressed=False, pull=True, interval=0.02)
        self.names = names

    def read(self) -> "str | None":
        """The name of the next button that was pressed."""
        event = self.keys.events.get()
        return self.names[event.key_number] if event and event.pressed else None

    def ignore(self) -> None:
        """Pass over the buttons that are down now."""
        delay_us(30000)
        self.keys.events.clear()
