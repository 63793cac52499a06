"""The moves and the time on the table."""

import pytest

from checks.fresh_drawing import check_fresh
from player import change, names, pixels, press_on, quick_tap, taps, text
from text_fit import text_faults


def show_clock(handheld):
    taps(handheld, "Applications", "Prefs", "Show Moves and Time")


def test_it_is_off_and_not_loaded_until_it_is_chosen_and_then_stays_on(handheld):
    loaded = []
    handheld.machine.on_import.append(lambda name, _: loaded.append(name))
    handheld.open("four-column", 1)
    handheld.tap("deck")
    assert ("1 move" in text(handheld), "apps.table.clock" in loaded) == (False, False)
    taps(handheld, "Applications", "Prefs")
    press_on(handheld, "Show Moves and Time")
    handheld.open("four-column")
    handheld.wait(10_000)
    handheld.reboot()
    assert ("1 move" in text(handheld), "apps.table.clock" in loaded) == (True, True)


def test_it_repaints_only_the_time_and_saves_nothing(each_density):
    handheld = each_density
    show_clock(handheld)
    handheld.open("klondike", 2, "sound=off", "quick=off")
    handheld.wait(3000)
    assert "0:00" in text(handheld)  # it starts with the first move
    taps(handheld, "deck", "deck")
    handheld.wait(11_000)
    handheld.look()
    handheld.cut(1)
    boots, rest = handheld.machine.boots, pixels(handheld, (0, 0, 134, 160))
    handheld.wait(60_000)
    look, scale = handheld.look(), handheld.machine.panel.width / 160
    assert {"2 moves", "1:11"} <= set(look["text"])
    assert 0 < look["bus_bytes"] / 60 < 2 * 26 * 13 * scale**2
    assert (handheld.machine.boots, pixels(handheld, (0, 0, 134, 160))) == (boots, rest)


def test_it_follows_undo_and_new_and_comes_back_after_a_refusal(handheld):
    show_clock(handheld)
    handheld.open("klondike", 2, "sound=off", "quick=off")
    taps(handheld, "deck", "deck", "Undo")
    assert "1 move" in handheld.look()["text"]
    handheld.tap("home1")
    handheld.machine.call(lambda: handheld.shell.app.refuse("Counts as played, not won, at all"))
    handheld.wait(1000)
    assert "0:01" not in text(handheld)
    handheld.wait(3000)
    assert {"Klondike", "1 move", "0:04"} <= set(handheld.look()["text"])
    taps(handheld, "New", "Yes")
    assert "0:00" in text(handheld)
    check_fresh(handheld)


@pytest.mark.parametrize(("board", "game"), [("pico", "four-kings"), ("titano", "four-column")])
def test_it_fits_beside_any_notice_in_a_long_game(switch_on, board, game):
    handheld = switch_on(board)
    show_clock(handheld)
    handheld.open(game, 1, "sound=off")
    table = handheld.shell.app
    for seconds, moves in ((599, 99), (36_000, 1000)):
        change(handheld, lambda game: vars(game).update(seconds=seconds, dropped=moves))  # noqa: B023
        for notice in ("Game over", "No moves: tap Re-deal", table.LOST, ""):
            handheld.machine.call(lambda: table.notice.show(notice))  # noqa: B023
            handheld.wait(20)
            check_fresh(handheld)
            hidden = table.TITLE not in text(handheld)  # it gives way
            assert all(hidden and "painted over" in fault for fault in text_faults(handheld))
            assert names(handheld).count(table.LOST) == (notice == table.LOST)
        assert str(moves) in text(handheld)


def test_a_move_that_repaints_the_whole_table_is_counted(handheld):
    show_clock(handheld)
    handheld.open("montana", 1, "sound=off")
    taps(handheld, "5H", "Re-deal", "Yes")
    check_fresh(handheld)
    taps(handheld, "Undo")
    check_fresh(handheld)
    handheld.open("pyramid", 1, "sound=off", "quick=off")
    taps(handheld, "deck", "deck")
    handheld.shell.later(handheld.shell.app.begin, 2)
    handheld.settle()
    check_fresh(handheld)


def test_a_dialog_that_opens_as_a_move_lands_leaves_it_counted(handheld):
    taps(handheld, "Prefs", "Show Moves and Time")
    handheld.open("four-column", 1)
    handheld.tap("deck")
    quick_tap(handheld, "deck")
    handheld.wait(40)
    handheld.shell.later(handheld.shell.app.new)
    handheld.wait(60)
    assert {"New Game", "2 moves"} <= set(handheld.look()["text"])
