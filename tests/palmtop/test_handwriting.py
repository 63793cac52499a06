"""Strokes in the writing area, through the simulated touch chip."""

import gc
import weakref
from pathlib import Path
from random import Random

import pytest

from handwriting import strokes
from handwriting.desk import LEFT, RIGHT, Desk
from handwriting.strokes import DIGIT_SIDE, DIGITS, LETTER_SIDE
from player import taps
from steady_hand import steady

PEOPLE = Path(__file__).resolve().parents[3] / "shared/strokes/digits.txt"
WAYS = strokes.shown_ways()
BEEP = [500, 70]
POINT_MS = 1500
BETWEEN_KEYS = (110, 170)
ZIGZAG = [complex(at, 6 * abs(at % 6 - 3)) for at in range(36)]


def below_screen(handheld):
    panel = handheld.machine.panel
    return panel.rgb()[3 * panel.width * panel.width :]


def test_each_stroke_of_the_help_page_is_read(each_density):
    desk = Desk(each_density)
    for x, side in ((LEFT, LETTER_SIDE), (RIGHT, DIGIT_SIDE)):
        assert "".join(desk.write(steady(character), x) for character in side) == side


def test_the_help_page_labels_its_pictures_in_their_order(handheld):
    handheld.tap("Menu")
    handheld.tap("Handwriting")
    labels = []
    for _ in range(2):
        labels += [text.lower() for text in handheld.look()["text"] if len(text) == 1]
        handheld.key("down")
    names = {"Space": " ", "Backspace": "\b", "Return": "\n", "Shift": strokes.SHIFT}
    words = [text.split()[0] for text in handheld.look()["text"]]
    assert labels + [names[word] for word in words if word in names] == list(WAYS)


def test_where_only_a_number_fits_the_whole_area_reads_digits(handheld):
    desk = Desk(handheld, "digits")
    assert "".join(desk.write(steady(digit), LEFT) for digit in DIGITS) == DIGITS


def test_the_digits_of_unseen_writers_are_read(switch_on):
    if not PEOPLE.exists():
        pytest.skip("people's digits (../shared/strokes/digits.txt) are not here")
    desk = Desk(switch_on("pico"), "digits")
    sample = strokes.unseen(strokes.read_digits(PEOPLE))[::10]
    right = sum(desk.write(stroke, RIGHT) == digit for digit, stroke in sample)
    assert right >= 0.96 * len(sample)


@pytest.mark.parametrize("x", [LEFT, RIGHT])
def test_a_scribble_enters_nothing_and_beeps(handheld, x):
    desk = Desk(handheld)
    endless = steady("o") * 8
    for scribble in (ZIGZAG, endless):
        handheld.look()
        assert desk.write(scribble, x) == ""
        assert handheld.look()["tones"] == [BEEP]


def test_a_character_that_the_form_refuses_beeps_and_is_no_key(handheld):
    desk = Desk(handheld)
    del handheld.shell.app.key  # a typed "a" would now open the first app
    handheld.look()
    desk.write(steady("a"), LEFT)
    seen = handheld.look()
    assert (seen["app"], seen["tones"]) == ("launcher", [BEEP])


@pytest.mark.parametrize("writes", ["", "digits"])
def test_a_tap_presses_the_key_under_it_and_a_stroke_never_does(each_density, writes):
    handheld = each_density
    desk = Desk(handheld, writes)
    small_ring = [at * 0.55 for at in steady("0")]
    for name, x, y, w, h in handheld.targets():
        if name.startswith("key-") and name != "key-power":
            handheld.stroke(*strokes.placed(small_ring, complex(x + w / 2, y + h / 2)))
            assert not handheld.asleep
            assert not desk.taken().startswith("key-")
            handheld.wait(POINT_MS)
            unsteady = [(x + w // 2 + step % 3, y + h // 2 + step // 2) for step in range(8)]
            handheld.stroke(*unsteady)
            assert desk.taken() == name
    handheld.tap("key-power")
    assert handheld.asleep


def test_ink_follows_the_pen_and_then_goes(each_density):
    handheld = each_density
    Desk(handheld)
    clean = below_screen(handheld)
    inked = []
    for y in range(166, 206, 2):
        handheld.move((100, y))
        inked.append(sum(map(int.__ne__, clean, below_screen(handheld))))
    assert 0 < inked[4] < inked[10] < inked[-1]
    handheld.up()
    handheld.wait(100)
    assert below_screen(handheld) == clean


def test_the_ink_of_a_refused_stroke_stays_a_while_in_red(each_density):
    def reds():
        pixels = below_screen(handheld)
        return sum(red > 240 and green < 64 for red, green in zip(pixels[::3], pixels[1::3]))

    handheld = each_density
    desk, clean = Desk(handheld), below_screen(handheld)
    assert (desk.write(ZIGZAG, RIGHT), reds() > 100) == ("", True)
    handheld.wait(POINT_MS)
    assert below_screen(handheld) == clean
    desk.write(ZIGZAG, RIGHT)
    for y in range(166, 206, 2):
        handheld.move((100, y))
    assert (reds(), below_screen(handheld) == clean) == (0, False)


def test_a_key_in_mid_stroke_leaves_no_ink_and_no_character(handheld):
    desk = Desk(handheld)
    clean = below_screen(handheld)
    for y in range(166, 206, 2):
        handheld.move((100, y))
        if y == 190:
            handheld.press("left")
    handheld.up()
    handheld.wait(100)
    assert (desk.taken(), below_screen(handheld)) == ("key-left", clean)


def test_a_stroke_to_the_top_shows_the_help_and_unloads_the_writer(handheld):
    assert handheld.shell.inputs.writer is None
    Desk(handheld)
    clean = below_screen(handheld)
    writer = weakref.ref(handheld.shell.inputs.writer)
    handheld.stroke(*((80, y) for y in range(200, 20, -4)))
    assert "Handwriting" in handheld.look()["text"]
    assert below_screen(handheld) == clean
    gc.collect()
    assert writer() is None
    handheld.open("four-column", 1)
    assert not {"palmtop.writer", "palmtop.stroke_reader"} & set(handheld.machine.modules)


def test_any_wandering_of_the_pen_is_harmless(handheld):
    desk, chance = Desk(handheld), Random(1)
    for _ in range(12):
        corners = [complex(chance.randrange(160), chance.randrange(90, 240)) for _ in range(3)]
        path = strokes.sampled([80 + 200j, *corners], chance.choice((3, 9, 40)))
        handheld.stroke(*((round(at.real), round(at.imag)) for at in path))
        assert len(desk.taken()) <= 1


def write(handheld, text, x=RIGHT):
    for character in text:
        handheld.stroke(*strokes.placed(steady(character), complex(x, 186)))


def test_a_deal_number_can_be_written(each_density):
    handheld = each_density
    handheld.open("montana", 1)
    handheld.tap("Menu")
    handheld.tap("Deal Number")
    write(handheld, "2049\b8", LEFT)
    assert "2048" in handheld.look()["text"]
    write(handheld, "\n")
    assert handheld.shell.app.game.deal == 2048


def test_just_after_a_stroke_a_tap_anywhere_in_the_writing_area_is_a_point(each_density):
    handheld = each_density
    handheld.tap("Calc")
    handheld.tap("Calculator")
    for place in ("key-b", "key-a", "key-up", "key-left", (122, 172), (28, 162), (132, 210)):
        handheld.tap("C")
        write(handheld, "3")
        handheld.wait(POINT_MS // 2)
        handheld.tap(place)
        write(handheld, "5")
        assert "3.5" in handheld.look()["text"], place


@pytest.mark.parametrize("whole", ["3", ""])
@pytest.mark.parametrize("keys", [["key-up"], ["key-a"], ["key-right", "key-right"]])
def test_a_point_that_pressed_a_key_is_not_silently_left_out(handheld, whole, keys):
    desk = Desk(handheld, "digits")
    write(handheld, whole)
    handheld.wait(POINT_MS)
    taps(handheld, *keys)
    handheld.look()
    write(handheld, "25*2")
    assert (desk.taken(), handheld.look()["tones"]) == (whole + "".join(keys), [BEEP] * 4)
    handheld.tap(keys[0])
    write(handheld, "25")
    assert desk.taken() == ("" if keys == ["key-a"] else ".25")  # A has ended the number


def test_nor_is_a_double_tap_that_fell_on_two_keys(handheld):
    desk = Desk(handheld, "digits")
    taps(handheld, (68, 210), (71, 210))
    write(handheld, "7")
    assert desk.taken() == "key-downkey-right"


def test_after_those_refusals_and_a_rest_digits_are_taken(handheld):
    desk = Desk(handheld, "digits")
    handheld.tap("key-a")
    write(handheld, "2")
    handheld.wait(POINT_MS)
    write(handheld, "25")
    assert desk.taken() == "key-a25"


@pytest.mark.parametrize("key", ["key-a", "key-left"])
def test_in_text_only_a_number_is_refused_after_a_tap_that_may_have_been_its_point(handheld, key):
    desk = Desk(handheld, "text")
    write(handheld, "1")
    handheld.wait(POINT_MS)
    handheld.tap(key)
    write(handheld, "5")
    assert (desk.taken(), handheld.look()["tones"][-1:]) == ("1" + key, [BEEP])
    handheld.tap(key)  # a point now, but the key may have moved the caret
    write(handheld, "5")
    assert desk.taken() == ""
    handheld.wait(POINT_MS)
    handheld.tap(key)
    write(handheld, "x", LEFT)
    write(handheld, "5")
    assert desk.taken() == key + "x5"


@pytest.mark.parametrize(
    ("writes", "keys"),
    [("digits", ["key-down", "key-a"]), ("text", ["key-left", "key-a"]), ("whole", ["key-right"])],
)
def test_writing_may_follow_keys_that_were_plainly_keys(handheld, writes, keys):
    desk = Desk(handheld, writes)
    taps(handheld, *keys)
    write(handheld, "5")
    assert desk.taken() == "".join(keys) + "5"


def test_in_the_editor_a_late_point_is_mended_where_the_text_is_tapped(handheld):
    taps(handheld, "Calc", "New", "Lines")
    handheld.type("y=")
    write(handheld, "3")
    handheld.wait(POINT_MS)
    taps(handheld, "key-left", BETWEEN_KEYS)
    write(handheld, "5")
    assert "y=3" in handheld.look()["text"]
    taps(handheld, (150, 34), BETWEEN_KEYS)
    write(handheld, "5")
    assert "y=3.5" in handheld.look()["text"]


def test_a_point_tapped_again_goes_into_the_input_that_is_being_written(handheld):
    taps(handheld, "Calc", "Loan", "rate")
    write(handheld, "3")
    handheld.wait(POINT_MS)
    taps(handheld, "key-down", BETWEEN_KEYS)
    write(handheld, "5")
    assert {"3.5", "30"} <= set(handheld.look()["text"])


@pytest.mark.parametrize("pace", [1, 2, 3])
def test_a_short_dash_is_a_minus_or_is_refused(each_density, pace):
    desk = Desk(each_density, "digits")
    for length in range(9, 14):
        write(each_density, "5")
        each_density.look()
        each_density.stroke(*[(x, 172) for x in [*range(100, 100 + length, pace), 100 + length]])
        assert (desk.taken(), each_density.look()["tones"]) in (("5-", []), ("5", [BEEP])), length


def test_two_taps_are_one_point_as_on_a_palm_and_a_number_may_begin_with_one(handheld):
    desk = Desk(handheld, "digits")
    for _ in range(2):
        handheld.tap((122, 172))
    write(handheld, "5")
    for _ in range(2):
        handheld.tap("key-b")
    assert desk.taken() == ".5."


def test_after_a_tap_on_the_screen_the_keys_are_keys_at_once(handheld):
    handheld.tap("Calc")
    handheld.tap("Calculator")
    write(handheld, "3")
    handheld.tap("=")
    handheld.tap("key-b")
    assert handheld.look()["app"] == "launcher"


def test_a_sum_and_an_equation_can_be_written(handheld):
    handheld.tap("Calc")
    handheld.tap("Calculator")
    write(handheld, "6.5*12=")
    assert "78" in handheld.look()["text"]
    handheld.tap("New")
    write(handheld, strokes.SHIFT + "my sum", LEFT)
    write(handheld, "2")
    assert "My sum2" in handheld.look()["text"]


def test_a_jittery_panel_still_reads_digits(switch_on):
    handheld, chance = switch_on("pico"), Random(1)
    desk = Desk(handheld, "digits")
    handheld.machine.glass.noise = lambda raw: (
        raw and tuple(round(chance.gauss(value, 15)) for value in raw)
    )
    slowly = [strokes.sampled(steady(digit), 1) for digit in DIGITS * 3]
    right = sum(desk.write(stroke, RIGHT) == digit for stroke, digit in zip(slowly, DIGITS * 3))
    assert right >= 28
