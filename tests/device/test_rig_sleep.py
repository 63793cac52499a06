"""Deep sleep and its waking, under MicroPython."""

import pytest

from pocket_patience.rig.handheld import ROOMY_HEAP, Rig


@pytest.mark.parametrize("board", ["pico", "featherwing-24-s3"])
def test_a_dialog_over_a_game_comes_back_from_deep_sleep(micropython, board):
    with Rig(board, ROOMY_HEAP) as rig:
        for name in ("Montana", "Menu", "Deal Number"):
            rig.tap(name)
        before = rig.look()
        rig.key("power")
        rig.wait(605_000)
        assert rig.machine.deep_asleep
        rig.tap((80, 80))
        assert (rig.machine.boots, rig.look()) == (3, before)
