"""A board's raw REPL at the far end of a pseudo-terminal, with a folder as its file system."""

import builtins
import contextlib
import io
import os
import select
import threading
import types

PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
CONSOLE_BUFFER = 129


class RawRepl:
    """Answers as CircuitPython's shared/runtime/pyexec.c does. `port` is the name to open.

    It misses the first `deaf_entries` requests for the raw REPL, and meanwhile sends `chatter`.
    At rename number `renames` it "hangs up" or "falls silent", having removed the destination.
    One that "hangs up at Ctrl-C" is a board's own USB port, which goes when that resets.
    One list can take `heap` bytes. `events` has the calls that reach beyond the file system.
    """

    def __init__(self, root, renames=-1, ending=None, deaf_entries=0, chatter=b"", heap=1 << 20):
        import pty
        import tty

        self._far, self._near = pty.openpty()
        tty.setraw(self._near)
        self.port = os.ttyname(self._near)
        self.longest_command = 0
        self.events = []
        self._heap = heap
        self._root, self._renames, self._ending = root, renames, ending
        self._deaf_entries, self._chatter = deaf_entries, chatter
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self):
        os.close(self._near)
        self._thread.join()

    def _serve(self):
        with contextlib.suppress(OSError):
            self._answer()
            while self._ending == "falls silent" and os.read(self._far, 4096):
                pass
        os.close(self._far)

    def _answer(self):
        line, names = b"", self._fresh_names()
        while True:
            if not select.select([self._far], [], [], 0.01)[0]:
                self._send(self._chatter)
                continue
            for byte in os.read(self._far, 4096):
                if byte == 3 and self._ending == "hangs up at Ctrl-C":
                    return
                if byte == 1 and self._deaf_entries:
                    self._deaf_entries -= 1
                elif byte == 1:
                    self._send(PROMPT)
                elif byte == 4:
                    answer = self._run(line, names)
                    if not self._renames:
                        return
                    self._send(b"OK" + answer + b"\x04>")
                line = b"" if byte in (1, 2, 3, 4) else line + bytes([byte])

    def _rename(self, old, new):
        with contextlib.suppress(FileNotFoundError):
            os.remove(new)
        self._renames -= 1
        if self._renames:
            os.rename(old, new)

    def _send(self, data):
        while data:
            data = data[os.write(self._far, data) :]

    def _run(self, command, names):
        self.longest_command = max(self.longest_command, len(command))
        self._printed = io.StringIO(newline="\r\n")
        traceback = ""
        try:
            exec(command, names)
        except Exception as error:
            traceback = f"Traceback (most recent call last):\r\n{type(error).__name__}: {error}\r\n"
        if self._printed.getvalue() and "release_displays" not in self.events:
            self.events.append("printed on the screen")
        return f"{self._printed.getvalue()}\x04{traceback}".encode()

    def _fresh_names(self):
        def rooted(function):
            return lambda *arguments: function(
                *(f"{self._root}{a}" if a[0] == "/" else a for a in arguments)
            )

        def allocated(size):
            held = [each for each in names.values() if isinstance(each, list)]
            if size + sum(len(item or "") for each in held for item in each) > self._heap:
                raise MemoryError
            return bytes(size)

        calls = ("stat", "statvfs", "listdir", "mkdir", "rmdir", "remove")
        board_os = types.SimpleNamespace(**{name: rooted(getattr(os, name)) for name in calls})
        board_os.rename = rooted(self._rename)
        modules = {
            "os": board_os,
            "gc": types.SimpleNamespace(collect=lambda: None),  # the real one would walk our heap
            "displayio": self._module_with("release_displays"),
            "microcontroller": self._module_with("reset"),
        }
        replaced = {
            "open": rooted(open),
            "print": lambda *values: print(*values, file=self._printed),
            "bytes": allocated,
            "__import__": lambda name, *_: modules.get(name) or __import__(name),
        }
        names = {"__builtins__": vars(builtins) | replaced}
        return names

    def _module_with(self, function):
        return types.SimpleNamespace(**{function: lambda: self.events.append(function)})
