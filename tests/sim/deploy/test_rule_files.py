"""Deploy brings rule files, and never takes one from its owner."""

import pytest

from deploying import contents, put, refused, succeeds
from pocket_patience.deploy.destination import Folder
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


@pytest.fixture(params=["exact", "any case"])
def letter_case(request, monkeypatch):
    """A board's drive finds a file by any letter case, and Linux's own folders do not."""
    start = Folder.__init__

    def like_fat(self, root):
        def file(path):
            same = (each for each in root.glob("games/*") if each.name.lower() == path[6:].lower())
            return next(same, root / path) if path.startswith("games/") else root / path

        start(self, root)
        self._file = file

    if request.param == "any case":
        monkeypatch.setattr(Folder, "__init__", like_fat)


@pytest.mark.parametrize("title", ["aces up", "Aces_Up"])
def test_a_respelt_one_replaces_its_old_self(tmp_path, drive, deploy, letter_case, title):
    old = {"Aces Up.txt": "columns: 4\n", "Aces Up.icon.txt": "#\n"}
    deploy("--games", put(tmp_path / "before", old))
    new = {f"{title}.txt": "columns: 5\n", f"{title}.icon.txt": "#\n"}
    assert "stays" not in deploy("--games", put(tmp_path / "after", new))
    assert games(drive) == {OURS: RULES} | {f"games/{name}": text for name, text in new.items()}
    assert "up to date" in deploy("--games", tmp_path / "after")


@pytest.mark.parametrize("theirs", ["games/forty thieves.txt", "games/Forty_Thieves.txt"])
def test_ours_never_hides_one_that_is_spelt_otherwise(drive, deploy, letter_case, theirs):
    put(drive, {theirs: "columns: 9\n"})
    for _ in range(2):
        assert f"Your {theirs} stays" in deploy()
        assert games(drive) == {theirs: "columns: 9\n"}


def test_an_edit_on_the_drive_outlasts_a_respelling(tmp_path, drive, deploy, letter_case):
    deploy("--games", put(tmp_path / "before", {"aces up.txt": "columns: 4\n"}))
    put(drive, {"games/aces up.txt": "columns: 6\n"})
    after = put(tmp_path / "after", {"Aces Up.txt": "columns: 5\n"})
    assert "Your games/aces up.txt stays" in deploy("--games", after)
    assert games(drive) == {OURS: RULES, "games/aces up.txt": "columns: 6\n"}


def test_an_apps_file_of_any_name_is_known_again(tmp_path, drive, deploy):
    for text in ("old", "new"):
        files = {"tommy/app.txt": "Tommy\n", "tommy/app.py": "", "tommy/règles du jeu.txt": text}
        assert "kept" not in deploy("--games", put(tmp_path / "mine", files))
    assert contents(drive)["lib/apps/tommy/règles du jeu.txt"] == b"new"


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


@pytest.mark.parametrize("forms", [([], ["--source"]), (["--source"], [])])
def test_an_app_in_place_of_ours_outlasts_a_deploy_of_the_other_form(
    tmp_path, source, drive, capsys, forms
):
    def app():
        return {path: data for path, data in contents(drive).items() if "apps/new/" in path}

    mine = put(tmp_path / "mine", {"new/app.txt": "Mine", "new/app.py": "MINE = 1"})
    succeeds(capsys, "deploy", drive, "--games", mine, *forms[0])
    theirs = app()
    for form in (forms[1], forms[0], forms[1]):
        assert "stays" in succeeds(capsys, "deploy", drive, *form)
        assert app() == theirs
    for path in theirs:
        (drive / path).unlink()
    succeeds(capsys, "deploy", drive, "--source")
    assert set(app().values()) == {b"New\n", b"NEW = 1\n"}


def test_an_edit_of_an_app_in_place_of_ours_stays_after_a_plain_deploy(tmp_path, drive, deploy):
    mine = put(tmp_path / "mine", {"new/app.txt": "Mine", "new/app.py": "MINE = 1\n"})
    deploy("--games", mine)
    deploy()
    put(drive, {"lib/apps/new/app.py": "MINE = 2\n"})
    assert "app.py stays" in deploy("--games", mine)


def test_a_compiled_module_that_its_owner_has_hidden_is_not_called_used(
    tmp_path, drive, deploy, capsys
):
    mine = put(tmp_path / "mine", {"new/app.txt": "Mine", "new/app.py": "MINE = 1\n"})
    succeeds(capsys, "deploy", drive, "--games", mine)
    put(drive, {"lib/apps/new/app.py": "MINE = 2\n"})
    said = deploy()
    assert "app.py stays, and is used" in said and "app.mpy stays, but" in said


def test_an_app_may_import_rules_that_are_on_the_drive_already(tmp_path, drive, deploy):
    put(drive, {"engine/theirs.py": ""})
    mine = put(tmp_path / "mine", {"mine/app.txt": "Mine", "mine/app.py": "import engine.theirs"})
    deploy("--games", mine)
    assert (drive / "lib/apps/mine/app.py").is_file()
