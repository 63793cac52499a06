"""The launcher's pages, and what it makes of the files in games/."""

import shutil

import pytest

from checks.fresh_drawing import check_fresh
from deploying import put
from palmtop.catalogue import name_of, rule_files
from player import names, pixels, taps, text
from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import device_root
from pocket_patience.virtual import drive
from text_fit import text_faults

FIRST = ["4 Column", "Montana", "Four Kings", "Klondike", "FreeCell"]
FIRST += ["Canfield", "Forty Thieves", "Golf", "Pyramid"]
ICON = "..##..\n.#**#.\n#++++#\n######\n"


def page(handheld):
    found = names(handheld)
    return found[: found.index("Scroll Up")]


def every_title(handheld):
    titles = []
    while page(handheld)[0] not in titles:
        titles += page(handheld)
        handheld.tap("Applications")
    return titles


def icon(handheld, title):
    handheld._pen.turn_to(title)
    _, x, y, _, _ = next(target for target in handheld.targets() if target.name == title)
    screen = handheld.shell.screen
    across, down = (range(screen.px(at), screen.px(at + 32)) for at in (x + 10, y - 7))
    return [[screen.bitmap[column, row] for column in across] for row in down[len(down) // 3 :]]


@pytest.fixture
def with_files(switch_on, tmp_path, monkeypatch):
    """A handheld with these files copied into games/, unchecked, as onto a board's drive."""

    def make(files, board="pico"):
        shutil.copytree(device_root() / "games", tmp_path / "games")
        put(tmp_path / "games", files)
        installed = drive._installed
        monkeypatch.setattr(
            drive,
            "_installed",
            lambda name: tmp_path / name if name.startswith("games") else installed(name),
        )
        return switch_on(board)

    return make


def test_applications_and_the_arrows_turn_the_pages(each_density):
    handheld = each_density
    assert page(handheld) == FIRST
    assert set(FIRST) <= set(handheld.look()["text"])  # none is cut short
    for button, number in [("Scroll Up", 1), ("Applications", 2), ("Scroll Down", 3)]:
        handheld.tap(button)
        assert f"{number} of 3" in text(handheld)
        assert text_faults(handheld) == []
        check_fresh(handheld)
    taps(handheld, "Scroll Down", "Scroll Up")
    assert "2 of 3" in text(handheld)
    taps(handheld, "Applications", "Applications")
    assert page(handheld) == FIRST


def test_the_key_cursor_goes_from_page_to_page(handheld):
    moves = [("left", "Self-Test"), ("right", "4 Column"), ("right", "Montana")]
    moves += [("down", "FreeCell"), ("down", "Golf"), ("down", "Seahaven"), ("up", "Golf")]
    moves += [("right", "Pyramid"), ("right", "Scorpion"), ("home", "HotSync")]
    moves += [("up", "Calculator"), ("left", "Yukon")]
    for key, name in moves:
        handheld.key(key)
        assert handheld.look()["cursor"] == name
    check_fresh(handheld)


def test_it_opens_on_the_page_that_was_left_even_after_a_power_cut(handheld):
    taps(handheld, "Calculator", "Done")
    assert "2 of 3" in text(handheld)
    handheld.tap("Applications")
    handheld.wait(10_000)
    handheld.reboot()
    assert "3 of 3" in text(handheld)


def test_a_name_that_is_on_no_page_is_refused_with_all_that_are(handheld):
    with pytest.raises(BadInput, match=r"4 Column.*Yukon.*Self-Test"):
        handheld.tap("Bridge")
    assert page(handheld) == FIRST


def test_every_icon_is_its_own(with_files):
    handheld = with_files({"Plain.txt": ""})
    icons = [str(icon(handheld, title)) for title in every_title(handheld)]
    assert len(set(icons)) == len(icons) == 21


def test_an_app_with_no_code_is_not_taken_for_a_rule_file(each_density):
    handheld = each_density
    handheld.shell.switcher.catalogue = "9\tmy-game\tMy Game\t"  # as its app.txt alone would
    handheld.machine.call(handheld.shell.redraw)
    handheld.tap("My Game")
    assert "This app has no code. Its folder needs an app.py." in text(handheld)
    assert not text_faults(handheld)
    handheld.tap("Done")
    assert handheld.look()["app"] == "launcher"


def test_stray_files_harm_nothing(with_files):
    strays = ["._Golf.txt", ".DS_Store", "README.txt", "Read Me.TXT", "notes.md", ".txt", "~$x.txt"]
    clashes = ["klondike.txt", "Prefs.txt", "Launcher.txt", "forty_thieves.txt", "'.txt"]
    games = [
        "FOO.TXT",
        "Napoléon.txt",
        "蜘蛛.txt",
        "100% {x}.txt",
        "W" * 200 + ".txt",
        "Screen.txt",
    ]
    games += ["Table.txt", "Patience.txt"]
    handheld = with_files(dict.fromkeys(strays + clashes + games, b"\0\xff"))
    titles = every_title(handheld)
    assert titles[:5] == FIRST[:5]
    assert len(titles) == len(set(titles)) == 20 + len(games)
    assert {"Forty Thieves", *(file[:-4] for file in games)} <= set(titles)


@pytest.mark.parametrize("board", ["pico", "titano"])
def test_a_typed_icon_is_drawn_however_it_was_saved(with_files, board):
    untidy = "\ufeff\r\n" + ICON.replace(".", " ").replace("#", "X").replace("\n", " \r\n")
    bad = {"C": b"BM\0\0", "D": b"\xff\xfe#", "E": "#" * 33, "F": "#\n" * 23, "G": ""}
    icons = {"A": ICON, "B": untidy, "I": ICON.replace("\n", "\r")} | bad
    files = {f"A{key}.txt": "" for key in "ABCDEFGHI"}
    files |= {f"a{key}.Icon.txt": data for key, data in icons.items()}
    files |= {f"art/AH-{width}.bin": b"\xff\x0f\x09\0" for width in (240, 320)}
    handheld = with_files(files, board)
    drawn = icon(handheld, "AA")
    assert icon(handheld, "AB") == icon(handheld, "AI") == drawn
    if board == "titano":
        rows = ["".join(".#+*"[value] for value in row[::2]).strip(".") for row in drawn[::2]]
        assert [row for row in rows if row] == [row.strip(".") for row in ICON.split()]
    before = pixels(handheld)
    taps(handheld, "Find", "OK")  # which repaints a part of it
    assert pixels(handheld) == before
    check_fresh(handheld)
    for key in "CD":
        assert icon(handheld, "A" + key) == icon(handheld, "AG") != drawn
    assert icon(handheld, "AE") == icon(handheld, "AF") == icon(handheld, "AH")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Forty  Thieves ", "forty-thieves"),
        ("Will o' the Wisp", "will-o-the-wisp"),
        ("Will o\u2019 the Wisp", "will-o-the-wisp"),
        ("St. Helena", "st-helena"),
        ("Napoléon", "napole9on"),
    ],
)
def test_a_title_has_one_name(title, name):
    assert name_of(title) == name_of(name) == name


def test_there_is_a_limit_to_the_list():
    assert len(rule_files([f"{number}.txt" for number in range(300)])) == 100
