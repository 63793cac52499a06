"""Starts the handheld: first a picture, then the board's other parts, then the shell."""

from hardware.modules import forget, resolve
from palmtop.splash import splash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hardware.board import Board
    from palmtop.shell import Shell


def start(connect: "Callable[..., Board]") -> "Shell":
    """The shell, on the board that `connect` gives."""
    board = connect(splash)
    forget("palmtop.splash")
    shell: Shell = resolve("palmtop.shell.Shell")(board)
    return shell
