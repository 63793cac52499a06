"""Half-typed text and a sum in progress, when the heap runs out at any key."""

import pytest

from equation_pages import beside, lines, start_with
from handwriting import strokes
from player import command, taps
from steady_hand import steady


def short_of_heap(hand):
    """The front form takes the next key, and then the heap runs out."""
    form = hand.shell.forms[-1]
    take = form.key

    def key(key):
        take(key)
        raise MemoryError

    form.key = key


def type_short_of_heap(hand, text):
    boots = hand.machine.boots
    for key in text:
        short_of_heap(hand)
        hand.type(key)
        hand.settle()
    assert hand.machine.boots == boots + len(text)


@pytest.mark.parametrize(("typed", "shown"), [("2*cos(60)=", "1"), ("6*-2¹⁰=", "-6144")])
def test_a_sum(handheld, typed, shown):
    taps(handheld, "Calc", "Calculator")
    type_short_of_heap(handheld, typed)
    assert shown in lines(handheld)[: lines(handheld).index("MC")]


def test_an_input(handheld):
    taps(handheld, "Calc", "Ohm's Law", "V")
    type_short_of_heap(handheld, "2¹⁰+1")
    assert beside(handheld, "Current, A") == "10.25"


def test_a_value_that_is_wanted_of_an_output(handheld):
    taps(handheld, "Calc", "Temperature", "F")
    type_short_of_heap(handheld, "212\n")
    handheld.wait(1000)
    assert beside(handheld, "Celsius") == "100"


def test_the_input_that_is_tapped_to_be_solved_for_after_scrolling(handheld):
    inputs = "abcdfghjkm"
    typed = "".join(f"\t{name}\t\t1" for name in inputs)
    start_with(handheld, ["\tSum\ty=" + "+".join(inputs) + typed])
    taps(handheld, "Sum", "y", "5", "Solve", "Scroll Down")

    def no_room():
        raise MemoryError

    form = handheld.shell.forms[-1]
    form.controls = [each._replace(action=(no_room,)) for each in form.controls]
    handheld.tap("m")
    handheld.wait(1000)
    assert handheld.machine.boots == 2
    assert "Solved for m" in lines(handheld)


def test_lines_that_the_book_has_no_room_for(handheld):
    start_with(handheld, ["?\tA\ty=1", "\tB\t" + " " * 3485])
    handheld.tap("A")
    type_short_of_heap(handheld, "2345")
    assert {"y=12345", "Full: this change is not saved"} <= set(lines(handheld))


def test_a_deal_number(handheld):
    handheld.open("four-column", 1)
    command(handheld, "Deal Number")
    type_short_of_heap(handheld, "1,982\n")
    assert handheld.shell.app.game.deal == 1982


def test_a_stroke_that_found_no_heap_for_handwriting_is_not_taken_again_as_a_point(handheld):
    def no_heap():
        if inputs.owner:
            raise MemoryError

    taps(handheld, "Calc", "Calculator", "7")
    inputs = handheld.shell.inputs
    inputs.writer, inputs._load_writer = None, no_heap
    handheld.tap((110, 170))  # all that is heard of a stroke while a module loads
    handheld.wait(5000)
    assert (handheld.machine.boots, lines(handheld)[:3]) == (2, ["Calculator", "7", "MC"])


def test_a_stroke_that_is_cut_short_is_never_read_as_another(handheld):
    taps(handheld, "Calc", "Calculator", "7")
    two = steady("2")
    points = strokes.placed(two, 110 + 186j)

    def no_ink(*_):
        raise MemoryError

    for point in points[:-3]:
        handheld.move(point)
    handheld.shell.inputs.writer._line = no_ink
    for point in points[-3:]:
        handheld.move(point)
    handheld.up()
    handheld.wait(5000)
    assert (handheld.machine.boots, lines(handheld)[:3]) == (2, ["Calculator", "7", "MC"])
