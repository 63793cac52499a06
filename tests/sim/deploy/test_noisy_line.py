"""A byte that is lost or changed on a serial line, either way, stops the work and harms nothing."""

import errno
import os
import random
import re
from contextlib import closing

import pytest
from mpremote import transport_serial

from deploying import boot_out, contents, put, refused, succeeds
from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.serial_board import SerialBoard
from pocket_patience.flash.records import with_records
from raw_repl import CONSOLE_BUFFER, PROMPT, RawRepl

FILES = {"saves.bin": b"s" * 40, "settings.toml": b"mine"}
LONG = "é" * 40 + "!#'.txt"
STEPS = [
    ("size", "saves.bin"),
    ("size", "absent"),
    ("write", "saves.bin", b"new", 32),
    ("read", "saves.bin"),
    ("write", "new", bytes(range(100))),
    ("crc", "new"),
    ("rename", "new", LONG),
    ("remove", LONG),
]


class Line(RawRepl):
    """The stand-in as a port in memory, so that a silence takes no time.

    What is sent "out" or "back" passes through `noise(way, place, data)`.
    """

    def __init__(self, root, noise):
        self._root, self._noise, self._heap, self._renames = root, noise, 1 << 20, -1
        self.longest_command, self.events, self.sent = 0, [], {"out": 0, "back": 0}
        self._names, self._line, self._waiting = self._fresh_names(), b"", bytearray()

    def _carry(self, way, data):
        self.sent[way] += len(data)
        return self._noise(way, self.sent[way] - len(data), data)

    def write(self, data):
        for byte in self._carry("out", data):
            if byte == 1:
                self._waiting += self._carry("back", PROMPT)
            elif byte == 4:
                answer = self._run(self._line, self._names)
                self._waiting += self._carry("back", b"OK" + answer + b"\x04>")
            self._line = b"" if 1 <= byte <= 4 else self._line + bytes([byte])

    def read(self, count):
        data = bytes(self._waiting[:count])
        del self._waiting[:count]
        return data

    def inWaiting(self):  # noqa: N802
        return len(self._waiting)

    def isOpen(self):  # noqa: N802
        return True

    def close(self):
        if file := self._names.get("f"):
            file.close()


@pytest.fixture
def connect(drive, monkeypatch):
    def connected(noise=lambda way, place, data: data):
        line = Line(drive, noise)
        monkeypatch.setattr(transport_serial.serial, "serial_for_url", lambda *_, **__: line)
        return line

    monkeypatch.setattr(transport_serial.time, "sleep", lambda seconds: None)
    return connected


def one_byte(way, at, change):
    def noise(its_way, place, data):
        index = at - place
        if its_way != way or not 0 <= index < len(data):
            return data
        return data[:index] + change(data[index]) + data[index + 1 :]

    return noise


def take_steps(drive, after_each=lambda: None):
    """The answers, as far as the first failure."""
    for path in drive.iterdir():
        path.unlink()
    put(drive, FILES)
    answers = []
    try:
        with closing(SerialBoard("line")) as board:
            for method, *arguments in STEPS:
                after_each()
                answers.append(getattr(board, method)(*arguments))
    except (OSError, BadInput) as error:
        assert "check the cable" in str(error) or "does not answer" in str(error)
    return answers


@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore:invalid .*escape")
@pytest.mark.parametrize("way", ["out", "back"])
def test_no_garbled_command_is_run_and_no_garbled_answer_believed(drive, connect, way):
    clean, states = connect(), []
    right = take_steps(drive, lambda: states.append(contents(drive)))
    states.append(contents(drive))
    assert right[:4] == [40, None, None, b"s" * 32 + b"new" + b"s" * 5]
    assert len(right) == len(STEPS)
    assert clean.longest_command < CONSOLE_BUFFER - 1

    chance, stopped_at = random.Random(1), set()
    changes = [
        lambda byte: b"",
        lambda byte: bytes([byte ^ 1 << chance.randrange(8)]),
        lambda byte: bytes([chance.choice(b"\x01\x03\x04\n#'7")]),
    ]
    for at in chance.sample(range(clean.sent[way]), 150):
        connect(one_byte(way, at, chance.choice(changes)))
        answers = take_steps(drive)
        done = len(answers)
        assert answers == right[:done]
        just_opened = states[4] | {"new": b""}
        assert contents(drive) in [*states[done : done + 2], *[just_opened] * (done == 4)]
        stopped_at.add(done)
    assert stopped_at >= set(range(len(STEPS)))


@pytest.mark.parametrize(
    ("words", "sent", "arrives"),
    [
        (["deploy"], b"/saves.bin", b"/saves.bn"),
        (["deploy"], b"/settings.toml'", b"/setings.toml'"),
        (["restore", "copy.bin"], b"seek(17920", b"seek(1790"),
    ],
)
def test_a_command_says_so_and_restarts_the_board(
    drive, source, connect, tmp_path, capsys, monkeypatch, words, sent, arrives
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pocket_patience.deploy.program.libraries_for", lambda *_: {})
    put(drive, {"boot_out.txt": boot_out("sunton_esp32_2432S028"), "settings.toml": 'A = "b"\n'})
    succeeds(capsys, "deploy", drive, "--source")
    put(drive, {"saves.bin": with_records(b"", {"montana": b"m" * 600, "+golf": b"g"})})
    put(tmp_path, {"copy.bin": with_records(b"", {"spider": b"s"})})
    before = contents(drive)
    line = connect(lambda way, place, data: data.replace(sent, arrives))
    assert "garbled" in refused(capsys, *words, "--port", "line")
    assert contents(drive) == before
    assert line.events[-1] == "reset"


@pytest.mark.parametrize("during", [b"def say", b"f.write(", b"os.rename("])
def test_ctrl_c_in_mid_transfer_still_restarts_the_board(drive, connect, during):
    def ctrl_c(way, place, data):
        if way == "out" and during in data and not pressed:
            pressed.append(True)
            line._line += data[:20]
            raise KeyboardInterrupt
        return data

    pressed, line = [], connect(ctrl_c)
    before = contents(drive)
    with pytest.raises(KeyboardInterrupt), closing(SerialBoard("line")) as board:
        board.replace("new", b"text")
    assert (contents(drive), line.events[-1]) == (before, "reset")


def test_a_long_file_is_flushed_as_it_grows_so_that_a_power_cut_strands_little(connect):
    sent = []
    connect(lambda way, place, data: sent.append(data) or data)
    with closing(SerialBoard("line")) as board:
        board.write("saves.bin", bytes(3 * 8192))
    assert re.findall(rb"f\.(\w+)\(", b"".join(sent))[-6:] == [
        *[b"write", b"flush"] * 2,
        *[b"write", b"close"],
    ]


def test_a_file_that_cannot_be_looked_at_is_not_taken_for_absent(connect, monkeypatch):
    def failing(path):
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", failing)
        connect()
    with closing(SerialBoard("line")) as board, pytest.raises(OSError, match="Input/output"):
        board.size("saves.bin")
