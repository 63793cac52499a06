"""Deploy, backup and restore through the real mpremote, against a stand-in for the REPL."""

import errno
from contextlib import closing

import pytest
from mpremote import transport_serial

from deploying import boot_out, contents, posix_only, put, refused, succeeds
from pocket_patience.deploy import serial_board
from pocket_patience.flash.records import store_of, with_records
from raw_repl import CONSOLE_BUFFER, RawRepl

pytestmark = posix_only


@pytest.fixture(autouse=True)
def cyd(drive, source, monkeypatch):
    monkeypatch.setattr(serial_board, "ENTRY", 0.2)
    monkeypatch.setattr(transport_serial.time, "sleep", lambda seconds: None)
    monkeypatch.setattr("pocket_patience.deploy.program.libraries_for", lambda *_: {})
    put(source, {"lib/palmtop/art.bin": bytes(range(256))})
    files = {"code.py": "theirs", "settings.toml": 'WIFI = "mine"\n'}
    put(drive, files | {"boot_out.txt": boot_out("sunton_esp32_2432S028")})


@pytest.fixture
def expected(drive, tmp_path, capsys):
    twin = put(tmp_path / "twin", contents(drive))
    succeeds(capsys, "deploy", twin)
    return contents(twin)


def test_a_cyd_is_deployed_to_backed_up_and_restored(drive, expected, tmp_path, capsys):
    put(tmp_path, {"copy.bin": with_records(b"", {"montana": b"m" * 600})})
    with closing(RawRepl(drive)) as board:
        assert "restarting" in succeeds(capsys, "deploy", "--port", board.port)
        assert contents(drive) == expected
        said = succeeds(capsys, "restore", tmp_path / "copy.bin", "--port", board.port)
        assert "reset" not in said  # it has restarted
        assert "montana" in succeeds(capsys, "backup", tmp_path / "b.json", "--port", board.port)
    assert store_of((drive / "saves.bin").read_bytes()).load("montana") == b"m" * 600
    assert board.longest_command < CONSOLE_BUFFER
    assert board.events == ["release_displays", "reset"] * 3


def test_the_boards_own_rule_file_is_seen_through_the_port(drive, source, capsys):
    put(source, {"games/Café Golf.txt": "columns: 7\n"})
    put(drive, {"games/café_golf.txt": "columns: 5\n"})
    with closing(RawRepl(drive)) as board:
        assert "Your games/café_golf.txt stays" in succeeds(capsys, "deploy", "--port", board.port)


def test_a_game_is_forgotten_through_the_port(drive, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    succeeds(capsys, "deploy", drive)
    put(drive, {"saves.bin": with_records(b"", {"montana": b"m" * 600, "+golf": b"g" * 60})})
    with closing(RawRepl(drive)) as board:
        assert "+golf" in succeeds(capsys, "forget", "golf", "--port", board.port)
    store = store_of((drive / "saves.bin").read_bytes())
    assert (store.load("montana"), bool(store.load("+golf"))) == (b"m" * 600, False)
    assert "+golf" in (tmp_path / "before-forget.json").read_text()


@pytest.mark.parametrize(
    ("version", "heap", "said"),
    [
        ("10.0.3", 100, "100 KB of heap are free, and the games need 127 KB. Install CircuitPy"),
        ("9.2.9", 126, "126 KB of heap are free, and the games need 127 KB. docs/boards.md"),
        ("9.2.9", 127, "127 KB of heap are free, and the rule files' hints need 143 KB."),
        ("10.0.3", 143, None),
    ],
)
def test_every_deploy_says_if_the_heap_is_too_small(drive, capsys, version, heap, said):
    put(drive, {"boot_out.txt": boot_out("sunton_esp32_2432S028", version)})
    with closing(RawRepl(drive, heap=heap * 1024)) as board:
        for _ in range(2):
            last_line = succeeds(capsys, "deploy", "--port", board.port).splitlines()[-1]
            assert said in last_line if said else "heap" not in last_line


def test_a_board_that_is_slow_to_stop_is_asked_again(drive, expected, capsys):
    with closing(RawRepl(drive, deaf_entries=2)) as board:
        assert "b'" not in succeeds(capsys, "deploy", "--port", board.port)
    assert contents(drive) == expected


@pytest.mark.parametrize("ending", ["hangs up", "falls silent"])
@pytest.mark.parametrize("renames", [1, 3, 4, 9])
def test_a_cable_pulled_in_mid_copy_is_named_and_the_next_run_is_clean(
    drive, expected, capsys, monkeypatch, renames, ending
):
    with monkeypatch.context() as patch, closing(RawRepl(drive, renames, ending)) as board:
        patch.setattr(serial_board, "SILENCE", 0.5 if ending == "falls silent" else 10)
        message = refused(capsys, "deploy", "--port", board.port)
    assert "check the cable" in message
    assert "run this command again" in message
    with closing(RawRepl(drive)) as board:
        succeeds(capsys, "deploy", "--port", board.port)
    assert contents(drive) == expected


@pytest.mark.parametrize("chatter", [b"", b"some other firmware\r\n"])
def test_a_port_with_no_circuitpython_is_given_up_on(drive, capsys, chatter):
    with closing(RawRepl(drive, deaf_entries=99, chatter=chatter)) as board:
        assert "does not answer" in refused(capsys, "deploy", "--port", board.port)


def test_a_port_that_goes_as_the_program_stops_is_not_taken_for_a_silent_one(drive, capsys):
    with closing(RawRepl(drive, ending="hangs up at Ctrl-C")) as board:
        assert "went away" in refused(capsys, "deploy", "--port", board.port)


def test_a_board_whose_drive_the_computer_has_needs_no_port(drive, capsys, monkeypatch):
    def read_only(*_):
        raise OSError(errno.EROFS, "Read-only filesystem")

    monkeypatch.setattr(serial_board.SerialBoard, "write", read_only)
    with closing(RawRepl(drive)) as board:
        said = refused(capsys, "deploy", "--port", board.port, "--board", "cyd")
    assert ("Leave out --port" in said, "HotSync" in said) == (True, False)


def test_a_port_that_is_not_there_is_named(tmp_path, capsys):
    assert "cannot open" in refused(capsys, "deploy", "--port", tmp_path / "no-such-port")
    assert "takes a serial port" in refused(capsys, "deploy", "--port", "loop://")
