"""Typed text, formats, slow equations and damaged books, as a player meets them."""

import random

import pytest

from engine.equations.book import Book
from equation_pages import beside, check_screen, lines, start_with, stored, write
from player import cursor_to, names, pixels, press_on, taps, text


@pytest.fixture
def hand(request, switch_on):
    handheld = switch_on(getattr(request, "param", "pyportal"))
    handheld.tap("Calc")
    return handheld


def enter(hand, name, typed):
    hand.tap(name)
    hand.type(typed)


def test_the_loan_as_people_type_it(hand):
    hand.tap("Loan")
    enter(hand, "amount", "250 000")
    assert beside(hand, "Monthly payment") == "1498.88"
    enter(hand, "amount", "200,000")
    assert "Read as 200000" in lines(hand)
    enter(hand, "rate", "4,5")
    assert (beside(hand, "Monthly payment"), beside(hand, "Total paid")) == ("1013.37", "364813.42")
    taps(hand, "rate", "0", "years", "1", "/", "2")
    assert "Read as 0.5" in lines(hand)
    assert beside(hand, "Monthly payment") == "33333.33"
    hand.tap("rate")
    assert "amount: Read as 200000" in lines(hand)


def test_a_point_that_may_part_thousands_is_explained(hand):
    hand.tap("Loan")
    for typed, note in (("200.000", ["Read as 200"]), ("200.00", []), ("0.125", [])):
        enter(hand, "amount", typed)
        assert [line for line in lines(hand) if "Read as" in line] == note


@pytest.mark.parametrize("back", [["down", "up"], ["a"]])
def test_after_the_menu_key_the_rest_of_a_number_does_not_replace_it(hand, back):
    hand.tap("Loan")
    enter(hand, "amount", "12")
    for _ in range(2):
        hand.key("menu")
    hand.type("34")
    assert (beside(hand, "Amount"), "Tap an input first" in lines(hand)) == ("12", True)
    for key in back:
        hand.key(key)
    hand.type("56")
    assert beside(hand, "Amount") == "56"


def test_after_the_menu_key_what_is_wanted_of_an_output_does_not_go_to_an_input(hand):
    taps(hand, "Loan", "payment")
    for _ in range(2):
        hand.key("menu")
    hand.type("50")
    assert (beside(hand, "Amount"), beside(hand, "Monthly payment")) == ("200000", "50")


@pytest.mark.parametrize(
    "elsewhere",
    [[(80, 95)], ["Format", "Cancel"], ["Delete", "No"], ["Menu", "key-b"]],
)
def test_after_a_tap_elsewhere_keys_do_not_go_on_into_the_last_input(hand, elsewhere):
    hand.tap("Loan")
    enter(hand, "rate", "5.25")
    taps(hand, *elsewhere)
    hand.tap("1")
    hand.type("500")
    assert (beside(hand, "Yearly rate, %"), beside(hand, "Amount")) == ("5.25", "200000")
    assert "Tap an input first" in lines(hand)
    check_screen(hand)
    taps(hand, "Next", "7")
    assert beside(hand, "Amount") == "7"


@pytest.mark.parametrize("cursor", ["Delete", "Done", "9", "2"])
def test_enter_after_a_typed_value_goes_to_the_next_input_wherever_the_cursor_was(hand, cursor):
    hand.tap("Quadratic")
    cursor_to(hand, cursor)
    for value in "256":
        hand.type(value)
        hand.key("enter")
    assert [beside(hand, name) for name in "abc"] == ["2", "5", "6"]


def test_enter_does_not_double_a_typed_letter_that_the_cursor_was_on(hand):
    hand.tap("New")
    hand.type("N\n")
    hand.key("a")
    assert hand.look()["cursor"] == "y"
    hand.type("y")
    hand.key("enter")
    assert "yy" not in lines(hand)


def test_what_is_wanted_of_an_output_out_of_view_does_not_go_to_an_input(hand):
    write(hand, "Many", "p=a+b\nq=a*b\nr=c+d\ns=c*d\nt=a+c\nu=b+d")
    hand.type("1\n2\n3\n4\n")
    hand.tap("p")
    press_on(hand, "Scroll Down")
    hand.type("150")
    assert beside(hand, "t") == "4"


def test_a_unit_that_is_chosen_by_keys_shows_under_the_cursor(hand):
    write(hand, "Angle", "y=sin(x)")
    cursor_to(hand, "Degrees")
    before = pixels(hand)
    for key in ("a", "down", "a"):
        hand.key(key)
    assert hand.look()["cursor"] == "Radians"
    assert pixels(hand) != before


def test_a_tap_on_the_line_between_two_keys_is_not_lost(hand):
    taps(hand, "Loan", "1", (25, 107), "3")
    assert beside(hand, "Amount") == "123"


def test_a_raised_digit_begins_a_power_wherever_the_caret_is_put(hand):
    taps(hand, "New", "Lines")
    hand.type("y=b\nz=a²")
    hand.tap((150, 33))
    hand.type("³")
    assert {"y=b^3", "z=a^2"} <= set(lines(hand))


@pytest.mark.parametrize(
    ("typed", "extra"), [("1.2", ".3"), ("4e3", ".5"), ("12", "ab"), ("7", "€"), ("0" * 40, "123")]
)
def test_a_mistake_stays_until_it_is_removed(hand, typed, extra):
    taps(hand, "Ohm's Law", "V")
    hand.type(typed + extra)
    assert beside(hand, "Power, W") == "Mistake in V"
    check_screen(hand)
    hand.type("\b" * len(extra))
    assert float(beside(hand, "Current, A")) == float(typed) / 100
    hand.type(extra)
    taps(hand, "Done", "Applications", "Calc", "Ohm's Law")
    assert beside(hand, "Power, W") == "Mistake in V"


def test_other_keyboards_signs_in_the_editor(hand):
    write(hand, "Größe \xd72", "c=x²+6\xd77\u2212π÷π\nd=πr")
    assert {"Größe \xd72", "c=x^2+6*7-pi/pi", "Expected + - * / or ^ here"} <= set(lines(hand))
    hand.type("\b\b€")
    hand.tap("Done")
    assert "d=pi€" in lines(hand)
    hand.type("\b")
    taps(hand, "Done", "3")
    assert beside(hand, "c") == "50"
    hand.type("\b1.602176634e-19")
    assert "1.602176634e-19" in lines(hand)
    taps(hand, "Applications", "Calc")
    assert "Größe \xd72" in names(hand)


def test_lines_past_their_limit_are_a_mistake(hand):
    start_with(hand, ["?\tLong\ty=" + " " * 496])
    hand.tap("Long")
    hand.type("1234")
    hand.tap("Done")
    assert "The limit is 500 characters" in lines(hand)
    hand.type("\b\b\b")
    hand.tap("Done")
    assert beside(hand, "y") == "1"


def test_lines_past_the_book_s_limit_are_a_mistake(hand):
    start_with(hand, ["?\tA\ty=1", "\tB\t" + " " * 3235])
    hand.tap("A")
    hand.type("2345")
    hand.tap("Done")
    assert {"y=12345", "Full: delete another equation"} <= set(lines(hand))
    taps(hand, "Calc", "Delete", "B", "Yes", "A", "Done")
    assert beside(hand, "y") == "12345"


@pytest.mark.parametrize("padding", [3240, 3290])
def test_a_full_book_takes_an_edit_that_adds_nothing(hand, padding):
    start_with(hand, ["\tA\ty=12345", "\tB\t" + " " * padding])
    taps(hand, "Edit", "A")
    hand.key("backspace")
    hand.type("6")
    hand.tap("Done")
    assert beside(hand, "y") == "12346"


def test_lines_that_leaving_would_lose_say_so(hand):
    start_with(hand, ["?\tA\ty=1", "\tB\t" + " " * 3486])
    hand.tap("A")
    hand.type("2")
    assert "Full: this change is not saved" in lines(hand)
    hand.tap("Done")
    assert {"y=12", "Full: this change is not saved"} <= set(lines(hand))
    check_screen(hand)
    hand.type("\b")
    hand.tap("Done")
    assert beside(hand, "y") == "1"


def test_lines_that_were_cut_short_do_not_pass_for_the_whole(hand):
    start_with(hand, ["?\tA\ty=1", "\tB\t" + " " * 3483])
    hand.tap("A")
    hand.type("23456")
    taps(hand, "Calc", "Delete", "B", "Yes", "A", "Done")
    assert "y=123?" in lines(hand)


def test_another_unit_ends_the_word_that_it_was_solved(hand):
    write(hand, "Sine", "y=sin(x)")
    hand.tap("y")
    hand.type("0.5=")
    assert "Solved for x" in text(hand)
    taps(hand, "Degrees", "Radians")
    assert "Solved" not in text(hand)


def test_a_marked_mistake_is_put_out_when_the_cursor_leaves_the_lines(hand):
    taps(hand, "New", "Lines")
    hand.type("y=2x")
    hand.tap("Done")
    hand.key("down")
    shown = bytes(hand.machine.panel.rgb())
    hand.machine.call(hand.shell.redraw)
    hand.wait(50)
    assert bytes(hand.machine.panel.rgb()) == shown


@pytest.mark.parametrize("hand", ["titano", "pyportal"], indirect=True)
def test_each_equation_keeps_its_format(hand):
    write(hand, "Thirds", "y = -2/3\nbig = -1e-180/3\nwide = -1e12/3")
    hand.tap("Format")
    check_screen(hand)
    hand.tap("9 decimals")
    assert {"-0.666666667", "0.000000000", "-333333333333.333333333"} <= set(lines(hand))
    check_screen(hand)
    hand.tap("Format")
    assert hand.shell.forms[-1].stop(hand.shell.forms[-1].cursor)[0] == "9 decimals"
    taps(hand, "12 digits", "Edit", "Done", "Applications", "Calc", "Thirds")
    assert {"-0.666666666667", "-3.33333333333e-181"} <= set(lines(hand))
    check_screen(hand)
    taps(hand, "Done", "Loan")
    assert beside(hand, "Monthly payment") == "1199.10"


def test_a_slow_equation_holds_up_no_key_and_shows_no_old_answer(hand):
    start_with(hand, ["\tSlow\ty=" + "x^" * 200 + "x\nz=k\tk\t\t1\tx\t\t.5"])
    taps(hand, "Slow", "x")
    assert beside(hand, "y") == "0.641186"
    for key, shown in zip("0.7", ("0", "0.", "0.7")):
        hand.send(key)
        hand.wait(20)
        assert beside(hand, "x") == shown
    hand.wait(200)
    assert beside(hand, "y") == "…"
    taps(hand, "Menu", "key-b")
    assert beside(hand, "y") == "0.762013"
    hand.tap("k")
    hand.send("2")
    hand.wait(50)
    assert (beside(hand, "y"), beside(hand, "z"), hand.shell.animating) == ("0.762013", "2", False)


def test_a_key_sends_few_pixels(hand):
    write(hand, "", "y = 2 * x + 1 + 2 + 3 + 4 +")
    for place in ("Lines", "x"):
        hand.type("5")
        hand.look()
        hand.type("6")
        assert hand.look()["bus_bytes"] < 3000, place
        hand.tap("Done")


def test_a_changed_byte_under_a_right_checksum_is_said_once_and_keeps_the_rest(hand):
    chance, record, said = random.Random(1), b"".join(Book().snapshot()()), 0
    titles = ["Quadratic", "Loan", "Ohm's Law"]
    for _ in range(12):
        at, changed = chance.randrange(1, len(record)), bytearray(record)
        changed[at] = chance.choice(b"\t\f\n\0\xff?9")
        start_with(hand, bytes(changed))
        hand.wait(100)
        if "Damaged Save" in lines(hand):
            said += 1
            assert stored(hand, "equations") != changed
            hand.reboot()
            hand.wait(100)
        hit = record[:at].count(b"\f")
        assert set(titles[:hit] + titles[hit + 1 :]) <= set(names(hand))
        hand.tap(names(hand)[1 + hit])
    assert said >= 5


@pytest.mark.parametrize(
    "way",
    [
        ("Loan", "rate", "Format"),
        ("Edit", "Loan", "Name"),
        ("Edit", "Loan", "Labels"),
        ("New",),
        *[["Loan", "payment", "9", "9", "9", "Solve", "rate"][:end] for end in (5, 6, 7)],
    ],
)
def test_deep_sleep_returns_to_the_very_screen(switch_on, way):
    hand = switch_on("pico")
    hand.machine.processor.usb = False
    hand.shell.prefs.deep_sleep = 1
    taps(hand, "Calc", *way)
    before = bytes(hand.machine.panel.rgb())
    hand.key("power")
    hand.wait(61_000)
    assert hand.machine.deep_asleep
    hand.tap((80, 80))
    hand.settle()
    assert bytes(hand.machine.panel.rgb()) == before


def test_an_editor_that_has_been_emptied_wakes_on_the_same_equation(switch_on):
    hand = switch_on("pico")
    hand.machine.processor.usb = False
    hand.shell.prefs.deep_sleep = 1
    start_with(hand, ["\t\ty=1", "\tTwo\tz=2"])
    taps(hand, "Edit", "Untitled")
    for _ in "y=1":
        hand.key("backspace")
    hand.key("power")
    hand.wait(61_000)
    taps(hand, (80, 80), "Cancel", "Yes")
    assert beside(hand, "y") == "1"
    hand.tap("Done")
    assert "Two" in names(hand)


def test_inputs_and_the_editor_take_handwriting(hand):
    one = [(110, y) for y in range(168, 204, 3)]
    taps(hand, "Ohm's Law", "V")
    hand.stroke(*one)
    assert beside(hand, "Current, A") == "0.01"
    hand.tap("Edit")
    hand.stroke(*one)
    assert "P = V * I1" in lines(hand)
