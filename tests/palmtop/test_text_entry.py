"""Fields, and the dialog that asks for a number."""

import random

import pytest

from equation_pages import check_screen, lines
from player import command, taps


def test_a_field_that_is_edited_breaks_its_rows_as_a_new_one_does(each_density):
    chance = random.Random(1)
    taps(each_density, "Calc", "New")
    field = each_density.shell.forms[-1].fields[1]
    for _ in range(1500):
        field.move(chance.choice((field.caret,) * 4 + (chance.randrange(len(field.text) + 1),)))
        text, at = field.text, field.caret
        typed = text[:at] + chance.choice(["W", "W", "i", "é", "x" * 9] * 4 + [" ", "+", "*", "\n"])
        if chance.random() < len(text) / 400:
            typed = text[: max(0, at - chance.randint(1, 6))]
        field.change(typed + text[at:], len(typed))
        fresh = type(field)(each_density.shell.screen, "", field.box, field.text, 500)
        assert field._starts == fresh._starts


def test_what_is_painted_key_by_key_is_what_a_fresh_drawing_shows(each_density):
    chance, hand = random.Random(2), each_density
    taps(hand, "Calc", "New", "Lines")
    for _ in range(25):
        for _ in range(2):
            if chance.random() < 0.3:
                hand.key(chance.choice(("left", "left", "right", "up")))
            else:
                hand.type(chance.choice(("W", "il", " ", "  ", "\b", "\b\b", "\n", "y=wide+" * 2)))
        if chance.random() < 0.2:
            hand.tap("Labels")
            hand.tap("Lines" if "Name:" in lines(hand) else "Done")
        check_screen(hand)


def test_shift_gives_a_written_letter_its_capital(handheld):
    taps(handheld, "Calc", "New")
    for key in "\x0eab":
        handheld.shell.later(handheld.shell.forms[-1].key, key)
    handheld.settle()
    assert "Ab" in lines(handheld)


@pytest.fixture
def asking(handheld):
    handheld.open("four-column", 1)
    command(handheld, "Deal Number")
    return handheld


def test_a_deal_number_may_have_its_thousands_parted(asking):
    for typed in ("11982", "11,982", " 11 982 ", "11\xa0982", "011982"):
        asking.type(typed + "\n")
        assert asking.shell.app.game.deal == 11982
        asking.open("four-column", 1)
        command(asking, "Deal Number")


def test_no_character_of_a_deal_number_is_dropped(asking):
    for typed in ("4,5", "1.5", "-7", "12a", "b", "1e3", "2²", "1,234 567", "0,500", "9" * 10):
        asking.type(typed + "\n")
        assert {"Not a whole number", "The highest is 999,999,999"} & set(lines(asking)), typed
        check_screen(asking)
        asking.type("\b" * len(typed))
    asking.type("0" * 139 + "12\n")
    assert "The limit is 40 characters" in lines(asking)
    check_screen(asking)
    asking.type("\b" * 140 + "23\n")
    assert asking.shell.app.game.deal == 23


@pytest.mark.parametrize(
    ("way", "key", "typed"),
    [
        (["New"], "a", "\b"),
        (["Loan", "Edit", "Labels", (59, 22)], "a", "\b"),
        (["Calculator"], "up", "0"),
    ],
    ids=["editor", "labels", "calculator"],
)
def test_the_key_cursor_is_seen_to_move_at_a_key_that_paints_nothing(handheld, way, key, typed):
    taps(handheld, "Calc", *way)
    handheld.key(key)
    before = handheld.look()["cursor"]
    handheld.type(typed)
    assert handheld.look()["cursor"] != before
    check_screen(handheld)
