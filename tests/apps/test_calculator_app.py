"""The calculator, through the pen and the keys."""

import random

import pytest

from equation_pages import check_screen, lines, start_with
from player import names, pixels, position, press_on, taps


@pytest.fixture
def hand(request, switch_on):
    handheld = switch_on(getattr(request, "param", "pyportal"))
    taps(handheld, "Calc", "Calculator")
    return handheld


def display(hand):
    shown = lines(hand)
    return shown[1 : shown.index("MC")]


def test_with_the_pen_and_with_a_keyboard(hand):
    taps(hand, *"0.1+0.2=")
    assert display(hand) == ["0.3"]
    taps(hand, "M+", "C", *"200+10%", "+/-", "/")
    assert display(hand) == ["M", "-220 /", "-220"]
    taps(hand, "0", "=")
    assert display(hand) == ["M", "Division by zero"]
    taps(hand, "MR", "MC", "*", "7", "CE", "8", "9", "Backspace", "=")
    assert display(hand) == ["2.4"]
    for typed, shown in (("6\xd77\n", "42"), ("c1÷8\u22121=", "-0.875"), ("3²=", "9")):
        hand.type(typed)
        assert display(hand) == [shown]


def test_a_minus_after_an_operator_is_a_sign(hand):
    for keys, shown in (("-5*-5=", "25"), ("10/-2=", "-5"), ("9--2=", "11")):
        taps(hand, "C", *keys)
        assert display(hand) == [shown]


def test_angles_are_in_the_unit_that_equations_has(hand):
    hand.type("2*cos(60)=")
    assert display(hand) == ["Degrees", "1"]
    taps(hand, "List", "Menu", "Use Radians", "Calculator")
    hand.type("sin(pi/2)=")
    assert display(hand) == ["Radians", "1"]
    check_screen(hand)


def test_the_c_key_clears_a_word_too(hand):
    hand.type("2*a")
    hand.tap("C")
    assert display(hand) == ["0"]


@pytest.mark.parametrize("hand", ["titano", "pyportal"], indirect=True)
def test_a_label_draws_the_number_and_a_menu_or_a_dialog_covers_only_its_own_place(hand):
    hand.type("12.5")
    ((label, _),) = hand.shell.app.labels
    assert (type(label).__module__, label.text) == ("adafruit_display_text.label", "12.5")
    before = pixels(hand)
    hand.tap("Menu")
    assert lines(hand).count("12.5") == 1
    hand.tap("Help")
    assert "12.5" not in lines(hand)
    check_screen(hand)
    hand.tap("Done")
    assert (display(hand), pixels(hand)) == (["12.5"], before)


def test_with_the_keys_alone(hand):
    for name in "9-2=":
        press_on(hand, name)
    assert display(hand) == ["7"]
    hand.key("b")
    assert hand.look()["app"] == "launcher"


def test_no_typed_character_is_dropped(hand):
    hand.type("1,500")
    assert display(hand) == ["Read as 1500", "1,500"]
    hand.type("ab+1=")
    assert display(hand) == ['Mistake at "ab"', "1,500ab+1"]
    hand.type("\b\b\b\b+1=")
    assert display(hand) == ["1501"]


def test_it_keeps_its_sum_and_done_returns_to_the_game(hand):
    hand.open("four-column", 1)
    hand.tap("deck")
    before = position(hand)
    taps(hand, "Calc", "Calc", "4", "M+", "1", "/", "3", "Done")
    assert position(hand) == before
    taps(hand, "Calc", "Loan", "Done", "Done")
    assert position(hand) == before
    taps(hand, "Calc", "Calculator", "*")
    hand.wait(10_000)
    hand.reboot()
    taps(hand, "3", "+", "MR", "=")
    assert display(hand) == ["M", "5"]
    taps(hand, "List", "Calc", "New", "Cancel", "Done")
    assert position(hand) == before


def test_a_record_that_makes_no_sense_is_reported_once(hand):
    start_with(hand, b"\1\t\t?\t\t\t0 0 0\t0 0 0\t0 0 0", "calculator")
    hand.tap("Calc")
    hand.wait(100)
    assert "Damaged Save" in lines(hand)
    hand.reboot()
    hand.wait(100)
    assert display(hand) == ["0"]


@pytest.mark.parametrize("hand", ["titano", "pyportal"], indirect=True)
def test_what_is_painted_key_by_key_is_what_a_fresh_drawing_shows(hand):
    chance = random.Random(1)
    for typed in ("-1.234567890123e-188", "*", "1" * 30, "W" * 40, "C"):
        hand.type(typed)
        check_screen(hand)
    for _ in range(12):
        taps(hand, *chance.choices(names(hand)[:25], k=3))
        check_screen(hand)
