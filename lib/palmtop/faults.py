"""What happens when the heap runs out, or an app fails.

A *request* is one touch or one key, with all that follows from it. A fault can leave it half done,
so the handheld notes how things stand as each request begins, and after a fault it saves that.
If the heap ran out, it then restarts, comes back to that moment and takes the touch or key again.
So a move is made once, however far it had got. Any other fault ends the app, with an alert.
"""

from palmtop.form import DOWN, MOVE
from palmtop.memory import GAVE_UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Event, Shell


def _reach(start: "Event", event: "Event") -> int:
    return abs(event[1] - start[1]) + abs(event[2] - start[2])


class Moment:
    """How things stand: what is to be saved, and how each form was opened and what it remembers."""

    def __init__(self, shell: "Shell") -> None:
        self.record_name, self.prefs = shell.switcher.record_name, shell.prefs.record()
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

    def moment(self) -> Moment:
        """The last in which nothing was half done."""
        return self._before or Moment(self._shell)

    def recover(self, error: Exception) -> None:
        shell = self._shell
        try:
            self._recover(error)
        except MemoryError:  # the heap is too broken up even for the launcher
            again = shell.board.woke == GAVE_UP and not self.may_restart
            if again or shell.board.mode == "hotsync":
                raise
            shell.memory.give_up_screen()
            from palmtop import recovery

            recovery.give_up(shell)

    def _recover(self, error: Exception) -> None:
        shell, ran_out = self._shell, isinstance(error, MemoryError)
        if self.failing:  # even the launcher fails
            raise error
        self.failing = True
        # A reset in HotSync would take the drive from a computer that may be writing to it.
        restarting = ran_out and self.may_restart and shell.board.mode != "hotsync"
        if restarting:
            shell.memory.give_up_screen()
        else:
            try:
                self._before = self.moment()
            except Exception:  # then its last save stands
                self._before = None
            shell.stack.clear()
            shell.memory.app_closed(keep_ahead=False)
        from palmtop import recovery

        if restarting:
            recovery.restart(shell, self._request)
        recovery.report(error)
        recovery.end_app(shell, "memory" if ran_out else "fault")
