"""Running out of heap under MicroPython, where it really runs out."""

import random

import pytest

from pocket_patience.rig import measures
from pocket_patience.rig.handheld import ROOMY_HEAP, Rig

pytestmark = pytest.mark.usefixtures("micropython")

SITTING = """
    open four-column 1; tap deck; tap 2D; tap Find; tap Undo; tap Menu; tap Redo; key b; tap New
    tap No; tap Menu; tap "Deal Number"; type 2; tap OK; tap Yes; tap deck; tap Applications
    tap Prefs; tap Volume; tap Low; open freecell 1; drag 6S cell1; tap Undo; tap Menu; tap Options
    tap Statistics; tap OK; tap Calc; tap Loan; type 5; tap Done; tap Done; tap Help; tap Done
"""


def state(rig):
    position = rig.shell.app.game.position if rig.shell.app.game else None
    return rig.look(), position, rig.shell.prefs.volume


@pytest.mark.parametrize("seed", range(2))
def test_with_next_to_no_heap_left_each_request_is_met_once(seed):
    lines = [line.strip() for line in SITTING.strip().replace("\n", ";").split(";")]
    chance = random.Random(seed)
    with Rig("pico", ROOMY_HEAP) as ample, Rig("pico", 280 * 1024, may_run_out=True) as short:
        for line in lines:
            measures.play(ample, [(1, line)])
            short.machine.squeeze(chance.randrange(768, 3000))
            measures.play(short, [(1, line)])
            short.machine.release()
            assert state(short) == state(ample), line
        assert short.machine.restarts >= len(lines) // 3
