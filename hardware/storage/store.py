"""What both stores share: the record's format, and the calls that the shell makes."""

import struct
from binascii import crc32

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    Piece = bytes | bytearray
    # A record: whole, or in pieces, or as a function that gives the same pieces at each call.
    Data = Piece | list[bytes] | tuple[Piece, ...] | Callable[[], Iterable[Piece]]

# The magic, the format, and the format's complement, so that damage cannot pass for a newer one.
MARK = b"PPsv\x01\xfe"
HEAD = const(36)
_BLOCK = const(512)
_PART = const(128)
_PIECE = const(256)
_MOST_DATA = const(3500)
_MOST_NAMES = const(44)
_MOST_RULE_FILES = const(30)  # their names start with "+", and must leave room for all the others
# Ends a record whose last part it can do without, after two bytes that give that part's length.
_SPARE = b"\xffCut"

# The store's own records, which docs/saves.md describes.
RESTORED = "restored"
CARRIED = "nvm-carried"
WAITING = b"waiting"


class Store:
    """Up to 44 records, each named by up to 16 ASCII characters and holding up to 3,500 bytes.

    `kind` is "file" or "nvm". Only the records' places are kept in RAM. Set `between` to a
    function, and it is called between blocks and around each wait for the flash.
    """

    mark, head_size = MARK, HEAD  # for `scan`

    # A subclass gives these three. `read(at, size)` is raw bytes; `put(name, data, size)` writes
    # a record, reads it back and notes its place, or reports why not.
    kind: str
    read: "Callable[..., bytes]"
    put: "Callable[..., bool]"
    places: dict[str, int]  # set by the scan
    owes = False  # whether the last write left out a spare part, to spare the chip
    writing = False  # stays True after a write that Ctrl-C or an error has cut short
    lent = False  # whether the computer has the drive that it is on

    def __init__(self) -> None:
        self.sequence = 0
        self.cursor = 0  # where the newest record starts
        self.locked = False  # while True, every save is refused
        self._troubles: dict[str, bool] = {}  # False once it has been taken
        self.between: "Callable[[], object]" = lambda: None
        self._block = memoryview(bytearray(_BLOCK))  # so that a save needs no long gap in the heap
        self._scan(False)

    def load(self, name: str) -> bytes | None:
        """The newest whole copy of a record, or None."""
        pieces = self.load_pieces(name)
        return None if pieces is None else b"".join(pieces)

    def load_pieces(self, name: str) -> list[bytes] | None:
        """The same in pieces of up to 256 bytes, which a crowded heap still has room for."""
        pieces: list[bytes] = []
        try:
            if self.writing:
                self._scan(False)
            if name in self.places and not self.check(self.places[name], pieces):
                self.report("damaged")
                self._scan(False)
                pieces = []
                if name in self.places and not self.check(self.places[name], pieces):
                    return None
        except (OSError, RuntimeError):
            self.report("failing")
            return None
        return pieces if name in self.places else None

    def save(self, name: str, data: "Data", routine: bool = False) -> bool:
        """True once `data` is safe in flash. Equal data is not written again.

        It raises only MemoryError. A `routine` save is one that the clock asks for, during play.
        """
        self.owes = False
        if self.locked:
            return False
        try:
            if self.writing:  # that write may have moved records, or left a whole new copy
                self._scan(False)
            size = sum(map(len, self.blocks(b"", data, 2 * _MOST_DATA)))
            if size > _MOST_DATA:
                size -= self.spare(data, size)
            if size > _MOST_DATA or not (name in self.places or self._fits(name)):
                return self.report("full")
            if self.holds(name, data, size):
                return True
            part = self.affordable(data, size) if routine else size
            self.owes = part < size
            if self.owes and self.holds(name, data, part):
                return True
            self.writing = True
            saved = self.put(name, data, part)
            self.writing = False
            return saved
        except MemoryError:
            raise  # the shell makes room, and saves again
        except Exception:
            return self.report("failing")

    def _fits(self, name: str) -> bool:
        """Whether there may be one more record, with this name."""
        games = len([each for each in self.places if each[:1] == name[:1] == "+"])
        return len(name) <= 16 and len(self.places) < _MOST_NAMES and games < _MOST_RULE_FILES

    def level(self) -> None:
        """Call it after each routine save, to spread the wear."""

    def holds(self, name: str, data: "Data", size: int) -> bool:
        """Whether a record is just the first `size` bytes of `data`."""
        at = self.places.get(name)
        if at is None or self.check(at)[2:] != (size,):
            return False
        at += HEAD
        for block in self.blocks(b"", data, size):
            for done in range(0, len(block), _PART):
                part = bytes(block[done : done + _PART])
                if part != self.read(at + done, len(part)):
                    return False
            at += _BLOCK
        return True

    def affordable(self, data: "Data", size: int) -> int:
        """How much of a record a routine save may write."""
        return size

    def spare(self, data: "Data", size: int) -> int:
        """How many of a record's last bytes it can do without."""
        end = b""
        for block in self.blocks(b"", data, size):
            end = (end + bytes(block[-6:]))[-6:]
        spare = int.from_bytes(end[:2], "little")
        return spare if end[2:] == _SPARE and spare < size else 0

    def take_trouble(self) -> str | None:
        """Each at most once. palmtop.trouble has them all, in words."""
        for trouble in self._troubles:
            if self._troubles[trouble]:
                self._troubles[trouble] = False
                return trouble
        return None

    def overwrite_newer(self) -> None:
        """Erase what a newer format wrote. Until then, such data makes every save fail."""
        self._scan(True)

    def report(self, trouble: str) -> bool:
        """Queue a trouble for `take_trouble`. Returns False, the result of a failed save."""
        self._troubles.setdefault(trouble, True)
        return False

    def blocks(self, head: bytes, data: "Data", size: int) -> "Iterator[memoryview]":
        """`head` and then `size` bytes of the data, cut into blocks. Only the last may be short.

        Each is a view of the one buffer, and is good until the next is asked for.
        """
        if isinstance(data, (bytes, bytearray)):
            data = (data,)
        block, used = self._block, len(head)
        block[:used] = head
        for piece in data() if callable(data) else data:
            rest = memoryview(piece if isinstance(piece, (bytes, bytearray)) else bytes(piece))
            while len(rest) and size:
                count = min(len(rest), _BLOCK - used, size)
                block[used : used + count] = rest[:count]
                rest, used, size = rest[count:], used + count, size - count
                if used == _BLOCK:
                    yield block
                    used = 0
                    self.between()
        if used:
            yield block[:used]

    def fetch(self, at: int) -> memoryview:
        """A block's raw bytes, or as many as there are. They are good until the next call."""
        return memoryview(self.read(at, _BLOCK))

    def head(self, name: str, data: "Data", size: int) -> bytes:
        """The header of the next record."""
        self.sequence += 1
        fields = struct.pack("<IIH16s", self.sequence, self.tally(name), size, name.encode())
        crc = 0
        for block in self.blocks(fields, data, size):
            crc = crc32(block, crc)
        return MARK + struct.pack("<I", crc) + fields

    def tally(self, name: str) -> int:
        """A sum over the other records' places. It differs at start-up if one was lost."""
        places = self.places
        return sum(places.values()) + len(places) - (places.get(name, -1) + 1)

    def check(self, at: int, pieces: list[bytes] | None = None) -> tuple[int, ...]:
        """(sequence, tally, length) of the record at `at`, or () unless it is whole.

        Its data is added to `pieces`, if that is given.
        """
        # Whole blocks come from the chip; FatFs may serve a part of one from its own buffer.
        block = self.fetch(at)
        if len(block) < HEAD or bytes(block[:6]) != MARK:
            return ()
        expected, sequence, tally, size = struct.unpack_from("<IIIH", block, 6)
        if size > _MOST_DATA or max(block[20:HEAD]) > 126:  # or the name could not be decoded
            return ()
        end = HEAD + size
        crc = crc32(block[10:HEAD])  # it covers all that follows it
        for done in range(0, end, _BLOCK):
            block = self.fetch(at + done)[: end - done] if done else block[HEAD:end]
            crc = crc32(block, crc)
            if pieces is not None:
                for start in range(0, len(block) or 1, _PIECE):  # an empty record is one piece
                    pieces.append(bytes(block[start : start + _PIECE]))
            self.between()
        return (sequence, tally, size) if crc == expected else ()

    def _scan(self, erase: bool) -> None:
        from hardware.storage.scan import scan

        scan(self, erase)  # type: ignore[arg-type]
        self.writing = False
