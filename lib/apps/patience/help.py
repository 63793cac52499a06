"""A rule file's help, which is written from its settings."""

from engine.patience.helping import paragraphs
from palmtop.help import Help

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class RulesHelp(Help):
    def paragraphs(self) -> "Iterator[str]":
        table = self.shell.app
        return paragraphs(table.RULES, table.game.position)
