"""What the tests of deploy, backup and restore share."""

import os
import sys
from pathlib import Path

import pytest

from pocket_patience.commands.cli import main

PROGRAM = {
    "code.py": "import palmtop.shell\n",
    "boot.py": "# hand_over_drive()\n",
    "safemode.py": "# safe mode\n",
    "engine/game.py": "RULES = 1\n",
    "hardware/pen.py": "PEN = 1\n",
    "lib/palmtop/shell.py": "from adafruit_display_text.label import Label\n",
    "lib/apps/old/app.txt": "Old\n",
    "lib/apps/old/art/icon.bin": "icon",
    "lib/apps/old/app.py": "OLD = 1\n",
    "lib/apps/new/app.txt": "New\n",
    "lib/apps/new/app.py": "NEW = 1\n",
}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs scripts or a terminal")


def put(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def boot_out(board_id="pyportal_titano", version="10.0.3"):
    return (
        f"Adafruit CircuitPython {version} on 2025-10-17; Some Board with samd51j20\r\n"
        f"Board ID:{board_id}\r\nUID:0123456789ABCDEF\r\n"
    )


def contents(folder):
    """Each file's bytes by its path."""
    found = {}
    for at, _, names in os.walk(folder):
        prefix = "".join(f"{name}/" for name in Path(at).relative_to(folder).parts)
        for name in names:
            with open(os.path.join(at, name), "rb") as file:
                found[prefix + name] = file.read()
    return found


def succeeds(capsys, *words):
    """Run a command, and give what it printed."""
    code = main([str(word) for word in words])
    printed = capsys.readouterr()
    assert (code, printed.err) == (0, "")
    return printed.out


def refused(capsys, *words):
    """Run a command that must be bad input, and give its one message."""
    code = main([str(word) for word in words])
    message = capsys.readouterr().err
    assert (code, message.count("\n")) == (2, 1)
    return message
