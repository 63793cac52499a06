"""Gives the device one unbroken stretch of heap, and nothing else.

Subtracting the rig's size from a larger heap would not do: the device could use the holes that
compiling the rig left, and would inherit its table of interned names, which doubles as it grows.
"""

# MicroPython's own modules differ from the ones that mypy knows.
# mypy: disable-error-code="attr-defined, import-not-found"

import gc
import sys

import uctypes

_WORD = 8 if sys.maxsize >> 32 else 4
_FIRST_POOL = 10
_PLUG_WORDS = (2048, 128, 1)  # each size costs a collection, when it no longer fits
_NO_POINTER = b"\1" * _WORD  # as the collector sees at a glance
_plugs: "list[object]" = [None, None]  # those of `seal`, and those of `squeeze`


def seal(reserve: "list[bytearray | None]") -> None:
    """Fill all of the heap but what `reserve` holds, then free that."""
    _restart_name_table()
    _fill(0)
    reserve[0] = None
    gc.collect()


def squeeze(left: int) -> None:
    """Take from the device all of its free heap but so many bytes. -1 gives it back."""
    _plugs[1] = None
    if left >= 0:
        spared = [bytearray(96) for _ in range(left // 128)]
        _fill(1)
        spared.clear()
    gc.collect()


def _fill(chain: int) -> None:
    # Twice, for what a stale word on the C stack kept alive the first time.
    for _ in range(2):
        for words in _PLUG_WORDS:
            try:
                while True:
                    _plugs[chain] = (
                        (_plugs[chain], _NO_POINTER * words) if words > 1 else (_plugs[chain],)
                    )
            except MemoryError:
                pass


def _restart_name_table() -> None:
    """Make the next new name open a pool of the size that a fresh MicroPython begins with.

    A pool (py/qstr.h) is: previous, total, capacity, length, hashes, lengths, names. A full one
    is followed by one of twice its capacity, which is read for nothing else.
    """
    serial = length = 0
    while length < _FIRST_POOL:
        serial += 1
        hasattr(sys, "rig-%d" % serial)  # interns the name
        slot = _find_pointer(uctypes.addressof("rig-%d" % serial))
        length = 1
        while _word(slot - (length + 2) * _WORD) != length:
            length += 1
    capacity = uctypes.bytearray_at(slot - (length + 3) * _WORD, _WORD)
    capacity[:] = _FIRST_POOL.to_bytes(_WORD, sys.byteorder)


def _find_pointer(address: int) -> int:
    start = id(sys.path)  # among the first things on the heap
    heap = uctypes.bytearray_at(start, gc.mem_alloc() + gc.mem_free())
    wanted = address.to_bytes(_WORD, sys.byteorder)
    at = heap.find(wanted)
    if start + at == uctypes.addressof(wanted):
        at = heap.find(wanted, at + 1)
    return int(start + at)


def _word(address: int) -> int:
    return int.from_bytes(uctypes.bytes_at(address, _WORD), sys.byteorder)
