"""Shorter books of the coach's games, for a small drive. See engine.coaches.book and engine.deals.

A listed deal is won through any interruption only if it is in the book, so the lists shrink too.
"""

import re
import struct
from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate

LAST_DEAL = 150
_BOOK = re.compile(r"engine/coaches/(\w+)_book\.bin")


def shortened(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Each book, and each list of that game's winnable deals, up to LAST_DEAL."""
    short = {}
    for book in filter(None, map(_BOOK.fullmatch, files)):
        short[book[0]] = _short_book(files[book[0]])
        lists = f"engine/deals/{book[1]}-winnable"
        short |= {path: _short_list(files[path]) for path in files if path.startswith(lists)}
    return short


def _short_book(book: bytes) -> bytes:
    index = struct.Struct(f"<{LAST_DEAL + 2}H")
    offsets = index.unpack_from(book)
    nearer = offsets[0] - index.size
    return index.pack(*(offset - nearer for offset in offsets)) + book[offsets[0] : offsets[-1]]


def _short_list(gaps: bytes) -> bytes:
    deals = list(accumulate(gap for (gap,) in struct.iter_unpack("<H", gaps)))
    return gaps[: 2 * bisect_right(deals, LAST_DEAL)]
