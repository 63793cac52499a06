"""Records end to end in `microcontroller.nvm`, for when the drive is not ours to write."""

from micropython import const

from hardware.storage.store import HEAD, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hardware.storage.store import Data

_BLOCK = const(512)
_RP2_SIZE = const(4096)


class NvmStore(Store):
    """An RP2 programs blank bytes without erasing, so there a record is appended while it fits.

    Otherwise the live records are closed up, and the new one goes last. Each write then erases all
    of nvm, but the heap may have no large block: so a write covers up to a quarter of it.
    `behind` is the read-only saves file, if there is one: it gives the records that nvm lacks.
    """

    kind = "nvm"

    def __init__(self, nvm: bytearray, behind: Store | None = None) -> None:
        self.nvm = nvm
        self.tail = 0  # where the blank bytes start
        self._behind = behind
        super().__init__()

    def read(self, at: int, size: int) -> bytes:
        return bytes(self.nvm[at : at + size])

    def load_pieces(self, name: str) -> list[bytes] | None:
        if self._behind and name not in self.places:
            return self._behind.load_pieces(name)
        return super().load_pieces(name)

    def put(self, name: str, data: "Data", size: int) -> bool:
        start = at = self.tail
        if len(self.nvm) == _RP2_SIZE and at + HEAD + size <= _RP2_SIZE:
            self.tail += HEAD + size
            for block in self.blocks(self.head(name, data, size), data):
                self.nvm[at : at + len(block)] = block
                at += _BLOCK
            if self.check(start):
                self.places[name] = start
                return True
        return self._rewrite(name, data, size)

    def _rewrite(self, name: str, data: "Data", size: int) -> bool:
        places = {}
        moved = []  # the bytes of each record that has to move down
        start = end = 0  # of what is written
        for at, other in sorted([(at, other) for other, at in self.places.items()]):
            fields = other != name and self.check(at)
            if fields:
                places[other] = end
                if at == end:
                    start = end + HEAD + fields[2]
                else:
                    moved.append(range(at, at + HEAD + fields[2], _BLOCK))
                end += HEAD + fields[2]
        places[name] = end
        tail = end + HEAD + size
        if tail > len(self.nvm):
            return self.report("full")
        end = _RP2_SIZE if len(self.nvm) == _RP2_SIZE else tail  # an RP2's spare bytes are blanked
        image = bytearray(min(end - start, len(self.nvm) // 4))
        self.places = places
        try:
            self._write(start, end, image, self._pieces(moved, self.head(name, data, size), data))
        except Exception:
            self._scan(False)  # some records may have moved
            raise
        self.tail = tail
        return self.check(places[name])[:1] == (self.sequence,) or self.report("failing")

    def _pieces(self, moved: list[range], head: bytes, data: "Data") -> "Iterator[bytes]":
        for span in moved:
            for at in span:
                yield self.read(at, min(_BLOCK, span.stop - at))
        yield from self.blocks(head, data)  # type: ignore[misc]
        while True:
            yield b"\xff" * _BLOCK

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
