"""The manual's examples under MicroPython, whose built-in types take less than the desktop's."""

from pathlib import Path

import pytest

from pocket_patience.rig import staging
from pocket_patience.rig.handheld import Rig

pytestmark = pytest.mark.usefixtures("micropython")

EXAMPLES = Path(__file__).parents[2] / "examples"
OTHER_LOOK = "\n\n_look = App.look\nApp.look = lambda self, spot: {}(_look(self, spot))\n"

# All of this is within the manual, and none of it is how our own games are written.
OTHER_STYLE = """
from apps.table.layout import GREY

rules.deck = lambda position: rules.pile(position, 0)
rules.weights = (1, 2)
rules.OPTIONS = (("level", ("easy", "hard")), ("winnable", ("on", "off")))


class App(App):
    def look(self, spot):
        return [card if card == FACE_DOWN else card | GREY for card in super().look(spot)]

    def route(self, move):
        source, target = super().route(move)
        return (-1, None) if target >= rules.HOME else (source, target)

    def furnish(self):
        super().furnish()
        self.button("Home", 2, 20, 31, self.attempt, -1, None)

    def follow_up(self, source):
        return None

    def colour(self, card):
        return super().colour(range(53)[card])

    def counts(self):
        yield self.game.score()

    def flights(self, move):
        from_an_empty_home = 10, 9
        return [from_an_empty_home, (rules.source(self.game.position, move), move >> 6)]

    def flight_ms(self, flights):
        return 60
"""


def opened(example, addition):
    """A rig that shows deal 1 of an example, with more code at the end of its app."""
    files, folder = dict(staging.program("titano")), EXAMPLES / example
    for path in [*folder.rglob("*.py"), *folder.rglob("*.txt")]:
        files[path.relative_to(folder).as_posix()] = path.read_bytes()
    files[f"lib/apps/{example}/app.py"] += addition.encode()
    rig = Rig(files=files)
    rig.shell.launch(example.replace("_", "-"))
    rig.settle()
    rig.shell.later(rig.shell.app.begin, 1)
    rig.settle()
    return rig


@pytest.mark.parametrize("kind", ["bytes", "list"])
@pytest.mark.parametrize("example", ["sir_tommy", "yukon"])
def test_an_example_plays_whatever_sequence_its_look_gives(example, kind):
    with opened(example, OTHER_LOOK.format(kind)) as rig:
        rig.shell.later(rig.shell.app.advise, True)
        rig.wait(3000)
        rig.tap("Undo")  # which only stops the coach
        made = rig.shell.app.game.done
        rig.tap("Undo")
        assert 0 < rig.shell.app.game.done < made


def test_a_game_in_another_style_plays():
    with opened("yukon", OTHER_STYLE) as rig:
        table = rig.shell.app
        rig.tap("Home")
        assert table.game.score() == 1
        rig.tap("JD")
        assert table.notice.text == "No place for the J♦"
        rig.drag("JD", "column2")
        assert table.notice.text == "It cannot go there"
        rig.tap("QS")
        assert table.game.done == 2 and table.top(3) == 4 * 7 + 3  # the 8S went with it
        rig.tap("Find")
        assert table.hinted is not None
