"""Solving, per cents, thousands and the stock equations, as a player meets them."""

import random

import pytest

from checks.fresh_drawing import check_fresh
from engine.equations import book
from equation_pages import beside, check_screen, lines, start_with, stored, write
from player import names, press_on, taps, text

DENSITIES = pytest.mark.parametrize("hand", ["titano", "pyportal"], indirect=True)
SLOW = "\tSlow\ty=" + "sin(x)+" * 20 + "x^2\tx\t\t1"


@pytest.fixture
def hand(request, switch_on):
    handheld = switch_on(getattr(request, "param", "pyportal"))
    handheld.tap("Calc")
    return handheld


def want(hand, output, value, *then):
    hand.tap(output)
    hand.type(value)
    taps(hand, "Solve", *then)


def own(hand):
    return names(hand)[: names(hand).index("Applications")]


@DENSITIES
def test_what_can_i_borrow_at_1500_a_month(hand):
    taps(hand, "Loan", "payment")
    check_screen(hand)
    hand.type("1,500")
    assert "Read as 1500" in lines(hand)
    check_screen(hand)
    hand.tap("Solve")
    assert "Change which input?" in lines(hand)
    assert own(hand) == ["amount", "rate", "years", "Cancel"]
    check_screen(hand)
    hand.tap("amount")
    shown = [beside(hand, label) for label in ("Amount", "Monthly payment", "Total paid")]
    assert shown == ["250187.421589", "1500.00", "540000.00"]
    assert "Solved for Amount" in lines(hand)
    check_screen(hand)
    hand.tap("Undo")
    assert (beside(hand, "Amount"), beside(hand, "Monthly payment")) == ("200000", "1199.10")
    assert "Undo" not in names(hand)
    check_screen(hand)


def test_the_parser_makes_way_for_the_solver(hand):
    def loaded():
        modules = hand.machine.call(hand.shell.memory.loaded)
        return [name for name in ("parser", "solver") if "engine.equations." + name in modules]

    taps(hand, "Loan", "payment", *"1,500")
    assert loaded() == ["parser"]
    hand.tap("Solve")
    assert loaded() == []
    hand.tap("amount")
    assert (loaded(), beside(hand, "Amount")) == ([], "250187.421589")


def test_with_one_input_it_does_not_ask(hand):
    taps(hand, "Temperature", "F", "-", "4", "0", "Solve")
    assert (beside(hand, "Celsius"), beside(hand, "Kelvin")) == ("-40", "233.15")
    taps(hand, "Done", "Tip")
    want(hand, "total", "60")
    assert own(hand) == ["bill", "rate", "Cancel"]
    hand.tap("rate")
    assert beside(hand, "Tip, %") == "20"


def test_a_solved_input_keeps_the_digits_that_it_does_not_show(hand):
    write(hand, "Root", "y = x^2 - 2")
    want(hand, "y", "0")
    hand.wait(10_000)
    hand.reboot()
    hand.tap("Root")
    assert (beside(hand, "x"), beside(hand, "y")) == ("1.41421356237", "0")
    taps(hand, "x", "3")
    assert beside(hand, "y") == "7"


@pytest.mark.parametrize(
    ("output", "value", "then", "note"),
    [
        ("y", "0", ["a"], "No solution found. Try a guess."),
        ("z", "1", ["a"], "Needs k"),
        ("w", "1", [], "No input changes this"),
        ("y", "1.2.3", [], '"1.2.3" is not a number'),
        ("y", "1", ["Cancel"], None),
        ("y", "1", ["key-b"], None),
        ("y", "1", [(80, 125)], None),
    ],
)
def test_without_an_answer_nothing_changes(hand, output, value, then, note):
    start_with(hand, ["\tA\ty = b/a\nz = a + k\nw = 5\ta\t\t2\tb\t\t1"])
    hand.tap("A")
    want(hand, output, value)
    if "Cancel" in names(hand):
        taps(hand, *then)
        assert beside(hand, "y") == "0.5"
    assert note is None or note in lines(hand)
    assert (beside(hand, "a"), beside(hand, "b"), "Undo" in names(hand)) == ("2", "1", False)
    check_screen(hand)


@DENSITIES
def test_a_narrow_domain_is_found_and_a_narrow_peak_needs_a_guess(hand):
    write(hand, "Narrow", "y = ASIN(X-50)\nz = EXP(-(X-1000)^2/2)")
    want(hand, "y", "30")
    assert beside(hand, "X") == "50.5"
    want(hand, "z", ".5")
    assert "No solution found. Try a guess." in lines(hand)
    check_screen(hand)
    taps(hand, "X", *"990")
    want(hand, "z", ".5")
    assert beside(hand, "X") == "998.822589977"


def test_a_wanted_value_that_is_left_does_not_pass_for_the_output(hand):
    taps(hand, "Loan", "rate")
    hand.type("5.25")
    for way in (["years"], [(80, 95)], ["Menu", "key-b"]):
        hand.tap((140, 61))
        hand.type("1500")
        taps(hand, *way)
        assert (beside(hand, "Yearly rate, %"), beside(hand, "Monthly payment")) == (
            "5.25",
            "1104.41",
        )
        assert "Next" in names(hand)


@pytest.mark.parametrize("way", ["7", "a", "menu", "Stop"])
def test_it_shows_that_it_thinks_and_stops_at_a_key(hand, way):
    start_with(hand, [SLOW])
    taps(hand, "Slow", "y")
    before = beside(hand, "y")
    hand.type("-99")
    hand.send("\n")
    seen = set()
    for _ in range(3):
        hand.wait(300)
        seen |= {line for line in lines(hand) if line.startswith("Solving.")}
    assert len(seen) == 3
    {"Stop": hand.tap, "7": hand.send}.get(way, hand.press)(way)
    hand.wait(30)
    assert ("Stopped" in lines(hand), beside(hand, "x"), beside(hand, "y")) == (True, "1", before)
    assert not hand.shell.animating
    check_screen(hand)


def test_with_the_keys_alone(hand):
    hand.tap("Ohm's Law")
    for name in ("I", ".", "5", "Solve", "R"):
        press_on(hand, name)
    assert beside(hand, "Resistance, ohms") == "24"
    press_on(hand, "Undo")
    assert beside(hand, "Resistance, ohms") == "100"


def test_with_a_keyboard(hand):
    hand.tap("Ohm's Law")
    hand.key("down")
    hand.key("down")
    hand.type("2\n")
    hand.key("down")
    hand.type("\n")
    assert beside(hand, "Voltage, V") == "200"


def test_with_handwriting(hand):
    one, enter = (
        [(110, y) for y in range(168, 204, 3)],
        [(120 - d, 170 + d) for d in range(0, 30, 3)],
    )
    taps(hand, "Temperature", "K")
    hand.stroke(*one)
    hand.stroke(*enter)
    assert beside(hand, "Celsius") == "-272.15"
    hand.tap("Edit")
    hand.stroke(*[(50, y) for y in range(204, 168, -3)])
    hand.stroke(*[(95 + d, 185) for d in range(0, 33, 3)])
    hand.stroke(*[(50, y) for y in range(204, 168, -3)])
    hand.stroke(*one)
    assert "K = C + 273.15_!" in lines(hand)


@DENSITIES
def test_inputs_that_are_out_of_view_can_be_chosen(hand):
    inputs = "abcdfghijk"
    start_with(hand, ["\tA\ty=" + "+".join(inputs) + "".join(f"\t{n}\t\t1" for n in inputs)])
    hand.tap("A")
    want(hand, "y", "15", "Scroll Down")
    check_screen(hand)
    hand.tap("k")
    assert (beside(hand, "k"), beside(hand, "y")) == ("6", "15")
    check_screen(hand)


def test_a_per_cent_is_read_by_its_input_s_label(hand):
    taps(hand, "Loan", "rate", *"5.25%")
    assert "Read as 5.25" in lines(hand)
    assert beside(hand, "Monthly payment") == "1104.41"
    taps(hand, "years", *"5.25%")
    assert "Read as 0.0525" in lines(hand)


def test_thousands_are_grouped_and_stay_so(hand):
    taps(hand, "Loan", "Format", "Group thousands", "Format", "0 decimals", "Applications", "Calc")
    hand.tap("Loan")
    assert beside(hand, "Total paid") == "431,676"
    taps(hand, "Format", "Group thousands")
    assert beside(hand, "Total paid") == "431676"


def test_degrees_shows_only_where_there_is_an_angle(hand):
    hand.tap("Loan")
    assert "Degrees" not in names(hand) + lines(hand)
    hand.type("sin(30)")
    assert "Degrees" in names(hand)
    check_screen(hand)
    taps(hand, "amount", "1")
    assert "Degrees" not in names(hand) + lines(hand)
    write(hand, "Slope", "a = atan2(y, x)")
    assert "Degrees" in names(hand)


def test_the_stock_equations_that_a_book_lacks_are_added(hand):
    start_with(hand, ["\tloan \ty=1", "\tQuadratic\ty=2", "\tTip\ty=3"])
    taps(hand, "Menu", "Add Stock Equations")
    assert "Added: Ohm's Law, Temperature, Feet and Inches." in text(hand)
    taps(hand, "OK", "Menu", "Add Stock Equations")
    assert "The list has them all." in text(hand)
    taps(hand, "OK", "Applications", "Calc", "Tip")
    assert beside(hand, "y") == "3"
    taps(hand, "Done", "Feet and Inches")
    assert beside(hand, "Centimetres") == "177.8"


def test_a_full_book_takes_only_the_stock_that_fits(hand):
    start_with(hand, [f"\t{index}\ty=1" for index in range(book.MOST_EQUATIONS - 1)])
    taps(hand, "Menu", "Add Stock Equations")
    assert "Added: Quadratic. No room for Loan," in text(hand)
    check_screen(hand)
    start_with(hand, ["\tA\t" + " " * (book.TEXT_BYTES - 100)])
    taps(hand, "Menu", "Add Stock Equations", "OK", "Applications")
    assert book.TEXT_BYTES - 50 < len(stored(hand, "equations")) <= book.TEXT_BYTES


def test_a_book_is_written_only_once_it_has_changed(hand):
    taps(hand, "Loan", "Done", "Calculator")
    assert stored(hand, "equations") is None
    taps(hand, "List", "Menu", "Use Radians")
    hand.wait(10_000)
    taps(hand, "Menu", "Use Degrees", "Calculator")
    assert book.in_degrees(stored(hand, "equations"))


def test_a_monkey_breaks_nothing(hand):
    chance = random.Random(1)
    start_with(hand, ["\tA\tp=a*b+c\nq=sin(d)+f+g\nr=h+k\ta\t\t1\tb\t\t2\tc\t\t3\td\t\t4\th\t\t5"])
    hand.tap("A")
    for turn in range(120):
        wanted = [name for name in own(hand) if name not in ("Done", "Edit", "Delete", "Format")]
        hand.tap(chance.choice([name for name in wanted if name[0].isalpha()]))
        if chance.random() < 0.6:
            hand.type(chance.choice(("1", "7\n", "2=", "\n", "\b", "cos(0)", "5%")))
        if chance.random() < 0.2:
            hand.key(chance.choice(("up", "down", "left", "menu")))
            if "Help" in names(hand):
                hand.key("b")
        if turn % 3 == 0:
            check_screen(hand)


def test_a_key_that_changes_as_a_dialog_opens_is_not_painted_over_it(handheld):
    taps(handheld, "Calc", "Temperature", "F")
    handheld.type("5")
    handheld.tap("Format")
    check_fresh(handheld)
