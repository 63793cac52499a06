"""`forget` frees a game's record, harms no other, and can be undone."""

import errno
import itertools

import pytest

from deploying import put, refused, succeeds
from palmtop.catalogue import record_name
from pocket_patience.commands.cli import main
from pocket_patience.common.output_file import LocalFiles
from pocket_patience.deploy.backups import read_backup
from pocket_patience.deploy.destination import Folder
from pocket_patience.flash import SAVES_FILE
from pocket_patience.flash.records import records_of, store_of, with_records

LONG = record_name("beleaguered-castle")
SAVES = {"calibration": b"c", "yukon": b"an app", "+yukon": b"a file", LONG: b"l", "+golf": b"g0"}


def saves_in(folder):
    saves = records_of(store_of((folder / SAVES_FILE).read_bytes()))
    return {name: data for name, data in saves.items() if name != "restored"}


@pytest.fixture
def board(tmp_path, monkeypatch):
    """Golf has older copies, on both sides of the ring's end."""
    monkeypatch.chdir(tmp_path)
    image = with_records(b"", SAVES)
    for number in range(1, 51):
        image = with_records(image, {"+golf": b"g%d" % number})
    return put(tmp_path / "CIRCUITPY", {SAVES_FILE: image})


@pytest.mark.parametrize(
    ("game", "record"),
    [("Golf", "+golf"), ("Beleaguered Castle", LONG), ("yukon", "yukon"), ("+yukon", "+yukon")],
)
def test_only_that_record_goes_and_restore_brings_it_back(board, capsys, game, record):
    before = saves_in(board)
    succeeds(capsys, "forget", game, "--drive", board)
    assert saves_in(board) == {name: data for name, data in before.items() if name != record}
    assert store_of((board / SAVES_FILE).read_bytes()).take_trouble() is None
    succeeds(capsys, "restore", "before-forget.json", "--drive", board)
    assert saves_in(board) == before


def test_an_added_app_goes_by_its_title(board, capsys, tmp_path):
    app = {
        "lib/apps/yukon/app.txt": "Gold Rush",
        "lib/apps/yukon/app.py": "",
        "engine/yukon.py": "",
    }
    succeeds(
        capsys, "forget", "Gold Rush", "--drive", board, "--games", put(tmp_path / "mine", app)
    )
    assert {"yukon", "+yukon"} & saves_in(board).keys() == {"+yukon"}


def test_an_interruption_never_brings_back_an_older_game(board, capsys, monkeypatch):
    write, seen = LocalFiles.write, set()

    def watched(*arguments):
        write(*arguments)
        seen.add(saves_in(board).get("+golf"))

    monkeypatch.setattr(LocalFiles, "write", watched)
    succeeds(capsys, "forget", "golf", "--drive", board)
    assert seen == {b"g50", None}


def test_the_same_command_finishes_an_interrupted_one(tmp_path, capsys, monkeypatch):
    def write_until_unplugged(*arguments):
        if not next(allowed, False):
            raise OSError(errno.EIO, "unplugged")
        LocalFiles.write(*arguments)

    monkeypatch.chdir(tmp_path)
    going = {"+golf": b"g" * 600, "yukon": b"an app"}
    staying = {"montana": b"m" * 600, "+yukon": b"a file"}
    image = with_records(with_records(b"", {"+golf": b"older"} | staying), going)
    board, undo = tmp_path / "CIRCUITPY", tmp_path / "before-forget.json"
    words = ["forget", "golf", "yukon", "--drive", str(board)]
    for cut in itertools.count():
        put(board, {SAVES_FILE: image})
        undo.unlink(missing_ok=True)
        allowed = iter([True] * cut)
        with monkeypatch.context() as patch:
            patch.setattr(Folder, "write", write_until_unplugged)
            if main(words) == 0:
                break
        assert "safe to run this command again" in capsys.readouterr().err
        assert store_of((board / SAVES_FILE).read_bytes()).take_trouble() is None
        left = saves_in(board)
        assert staying.items() <= left.items() <= (staying | going).items()
        already, _, forgot = succeeds(capsys, *words).partition("Forgot")
        for name in going:
            assert (name in already, name in forgot) == (name not in left, name in left)
        assert saves_in(board) == staying
        assert read_backup(undo) == going
    assert cut == 4  # three copies, and the note


def test_a_board_that_saved_again_between_two_runs_has_both_saves_named(board, capsys):
    """A board on a serial port restarts after each command, and opens its last game."""
    words = ["forget", "golf", "yukon", "--drive", board]
    assert "repeating" not in succeeds(capsys, *words)
    put(board, {SAVES_FILE: with_records((board / SAVES_FILE).read_bytes(), {"+golf": b"blank"})})
    assert "what it replaced is in before-forget.json.kept." in succeeds(capsys, *words)
    assert not {"+golf", "yukon"} & saves_in(board).keys()
    assert read_backup(board.with_name("before-forget.json")) == {"+golf": b"blank"}
    assert read_backup(board.with_name("before-forget.json.kept"))["+golf"] == b"g50"


def test_another_boards_saves_never_join_the_undo_file(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hers = {"+golf": b"her golf", "+spider": b"her spider"}
    first = put(tmp_path / "first", {SAVES_FILE: with_records(b"", hers)})
    second = put(tmp_path / "second", {SAVES_FILE: with_records(b"", {"+spider": b"his"})})
    succeeds(capsys, "forget", "golf", "spider", "--drive", first)
    assert "no save of +golf" in succeeds(capsys, "forget", "golf", "spider", "--drive", second)
    assert read_backup(tmp_path / "before-forget.json") == {"+spider": b"his"}
    assert read_backup(tmp_path / "before-forget.json.kept") == hers


def test_the_only_record_can_go_whatever_has_the_undo_files_name(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(put(tmp_path, {"before-forget.json": "no backup"}))
    board = put(tmp_path / "CIRCUITPY", {SAVES_FILE: with_records(b"", {"+golf": b"g"})})
    assert "Kept the old" in succeeds(capsys, "forget", "golf", "--drive", board)
    assert saves_in(board) == {}


@pytest.mark.parametrize("name", ["spider", "calibration"])
def test_one_unknown_name_changes_nothing(board, capsys, name):
    image = (board / SAVES_FILE).read_bytes()
    assert f"no save of {name!r}" in refused(capsys, "forget", "golf", name, "--drive", board)
    assert (board / SAVES_FILE).read_bytes() == image


def test_a_game_that_had_no_room_is_then_saved(switch_on, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    others = {record_name(f"game-{number}"): b"theirs" for number in range(30)}
    data = put(tmp_path / "data", {SAVES_FILE: with_records(b"", others)})
    succeeds(capsys, "forget", "Game 7", "--data", data)
    handheld = switch_on("pico", data)
    handheld.open("golf", 1)
    handheld.wait(10_000)
    assert not {"Storage Full", "Not saving", "Damaged Save"} & set(handheld.look()["text"])
    assert "+golf" in saves_in(data)


def test_a_title_that_two_saves_could_have_is_refused(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saves = {"four-column": b"the app", "+4-column": b"a file"}
    board = put(tmp_path / "CIRCUITPY", {SAVES_FILE: with_records(b"", saves)})
    assert "four-column or +4-column" in refused(capsys, "forget", "4 Column", "--drive", board)
    succeeds(capsys, "forget", "+4-column", "--drive", board)
    assert saves_in(board) == {"four-column": b"the app"}
