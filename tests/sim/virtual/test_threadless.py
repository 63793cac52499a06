"""Without threads, as in a browser, the board does just what it does with them."""

import pytest

from pocket_patience.driving import script
from pocket_patience.driving.handheld import Handheld

SCRIPT = """open klondike 5
tap deck
down deck
wait 63
up
wait 37
key find
key power
wait 1234
tap 80 80
save
reboot
tap deck
cut 1
wait 10000
key calc
type 6*7=
open montana 7
tap QS
"""


def test_each_line_of_a_script_gives_the_same_pixels_sound_and_clock():
    def watch(threaded):
        seen = []
        with Handheld(before_boot=lambda new: new.seed(1), threaded=threaded) as handheld:
            machine = handheld.machine
            for line in SCRIPT.splitlines():
                script.obey(handheld, line)
                seen.append((line, machine.now, handheld.look(), hash(machine.panel.rgb())))
            assert (machine.boots, machine.faults) == (3, [])
        return seen

    assert watch(threaded=False) == watch(threaded=True)


def fail(error):
    raise error


def test_a_fault_leads_back_to_the_launcher():
    with Handheld(threaded=False) as handheld:
        handheld.open("four-column", 1)
        handheld.shell.later(fail, ValueError("broken"))
        handheld.settle()
        assert handheld.look()["app"] == "launcher"
        assert not handheld.shell.busy
        assert "broken" in handheld.machine.faults[0]


@pytest.mark.parametrize("ending", [KeyboardInterrupt, SystemExit])
def test_a_program_that_ends_and_waits_for_a_key_does_not_hang(ending):
    with Handheld(threaded=False) as handheld:
        handheld.shell.later(fail, ending())
        handheld.wait(100)
        assert handheld.machine.halted
        handheld.reboot()
        assert handheld.look()["app"] == "launcher"
