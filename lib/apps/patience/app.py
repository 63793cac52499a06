"""Opens a rule file's game: on the table, or else on a page that says what is wrong with it."""

from apps.patience.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.form import Form
    from palmtop.shell import Shell


def App(shell: "Shell") -> "Form":  # noqa: N802
    """What this imports is needed only to open the game."""
    from engine.patience.reader import Mistake, read
    from palmtop.catalogue import rule_file

    path = rule_file(shell.app_name)
    try:
        rules = read(path)
    except Mistake as mistake:
        from apps.patience.mistake import MistakePage

        return MistakePage(shell, path.rpartition("/")[2], mistake.line, mistake.text)
    if rules.play == "pairs":
        from apps.patience.pairs import Pairs

        return Pairs(shell, rules)
    return Table(shell, rules)
