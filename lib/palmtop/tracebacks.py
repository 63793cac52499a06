"""A fault's details go to the serial console, and never to the player."""

import sys
import traceback

_ROWS = 40  # of the console on the tallest panel, until the board is connected


def report(error: Exception) -> None:
    try:
        # A compiled module goes by the name of its .mpy, and calls every line its first.
        text = "".join(traceback.format_exception(error))
        print(text.replace('.mpy", line 1,', '.py",').replace('.mpy"', '.py"'), end="")
    except MemoryError:
        traceback.print_exception(error)


def stop(error: Exception) -> None:
    """End the program. The panel then shows the console's last lines, so the details scroll off."""
    report(error)
    print("\n" * _ROWS + "Pocket Patience has stopped after a fault. Your saves are safe.")
    print("The details are on the serial console.")
    sys.exit(1)
