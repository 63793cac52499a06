"""A short run of tools/monkey.py."""

import pytest

from checks.fresh_drawing import check_fresh
from monkey import Monkey


@pytest.mark.parametrize(("board", "seed"), [("titano", 1), ("pyportal", 2)])
def test_random_input_finds_no_fault(switch_on, board, seed):
    monkey = Monkey(switch_on(board), seed)
    monkey.run(1000)
    assert len(monkey.seen) >= 12


def test_its_own_bad_calibration_does_not_lead_it_astray(handheld):
    monkey, pen = Monkey(handheld, 1), handheld.shell.board.pen
    good = pen._map
    pen._map = (*good[:5], good[5] + (40 << 16))  # every tap lands 40 pixels lower
    monkey._out_of_the_way()
    assert pen._map == good


def test_the_check_notices_a_stale_pixel(handheld):
    handheld.machine.call(lambda: handheld.shell.screen.fill(80, 150, 1, 1, 1))
    handheld.wait(20)
    with pytest.raises(AssertionError, match="first at pixel 160, 300"):
        check_fresh(handheld)
