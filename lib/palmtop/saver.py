"""Decides when to save, and has the player told when the store or the battery is in trouble."""

from micropython import const

from hardware.clock import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.form import Record
    from palmtop.shell import Shell
    from palmtop.sign import Sign

# A flash write blocks, so it waits for the pen to lift, but never for so long that a power cut
# could cost ten seconds of play.
_SAVE_AFTER_MS = const(9500)
_SAVE_BY_MS = const(9750)
_BATTERY_EVERY_MS = const(30000)
_LOW_PERCENT = const(10)
_ALERT = "palmtop.trouble.Trouble"


class Saver:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._store = shell.board.store
        self._changed_at: int | None = None
        self.charge, self._checked_at = shell.board.battery(), now()
        self._warned = False
        self._parting: tuple[str, Record | None] | None = None
        self.refused: set[str] = set()  # the records whose last save failed
        self._left_over: dict[str, list[bytes]] = {}  # those of them whose apps have closed
        self._unsaved: Record | None = b""  # or None, from a change until it is asked for
        self.sign: Sign | None = None
        self.newer: list[str] = []  # records of a later version, which we leave alone
        self.trouble: str | None = None

    def load(self, name: str, version: int) -> "bytes | None":
        pieces = self.load_pieces(name, version)
        return b"".join(pieces) if pieces else None

    def load_pieces(self, name: str, version: int) -> "list[bytes] | None":
        """A record in pieces of up to 256 bytes. None if there is none that `version` can read."""
        if self._parting and self._parting[0] == name:
            self.catch_up()
        if name in self._left_over:
            if name != self._shell.switcher.record_name:  # another app only looks at it
                return self._left_over[name]
            self.changed()
            return self._left_over.pop(name)
        pieces = self._store.load_pieces(name)
        if pieces and pieces[0] and pieces[0][0] > version:
            if name not in self.newer:
                self.newer.append(name)
                self.trouble = "newer"
            return None
        return pieces

    def changed(self) -> None:
        """There is something new to save. In nvm it waits for `save`, as each write wears."""
        self._unsaved = None
        if self._changed_at is None and self._store.kind == "file":
            self._changed_at = now()

    def unsaved(self) -> "Record":
        """The app's record, or an empty one if the store has it. It is built once for a change."""
        if self._unsaved is None:
            record = self._shell.app.record() if self._shell.forms else None
            if isinstance(record, list):
                record = [bytes(piece) for piece in record]
            self._unsaved = record or b""
        return self._unsaved

    def leave(self) -> None:
        """The app is closing. Its record is written once the next screen is on the panel."""
        self.catch_up()
        self._changed_at, self._unsaved = None, b""
        record = self._shell.app.record()
        self._parting = self._shell.switcher.record_name, record
        if callable(record):  # it would keep the app's data in the heap beside the next app
            self.catch_up()

    def catch_up(self) -> None:
        if self._parting:
            name, record = self._parting
            if record and not self.write(name, record):
                record = list(record()) if callable(record) else record
                self._left_over[name] = record if isinstance(record, list) else [record]
            else:
                self.try_again()  # that record may have made room
            self._parting = None
            self.write("prefs", self._shell.prefs.record())

    def save(self, routine: bool = False) -> None:
        shell = self._shell
        self.catch_up()
        if self._unsaved != b"":
            shell.faults.before_saving()
        self._changed_at = self._unsaved = None
        name = shell.switcher.record_name
        if shell.forms and self.write(name, shell.app.record(), routine) and not self._store.owes:
            self._unsaved = b""
        self.try_again()
        self.write("prefs", shell.prefs.record())

    def try_again(self) -> None:
        """Offer the store once more what it refused of apps that have closed."""
        for name in list(self._left_over):
            if self.write(name, self._left_over[name]):
                del self._left_over[name]

    def write(self, name: str, record: "Record | None", routine: bool = False) -> bool:
        """False if the store refused it."""
        if not record or name in self.newer or self._shell.board.mode == "hotsync":
            return True
        self._shell.board.piezo.settle()
        if not self._store.save(name, record, routine):
            self.refused.add(name)
            self.changed()  # so that it is tried again
            return False
        self.refused.discard(name)
        if routine and self._store.owes:
            self.changed()
        return True

    def not_saving(self) -> bool:
        """Whether the heap may hold the only copy of something, which a restart would lose."""
        return bool(self.refused) or self._shell.switcher.record_name in self.newer

    def _show_sign(self) -> None:
        trouble = self.trouble if self.trouble in ("lost", "empty") else None
        if self.not_saving():
            trouble = "refused"
        if self.sign and not self.sign.stays(trouble):
            self.sign = None
        if trouble and not self.sign:
            from palmtop.sign import Sign

            self.sign = Sign(self._shell.screen, trouble)

    def tick(self) -> None:
        shell = self._shell
        self.catch_up()
        pressed = shell.board.pen.is_down
        due = _SAVE_BY_MS if pressed else _SAVE_AFTER_MS
        if self._changed_at is not None and since(self._changed_at) >= due:
            self.save(True)
            self._store.level()
        self.trouble = self.trouble or self._store.take_trouble()
        self._show_sign()
        # An alert cannot be answered with a pen that needs calibrating, as it may in HotSync.
        if not (
            pressed or shell.working or shell.forms[-1].exclusive or shell.board.mode == "hotsync"
        ):
            trouble, self.trouble = self.trouble, None
            # The same alert may have come back from a deep sleep.
            if trouble and shell.forms[-1].opened != (_ALERT, (trouble,)):
                shell.open(_ALERT, trouble)
        # Last, so that the launcher has a turn to show the charge before an alert covers it.
        if since(self._checked_at) >= _BATTERY_EVERY_MS:
            self.charge, self._checked_at = shell.board.battery(), now()
            if self.charge is None or self.charge > 2 * _LOW_PERCENT:
                self._warned = False
            elif self.charge <= _LOW_PERCENT and not (self._warned or self.trouble):
                self._warned, self.trouble = True, "battery"
                self.save()
