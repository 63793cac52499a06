"""The manual's examples under MicroPython, whose built-in types take less than the desktop's."""

from pathlib import Path

import pytest

from pocket_patience.rig import staging
from pocket_patience.rig.handheld import Rig

pytestmark = pytest.mark.usefixtures("micropython")

EXAMPLES = Path(__file__).parents[2] / "examples"
OTHER_LOOK = "\n\n_look = App.look\nApp.look = lambda self, spot: {}(_look(self, spot))\n"


@pytest.mark.parametrize("kind", ["bytes", "list"])
@pytest.mark.parametrize("example", ["sir_tommy", "yukon"])
def test_an_example_plays_whatever_sequence_its_look_gives(example, kind):
    files, folder = dict(staging.program("titano")), EXAMPLES / example
    for path in [*folder.rglob("*.py"), *folder.rglob("*.txt")]:
        files[path.relative_to(folder).as_posix()] = path.read_bytes()
    files[f"lib/apps/{example}/app.py"] += OTHER_LOOK.format(kind).encode()
    with Rig(files=files) as rig:
        rig.shell.launch(example.replace("_", "-"))
        rig.settle()
        rig.shell.later(rig.shell.app.begin, 1)
        rig.settle()
        rig.shell.later(rig.shell.app.advise, True)
        rig.wait(3000)
        rig.tap("Undo")  # which only stops the coach
        made = rig.shell.app.game.done
        rig.tap("Undo")
        assert 0 < rig.shell.app.game.done < made
