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
_LONGEST_LINE = 127  # with its Ctrl-D, it fits the 129-byte buffer of an ESP32's console
_BLOCK = 512
_PIECE = 1024
_PART = 16 * _BLOCK
_GARBLED = "some bytes were garbled on their way: check the cable"

# Run on the board, since mpremote's own file commands need os.ilistdir.
# A serial line has no checksum of its own. So `x` runs a command only if its CRC is right, and ends
# the answer with the CRC of the command and all that was said. A long command gathers in `t`.
_HELPERS = b"""
try:
 import displayio
 displayio.release_displays() # or all that is printed is drawn too, which is far slower
except ImportError:pass
import os
from binascii import a2b_base64,b2a_base64,crc32,hexlify
t=b''
def x(end,expected):
 global t,said
 command,t=t+end,b''
 said=crc32(command)
 if said!=expected:return
 try:exec(command,globals())
 except Exception as e:say('!%s: %s'%(type(e).__name__,e))
 print(said)
def say(value):
 global said
 said=crc32((str(value)+'\\n').encode(),said)
 print(value)
def size(p):
 try:s=os.stat(p)
 except OSError as e:
  if e.args[0] in(2,20,22):return # no such file, folder or name
  raise
 return -1 if s[0]&16384 else s[6]
def each(p):
 with open(p,'rb') as f:
  for b in range(0,size(p),512):yield f.read(512)
def crc(p):
 c=0
 for b in each(p):c=crc32(b,c)
 return c
def show(p):
 for b in each(p):say(b2a_base64(b).decode().strip() if any(b) else -len(b))
"""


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
        self._garbled = False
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
            self._send_helpers()
        except TransportError:
            self.close()
            raise BadInput(
                f"CircuitPython does not answer on {port}: is it installed? "
                "If the handheld is asleep, tap it first"
            ) from None
        except OSError:  # a board's own USB port goes at the reset that ends its program
            self.close()
            raise BadInput(
                f"{self.name} went away as it was being stopped: "
                "check the cable, and run this command again"
            ) from None
        except KeyboardInterrupt:
            self.close()
            raise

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

    def _send_helpers(self) -> None:
        """If they do not arrive whole they are not run, and the first command finds that out."""
        self._exchange("import binascii;t=b''")
        rest = _HELPERS
        while rest:
            rest = self._send_start(rest)
        self._exchange(f"if binascii.crc32(t)=={crc32(_HELPERS)}:exec(t)")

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

    def failure(self, error: OSError | None = None) -> BadInput:
        if error and error.errno == errno.EROFS:  # to the board, so the computer must have it
            return BadInput(f"{self.name} has lent its drive to the computer. Leave out --port")
        return super().failure(error)

    def size(self, path: str) -> int | None:
        answer = self._run(f"say(size({'/' + path!r}))")
        return None if answer == "None" else int(answer)

    def crc(self, path: str) -> int:
        return int(self._run(f"say(crc({'/' + path!r}))"))

    def holds(self, path: str, data: bytes) -> bool:
        return self.stamp(path) == Stamp.of(data)

    def read(self, path: str) -> bytes:
        return b"".join(
            bytes(-int(block)) if block[0] == "-" else base64.b64decode(block)
            for block in self._run(f"show({'/' + path!r})").split()
        )

    def write(self, path: str, data: bytes, at: int | None = None) -> None:
        self._run(f"f=open({'/' + path!r},{'wb' if at is None else 'r+b'!r});f.seek({at or 0})")
        for start in range(0, len(data), _PART):
            if start:  # or after a power cut its clusters would be in no file, and lost for good
                self._run("f.flush()")
            part = data[start : start + _PART]
            if not any(part):
                self._run(f"f.write(bytes({len(part)}))")
                continue
            for done in range(0, len(part), _BLOCK):  # so a pulled cable leaves no half block
                self._run(f"f.write(a2b_base64({base64.b64encode(part[done : done + _BLOCK])!r}))")
        self._run("f.close()")

    def rename(self, path: str, new_path: str) -> None:
        self._run(f"os.rename({'/' + path!r},{'/' + new_path!r})")

    def remove(self, path: str) -> None:
        self._run(f"os.remove({'/' + path!r})")

    def names(self, directory: str) -> list[str]:
        listing = f"'/'.join(os.listdir({'/' + directory!r}))"
        answer = self._run(f"say(hexlify({listing}.encode()).decode())")
        return bytes.fromhex(answer).decode(errors="replace").split("/") if answer else []

    def make_directory(self, path: str) -> None:
        self._run(f"os.mkdir({'/' + path!r})")

    def remove_if_empty(self, directory: str) -> None:
        self._run(f"p={'/' + directory!r}\nif size(p)==-1 and not os.listdir(p):os.rmdir(p)")

    def space(self) -> tuple[int, int]:
        answer = self._run("s=os.statvfs('/');say(s[3]);say(s[0])")
        clusters, cluster = map(int, answer.split())
        return clusters * cluster, cluster

    def free_heap(self, enough: int) -> int:
        """By taking it. Of an ESP32's several pieces of RAM, gc.mem_free counts only one."""
        self._run(f"b=[0]*{enough // _PIECE};n=0")
        self._run(f"try:\n while n<len(b):b[n]=bytes({_PIECE});n+=1\nexcept MemoryError:pass\nb=0")
        return _PIECE * int(self._run("import gc;gc.collect();say(n)"))

    def _run(self, command: str) -> str:
        """What the command said. It ran only if it arrived whole, and the answer is whole too."""
        if self._garbled:  # answers may now be out of step with commands
            raise OSError(errno.EIO, _GARBLED)
        rest = command.encode()
        checksum = crc32(rest)
        while len(line := f"x({rest!r},{checksum})") > _LONGEST_LINE:
            rest = self._send_start(rest)
        *lines, last = self._exchange(line).splitlines() or [b""]
        said = b"".join(each + b"\n" for each in lines)
        if last != b"%d" % crc32(said, checksum):
            self._garbled = True
            raise OSError(errno.EIO, _GARBLED)
        answer, _, cause = said.decode(errors="replace").strip().partition("!")
        if cause:
            number = re.search(r"\[Errno (\d+)\] *(.*)", cause)
            raise OSError(int(number[1]), number[2]) if number else OSError(cause)
        return answer

    def _send_start(self, text: bytes) -> bytes:
        """Add to the board's `t` as much as fits a line, and give the rest."""
        count = _LONGEST_LINE
        while len(line := f"t+={text[:count]!r}") > _LONGEST_LINE:
            count -= 1
        self._exchange(line)
        return text[count:]

    def _exchange(self, line: str) -> bytes:
        """What the board printed, unchecked. A traceback can only be from a garbled line."""
        try:
            if not self._answers:
                raise TransportError
            return bytes(self._link.exec_raw(line)[0])
        except (TransportError, OSError):
            self._answers = False
            raise OSError("it stopped answering: check the cable") from None
        except KeyboardInterrupt:  # get back in step, to tidy up and restart the board
            with suppress(TransportError, OSError):
                self._stop_the_program()
                self._link.exec_raw("t=b''")
            raise
