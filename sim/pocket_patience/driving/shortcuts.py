"""A computer's keys for Undo, Redo and New. They do what a player would, so a board needs none."""

from pocket_patience.driving.sitting import Sitting


def choose(sitting: Sitting, name: str) -> None:
    """In a game, tap the button of that name, or else the item of the menu."""
    handheld = sitting.handheld

    def offered() -> bool:
        return any(target.name == name for target in handheld.targets())

    if handheld.machine.glass.pen:
        return
    sitting.wait_until(handheld.pen_ready_at)  # the last touch may yet change the screen
    if not handheld.game:
        return
    path, _ = handheld.shell.forms[-1].opened
    if path == handheld.shell.app.SETTINGS:  # where an option may have the same name
        return
    if not offered() and len(handheld.shell.forms) == 1:
        sitting.do("key menu")
    if offered():
        sitting.do(f"tap {name}")
