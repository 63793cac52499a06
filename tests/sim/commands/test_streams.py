"""Standard output and error that are closed, full, or left by their reader."""

import os
import subprocess
import sys

import pytest

from pocket_patience.common.paths import device_root

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


@pytest.fixture
def command(tmp_path):
    """Runs a command line with its redirections. Standard output is a pipe that nobody reads."""
    reading, writing = os.pipe()
    os.close(reading)

    def run(line):
        done = subprocess.run(
            ["sh", "-c", f'PYTHONUNBUFFERED= "$0" -P -m pocket_patience {line}', sys.executable],
            input="look\nshot after.png\n",
            stdout=writing,
            stderr=subprocess.PIPE,
            text=True,
            cwd=tmp_path,
            check=False,
        )
        return done.returncode, done.stderr

    yield run
    os.close(writing)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("replay klondike", 141),
        ("--help", 141),
        ("replay klondike >&-", 0),
        ("replay nonsense 2>&1", 2),
        ("replay nonsense 2>&-", 2),
        ("autoplay four-column --deals 1 <&- >&- 2>&-", 0),
    ],
)
def test_a_lost_stream_ends_a_command_in_silence(command, line, code):
    assert command(line) == (code, "")


def test_bad_input_after_lost_output_is_still_one_line(command):
    code, said = command("replay klondike nonsense --json")
    assert (code, said.count("\n"), "is not a move" in said) == (2, 1, True)


def test_a_script_stops_when_its_reader_has_left(command, tmp_path):
    assert command("run - --board pico") == (141, "")
    assert not (tmp_path / "after.png").exists()


def test_a_deploy_is_finished_though_its_reader_has_left(command, tmp_path):
    (tmp_path / "code.py").write_text("mine = True")  # deploy says at once that it keeps this
    assert command("deploy . --board titano --source") == (141, "")
    assert (tmp_path / "code.py").read_text() == (device_root() / "code.py").read_text()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["replay klondike", "--version"])
def test_output_to_a_full_disk_is_said_in_one_line(command, line):
    code, said = command(f"{line} >/dev/full")
    assert (code, said.count("\n"), "cannot write the output" in said) == (2, 1, True)
