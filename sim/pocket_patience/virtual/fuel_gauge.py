"""The MAX17048, which measures the battery of a Feather ESP32-S3."""

from pocket_patience.virtual.pins import Pin

_CHARGE, _VERSION, _COMMAND = 0x04, 0x08, 0xFE


class Max17048:
    """Registers of 16 bits. `percent` is its estimate, which may pass 100; `resets` are counted."""

    address = 0x36

    def __init__(self, wires: tuple[Pin, ...]) -> None:
        self.wires = wires
        self.percent = 100.0
        self.resets = 0
        self._registers = bytearray(256)
        self._registers[_VERSION + 1] = 0x12

    def exchange(self, data: bytes) -> bytes:
        if not data:
            return b""
        first, written = data[0], data[1:]
        if first == _COMMAND and written:
            self.resets += 1
            raise OSError("it resets before it acknowledges")
        self._registers[first : first + len(written)] = written
        self._registers[_CHARGE : _CHARGE + 2] = round(self.percent * 256).to_bytes(2)
        return bytes(self._registers[first:])
