"""What the games promise, played through the virtual touch chip and keys."""

import random
import statistics

import pytest

from checks.fresh_drawing import check_fresh
from engine_games import win
from oracle import recorded
from player import (
    WAYS,
    by_tap,
    command,
    names,
    pixels,
    position,
    press_on,
    quick_tap,
    skip_ahead,
    taps,
    text,
)
from pocket_patience.driving.places import middle_of
from pocket_patience.text_games.notation import (
    GAMES,
    describe,
    move_name,
    new_game,
    parse_move,
    rules_of,
)
from winning_lines import by_hand

every_game = pytest.mark.parametrize("game", GAMES[:3])
all_five = pytest.mark.parametrize("game", GAMES)
WIN_TITLES = {"four-column": "You Win", "montana": "Hand Complete", "four-kings": "You Win"}
ONE_WIN = {"played": 1, "won": 1}
CARD_SOUND = [1400, 12]


def play_to_a_win(handheld, game, deal, moves, way):
    handheld.open(game, deal, "sound=off")
    twin = new_game(rules_of(game), deal)
    for move in moves:
        WAYS[way](handheld, move)
        twin.play(parse_move(twin.rules, move))
        assert handheld.shell.app.game.position == twin.position, move
    assert WIN_TITLES[game] in handheld.look()["text"]
    check_fresh(handheld)
    handheld.reboot()
    seen = handheld.look()
    assert (seen["app"], seen["game"], seen["stats"]) == (game, describe(twin), ONE_WIN)


@every_game
@pytest.mark.parametrize(
    ("way", "board"), [("tap", "titano"), ("drag", "pyportal"), ("keys", "pico")]
)
def test_a_whole_game_is_won_once_and_outlasts_the_power(switch_on, game, way, board):
    play_to_a_win(switch_on(board), game, *win(game), way)


@every_game
def test_the_recorded_winning_lines_win_by_pen(handheld, game):
    for line in [line for line in recorded(game) if line["end"] == "won"]:
        handheld.open(game, 1)
        command(handheld, "Statistics")
        taps(handheld, "Reset", "Yes")
        play_to_a_win(handheld, game, line["deal"], line["moves"].split(), "tap")


@every_game
def test_the_notice_agrees_with_the_moves_in_every_recorded_position(handheld, game):
    handheld.open(game, 1)
    table = handheld.shell.app
    for line in [line for line in recorded(game) if line["numbered"]]:
        table.game.start(line["deal"])
        for move in [*line["moves"].split(), None]:
            legal = describe(table.game)["moves"]
            notice = handheld.machine.call(table.standing_notice)
            assert (notice in ("Game over", "You won!")) == (not legal)
            assert ("No moves" in notice) == (game == "montana" and legal == ["d"])
            if move:
                table.game.play(parse_move(table.game.rules, move))


@every_game
def test_a_loss_is_announced_and_saved_before_its_dialog(handheld, game):
    twin = new_game(rules_of(game), 5, {"redeals": "0"})
    line, chance = [], random.Random(1)
    while twin.moves():
        line.append(move_name(twin.rules, chance.choice(twin.moves())))
        twin.play(parse_move(twin.rules, line[-1]))
    handheld.open(game, 5, *["redeals=0"] * (game == "montana"))
    skip_ahead(handheld, line[:-1])
    by_tap(handheld, line[-1])
    assert "Game Over" in handheld.look()["text"]
    handheld.reboot()
    assert (position(handheld)["status"], handheld.look()["stats"]) == (
        "lost",
        {"played": 1, "won": 0},
    )
    assert "Game over" in text(handheld)
    handheld.tap("Undo")
    assert position(handheld)["status"] == "playing"


@all_five
def test_new_asks_only_about_a_begun_game_and_counts_nothing(handheld, game):
    deal, moves = win(game)
    handheld.open(game, deal)
    taps(handheld, "New", "New")
    assert handheld.look()["stats"] == {"played": 0, "won": 0}
    assert handheld.shell.app.game.deal != deal
    handheld.open(game, deal)
    by_tap(handheld, moves[0])
    before = position(handheld), pixels(handheld)
    taps(handheld, "New", "No")
    assert position(handheld) == before[0]
    taps(handheld, "New", "Yes")
    assert handheld.shell.app.game.deal != deal
    assert handheld.look()["stats"] == {"played": 1, "won": 0}


@every_game
def test_undo_redo_and_restart_restore_the_very_picture(each_density, game):
    handheld, (deal, moves) = each_density, win(game)
    handheld.open(game, deal)
    opening = pixels(handheld)
    for move in moves[:3]:
        by_tap(handheld, move)
    third = pixels(handheld)
    by_tap(handheld, moves[3])
    fourth = pixels(handheld)
    handheld.wait(10_000)
    handheld.reboot()
    handheld.tap("Undo")
    assert pixels(handheld) == third != fourth
    command(handheld, "Redo")
    assert pixels(handheld) == fourth
    command(handheld, "Restart")
    assert pixels(handheld) == opening
    handheld.tap("Undo")
    assert "Nothing to undo" in text(handheld)
    assert handheld.look()["stats"]["played"] == 1
    if game != "montana":  # whose default keeps only the last move
        for _ in range(4):
            command(handheld, "Redo")
        assert pixels(handheld) == fourth


def test_a_deal_number_is_tapped_or_typed_and_shown(handheld):
    handheld.open("montana", 5)
    command(handheld, "Deal Number")
    taps(handheld, "2", "4", "Backspace", "3", "OK")
    assert position(handheld) == describe(new_game(rules_of("montana"), 23))
    command(handheld, "Deal Number")
    handheld.type("0\n")
    assert "The lowest number is 1" in text(handheld)
    handheld.type("9" * 10)
    assert "The highest is 999,999,999" in text(handheld)
    handheld.type("\b\n")
    command(handheld, "Game Info")
    assert "Deal 999999999" in text(handheld)


@all_five
def test_help_has_the_same_headings_in_order(handheld, game):
    handheld.open(game, 1)
    handheld.tap("Help")
    headings, lines, page = ["Goal", "Deal", "Moves", "Scoring", "Tips"], [], None
    while page != (page := handheld.look()["text"]):
        lines += page
        handheld.tap("Scroll Down")
    assert [line for line in lines if line in headings] == headings


def test_statistics_show_a_dash_for_no_games_and_reset_only_when_confirmed(handheld):
    deal, moves = win("four-column")
    handheld.open("four-column", deal)
    command(handheld, "Statistics")
    assert "Percentage won \u2013" in text(handheld)
    handheld.tap("OK")
    skip_ahead(handheld, moves)
    command(handheld, "Statistics")
    assert "Percentage won 100% Won with hints 0 Winning streak 1 Best streak 1" in text(handheld)
    taps(handheld, "Reset", "No")
    assert handheld.look()["stats"] == ONE_WIN
    taps(handheld, "Reset", "Yes")
    assert "Games played 0" in text(handheld)


@all_five
def test_keys_alone_reach_the_menus(handheld, game):
    handheld.open(game, 3, *by_hand(game))
    by_tap(handheld, position(handheld)["moves"][-1])
    handheld.key("menu")
    press_on(handheld, "Undo")
    assert position(handheld) == describe(new_game(rules_of(game), 3))
    for key in ("menu", "right", "a"):
        handheld.key(key)
    press_on(handheld, "Fun")
    assert handheld.shell.prefs.sound == 2


@every_game
def test_normal_has_one_sound_and_off_has_none(handheld, game):
    deal, moves = win(game)
    for sound in ("normal", "off"):
        handheld.open(game, deal, f"sound={sound}")
        handheld.look()
        tones = []
        for move in moves[:10]:
            WAYS["drag"](handheld, move) if game != "montana" else handheld.tap(move)
            tones += handheld.look()["tones"]
        cards = 10 + 3 * moves[:10].count("d") * (game == "four-column")
        assert tones == [CARD_SOUND] * cards * (sound == "normal")
    taps(handheld, "Help", (80, 150), "Done", "Undo", "Menu", "Applications")
    assert handheld.look()["tones"] == []


def test_fun_draws_on_many_snippets(handheld):
    handheld.seed(1)
    handheld.open("four-column", 1, "sound=fun")
    handheld.tap("deck")
    heard = set()
    for _ in range(40):
        handheld.look()
        handheld.tap("2D")
        heard.add(str(handheld.look()["tones"]))
        handheld.tap("Undo")
    assert len(heard) >= 8


@all_five
def test_taps_during_an_animation_are_neither_lost_nor_misapplied(each_density, game):
    handheld, (deal, moves) = each_density, win(game)
    handheld.open(game, deal, *by_hand(game))
    twin, interrupted = new_game(rules_of(game), deal), []

    table, tapped = handheld.shell.app, [None]

    def hurried_tap(place):
        point = middle_of(place, handheld.targets()) if isinstance(place, str) else place
        tapped.append(table.spot_at(*point))
        if place != "deck" and tapped[-1] == tapped[-2]:
            handheld.wait(250)  # or it would be a double click
        interrupted.append(bool(handheld.shell.animating))
        quick_tap(handheld, place)

    handheld.tap = hurried_tap
    for move in moves[:11]:
        by_tap(handheld, move)
        twin.play(parse_move(twin.rules, move))
    handheld.settle()
    assert sum(interrupted) >= 4
    assert position(handheld) == describe(twin)
    check_fresh(handheld)


@all_five
def test_the_median_tapped_move_sends_a_tenth_of_a_frame_at_most(each_density, game):
    handheld, (deal, moves) = each_density, win(game)
    handheld.open(game, deal, "sound=off", *by_hand(game))
    panel, sent = handheld.machine.panel, []
    for move in moves[:-1]:
        before = panel.bus_bytes
        by_tap(handheld, move)
        sent.append(panel.bus_bytes - before)
    assert statistics.median(sent) <= 0.1 * panel.width * panel.height * 2


@all_five
def test_an_idle_table_sends_nothing(handheld, game):
    handheld.open(game, 1)
    handheld.look()
    handheld.wait(30_000)
    assert handheld.look()["bus_bytes"] == 0


@all_five
def test_only_a_dialogs_controls_and_the_silkscreen_are_targets(handheld, game):
    handheld.open(game, 1)
    silkscreen = names(handheld)[-11:]
    command(handheld, "Game Info")
    assert names(handheld) == ["OK", *silkscreen]
    assert {"Applications", "Menu", "Calc", "Find", "key-a"} <= set(silkscreen)
