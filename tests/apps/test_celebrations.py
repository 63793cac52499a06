"""Each original game's win animation. Four Kings' carp has tests of its own too."""

from unittest import mock

import pytest

from checks.fresh_drawing import check_fresh
from player import by_tap, pictures_during, position, quick_tap, skip_ahead, text
from winning_lines import WINS, win


@pytest.fixture(params=WINS)
def celebrating(request, handheld):
    deal, moves = win(request.param)
    handheld.open(request.param, deal, "sound=off")
    skip_ahead(handheld, moves[:-1])
    handheld.tap = lambda place: quick_tap(handheld, place)
    by_tap(handheld, moves[-1])
    del handheld.tap
    handheld.wait(100)
    return handheld


def test_it_plays_for_a_few_seconds_and_then_the_dialog_opens(celebrating):
    assert len(pictures_during(celebrating, None, 1500, 100)) > 10
    assert "moves in" not in text(celebrating)
    celebrating.wait(3000)
    assert "moves in" in text(celebrating)
    check_fresh(celebrating)


@pytest.mark.parametrize("press", [lambda h: quick_tap(h, (20, 147)), lambda h: h.press("a")])
def test_any_input_ends_it_and_does_nothing_else(celebrating, press):
    before = position(celebrating)
    press(celebrating)
    celebrating.wait(50)
    assert "moves in" in text(celebrating)
    assert position(celebrating) == before
    celebrating.tap("OK")
    check_fresh(celebrating)


def test_ctrl_c_keeps_the_win(celebrating):
    before = position(celebrating)
    with mock.patch.object(celebrating.shell.saver, "tick", side_effect=KeyboardInterrupt):
        celebrating.wait(100)
    celebrating.machine.faults.pop()
    celebrating.reboot()
    assert (position(celebrating), celebrating.look()["stats"]["won"]) == (before, 1)


@pytest.mark.parametrize(
    ("part", "call", "press"),
    [
        ("saver", "tick", lambda h: None),
        ("app", "let_go", lambda h: quick_tap(h, (54, 146))),  # where the dialog has New
        ("memory", "make_form", lambda h: h.press("a")),
        ("", "finish", lambda h: quick_tap(h, (54, 146))),
    ],
)
def test_a_restart_goes_on_to_the_dialog(celebrating, part, call, press):
    before = position(celebrating)
    owner = getattr(celebrating.shell, part) if part else celebrating.shell
    setattr(owner, call, mock.Mock(side_effect=MemoryError))
    press(celebrating)
    celebrating.wait(1000)
    assert (celebrating.machine.boots, "moves in" in text(celebrating)) == (2, True)
    celebrating.tap("OK")
    assert (position(celebrating), celebrating.look()["stats"]["won"]) == (before, 1)
    check_fresh(celebrating)
