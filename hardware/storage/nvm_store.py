"""Records end to end in `microcontroller.nvm`, for a board that has no file to save in."""

from micropython import const

from hardware.storage.store import HEAD, RESTORED, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hardware.storage.store import Data

_BLOCK = const(512)
_PART = const(128)  # a rewrite that has begun asks for no more heap than this at a time
_RP2_SIZE = const(4096)
# nvm begins with this and a count of its records. A cut spares the first bytes if it spares any.
_COUNTED = b"PPn"
_FIRST = const(4)
_RECOUNT = const(255)  # a count that no records match, so that the next save rewrites nvm


class NvmStore(Store):
    """An RP2 programs blank bytes without erasing, so there a record is appended while it fits.

    Otherwise the live records are closed up, and the new one goes last. `behind` is the saves file,
    if there is one: it gives the records that nvm lacks, and those that were restored into it.
    """

    kind = "nvm"
    _most = 0  # the most records that it has held since the start

    def __init__(self, nvm: bytearray, behind: Store | None = None) -> None:
        self.nvm = nvm
        self.tail = 0  # where the blank bytes start
        self._behind = behind
        super().__init__()
        start = self.read(0, _FIRST)
        self._count = start[3] if start[:3] == _COUNTED else 0
        if self._count > len(self.places) and not self.locked:
            self._troubles = {"lost": True}
        self._restored = behind and behind.load(RESTORED)
        if self._restored:
            obeyed = ((RESTORED in self.places and self.load(RESTORED)) or b"").split(b"\n")
            for line in self._restored.split(b"\n"):
                if line not in obeyed:
                    self.places.pop(line[8:].decode(), None)
                    self._count = _RECOUNT

    def begin(self) -> None:
        """Make ready for play, at start-up."""
        if self.locked:
            return
        if not self.places and not self._count and self.nvm:
            self.report("empty")  # which is also all that a cut in an erase leaves
        if self._restored:
            # Until nvm has noted a restore, each start would take its word again over later play.
            self.locked = not self.save(RESTORED, self._restored)
        elif self.places and not self._count:  # as version 1 left it
            name = max(self.places)
            self.save(name, self.load(name) or b"")

    def read(self, at: int, size: int) -> bytes:
        return bytes(self.nvm[at : at + size])

    def load_pieces(self, name: str) -> list[bytes] | None:
        pieces = super().load_pieces(name)
        if self._behind and name not in self.places:
            return self._behind.load_pieces(name)
        return pieces

    def holds(self, name: str, data: "Data", size: int) -> bool:
        return self._is_counted() and super().holds(name, data, size)

    def _is_counted(self) -> bool:
        """Appended records go uncounted: no cut can lose them until they are rewritten."""
        return 0 < self._count <= len(self.places)

    def put(self, name: str, data: "Data", size: int) -> bool:
        start = at = self.tail
        if len(self.nvm) == _RP2_SIZE and at + HEAD + size <= _RP2_SIZE and self._is_counted():
            self.tail += HEAD + size
            for block in self.blocks(self.head(name, data, size), data, size):
                self.nvm[at : at + len(block)] = block
                at += _BLOCK
            if self.check(start):
                self.places[name] = start
                return True
        return self._rewrite(name, data, size)

    def _rewrite(self, name: str, data: "Data", size: int) -> bool:
        """If there is no room, spare parts go: first the other records', the stalest first."""
        others = []  # the place, name, length and spare length of each
        used = 0  # where the last live record ends
        for at, other in sorted([(at, other) for other, at in self.places.items()]):
            for length in self.check(at)[2:]:
                used = at + HEAD + length
                if other != name:
                    others.append((at, other, length, self.spare(self._span(at, length), length)))
        excess = _FIRST + HEAD + size - len(self.nvm) + sum([HEAD + each[2] for each in others])
        spare = sum([each[3] for each in others])
        if excess > spare:
            own = self.spare(data, size)
            size, excess = size - own, excess - own
            if excess > spare:
                return self.report("full")
            if self.holds(name, data, size):
                return True

        # If a rewrite that was cut short has lost records, the count tells the next start so.
        self._most = max(self._most, len(self.places))
        count = max(len(others) + 1, self._most)
        moved: list[tuple[bytes, Data, int]] = []  # the head, data and length of what is written
        start = end = _FIRST
        if count != self._count:
            moved, start = [(_COUNTED + bytes((count,)), b"", 0)], 0
        places = {}
        for at, other, length, spare in others:
            places[other], head, span = end, self.read(at, HEAD), self._span(at, length)
            cut = spare and excess > 0
            if cut:
                length, excess = length - spare, excess - spare
                head = self.head(other, span, length)
            end += HEAD + length
            if moved or cut or at != places[other]:
                moved.append((head, span, length))
            else:
                start = end
        places[name], tail = end, end + HEAD + size
        # What is left behind is blanked: on an RP2 to append to, and lest it pass for a record.
        end = max(tail, self.tail if len(self.nvm) == _RP2_SIZE else used)
        image = self._buffer(end - start)
        self.places, self._count = places, _RECOUNT  # in case it is cut short
        moved.append((self.head(name, data, size), data, size))
        self._write(start, end, image, self._bytes_of(moved))
        self.tail, self._count = tail, count
        return self.check(places[name])[:1] == (self.sequence,) or self.report("failing")

    def _buffer(self, size: int) -> bytearray:
        """Each write erases all of nvm and puts it at risk, so there is one if the heap allows.

        To insist on that would lose saves: even a restart's own may find no gap of 4 KB.
        """
        try:
            return bytearray(size)
        except MemoryError:
            if self.places and self.read(0, 3) != _COUNTED:  # they would move up, over each other
                raise
            return bytearray(size // 4 + 1)

    def _span(self, at: int, length: int) -> "Data":
        """The data of the record at `at`."""
        start, end = at + HEAD, at + HEAD + length
        return lambda: (self.read(at, min(_PART, end - at)) for at in range(start, end, _PART))

    def _bytes_of(self, records: "list[tuple[bytes, Data, int]]") -> "Iterator[bytes]":
        for head, data, length in records:
            yield from self.blocks(head, data, length)  # type: ignore[misc]
        while True:
            yield b"\xff" * _PART

    def _write(self, start: int, end: int, image: bytearray, pieces: "Iterator[bytes]") -> None:
        """Records only move down, so each is read before it is written over."""
        piece = b""
        for at in range(start, end, len(image)):
            size = min(len(image), end - at)
            done = 0
            while done < size:
                piece = piece or next(pieces)
                count = min(len(piece), size - done)
                image[done : done + count] = piece[:count]
                piece = piece[count:]
                done += count
            self.between()
            self.nvm[at : at + size] = memoryview(image)[:size]
        self.between()
