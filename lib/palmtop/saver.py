"""Decides when to save, and has the player told when the store or the battery is in trouble."""

from micropython import const

from hardware.clock import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.form import Record
    from palmtop.shell import Shell

# A flash write blocks, so it waits for the pen to lift, but never for so long that a power cut
# could cost ten seconds of play.
_SAVE_AFTER_MS = const(9500)
_SAVE_BY_MS = const(9750)
_BATTERY_EVERY_MS = const(30000)
_LOW_PERCENT = const(10)


class Saver:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._store = shell.board.store
        self._changed_at: int | None = None
        self._checked_at = now()
        self._warned = False
        self._parting: tuple[str, Record | None] | None = None
        self.newer: list[str] = []  # records of a later version, which we leave alone
        self.trouble: str | None = None

    def load(self, name: str, version: int) -> "bytes | None":
        pieces = self.load_pieces(name, version)
        return b"".join(pieces) if pieces else None

    def load_pieces(self, name: str, version: int) -> "list[bytes] | None":
        """A record in pieces of up to 512 bytes. None if there is none that `version` can read."""
        if self._parting and self._parting[0] == name:
            self.catch_up()
        pieces = self._store.load_pieces(name)
        if pieces and pieces[0] and pieces[0][0] > version:
            if name not in self.newer:
                self.newer.append(name)
                self.trouble = "newer"
            return None
        return pieces

    def changed(self) -> None:
        """There is something new to save. In nvm it waits for `save`, as each write wears."""
        if self._changed_at is None and self._store.kind == "file":
            self._changed_at = now()

    def leave(self) -> None:
        """The app is closing. Its record is written once the next screen is on the panel."""
        self.catch_up()
        self._changed_at = None
        record = self._shell.app.record()
        self._parting = self._shell.app_name, record
        if callable(record):  # it would keep the app's data in the heap beside the next app
            self.catch_up()

    def catch_up(self) -> None:
        if self._parting:
            self.write(*self._parting)
            self._parting = None
            self.write("prefs", self._shell.prefs.record())

    def save(self) -> None:
        shell = self._shell
        self._changed_at = None
        self.catch_up()
        if shell.forms:
            self.write(shell.app_name, shell.app.record())
        self.write("prefs", shell.prefs.record())

    def write(self, name: str, record: "Record | None") -> bool:
        """False if the store refused it."""
        if record and name not in self.newer and self._shell.board.mode != "hotsync":
            self._shell.board.piezo.settle()
            if not self._store.save(name, record):
                self.changed()  # so that it is tried again
                return False
        return True

    def tick(self) -> None:
        shell = self._shell
        self.catch_up()
        pressed = shell.board.pen.is_down
        due = _SAVE_BY_MS if pressed else _SAVE_AFTER_MS
        if self._changed_at is not None and since(self._changed_at) >= due:
            self.save()
        if since(self._checked_at) >= _BATTERY_EVERY_MS:
            self._checked_at = now()
            charge = shell.board.battery()
            if charge is None or charge > 2 * _LOW_PERCENT:
                self._warned = False
            elif charge <= _LOW_PERCENT and not self._warned:
                self._warned, self.trouble = True, "battery"
                self.save()
        # An alert cannot be answered with a pen that needs calibrating, as it may in HotSync.
        if not (
            pressed or shell.working or shell.forms[-1].exclusive or shell.board.mode == "hotsync"
        ):
            trouble, self.trouble = self.trouble or self._store.take_trouble(), None
            if trouble:
                shell.open("palmtop.trouble.Trouble", trouble)
