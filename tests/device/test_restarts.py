"""Running out of heap under MicroPython, where it really runs out."""

import random

import pytest

from pocket_patience.rig import measures
from pocket_patience.rig.handheld import ROOMY_HEAP, Rig

SITTING = """
    open four-column 1; tap deck; tap 2D; tap Find; tap Undo; tap Menu; tap Redo; key b; tap New
    tap No; tap Menu; tap "Deal Number"; type 2; tap OK; tap Yes; tap deck; tap Applications
    tap Prefs; tap Volume; tap Low; open freecell 1; drag 6S cell1; tap Undo; tap Menu; tap Options
    tap Statistics; tap OK; tap Calc; tap Loan; type 5; tap Done; tap Done; tap Help; tap Done
"""


def state(rig):
    position = rig.shell.app.game.position if rig.shell.app.game else None
    return rig.look(), position, rig.shell.prefs.volume


@pytest.fixture(scope="module")
def with_an_ample_heap(micropython):
    """Each line of the sitting, and the state that it leads to."""
    steps = []
    with Rig("pico", ROOMY_HEAP) as rig:
        for line in map(str.strip, SITTING.strip().replace("\n", ";").split(";")):
            measures.play(rig, [(1, line)])
            steps.append((line, state(rig)))
    return steps


@pytest.mark.parametrize("seed", range(2))
def test_with_next_to_no_heap_left_each_request_is_met_once(with_an_ample_heap, seed):
    chance = random.Random(seed)
    with Rig("pico", 280 * 1024, may_run_out=True) as short:
        for line, expected in with_an_ample_heap:
            short.machine.squeeze(chance.randrange(768, 3000))
            measures.play(short, [(1, line)])
            short.machine.release()
            assert state(short) == expected, line
        assert short.machine.restarts >= len(with_an_ample_heap) // 3


@pytest.mark.parametrize("kilobytes", [270, 280, 290])
def test_the_longest_list_is_written_down_in_the_heap_that_is_left(micropython, kilobytes):
    way = "open klondike 1; tap Menu; tap Options; tap Statistics; tap Choice"
    with Rig("pico", kilobytes * 1024, may_run_out=True) as short:
        measures.play(short, list(enumerate(way.split("; "))))
        short.machine.squeeze(768)
        measures.play(short, [(1, 'tap "Draw: 1"')])
        short.machine.release()
        assert (short.machine.restarts, "Last Games" in short.look()["targets"]) == (1, True)
