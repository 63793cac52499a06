"""A game's moves and time, its bests, the last games, and a damaged save."""

import pytest

from checks.fresh_drawing import check_fresh
from engine_games import spoil_move
from player import by_tap, change, command, names, position, press_on, skip_ahead, taps, text
from text_fit import text_faults
from winning_lines import win


def info(handheld):
    command(handheld, "Game Info")
    lines = handheld.look()["text"]
    handheld.tap("OK")
    moves, time = (next(line for line in lines if line.startswith(w)) for w in ("Moves", "Time"))
    minutes, seconds = time.split()[1].split(":")
    return int(moves.split()[1]), 60 * int(minutes) + int(seconds)


@pytest.mark.parametrize(
    ("game", "options", "said"),
    [
        ("klondike", ("winnable=on",), ""),
        ("klondike", ("draw=3", "scoring=vegas", "passes=3"), "Draw 3, Scoring Vegas, Passes 3"),
        ("montana", ("redeals=0", "random-blanks=off"), "Re-deals 0, Place Blanks Randomly Off"),
        ("spider", ("suits=4",), "Suits 4"),
    ],
)
def test_game_info_names_the_choices_that_make_this_game_differ(each_density, game, options, said):
    handheld = each_density
    handheld.open(game, 1, *options)
    handheld.shell.app.game.options[:] = bytes(len(handheld.shell.app.game.options))
    command(handheld, "Game Info")
    lines = handheld.look()["text"]
    assert " ".join(lines[lines.index("Time 0:00") + 1 : lines.index("OK")]) == said
    assert not text_faults(handheld)


@pytest.fixture
def begun(handheld):
    handheld.open("four-column", 1, "sound=off")
    handheld.wait(9000)
    handheld.tap("deck")
    return handheld


def test_the_clock_runs_from_the_first_move_and_outlasts_the_app(begun):
    begun.wait(20_000)
    taps(begun, "2D", "Applications", "4 Column")
    assert info(begun) == (2, 20)


@pytest.mark.parametrize(
    ("away", "back"),
    [
        (["Help"], ["Done"]),
        (["Menu"], ["Menu"]),
        (["Applications"], ["4 Column"]),
        (["key-power"],) * 2,
    ],
)
def test_the_clock_stops_while_the_table_is_not_in_front(begun, away, back):
    begun.wait(5000)
    taps(begun, *away)
    begun.wait(20_000)
    taps(begun, *back)
    assert info(begun) == (1, 5)


def test_the_clock_neither_paints_nor_saves(begun):
    begun.wait(11_000)
    begun.look()
    begun.cut(1)
    boots = begun.machine.boots
    begun.wait(60_000)
    assert begun.look()["bus_bytes"] == 0
    begun.wait(45_000)
    assert (begun.asleep, begun.machine.boots) == (False, boots)


@pytest.mark.parametrize(("thought", "power"), [(100_000, True), (120_500, False)])
def test_all_the_thought_before_switching_off_is_kept(begun, thought, power):
    begun.wait(thought)
    taps(begun, *["key-power"] * power)
    assert begun.shell.asleep
    begun.reboot()
    assert info(begun) == (1, thought // 1000)


@pytest.mark.parametrize("hinted", [False, True])
def test_a_win_shows_its_moves_and_time_and_an_unaided_one_keeps_them(handheld, hinted):
    deal, moves = win("four-column")
    handheld.open("four-column", deal, "sound=off")
    skip_ahead(handheld, moves[:-1])
    handheld.wait(65_000)
    taps(handheld, *["Find"] * hinted)
    by_tap(handheld, moves[-1])
    assert f"{len(moves)} moves in 1:05" in text(handheld)
    handheld.tap("OK")
    handheld.wait(5000)
    assert info(handheld) == (len(moves), 65)
    handheld.tap("New")
    handheld.reboot()
    command(handheld, "Statistics")
    fewest, best = ("\u2013", "\u2013") if hinted else (len(moves), "1:05")
    assert f"Fewest moves, unaided {fewest} Best time, unaided {best}" in text(handheld)


@pytest.fixture
def veteran(each_density):
    """Has left deals 1 to 22 of Montana, the odd ones with 5 re-deals, and then deal 22 again."""
    each_density.open("montana", 1)

    def play(game):
        for deal in [*range(1, 23), 22, 99]:
            game.choose("redeals", "5" if deal & 1 and deal < 99 else "2")
            game.start(deal)
            game.play(game.moves()[-1])
            game.seconds = 100 * 3600 if deal == 21 else 4000

    change(each_density, play)
    command(each_density, "Statistics")
    each_density.tap("Last Games")
    return each_density


def test_the_last_20_games_are_listed_and_a_tap_plays_one_again_with_its_options(veteran):
    assert names(veteran)[:3] == ["Deal 22", "Deal 22 (2)", "Deal 21"]
    assert "22 Left 1 1h06" in text(veteran)
    assert "21 Left 1 10 h+" in text(veteran)
    assert text_faults(veteran) == []
    veteran.tap("Scroll Down")
    assert names(veteran)[9:11] == ["Deal 4", "OK"]
    check_fresh(veteran)
    taps(veteran, "Deal 5", "Yes")
    assert (veteran.shell.app.game.deal, position(veteran)["redeals"]) == (5, 5)
    veteran.tap("New")
    assert position(veteran)["redeals"] == 2


def test_the_keys_reach_both_pages_of_the_last_games(veteran):
    press_on(veteran, "Deal 4", lambda *_: "down")
    press_on(veteran, "Yes")
    assert veteran.shell.app.game.deal == 4


def test_a_damaged_game_is_reported_once_and_keeps_its_statistics(begun):
    taps(begun, "New", "Yes", "deck")
    game = begun.shell.app.game
    spoil_move(game, 0, 200)
    begun.open("four-column")
    begun.wait(100)
    assert "Damaged Save" in text(begun)
    begun.reboot()
    begun.wait(100)
    assert "Damaged Save" not in text(begun)
    assert begun.look()["stats"]["played"] == 2


@pytest.mark.parametrize("way", ["Restart", "Undo"])
def test_after_a_reset_going_back_to_the_deal_takes_the_clock_to_zero(begun, way):
    begun.wait(20_000)
    command(begun, "Statistics")
    taps(begun, "Reset", "Yes", "OK")
    command(begun, way)
    assert info(begun) == (0, 0)


@pytest.mark.parametrize("way_out", ["OK", "key-b"])
def test_the_last_games_lead_back_to_the_page_of_statistics_that_was_left(handheld, way_out):
    handheld.open("klondike", 1)
    command(handheld, "Statistics")
    taps(handheld, "Choice", "Draw: 3")
    page = text(handheld)
    taps(handheld, "Last Games", way_out)
    assert text(handheld) == page
    check_fresh(handheld)


def test_the_last_games_give_no_count_of_moves_that_a_restart_has_lost(handheld):
    handheld.open("montana", 7)
    taps(handheld, "QS", "JD")
    change(handheld, lambda game: (game.restart(), game.start(8)))
    command(handheld, "Statistics")
    handheld.tap("Last Games")
    assert "7 Left -" in text(handheld)
