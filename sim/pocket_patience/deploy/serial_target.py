"""A board with no USB drive, reached over its serial port with ampy's client for the raw REPL."""

import base64
import re
from typing import Any

from ampy import pyboard  # type: ignore[import-untyped]

from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.target import Stamp, Target

# A command that carries this much, in base64, fits the 129-byte buffer of an ESP32's console.
_CHUNK = 81
_BLOCK = 512
_BLOCKS_AT_ONCE = 16

# Defined on the board. It prints as it goes, because ampy gives up after ten silent seconds.
_HELPERS = (
    "import os,binascii",
    "def w(t):f.write(binascii.a2b_base64(t))",
    "def size(p):\n try:s=os.stat(p)\n except OSError:return\n return -1 if s[0]&16384 else s[6]",
    "def each(p):\n with open(p,'rb') as f:\n  for b in range(0,size(p),512):yield f.read(512)",
    "def crc(p):\n c=0\n for b in each(p):c=binascii.crc32(b,c)\n return c",
    "def show(p):\n for b in each(p):print(binascii.b2a_base64(b).decode() if any(b) else -len(b))",
)


class SerialBoard(Target):
    """Opening it stops the board's program. `close` it when done."""

    def __init__(self, port: str) -> None:
        # ampy would take four numbers for a telnet address, which CircuitPython does not serve.
        if re.fullmatch(r"\d.*\..*\..*\..*", port):
            raise BadInput(f"--port takes a serial port, such as /dev/ttyUSB0 or COM3, not {port}")
        self.name = f"the board on {port}"
        self._refusal: Any = pyboard.PyboardError
        try:
            self._board = pyboard.Pyboard(port)
        except self._refusal:
            raise BadInput(
                f"cannot open the serial port {port}: check its name, your permission to use it, "
                "and that no other program has it open"
            ) from None
        try:
            self._board.enter_raw_repl()
            for helper in _HELPERS:
                self._run(helper)
        except (self._refusal, OSError):
            self._board.close()
            raise BadInput(f"CircuitPython does not answer on {port}: is it installed?") from None

    def close(self) -> None:
        try:
            self._board.exit_raw_repl()
        finally:
            self._board.close()

    def size(self, path: str) -> int | None:
        answer = self._run(f"print(size({'/' + path!r}))")
        return None if answer == "None" else int(answer)

    def crc(self, path: str) -> int:
        return int(self._run(f"print(crc({'/' + path!r}))"))

    def read(self, path: str) -> bytes:
        blocks = self._run(f"show({'/' + path!r})").split()
        return b"".join(
            bytes(-int(block)) if block[0] == "-" else base64.b64decode(block) for block in blocks
        )

    def write(self, path: str, data: bytes, at: int | None = None) -> None:
        self._run(f"f=open({'/' + path!r},{'wb' if at is None else 'r+b'!r});f.seek({at or 0})")
        for start in range(0, len(data), _BLOCK * _BLOCKS_AT_ONCE):
            part = data[start : start + _BLOCK * _BLOCKS_AT_ONCE]
            if not any(part):
                self._run(f"f.write(bytes({len(part)}))")
                continue
            for done in range(0, len(part), _CHUNK):
                self._run(f"w({base64.b64encode(part[done : done + _CHUNK])!r})")
        self._run("f.close()")
        # A serial line has no checksum of its own.
        if at is None and self.stamp(path) != Stamp.of(data):
            raise OSError(f"{path} was garbled on its way")

    def rename(self, path: str, new_path: str) -> None:
        self._run(f"os.rename({'/' + path!r},{'/' + new_path!r})")

    def remove(self, path: str) -> None:
        self._run(f"os.remove({'/' + path!r})")

    def make_directory(self, path: str) -> None:
        self._run(f"os.mkdir({'/' + path!r})")

    def remove_if_empty(self, directory: str) -> None:
        self._run(f"p={'/' + directory!r}\nif size(p)==-1 and not os.listdir(p):os.rmdir(p)")

    def space(self) -> tuple[int, int]:
        clusters, cluster = map(int, self._run("s=os.statvfs('/');print(s[3],s[0])").split())
        return clusters * cluster, cluster

    def _run(self, command: str) -> str:
        try:
            printed, traceback = self._board.exec_raw(command)
        except self._refusal as error:
            raise OSError(f"it stopped answering ({error})") from None
        if traceback:
            cause = traceback.decode(errors="replace").strip().splitlines()[-1]
            number = re.search(r"\[Errno (\d+)\]", cause)
            raise OSError(int(number[1]), cause) if number else OSError(cause)
        return str(printed.decode(errors="replace").strip())
