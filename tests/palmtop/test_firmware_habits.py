"""What the shell must do because CircuitPython does not."""

from unittest import mock

import pytest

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


def test_ctrl_c_saves_before_the_program_ends(tmp_path):
    with Handheld("pyportal", tmp_path) as handheld:
        shell = handheld.shell
        shell.prefs.sound = 2  # Fun
        assert shell.board.store.load("prefs") != shell.prefs.record()
        ctrl_c = mock.patch.object(shell, "turn", side_effect=KeyboardInterrupt)
        with ctrl_c, pytest.raises(KeyboardInterrupt):
            shell.run()
        assert shell.board.store.load("prefs") == shell.prefs.record()
