"""What the shell must do because CircuitPython does not."""

from unittest import mock

import pytest

from player import position, tap_into_ctrl_c, taps
from pocket_patience.driving.handheld import Handheld


def test_the_key_cursor_leaves_no_frames_behind(tmp_path):
    with Handheld("pyportal", tmp_path) as handheld:
        for key in ("right", "down", "right"):
            handheld.key(key)
        panel, display = handheld.machine.panel, handheld.shell.board.display
        shown = panel.rgb()
        display.root_group = None
        display.root_group = handheld.shell.screen.root
        display.refresh()
        assert panel.rgb() == shown


@pytest.mark.parametrize("more", [0, 2])
def test_ctrl_c_saves_before_the_program_ends_however_many_follow(tmp_path, more):
    with Handheld("pyportal", tmp_path) as handheld:
        shell = handheld.shell
        shell.prefs.sound = 2  # Fun
        assert shell.board.store.load("prefs") != shell.prefs.record()
        ctrl_c = mock.patch.object(shell, "turn", side_effect=KeyboardInterrupt)
        shell.board.piezo.settle = mock.Mock(side_effect=[KeyboardInterrupt] * more + [None] * 9)
        with ctrl_c, pytest.raises(KeyboardInterrupt):
            shell.run()
        assert shell.board.store.load("prefs") == shell.prefs.record()


def test_ctrl_c_in_the_middle_of_an_undo_saves_the_game_as_it_was(handheld):
    handheld.open("klondike", 1, "quick=off")
    taps(handheld, *["deck"] * 5)
    before, rules = position(handheld), handheld.game.rules
    with mock.patch.object(rules, "apply", side_effect=KeyboardInterrupt):
        tap_into_ctrl_c(handheld, "Undo")
    assert position(handheld) == before
