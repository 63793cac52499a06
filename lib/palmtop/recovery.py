"""The ways out of a fault: a restart, or the launcher with an alert. See `palmtop.faults`."""

import time
import traceback

from micropython import const

from hardware.clock import now, since
from palmtop import resume
from palmtop.form import DOWN
from palmtop.memory import GAVE_UP
from palmtop.prefs import LAUNCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.faults import Moment
    from palmtop.shell import Event, Shell

_LIFT_MS = const(5000)  # how long a restart waits for a drag to end


def report(error: Exception) -> None:
    try:
        # A compiled module goes by the name of its .mpy, and calls every line its first.
        text = "".join(traceback.format_exception(error))
        print(text.replace('.mpy", line 1,', '.py",').replace('.mpy"', '.py"'), end="")
    except MemoryError:
        traceback.print_exception(error)


def restart(shell: "Shell", request: "list[Event]") -> None:
    """Save, and start again with the request still to do. Does not return."""
    note = b""
    try:
        print("The heap ran out: restarting")
        shell.board.piezo.stop()
        moment = shell.faults.moment()
        if _save(shell, moment):
            shell.memory.tidy()
            note = resume.write(shell, moment, _still_to_do(shell, request))
    except Exception as error:
        report(error)
    shell.board.start_afresh(note)


def end_app(shell: "Shell", trouble: str) -> None:
    """Save the app that has been closed, go to the launcher, and say what the trouble was."""
    shell.scheduler.clear()
    shell.screen.surface = shell.screen.bitmap
    shell.screen.clip()
    _save(shell, shell.faults.moment())
    shell.faults.request_done()
    shell.launch(LAUNCHER)
    shell.saver.changed()
    shell.open("palmtop.trouble.Trouble", trouble)


def give_up(shell: "Shell") -> None:
    """As `end_app`, but by way of a restart. Does not return."""
    _save(shell, shell.faults.moment())
    shell.board.start_afresh(GAVE_UP)


def _save(shell: "Shell", moment: "Moment") -> bool:
    shell.saver.catch_up()
    saved = shell.saver.write(moment.record_name, moment.record)
    return shell.saver.write("prefs", moment.prefs) and saved


def _still_to_do(shell: "Shell", request: "list[Event]") -> "list[Event]":
    """The request, and all that the player has done since. A stroke is heard to its end."""
    start, touching = now(), True
    while touching:
        if since(start) > _LIFT_MS:
            return []
        time.sleep(0.01)
        shell.listen()
        touching = shell.board.pen.touching
    if shell.asleep:  # a touch or a key only wakes it, as the restart will
        return []
    while shell.poll_key():
        pass
    # A touch that came while one screen gave way to another was meant for neither.
    return request + [each for each in shell.events if each[0] != DOWN or shell.is_current(each)]
