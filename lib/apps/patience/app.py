"""Opens a rule file's game from its digest. If there is none, the file is read first."""

from apps.patience.table import Table
from engine.patience.digest import rules_of, stored
from palmtop.form import Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_DIGESTS = __file__.rpartition("/")[0] + "/digests.bin"


def App(shell: "Shell", digest: str = "") -> Form:  # noqa: N802  # it stands for a class
    path = shell.switcher.path
    digest = digest or stored(_DIGESTS, path)
    if not digest:
        shell.switcher.hand_over("apps.patience.reading.Reading", path)
        return Form(shell)
    rules = rules_of(path, digest)
    if rules.play == "pairs":
        from apps.patience.pairs import Pairs

        return Pairs(shell, rules)
    return Table(shell, rules)
