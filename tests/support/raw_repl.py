"""A board's raw REPL at the far end of a pseudo-terminal, with a folder as its file system."""

import builtins
import contextlib
import io
import os
import threading
import types

PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
CONSOLE_BUFFER = 129


class RawRepl:
    """Answers as CircuitPython's shared/runtime/pyexec.c does. `port` is the name to open."""

    def __init__(self, root):
        import pty
        import tty

        self._far, self._near = pty.openpty()
        tty.setraw(self._near)
        self.port = os.ttyname(self._near)
        self.longest_command = 0
        self._root = root
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self):
        os.close(self._near)
        self._thread.join()
        os.close(self._far)

    def _serve(self):
        line, names = b"", self._fresh_names()
        with contextlib.suppress(OSError):
            while received := os.read(self._far, 4096):
                for byte in received:
                    if byte == 1:
                        self._send(PROMPT)
                    elif byte == 4 and not line:
                        names = self._fresh_names()
                        self._send(b"OK\r\nsoft reboot\r\n" + PROMPT)
                    elif byte == 4:
                        self._send(b"OK" + self._run(line, names) + b"\x04>")
                    line = b"" if byte in (1, 2, 3, 4) else line + bytes([byte])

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
        return f"{self._printed.getvalue()}\x04{traceback}".encode()

    def _fresh_names(self):
        def rooted(function):
            return lambda *arguments: function(
                *(f"{self._root}{a}" if a[0] == "/" else a for a in arguments)
            )

        names = ("stat", "statvfs", "listdir", "mkdir", "rmdir", "rename", "remove")
        board_os = types.SimpleNamespace(**{name: rooted(getattr(os, name)) for name in names})
        replaced = {
            "open": rooted(open),
            "print": lambda *values: print(*values, file=self._printed),
            "__import__": lambda name, *_: board_os if name == "os" else __import__(name),
        }
        return {"__builtins__": vars(builtins) | replaced}
