"""Input that comes at an awkward moment."""

import pytest

from checks.fresh_drawing import check_fresh
from engine_games import win
from last_move import send_winning_card
from player import (
    by_keys,
    command,
    hold,
    lift,
    names,
    position,
    press_on,
    quick_tap,
    taps,
    text,
)
from pocket_patience.text_games.notation import GAMES
from winning_lines import by_hand


@pytest.fixture
def dealt(handheld):
    handheld.open("four-column", 1)
    taps(handheld, "deck", "2D")
    return handheld


@pytest.fixture
def last_card_flying(handheld):
    send_winning_card(handheld)
    assert handheld.shell.animating
    return handheld


def test_new_still_asks_after_the_statistics_are_reset(dealt):
    command(dealt, "Statistics")
    taps(dealt, "Reset", "Yes", "OK", "New")
    assert "Yes" in names(dealt)


@pytest.mark.parametrize("press", [lambda h: h.key("a"), lambda h: h.tap("key-a")])
def test_a_key_during_the_last_flight_does_not_close_the_win(last_card_flying, press):
    press(last_card_flying)
    assert "You Win" in text(last_card_flying)


def test_power_during_the_last_flight_is_silent_and_wakes_to_the_win(last_card_flying):
    last_card_flying.key("power")
    assert not last_card_flying.shell.busy
    last_card_flying.key("power")
    assert "You Win" in text(last_card_flying)


def test_enter_on_cancel_cancels_a_deal_number(handheld):
    handheld.open("montana", 1)
    command(handheld, "Deal Number")
    handheld.type("7")
    handheld.key("left")
    handheld.key("left")
    assert handheld.look()["cursor"] == "Cancel"
    handheld.key("enter")
    assert (handheld.shell.app.game.deal, "Undo" in names(handheld)) == (1, True)


def test_a_key_in_mid_stroke_leaves_nothing_selected(dealt):
    dealt.tap("9H")
    hold(dealt, "JC")
    dealt.press("left")
    lift(dealt)
    press_on(dealt, "column2")
    assert position(dealt)["piles"][1] == []


def test_b_only_stops_show_me(dealt):
    dealt.tap("Menu")
    quick_tap(dealt, "Show Me")
    dealt.key("b")
    assert position(dealt)["stock"] == 48


@pytest.mark.parametrize("game", GAMES)
def test_the_key_cursor_keeps_up_with_moves_and_menus(handheld, game):
    deal, moves = win(game)
    handheld.open(game, deal, "sound=off", *by_hand(game))
    for move in moves[:6]:
        by_keys(handheld, move)
        handheld.key("menu")
        press_on(handheld, "Redo")
        handheld.key("menu")
        press_on(handheld, "Undo")
        check_fresh(handheld)
        handheld.key("menu")
        press_on(handheld, "Redo")
        check_fresh(handheld)
