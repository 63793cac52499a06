"""What the tests of deploy, backup and restore share."""

from pocket_patience.commands.cli import main


def boot_out(board_id="pyportal_titano", version="10.0.3"):
    return (
        f"Adafruit CircuitPython {version} on 2025-10-17; Some Board with samd51j20\r\n"
        f"Board ID:{board_id}\r\nUID:0123456789ABCDEF\r\n"
    )


def contents(folder):
    """Each file's bytes by its path."""
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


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
