"""What happens when the heap runs out, or an app fails.

A *request* is one touch or one key, with all that follows from it. A fault can leave it half done,
so the handheld notes how things stand as each request begins, and after a fault it saves that.
If the heap ran out, it then restarts, comes back to that moment and takes the touch or key again.
So a move is made once, however far it had got. Any other fault ends the app, with an alert.
"""

import time
import traceback

from micropython import const

from hardware.clock import now, since
from palmtop.form import DOWN, MOVE
from palmtop.prefs import LAUNCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Event, Shell

_LIFT_MS = const(5000)  # how long a restart waits for a drag to end


def _report(error: Exception) -> None:
    try:
        # To save heap, a compiled module goes by the name of its .mpy. The lines are its source's.
        print("".join(traceback.format_exception(error)).replace('.mpy"', '.py"'), end="")
    except MemoryError:
        traceback.print_exception(error)


def _reach(start: "Event", event: "Event") -> int:
    return abs(event[1] - start[1]) + abs(event[2] - start[2])


class Moment:
    """How things stand: what is to be saved, and how each form was opened and what it remembers."""

    def __init__(self, shell: "Shell") -> None:
        self.app_name, self.prefs = shell.app_name, shell.prefs.record()
        self.record = shell.app.record() if shell.forms else None
        if isinstance(self.record, list):
            self.record = [bytes(piece) for piece in self.record]
        self.keyed = shell.inputs.keyed
        self.forms = []
        for form in shell.forms:
            values = [getattr(form, name) for name in ("cursor",) + form.remembered]
            values = [value[:] if isinstance(value, list) else value for value in values]
            self.forms.append(form.opened + (values,))


class Faults:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._before: Moment | None = None
        self._request: list[Event] = []
        # After a restart, another would be no use until the player has asked for something new,
        # or has got what they asked for. So there is never a loop.
        self.may_restart = shell.board.woke is None
        self.failing = False  # from a fault until a turn of the loop has passed without one

    def request_begins(self, event: "Event") -> None:
        self.request_done()
        self._before, self._request = Moment(self._shell), [event]

    def pen_moved(self, event: "Event") -> None:
        """Of a stroke it keeps the start, the farthest point and the end: a tap, or a drag."""
        stroke = self._request
        if stroke and stroke[0][0] == DOWN:
            if event[0] != MOVE:
                stroke += [(MOVE,) + event[1:], event]
            elif _reach(stroke[0], event) > _reach(stroke[0], stroke[-1]):
                stroke[1:] = [event]

    def request_done(self) -> None:
        if self._request:
            self.may_restart = True
        self._before = None
        self._request.clear()

    def recover(self, error: Exception) -> None:
        shell, ran_out = self._shell, isinstance(error, MemoryError)
        again, self.failing = self.failing, True
        # A reset in HotSync would take the drive from a computer that may be writing to it.
        if ran_out and self.may_restart and shell.board.mode != "hotsync":
            self._restart()
        _report(error)
        if again:  # even the launcher fails
            raise error
        shell.scheduler.clear()
        shell.screen.surface = shell.screen.bitmap
        shell.screen.clip()
        try:
            moment = self._before or Moment(shell)
            shell.stack.clear()  # which leaves room to save
            self._save(moment)
        except Exception as second:
            _report(second)
        self.request_done()
        shell.stack.clear()
        shell.memory.app_closed(keep_ahead=False)  # so that the alert has room
        shell.launch(LAUNCHER)
        shell.saver.changed()
        shell.open("palmtop.trouble.Trouble", "memory" if ran_out else "fault")

    def _save(self, moment: Moment) -> bool:
        saver = self._shell.saver
        saver.catch_up()
        saved = saver.write(moment.app_name, moment.record)
        return saver.write("prefs", moment.prefs) and saved

    def _restart(self) -> None:
        """Does not return."""
        shell, note = self._shell, b""
        shell.memory.give_up_screen()
        try:
            print("The heap ran out: restarting")
            shell.board.piezo.stop()
            moment = self._before or Moment(shell)
            if self._save(moment):
                shell.memory.tidy()
                from palmtop import resume

                note = resume.write(shell, moment, self._owed())
        except Exception as error:
            _report(error)
        shell.board.start_afresh(note)

    def _owed(self) -> "list[Event]":
        """The request, and all that the player has done since. A stroke is heard to its end."""
        shell, start = self._shell, now()
        touching = True
        while touching:
            if since(start) > _LIFT_MS:
                return []
            time.sleep(0.01)
            shell.listen()
            touching = shell.board.pen.touching
        while shell.poll_key():
            pass
        # A touch that came while one screen gave way to another was meant for neither.
        waiting = [event for event in shell.events if event[0] != DOWN or shell.is_current(event)]
        return self._request + waiting
