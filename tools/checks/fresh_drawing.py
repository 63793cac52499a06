"""Whether the panel shows what a drawing from scratch would."""

from typing import Any

from pocket_patience.driving.handheld import Handheld

_FIXED_LAYERS = 3


def _redraw(shell: Any) -> None:
    screen = shell.screen
    screen.bitmap.fill(2)
    if screen.tinted:
        screen.tints.fill(3)
    if len(shell.forms) == 1 and hasattr(shell.app, "view"):  # a table remembers what it has shown
        shell.app.view.look_afresh()
    for form in shell.forms:
        form.repaint(form.box)
    # A negative floats above the canvas as a copy of it, so it too must be made again.
    for strips in _negatives(screen):
        for strip in strips:
            left, top = strips.x + strip.x, strips.y + strip.y
            for y in range(strip.bitmap.height):
                for x in range(strip.bitmap.width):
                    strip.bitmap[x, y] = screen.bitmap[left + x, top + y]
    shell.inputs.show_cursor()
    display = shell.board.display
    display.root_group = None
    display.root_group = screen.root
    display.refresh()
    screen.damage.clear()
    screen.known = (0, 0, 0, 0)


def _floating(screen: Any) -> list[Any]:
    return [screen.root[index] for index in range(_FIXED_LAYERS, len(screen.root))]


def _negatives(screen: Any) -> list[Any]:
    groups = (each for each in _floating(screen) if type(each) is type(screen.root) and len(each))
    # Handwriting's ink is such a group too, but of two colours.
    return [each for each in groups if len(getattr(each[0], "pixel_shader", ())) == 4]


def check_fresh(handheld: Handheld) -> None:
    """Call it with the pen up and nothing moving."""
    shell, panel = handheld.shell, handheld.machine.panel
    if any(hasattr(each, "pixel_shader") for each in _floating(shell.screen)):
        raise AssertionError("a card is left in the air")
    before = bytes(panel.rgb())
    handheld.machine.call(lambda: _redraw(shell))
    after = bytes(panel.rgb())
    if before != after:
        first = next(index for index in range(len(before)) if before[index] != after[index]) // 3
        y, x = divmod(first, panel.width)
        raise AssertionError(f"the panel differs from a fresh drawing, first at pixel {x}, {y}")
