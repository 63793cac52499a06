"""`forget` frees a game's record, harms no other, and can be undone."""

import pytest

from deploying import put, refused, succeeds
from palmtop.catalogue import record_name
from pocket_patience.common.output_file import LocalFiles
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


def test_an_interruption_never_brings_back_an_older_game(board, capsys, monkeypatch):
    write, seen = LocalFiles.write, set()

    def watched(*arguments):
        write(*arguments)
        seen.add(saves_in(board).get("+golf"))

    monkeypatch.setattr(LocalFiles, "write", watched)
    succeeds(capsys, "forget", "golf", "--drive", board)
    assert seen == {b"g50", None}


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
