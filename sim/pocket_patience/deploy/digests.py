"""Reads the rule files ahead, so that a board opens them sooner: see engine.patience.digest."""

import struct
import tempfile
from binascii import crc32
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from pocket_patience.common.paths import expose_engine

expose_engine()

from engine.patience.digest import HEAD, digest  # noqa: E402
from engine.patience.reader import Mistake, read  # noqa: E402

DIGESTS = "lib/apps/patience/digests.bin"


def digests(rule_files: Iterable[bytes]) -> bytes:
    return b"".join(map(_entry, rule_files))


@cache
def _entry(text: bytes) -> bytes:
    """Nothing for a file with a mistake, which the board then finds and shows."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "Game.txt")
        file.write_bytes(text)
        try:
            line = digest(read(str(file))).encode()
        except Mistake:
            return b""
    return struct.pack(HEAD, crc32(text), len(line)) + line
