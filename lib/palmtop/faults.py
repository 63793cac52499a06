"""What happens when the heap runs out, or an app fails.

A *request* is one touch or one key, with all that follows from it. A fault can leave it half done,
so the handheld notes how things stand as each request begins, and after a fault it saves that.
If the heap ran out, it then restarts, comes back to that moment and takes the touch or key again.
So a move is made once, however far it had got. Any other fault ends the app, with an alert.
"""

from collections import namedtuple

from palmtop.form import DOWN, KEY, MOVE
from palmtop.memory import GAVE_UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple

    from palmtop.form import Record
    from palmtop.shell import Event, Shell

    class Moment(NamedTuple):
        """What is to be saved, and how each form was opened and what it remembers."""

        record_name: str
        record: Record | None
        prefs: bytes
        keyed: bool
        forms: list[tuple[str, tuple[object, ...], list[object]]]
else:
    Moment = namedtuple("Moment", "record_name record prefs keyed forms")


def _reach(start: "Event", event: "Event") -> int:
    return abs(event[1] - start[1]) + abs(event[2] - start[2])


class Faults:
    _before: "Moment | None" = None
    stopped = ""  # the name of the last app that a fault has ended
    skips_on = False  # whether a restart leads to the next screen, and not to the one that shows
    failing = False  # from a fault until a turn of the loop has passed without one

    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self.request: list[Event] = []
        # After a restart, another would be no use until the player has asked for something new,
        # or has got what they asked for. So there is never a loop.
        self.may_restart = shell.board.woke is None

    def request_begins(self, event: "Event") -> None:
        self.request_done()
        self.note_moment()
        self.request = [event]

    def note_moment(self) -> None:
        """Until the request is done, a fault leads back to the first moment that it has noted."""
        self._before = self.moment()

    def touch_begins(self, x: int, y: int) -> None:
        """A stroke is repeated without its rests. After one that counts, it begins anew here."""
        self.request_begins((DOWN, x, y, "", 0))

    def never_repeat(self) -> None:
        """After a restart, things stand as before the request, and it is not taken again."""
        self.request.clear()

    def pen_moved(self, event: "Event") -> None:
        """Of a stroke it keeps the start, the farthest point and the end: a tap, or a drag."""
        stroke = self.request
        if stroke and stroke[0][0] == DOWN:
            if event[0] != MOVE:
                stroke += [(MOVE,) + event[1:], event]
            elif _reach(stroke[0], event) > _reach(stroke[0], stroke[-1]):
                stroke[1:] = [event]

    def request_done(self, go_on: str = "") -> None:
        """What is done stands. Long work names the key that goes on with it after a restart."""
        if self.request:
            self.may_restart = True
        self._before, self.skips_on = None, False
        self.request.clear()
        if go_on:
            self.request.append((KEY, 0, 0, go_on, 0))

    def before_saving(self) -> None:
        """If the moment has left its record to the store, fetch that before it is replaced."""
        moment = self._before
        if moment and not moment.record:
            record = self._shell.board.store.load_pieces(moment.record_name)
            self._before = Moment(moment.record_name, record, *moment[2:])

    def moment(self) -> "Moment":
        """The last in which nothing was half done."""
        if self._before:
            return self._before
        shell, forms = self._shell, []
        for form in shell.forms:
            values = [getattr(form, name) for name in ("cursor",) + form.remembered]
            forms.append(form.opened + ([v[:] if isinstance(v, list) else v for v in values],))
        name, record = shell.switcher.record_name, shell.saver.unsaved()
        return Moment(name, record, shell.prefs.record(), shell.inputs.keyed, forms)

    def stop(self) -> None:
        """Save after Ctrl-C. Tools send several, and the later ones must not prevent it."""
        while True:
            try:
                self._shell.memory.give_up_screen()
                from palmtop.recovery import stop

                return stop(self._shell)
            except KeyboardInterrupt:
                continue

    def recover(self, error: Exception) -> None:
        """Make room for `palmtop.recovery`, and take one of its ways out."""
        shell = self._shell
        # A reset in HotSync would take the drive from a computer that may be writing to it.
        ran_out = isinstance(error, MemoryError) and shell.board.mode != "hotsync"
        if ran_out and (self.may_restart or shell.board.woke != GAVE_UP):
            shell.memory.give_up_screen()
            from palmtop.recovery import restart

            restart(shell, error)
        if self.failing:  # even the launcher fails
            raise error
        self.failing = True
        try:
            self.note_moment()
        except Exception:  # then its last save stands
            pass
        shell.stack.clear()
        shell.memory.app_closed()
        from palmtop.recovery import end_app

        end_app(shell, error)
