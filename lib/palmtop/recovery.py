"""Ways out of a fault: a restart, the launcher with an alert, or a stop. See `palmtop.faults`."""

import time

from hardware.clock import now, since
from palmtop import resume
from palmtop.form import DOWN, KEY
from palmtop.memory import GAVE_UP, RESTARTED
from palmtop.prefs import LAUNCHER
from palmtop.tracebacks import report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.faults import Moment
    from palmtop.shell import Event, Shell

_LIFT_MS = 5000  # how long a restart waits for a drag to end


def restart(shell: "Shell", error: Exception) -> None:
    """Save, and start again with the request still to do. Does not return.

    If the request has had a fresh heap already, the next start says so instead.
    """
    shell.faults.failing = True
    note = b"" if shell.faults.may_restart else GAVE_UP
    try:
        if note:
            report(error)
        print("The heap ran out: restarting")
        shell.board.piezo.stop()
        moment = shell.faults.moment()
        saved = _save(shell, moment)
        # A restart would switch it on. So that waits for the player, or for a deep sleep.
        while shell.asleep and not (shell.events or shell.poll_key()):
            shell.asleep.doze()
            shell.listen()
        if saved and not note:
            shell.memory.tidy()
            note = resume.write(shell, moment, _still_to_do(shell))
            if note and not shell.board.pen.touching:  # else the rest of that stroke is ignored
                note = RESTARTED
    except Exception as another:
        report(another)
    shell.board.start_afresh(note)


def end_app(shell: "Shell", error: Exception) -> None:
    """Save the app that has been closed, go to the launcher, and say what the trouble was."""
    report(error)
    shell.scheduler.clear()
    shell.screen.surface = shell.screen.bitmap
    shell.screen.clip()
    _save(shell, shell.faults.moment())
    shell.faults.request_done()
    shell.faults.stopped = shell.app_name
    shell.launch(LAUNCHER)
    shell.saver.changed()
    shell.open("palmtop.trouble.Trouble", "memory" if isinstance(error, MemoryError) else "fault")


def stop(shell: "Shell") -> None:
    """Save after Ctrl-C, which may have come in the middle of a move."""
    if shell.faults.request:
        _save(shell, shell.faults.moment())
    else:
        shell.save()


def _save(shell: "Shell", moment: "Moment") -> bool:
    shell.saver.catch_up()
    saved = shell.saver.write(moment.record_name, moment.record)
    shell.saver.try_again()
    return shell.saver.write("prefs", moment.prefs) and saved


def _still_to_do(shell: "Shell") -> "list[Event]":
    """The request, and all that the player has done since. A stroke is heard to its end."""
    start, touching = now(), True
    while touching:
        if since(start) > _LIFT_MS:
            return []
        time.sleep(0.01)
        shell.listen()
        touching = shell.board.pen.touching
    if shell.asleep or shell.faults.skips_on:  # a touch or a key does only what the restart will
        return []
    while shell.poll_key():
        pass
    # A touch or a key that came while one screen gave way to another was meant for neither.
    waiting = [e for e in shell.events if e[0] not in (DOWN, KEY) or shell.is_current(e)]
    return shell.faults.request + waiting
