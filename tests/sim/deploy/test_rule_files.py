"""Deploy brings rule files, and never takes one from its owner."""

import pytest

from deploying import contents, put, refused, succeeds
from pocket_patience.flash.records import RULE_FILES_SAVED, records_of, store_of, with_records

OURS = "games/Forty Thieves.txt"
RULES = "decks: 2\ncolumns: 10\n"


@pytest.fixture
def deploy(source, drive, capsys):
    put(source, {OURS: RULES})
    return lambda *more: succeeds(capsys, "deploy", "--source", drive, *more)


def games(drive):
    return {path: data.decode() for path, data in contents(drive).items() if "games/" in path}


def test_ours_is_written_and_kept_up_to_date(source, drive, deploy):
    deploy()
    put(drive, {OURS: "\ufeff" + RULES.replace("\n", "\r\n")})  # only saved again
    put(source, {OURS: RULES + "cells: 1\n"})
    deploy()
    assert games(drive) == {OURS: RULES + "cells: 1\n"}
    assert "up to date" in deploy()


@pytest.mark.parametrize("edit", [RULES + "cells: 2\n", "decks: 2", "decks: 2\n", "nonsense"])
def test_an_edit_stays_even_when_ours_changes(source, drive, deploy, edit):
    deploy()
    put(drive, {OURS: edit})
    for newer in (RULES, RULES + "cells: 1\n", RULES):
        put(source, {OURS: newer})
        assert f"Your {OURS} stays" in deploy()
        assert games(drive) == {OURS: edit}


def test_one_that_was_there_before_ours_stays(drive, deploy):
    theirs = {OURS: "columns: 9\n", "games/Mine.txt": "columns: 5\n"}
    put(drive, theirs)
    deploy()
    deploy()
    assert games(drive) == theirs


def test_it_says_when_there_are_more_than_a_board_saves(tmp_path, deploy):
    offered = {f"+{number}": b"a game" for number in range(40)}
    assert len(records_of(store_of(with_records(b"", offered)))) == RULE_FILES_SAVED
    mine = put(tmp_path / "mine", {f"Game {number}.txt": RULES for number in range(29)})
    assert "forget" not in deploy("--games", mine)
    other = put(tmp_path / "other", {"One More.txt": RULES, "One More.icon.txt": "#"})
    assert "has 31 rule files, and saves only the first 30" in deploy("--games", other)


def test_one_that_a_power_cut_left_empty_is_mended(drive, deploy):
    deploy()
    put(drive, {OURS: ""})
    deploy()
    assert games(drive) == {OURS: RULES}


@pytest.mark.parametrize("title", ["Will o' the Wisp", "Napoléon", "Forty Thieves"])
def test_what_games_brought_outlasts_a_plain_deploy_and_can_be_updated(
    tmp_path, drive, deploy, title
):
    mine, path = tmp_path / "mine", f"games/{title}.txt"
    for rules in ("columns: 5\n", "columns: 6\n"):
        put(mine, {f"{title}.txt": rules, f"{title}.icon.txt": "##\n"})
        deploy("--games", mine)
        assert "up to date" in deploy("--games", mine)
        deploy()
        deploy()
        assert games(drive) == {OURS: RULES, path: rules, f"games/{title}.icon.txt": "##\n"}
    put(drive, {path: "columns: 7\n"})
    assert f"Your {path} stays" in deploy("--games", mine)
    assert games(drive)[path] == "columns: 7\n"


def test_deleting_an_added_one_brings_ours_back(tmp_path, source, drive, deploy):
    deploy("--games", put(tmp_path / "mine", {"forty-thieves.TXT": "columns: 5\n"}))
    assert games(drive) == {OURS: "columns: 5\n"}
    (drive / OURS).unlink()
    deploy()
    put(source, {OURS: "columns: 8\n"})
    deploy()
    assert games(drive) == {OURS: "columns: 8\n"}


def test_an_added_app_stays_through_a_plain_deploy(tmp_path, drive, deploy):
    files = {"tommy/app.txt": "Tommy\n", "tommy/app.py": "A = 1\n", "tommy.py": "NAME = 1\n"}
    deploy("--games", put(tmp_path / "mine", files))
    assert "What you added stays: lib/apps/tommy, engine/tommy.py" in deploy()
    assert contents(drive)["engine/tommy.py"] == b"NAME = 1\n"


def test_a_mistake_is_named_and_the_rest_is_deployed(tmp_path, drive, deploy):
    mine = put(tmp_path / "mine", {"Bad.txt": "\ncolums: 5\n"})
    assert f"Bad will not open. {mine / 'Bad.txt'}, line 2:" in deploy("--games", mine)
    assert OURS in games(drive)


def test_a_bad_folder_writes_nothing(tmp_path, source, drive, capsys):
    before = contents(drive)
    assert "nowhere" in refused(capsys, "deploy", drive, "--games", tmp_path / "nowhere")
    assert contents(drive) == before
