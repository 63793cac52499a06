"""The values that deploy writes in the place of imported constants."""

import pytest

from pocket_patience.deploy.constants import with_values
from pocket_patience.rig import staging

CONSTANTS = b"LOW = const(-2)\nWORD = const('it')\nLIMIT = 3\n"


def filled_in(source, path="lib/palmtop/form.py", other=""):
    files = {"lib/palmtop/canvas.py": CONSTANTS, path: source.encode(), "lib/b.py": other.encode()}
    return with_values(files)[path].decode()


def test_a_const_becomes_its_value_on_the_same_line():
    source = "from palmtop.canvas import (\n LIMIT,\n LOW,\n WORD)\nx = 'é', LOW**2, WORD, a.LOW\n"
    expected = "from palmtop.canvas import LIMIT\n\n\n\nx = 'é', (-2)**2, ('it'), a.LOW\n"
    assert filled_in(source) == expected
    assert filled_in("from palmtop.canvas import LOW\nf(LOW)") == "pass\nf((-2))"


@pytest.mark.parametrize(
    "rest",
    [" as LOW\nf(LOW)", "\nLOW += 1", "\ndef f(LOW): return LOW", "\nf(f'{LOW}', LOW)", "\nf(LOW"],
)
def test_a_name_that_is_not_just_read_stays(rest):
    source = "from palmtop.canvas import LOW" + rest
    assert filled_in(source) == source


@pytest.mark.parametrize(
    "other",
    [
        "from palmtop.form import LOW",
        "from palmtop.form import *",
        "from palmtop import form\nform.LOW",
        "import palmtop.form as other\nother.LOW",
    ],
)
def test_one_that_another_module_may_ask_for_stays(other):
    source = "from palmtop.canvas import LOW\nf(LOW)"
    assert filled_in(source, other=other) == source


def test_a_maker_s_module_keeps_its_imports():
    source = "from palmtop.canvas import LOW\nf(LOW)"
    assert filled_in(source, "lib/apps/mine/app.py") == source


@pytest.mark.parametrize("rules", ["engine/klondike.py", "engine/freecell.py"])
def test_a_game_that_is_added_later_finds_every_name_of_our_rules(rules):
    files = staging.program("pico")
    assert with_values(files)[rules] == files[rules]


def test_no_game_loads_the_modules_that_have_only_constants():
    sources = with_values(staging.program("pico"))
    for module in (b"engine.marks", b"engine.patience.settings"):
        assert [path for path in sources if b"from " + module + b" import" in sources[path]] == []
