"""Added games on the handheld: each keeps its own save, and harms nobody else's."""

from pathlib import Path

from deploying import put, succeeds
from palmtop.catalogue import record_name
from player import position, taps
from pocket_patience.common.paths import device_root
from pocket_patience.driving.handheld import Handheld
from pocket_patience.flash import SAVES_FILE
from pocket_patience.flash.records import records_of, store_of, with_records

YUKON = Path(__file__).parents[2] / "examples" / "yukon"
GOLF = (device_root() / "games" / "Golf.txt").read_text()
ALIKE = ["Beleaguered Castle One", "Beleaguered Castle Two", "Screen", "Calibration", "Napoléon"]


def saved(data):
    return records_of(store_of((data / SAVES_FILE).read_bytes()))


def test_long_and_odd_names_keep_their_games_through_backup_and_restore(tmp_path, capsys):
    mine = put(tmp_path / "mine", {f"{title}.txt": GOLF for title in ALIKE})
    tables = {}
    with Handheld("pico", tmp_path / "old", games=mine) as handheld:
        for deal, title in enumerate(ALIKE, 1):
            handheld.open(title, deal)
            handheld.tap("deck")
            tables[title] = position(handheld)
        handheld.wait(10_000)
        handheld.reboot()
        assert position(handheld) == tables["Napoléon"]
    assert len({str(table) for table in tables.values()}) == len(ALIKE)
    succeeds(capsys, "backup", tmp_path / "all.json", "--data", tmp_path / "old")
    succeeds(capsys, "restore", tmp_path / "all.json", "--data", tmp_path / "new")
    with Handheld("pico", tmp_path / "new", games=mine) as handheld:
        for title in ALIKE:
            taps(handheld, "Applications", title)
            assert position(handheld) == tables[title]
    with Handheld("pico", tmp_path / "new") as handheld:  # the last game's file has gone
        assert (handheld.look()["app"], handheld.machine.faults) == ("launcher", [])


def test_an_owners_yukon_wins_over_ours_and_neither_touches_the_others_save(tmp_path):
    with Handheld("pico", tmp_path, games=YUKON) as handheld:
        handheld.open("yukon", 1)
        handheld.tap("TS")
        theirs = position(handheld)
        assert isinstance(theirs["piles"], list)
    record = saved(tmp_path)["yukon"]
    with Handheld("pico", tmp_path) as handheld:
        handheld.open("yukon", 2)
        assert isinstance(position(handheld)["piles"], dict)
        assert "Damaged Save" not in handheld.look()["text"]
    assert saved(tmp_path)["yukon"] == record
    with Handheld("pico", tmp_path, games=YUKON) as handheld:
        taps(handheld, "Applications", "Yukon")
        assert (position(handheld), handheld.machine.faults) == (theirs, [])


def test_a_game_past_the_stores_limit_plays_and_says_that_it_is_not_saved(switch_on, tmp_path):
    others = {record_name(f"game-{number}"): b"theirs" for number in range(30)}
    put(tmp_path, {SAVES_FILE: with_records(b"", others)})
    handheld = switch_on("pico", tmp_path)
    handheld.open("golf", 1)
    handheld.wait(10_000)
    assert {"Storage Full", "Not saving"} <= set(handheld.look()["text"])
    handheld.open("klondike", 1)
    handheld.wait(10_000)
    assert saved(tmp_path).keys() == {*others, "klondike", "prefs", "calibration"}


def test_every_game_is_listed_with_its_record(switch_on):
    handheld = switch_on("pico", games=YUKON)
    handheld.wait(1000)  # in which the launcher loads the catalogue again
    games = handheld.machine.modules["palmtop.catalogue"].games()
    assert len(games) == 15
    assert games[0] == ("four-column", "4 Column", "four-column")
    assert ("yukon", "Yukon", "yukon") in games
    assert ("forty-thieves", "Forty Thieves", "+forty-thieves") in games
