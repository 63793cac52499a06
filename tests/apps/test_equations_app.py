"""Equations, through the pen and the keys."""

import random
import string

import pytest

from engine.equations import book
from engine.equations.parser import parse
from engine.equations.tokens import Mistake
from equation_pages import beside, check_screen, lines, start_with, write
from player import command, names, press_on, taps, text

STOCK = ["Quadratic", "Loan", "Ohm's Law", "Tip", "Temperature", "Feet and Inches"]
LISTED = ["Calculator", *STOCK, "Done"]
DENSITIES = pytest.mark.parametrize("hand", ["titano", "pyportal"], indirect=True)


@pytest.fixture
def hand(request, switch_on):
    handheld = switch_on(getattr(request, "param", "pyportal"))
    handheld.tap("Calc")
    return handheld


def row_then_column(hand, at, name):
    places = {target[0]: target for target in hand.targets()}
    rise = places[name][2] - places[at][2] if at else 1
    on = "right" if at and places[name][1] > places[at][1] else "left"
    return "down" if rise > 0 else "up" if rise else on


def test_outputs_follow_each_key(hand):
    assert names(hand)[:11] == [*LISTED, "New", "Edit", "Delete"]
    hand.tap("Quadratic")
    for name, typed in (("a", "1"), ("b", "0"), ("c", "-")):
        hand.tap(name)
        hand.type(typed)
    assert beside(hand, "x1") == "Needs c"
    for key, root in (("4", "2"), ("e", "Needs c"), ("2", "20"), ("-", "Needs c")):
        hand.type(key)
        assert beside(hand, "x1") == root
    taps(hand, "c", "-", ".", "2", "6", "Backspace", "5", "Exp", "4")
    assert [beside(hand, name) for name in ("c", "x1", "x2")] == ["-.25e4", "50", "-50"]
    taps(hand, "Next", "0")
    assert (beside(hand, "a"), beside(hand, "x2")) == ("0", "Division by zero")
    hand.look()
    hand.type("..")
    assert hand.look()["tones"] == [[500, 70]]


def test_the_other_shipped_equations(hand):
    hand.tap("Loan")
    assert beside(hand, "Monthly payment") == "1199.10"
    hand.type("1000\n12\n1")
    assert beside(hand, "Monthly payment") == "88.85"
    taps(hand, "Done", "Ohm's Law", "V", "9")
    assert beside(hand, "Current, A") == "0.09"


def test_with_the_pen_alone(hand):
    taps(hand, "New", "Shift", "D", "i", "s", "c", "Enter", *"a=pi*r^", "Space", "3", "Left")
    taps(hand, "Backspace", "Right", "Backspace", "2", "Labels", "Shift", "R", *"im")
    taps(hand, "Label a", *"size", "Done", "Done", "2")
    assert lines(hand)[0] == "Disc"
    assert (beside(hand, "Rim"), beside(hand, "size")) == ("2", "12.5664")
    assert "r" in names(hand)


def test_with_the_keys_alone(hand):
    for name in ("New", "Name", "k", "Lines", *"y=t-u", "Labels", "Label u", "w"):
        press_on(hand, name, row_then_column)
    hand.key("b")
    hand.key("b")
    for name in ("t", "9", "u", "4"):
        press_on(hand, name, row_then_column)
    assert (lines(hand)[0], beside(hand, "w"), beside(hand, "y")) == ("k", "4", "5")
    press_on(hand, "Delete", row_then_column)
    press_on(hand, "Yes", row_then_column)
    assert names(hand)[:8] == LISTED


def test_with_a_real_keyboard(hand):
    hand.tap("Quadratic")
    hand.key("down")
    hand.type("-5\n6")
    assert [beside(hand, name) for name in ("b", "c", "x1")] == ["-5", "6", "3"]
    write(hand, "", "y = 13\nz = 5")
    hand.tap("Edit")
    for key in ("up", "right", "right", "left"):
        hand.key(key)
    hand.type("\b2")
    hand.key("up")
    hand.type("Named")
    hand.key("up")
    assert hand.look()["cursor"] == "Labels"
    hand.type("\n")
    hand.key("b")
    hand.key("b")
    assert (lines(hand)[0], beside(hand, "y")) == ("Named", "12")


@DENSITIES
def test_the_keyboard_has_every_sign_and_a_tap_places_the_caret(hand):
    hand.tap("New")
    keys = set(names(hand))
    hand.tap("Shift")
    assert set(string.ascii_letters + string.digits + "+-*/^()=._'%,") <= keys | set(names(hand))
    check_screen(hand)
    hand.type("\ny = 1\nz = 2")
    hand.tap((2, 44))
    hand.type("z")
    hand.tap((150, 33))
    hand.type("0")
    assert {"y = 10", "zz = 2"} <= set(lines(hand))


def test_a_mistake_is_pointed_at_and_the_text_kept(hand):
    write(hand, "Slip", "y = 2 x + 1")
    assert {"y = 2 x + 1", "Expected + - * / or ^ here"} <= set(lines(hand))
    field = hand.shell.forms[-1].fields[1]
    assert field.text[field.caret - field.marked : field.caret] == "x"
    hand.type("\b* x")
    assert "Expected" not in text(hand)
    taps(hand, "Done", "3")
    assert beside(hand, "y") == "7"


@pytest.mark.parametrize("way", ["Calc", "Applications", "key-power", "plug"])
def test_leaving_the_editor_keeps_the_text(hand, way):
    hand.tap("New")
    hand.type("Half\ny = (1 +")
    hand.wait(10_000) if way == "plug" else hand.tap(way)
    hand.reboot()
    taps(hand, "Applications", "Calc")
    assert beside(hand, "Half") == "unfinished"
    hand.tap("Half")
    hand.type(" 2)")
    hand.tap("Done")
    assert beside(hand, "y") == "3"
    hand.tap("Done")
    assert "unfinished" not in lines(hand)


def test_inputs_labels_and_the_angle_are_kept(hand):
    write(hand, "Wave", "y = sin(t)")
    hand.type("30")
    assert beside(hand, "y") == "0.5"
    taps(hand, "Degrees", "Radians", "Edit", "Labels")
    hand.type("Angle")
    taps(hand, "Done", "Done")
    hand.wait(10_000)
    hand.reboot()
    hand.tap("Wave")
    assert (beside(hand, "Angle"), beside(hand, "y")) == ("30", "-0.988032")
    taps(hand, "Radians", "Degrees")
    assert beside(hand, "y") == "0.5"


def test_editing_and_cancelling(hand):
    taps(hand, "Edit", "Quadratic")
    hand.type("\ns = x1 + x2")
    taps(hand, "Cancel", "No", "Done")
    assert beside(hand, "s") == "3"
    taps(hand, "Edit", "Backspace", "1", "Labels", "q", "Done", "Cancel", "Yes")
    assert (beside(hand, "s"), beside(hand, "a")) == ("3", "1")
    taps(hand, "Done", "New", "Done", "New", "q", "Cancel", "Yes", "New", "Calc")
    assert names(hand)[:8] == LISTED


def test_delete_asks_first_and_lasts(hand):
    taps(hand, "Delete", "Cancel", "Delete", "Loan")
    assert 'Delete "Loan"?' in lines(hand)
    taps(hand, "No", "Loan", "Delete", "Yes")
    assert "Loan" not in names(hand)
    for title in STOCK[:1] + STOCK[2:]:
        taps(hand, "Delete", title, "Yes")
    hand.wait(10_000)
    hand.reboot()
    taps(hand, "Applications", "Calc")
    assert lines(hand) == [
        "Equations",
        "Calculator",
        "Tap New to write an equation.",
        "Done",
        "New",
    ]


def test_names_stay_unique(hand):
    start_with(hand, [f"\t{name}\ty=1" for name in ("New", "Calc", "A", "A", "A (2)", "", " ")])
    check_screen(hand)
    assert names(hand)[1:5] == ["New (2)", "Calc (2)", "A", "A (2)"]
    write(hand, "Clash", "y = E + Done + Menu + Next")
    check_screen(hand)
    for name in ("E", "Done (2)", "Menu (2)", "Next (2)"):
        taps(hand, name, "2")
    assert beside(hand, "y") == "8"


@DENSITIES
def test_the_largest_equation(hand):
    inputs, outputs = [c + "W" * 15 for c in "abcdefgh"], [c + "W" * 9 for c in "ABCDEFGHIJKL"]
    body = [f"{name} = -1.234567e-188" for name in outputs[:-1]]
    body.append(outputs[-1] + " = " + " + ".join(inputs))
    start_with(hand, ["\t" + "W" * 24 + "\t" + "\n".join(body)])
    check_screen(hand)
    hand.tap("W" * 24)
    assert "-1.23457e-188" in lines(hand)
    taps(hand, "Scroll Down", "Scroll Down")
    check_screen(hand)
    hand.type("88888888888888\n" * 8)
    assert {"88888888888888", "7.11111e14"} <= set(lines(hand))
    for place in ("Edit", "Scroll Up", "Name", "Labels", "Scroll Down"):
        check_screen(hand)
        hand.tap(place)
    hand.type("\n" * 14 + "W" * 21)
    assert "Label " + outputs[-1] in names(hand)
    assert "The limit is 20 characters" in lines(hand)
    for place in ("Done", "Done", "Delete", "No"):
        check_screen(hand)
        hand.tap(place)


@DENSITIES
def test_every_message_fits(hand):
    chance, messages = random.Random(1), set()
    texts = ["y=1\ny", "y=x\nx", "y=sqrt", "y=" + "(" * 17, "x" * 17, " " * 501, ""]
    texts += ["".join(chance.choices("ye=1()+", k=5)) for _ in range(3000)]
    for each in texts:
        try:
            parse(each)
        except Mistake as mistake:
            messages.add(mistake.args[0])
    assert len(messages) >= 16
    assert [each for each in messages if hand.shell.screen.width(each, True) > 158] == []


def test_the_number_of_equations_is_limited(hand):
    start_with(hand, [f"\tNo. {index}\ty={index}" for index in range(book.MOST_EQUATIONS - 1)])
    write(hand, "Last", "y=1")
    taps(hand, "Done", "New")
    assert "The limit is 40 equations" in text(hand)
    taps(hand, "OK", "Scroll Up", "No. 29")
    assert beside(hand, "y") == "29"


def test_a_full_book_refuses_text_and_still_takes_inputs(hand):
    start_with(hand, [f"\t{index}\ty = x" + " " * 455 for index in range(7)])
    hand.tap("New")
    assert "space for equations is full" in text(hand)
    taps(hand, "OK", "Edit", "0", "Name")
    hand.type("x" * 7)
    assert "Full: delete another equation" in lines(hand)
    check_screen(hand)
    hand.tap("Done")
    hand.type("123456")
    assert beside(hand, "y") == "123456"


def test_an_input_with_no_room_is_worked_out_and_no_part_of_it_is_stored(hand):
    start_with(hand, ["\tA\ty = x\tx\t\t1", "\tB\t" + " " * 3480])
    hand.tap("A")
    hand.type("2345")
    assert beside(hand, "y") == "2345"
    assert "Full: this input is not saved" in lines(hand)
    taps(hand, "Done", "A")
    assert beside(hand, "y") == "Needs x"
    taps(hand, "1", "Format", "12 digits")
    assert "No Room" in lines(hand)


def test_records_that_the_editor_did_not_write(hand):
    start_with(hand, ["\tOdd\ty = ("])
    hand.tap("Odd")
    assert "y = (" in lines(hand)
    start_with(hand, b"\1junk")
    hand.wait(100)
    assert "Damaged Save" in lines(hand)
    start_with(hand, b"\4newer")
    hand.wait(100)
    taps(hand, "Keep", "Loan", "1", "Applications")
    assert hand.machine.call(lambda: hand.shell.board.store.load("equations")) == b"\4newer"


def test_help_gives_the_precision_and_the_limits(hand):
    command(hand, "Help")
    pages = []
    while text(hand) not in pages:
        pages.append(text(hand))
        hand.key("down")
    whole = " ".join(page.removeprefix("Help ").removesuffix(" Done") for page in pages)
    assert "12 significant digits" in whole
    assert f"{book.MOST_EQUATIONS} equations, or {book.TEXT_BYTES:,} characters" in whole


def test_a_monkey_breaks_nothing(hand):
    chance = random.Random(5)
    for turn in range(200):
        draw = chance.random()
        own = [name for name in names(hand)[:-11] if len(name) > 1]
        if draw < 0.4:
            hand.tap(chance.choice(own))
        elif draw < 0.55:
            hand.tap((chance.randrange(160), chance.randrange(160)))
        elif draw < 0.8:
            hand.key(chance.choice(("left", "right", "up", "down") * 3 + ("a", "b", "calc")))
        else:
            hand.type(chance.choice(("\n", "\b", "1", "-", "e", "\ny=x", "*q", "(", "é", ",5²")))
        if turn % 6 == 0:
            check_screen(hand)
