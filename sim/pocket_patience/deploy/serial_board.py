"""A board with no USB drive, reached over its serial port with mpremote's raw REPL client."""

import base64
import errno
import io
import re
import time
from binascii import crc32
from contextlib import redirect_stdout, suppress

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.destination import Destination, Stamp

# In seconds: the longest silence, the longest answer, and each try at stopping the program.
SILENCE = 10.0
LONGEST_ANSWER = 120.0
ENTRY = 2.0

_TRIES = 6  # opening the port may reset the board, and so does stopping its program
# A command that carries this much, in base64, fits the 129-byte buffer of an ESP32's console.
_CHUNK = 81
_BLOCK = 512
_PIECE = 1024
_PART = 16 * _BLOCK

# Defined on the board, since mpremote's own file commands need os.ilistdir.
_HELPERS = (
    # Or all that the board prints would be drawn on its screen too, which is far slower.
    "try:import displayio;displayio.release_displays()\nexcept ImportError:pass",
    "import os,binascii",
    "def w(t):f.write(binascii.a2b_base64(t))",
    "def size(p):\n try:s=os.stat(p)\n except OSError:return\n return -1 if s[0]&16384 else s[6]",
    "def each(p):\n with open(p,'rb') as f:\n  for b in range(0,size(p),512):yield f.read(512)",
    "def crc(p):\n c=0\n for b in each(p):c=binascii.crc32(b,c)\n return c",
    "def show(p):\n for b in each(p):print(binascii.b2a_base64(b).decode() if any(b) else -len(b))",
)


class _Transport(SerialTransport):
    """mpremote checks its time limits only while the port is silent, which some never are."""

    def read_until(
        self,
        min_num_bytes: int,
        ending: bytes,
        timeout: float | None = None,
        data_consumer: object = None,
        timeout_overall: float | None = None,
    ) -> bytes:
        deadline = time.monotonic() + (timeout_overall or LONGEST_ANSWER)
        data = bytearray()
        while not data.endswith(ending) and time.monotonic() < deadline:
            byte = self.serial.read(1)  # the port's own timeout ends a silence
            if not byte:
                break
            data += byte
        return bytes(data)


class SerialBoard(Destination):
    """Opening it stops the board's program and darkens its screen. `close` restarts it."""

    def __init__(self, port: str) -> None:
        # pyserial would take a URL for a network address, which CircuitPython does not serve.
        if "://" in port or re.fullmatch(r"\d.*\..*\..*\..*", port):
            raise BadInput(f"--port takes a serial port, such as /dev/ttyUSB0 or COM3, not {port}")
        self.name = f"the board on {port}"
        self._answers = False
        try:
            self._link = _Transport(port, timeout=ENTRY)
        except (TransportError, OSError, ValueError):
            raise BadInput(
                f"cannot open the serial port {port}: check its name, your permission to use it, "
                "and that no other program has it open"
            ) from None
        try:
            self._link.use_raw_paste = False  # it sends more at once than an ESP32 can hold
            self._link.serial.write_timeout = SILENCE
            self._stop_the_program()
            self._answers = True
            self._link.serial.timeout = SILENCE
            for helper in _HELPERS:
                self._run(helper)
        except (TransportError, OSError):
            self.close()
            raise BadInput(
                f"CircuitPython does not answer on {port}: is it installed? "
                "If the handheld is asleep, tap it first"
            ) from None

    def _stop_the_program(self) -> None:
        """Without a soft reset: mpremote knows its message only in English."""
        for tries_left in reversed(range(_TRIES)):
            # Ctrl-C empties an ESP32's input, so what follows it too closely is lost.
            self._link.serial.write(b"\x03")
            time.sleep(ENTRY / 10)
            try:
                with redirect_stdout(io.StringIO()):  # mpremote prints what it got instead
                    self._link.enter_raw_repl(soft_reset=False, timeout_overall=ENTRY)
                return
            except TransportError:
                if not tries_left:
                    raise

    def close(self) -> None:
        """Never fails: every write is already closed, and the cable may be gone."""
        with suppress(TransportError, OSError):
            if self._answers:  # only a hard reset brings back a display that is built in
                self._link.exec_raw_no_follow("import microcontroller;microcontroller.reset()")
            else:
                self._link.exit_raw_repl()
        with suppress(OSError):
            self._link.close()
        self._link.serial.close()

    def size(self, path: str) -> int | None:
        answer = self._run(f"print(size({'/' + path!r}))", r"None|-?\d+")
        return None if answer == "None" else int(answer)

    def crc(self, path: str) -> int:
        return int(self._run(f"print(crc({'/' + path!r}))", r"\d+"))

    def holds(self, path: str, data: bytes) -> bool:
        return self.stamp(path) == Stamp.of(data)

    def read(self, path: str) -> bytes:
        """A serial line has no checksum of its own, so the board is asked for one."""
        blocks = self._run(f"show({'/' + path!r})").split()
        with suppress(ValueError):
            data = b"".join(
                bytes(min(-int(block), _BLOCK)) if block[0] == "-" else base64.b64decode(block)
                for block in blocks
            )
            if crc32(data) == self.crc(path):
                return data
        raise OSError(errno.EIO, f"{path} was garbled on its way")

    def write(self, path: str, data: bytes, at: int | None = None) -> None:
        self._run(f"f=open({'/' + path!r},{'wb' if at is None else 'r+b'!r});f.seek({at or 0})")
        for start in range(0, len(data), _PART):
            part = data[start : start + _PART]
            if not any(part):
                self._run(f"f.write(bytes({len(part)}))")
                continue
            for done in range(0, len(part), _CHUNK):
                self._run(f"w({base64.b64encode(part[done : done + _CHUNK])!r})")
        self._run("f.close()")

    def rename(self, path: str, new_path: str) -> None:
        self._run(f"p={'/' + path!r}")
        self._run(f"os.rename(p,{'/' + new_path!r})")

    def remove(self, path: str) -> None:
        self._run(f"os.remove({'/' + path!r})")

    def names(self, directory: str) -> list[str]:
        self._run(f"n='/'.join(os.listdir({'/' + directory!r}))")
        answer = self._run("print(binascii.hexlify(n.encode()).decode())", "(?:[0-9a-f]{2})*")
        return bytes.fromhex(answer).decode(errors="replace").split("/") if answer else []

    def make_directory(self, path: str) -> None:
        self._run(f"os.mkdir({'/' + path!r})")

    def remove_if_empty(self, directory: str) -> None:
        self._run(f"p={'/' + directory!r}\nif size(p)==-1 and not os.listdir(p):os.rmdir(p)")

    def space(self) -> tuple[int, int]:
        answer = self._run("s=os.statvfs('/');print(s[3],s[0])", r"\d+ [1-9]\d*")
        clusters, cluster = map(int, answer.split())
        return clusters * cluster, cluster

    def free_heap(self, enough: int) -> int:
        """By taking it. Of an ESP32's several pieces of RAM, gc.mem_free counts only one."""
        self._run(f"b=[0]*{enough // _PIECE};n=0")
        self._run(f"try:\n while n<len(b):b[n]=bytes({_PIECE});n+=1\nexcept MemoryError:pass\nb=0")
        return _PIECE * int(self._run("import gc;gc.collect();print(n)", r"\d+"))

    def _run(self, command: str, expected: str = ".*") -> str:
        try:
            if not self._answers:
                raise TransportError
            printed, traceback = self._link.exec_raw(command)
        except (TransportError, OSError):
            self._answers = False
            raise OSError("it stopped answering: check the cable") from None
        if traceback:
            cause = traceback.decode(errors="replace").strip().rpartition("\n")[2]
            number = re.search(r"\[Errno (\d+)\] *(.*)", cause)
            raise OSError(int(number[1]), number[2]) if number else OSError(cause)
        answer = str(printed.decode(errors="replace").strip())
        if not re.fullmatch(expected, answer, re.DOTALL):
            raise OSError(errno.EIO, "an answer was garbled on its way")
        return answer
