"""What the handheld says when the store, the battery or an app lets the player down."""

from palmtop.dialog import Alert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_MESSAGES = {
    "fault": (
        "x",
        "Sorry",
        "A fault stopped that app. Its saved game is safe. The details are on the serial console.",
    ),
    "memory": (
        "x",
        "Out of Memory",
        "That app ran out of memory and has stopped. Its saved game is safe.",
    ),
    "battery": ("!", "Low Battery", "The battery is low. Recharge it soon."),
    "full": (
        "!",
        "Storage Full",
        "There is no room to save. You can play on, but your changes may be lost.",
    ),
    "failing": (
        "!",
        "Cannot Save",
        "The flash memory is failing. You can play on, but your changes may be lost.",
    ),
    "damaged": (
        "!",
        "Damaged Save",
        "A saved record was damaged and could not be used. The others are safe.",
    ),
    "lost": (
        "!",
        "Saves Lost",
        "Some saves were lost, most likely to a power cut while saving in nvm.",
    ),
    "empty": (
        "!",
        "No Saves",
        "nvm is empty. Unless this is its first use, a power cut while saving has erased it.",
    ),
    "newer": (
        "?",
        "Newer Data",
        "A newer version saved this data. Keep it and play without saving, or replace it?",
    ),
}
_TOO_LARGE = (
    " ran out of memory and has stopped. Its saved game is safe. "
    "Fewer piles or decks would need less."
)


class Trouble(Alert):
    def __init__(self, shell: "Shell", kind: str) -> None:
        sign, title, message = _MESSAGES[kind]
        if kind == "memory":
            from palmtop.catalogue import rule_file

            if file := rule_file(shell.faults.stopped).rpartition("/")[2]:
                message = shell.screen.fit(file, 120, True) + _TOO_LARGE
        buttons = (("Keep",), ("Replace", self._replace)) if kind == "newer" else ()
        super().__init__(shell, sign, title, message, *buttons)
        if kind == "damaged":  # what made sense replaces the record, now that the player is told
            shell.later(shell.save)

    def _replace(self) -> None:
        self.shell.board.store.overwrite_newer()
        self.shell.saver.newer = []
        self.shell.save()
