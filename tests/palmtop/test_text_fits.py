"""No text is clipped or overlaps, on any screen, at either density, in the worst cases."""

import pytest

from engine import montana
from engine_games import win
from player import change, command, names, skip_ahead, taps
from pocket_patience.text_games.notation import GAMES
from text_fit import text_faults

RAREST_NOTICE = {
    "four-column": "Aces locked: cannot win",
    "montana": "No moves: tap Re-deal",
    "four-kings": "That pile takes no more",
    "klondike": "Game over",
    "freecell": "Only 12 cards can move",
}


def check(handheld):
    assert text_faults(handheld) == [], handheld.look()["text"]


def check_pages(handheld):
    page = None
    while page != (page := handheld.look()["text"]):
        check(handheld)
        handheld.key("down")
    handheld.tap("Done")


def to_the_limit(game):
    game.totals = [99_998, 88_888, 88_888, 88_888, 88_888, 888_888, 888_888, 2**31 - 10**7]
    game.deal = 888_888_888
    if game.rules.NAME == "montana":
        game.position[montana.HANDS : montana.STATE] = (18_518).to_bytes(3, "little")


@pytest.mark.parametrize("game", GAMES)
def test_a_games_table_menus_and_dialogs(each_density, game):
    handheld = each_density
    handheld.open(game, 1, "sound=off")
    longest = {"four-column": ["d"] * 13, "montana": ["5H"], "four-kings": ["d", "b4"] * 48}
    skip_ahead(handheld, longest.get(game, []))
    change(handheld, to_the_limit)
    check(handheld)
    for title in ("Game", "Options"):
        taps(handheld, "Menu", title)
        check(handheld)
        handheld.tap("Menu")
    for item in ("Deal Number", "Settings", "Statistics", "Game Info"):
        command(handheld, item)
        check(handheld)
        for trigger in {"Re-deals", "Level", "Undo", "Draw", "Scoring", "Choice"} & set(
            names(handheld)
        ):
            handheld.tap(trigger)
            check(handheld)
            handheld.key("b")
        if "Tips" in names(handheld):
            handheld.tap("Tips")
            check_pages(handheld)
        handheld.key("b")
    handheld.tap("Help")
    check_pages(handheld)
    for just_won in (False, True):
        handheld.shell.open("apps.table.alerts.Ending", just_won)
        handheld.settle()
        check(handheld)
        handheld.key("b")


@pytest.mark.parametrize("game", GAMES)
def test_every_notice_that_play_brings(each_density, game):
    handheld, (deal, moves) = each_density, win(game)
    handheld.open(game, deal, "sound=off", *["quick=off"] * (game in GAMES[3:]))
    table, notices = handheld.shell.app, set()
    table.notice.show = lambda text, refusal=False: notices.add(text)
    table.attempt = lambda source, target: False
    table.play = lambda move: None

    def provoke():
        spots = len(table.layout.piles)
        for first in range(spots):
            table.selected = None
            table.picker.press(first, 1)
            table.picker.press((first * 5 + 3) % spots, 1)
            table.pick(first, 1)
            table.explain(first, (first + 1) % spots) if table.top(first) >= 0 else None

    for at in range(0, len(moves), 4):
        handheld.machine.call(provoke)
        skip_ahead(handheld, moves[at : at + 4])
    notices |= {"Show Me: tap to stop", "Hint: make this move", RAREST_NOTICE[game]}
    notices |= {"Counts as played, not won: tap to stop", "No other move to suggest", table.NO_HINT}
    notices |= {"The game is over"}
    assert len(notices) > 10
    width = handheld.shell.screen.width
    assert max(map(width, notices)) <= 159  # the longest take the title's place
    beside = [notice for notice in notices if width(notice) + width(table.TITLE, True) <= 152]
    for table.notice.text in sorted(beside, key=width)[-3:]:
        check(handheld)


def test_four_kings_table_count_list_and_carp(each_density):
    handheld = each_density
    handheld.open("four-kings", 1, "sound=off")
    skip_ahead(handheld, ["d", "b4"] * 48)
    handheld.down("bottom4")
    handheld.wait(700)
    assert len(handheld.look()["text"]) > 48
    check(handheld)
    handheld.up()
    deal, moves = win("four-kings")
    handheld.open("four-kings", deal)
    for line in (moves[:1], moves[1:]):
        skip_ahead(handheld, line)
        for button in ("Table", "Count"):
            handheld.tap(button)
            check(handheld)
            handheld.tap("OK")
    handheld.shell.open("apps.four_kings.carp.Carp", True)
    handheld.wait(500)
    check(handheld)


def test_the_systems_own_screens(each_density):
    handheld = each_density
    handheld.shell.saver.charge = 100
    handheld.shell.board.battery = lambda: 100
    for app in ("HotSync", "Self-Test", "Prefs"):
        handheld.tap("Applications")
        check(handheld)
        handheld.tap(app)
        check(handheld)
    taps(handheld, "Applications", "Self-Test", "Speed")
    check(handheld)
    taps(handheld, "Applications", "Prefs")
    for trigger in ("Volume", "Auto-off", "Brightness", "Screen", "Calibrate"):
        handheld.tap(trigger)
        check(handheld)
        handheld.key("b")
    handheld.tap("Tips")
    check_pages(handheld)
    handheld.tap("Applications")
    command(handheld, "Help")
    check_pages(handheld)
    command(handheld, "About")
    check(handheld)
    for trouble in ("fault", "memory", "battery", "full", "failing", "damaged", "newer"):
        handheld.key("b")
        handheld.shell.saver.trouble = trouble
        handheld.wait(200)
        assert len(handheld.shell.forms) == 2
        check(handheld)


@pytest.mark.parametrize(
    ("x", "y", "fault"), [(150, 60, "clipped"), (40, 1, "overlaps"), (3, 58, "painted over")]
)
def test_the_check_finds_each_kind_of_fault(handheld, x, y, fault):
    launcher, screen = handheld.shell.app, handheld.shell.screen

    def paint():
        launcher.title("Pocket Patience")
        screen.text("Misplaced", x, y)
        screen.fill(0, 58, 20, 11)

    launcher.paint = paint
    assert any(fault in found for found in text_faults(handheld))
