"""How cards look on each screen: colours, contrast, and what a tight column keeps."""

import itertools
from functools import partial

import pytest
from PIL import ImageChops

from checks.fresh_drawing import check_fresh
from laying_out import freecell_position, klondike_position, lay_out
from player import box, colours, command, hold, lift, pixels, set_table, taps


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = [part / 255 for part in colour]
    r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(one, other):
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def colour_at(handheld, x, y):
    (colour,) = colours(handheld, (x, y, 1, 1))
    return colour


@pytest.mark.parametrize(
    ("screen", "inks"),
    [("Green LCD", 1), ("Backlit", 1), ("Colour", 2), ("Four Colours", 4), ("Night", 2)],
)
def test_red_suits_are_told_by_their_colour_or_else_are_hollow(each_density, screen, inks):
    handheld = each_density
    taps(handheld, "Prefs", "Screen", screen)
    set_table(handheld, "four-column", "9C 9D 9H 9S")
    handheld.tap("deck")
    handheld.wait(10_000)
    handheld.reboot()
    face, table = colour_at(handheld, 40, 46), colour_at(handheld, 60, 100)
    pips = [(x + 6, 29, 17, 18) for x in (37, 68, 99, 130)]
    used = set().union(*(colours(handheld, pip) for pip in pips)) - {face}
    assert len(used) == inks and min(contrast(ink, face) for ink in used) >= 3
    hollow = [colour_at(handheld, x + 8, y + 9) == face for x, y, _, _ in pips]
    assert hollow == [False, inks == 1, inks == 1, False]
    assert table == face if inks == 1 else table[1] > 1.4 * max(table[0], table[2])
    assert (luminance(face) < 0.02) == (screen == "Night")


@pytest.mark.parametrize("screen", ["Green LCD", "Backlit"])
def test_on_the_green_screens_ink_stands_out_from_both_faces_and_they_from_each_other(
    handheld, screen
):
    taps(handheld, "Prefs", "Screen", screen)
    handheld.open("freecell", 1)
    lay_out(handheld, freecell_position("9C", "9D"))
    (ink, grey), (_, plain) = (sorted(colours(handheld, c), key=luminance) for c in ("9C", "9D"))
    assert min(contrast(ink, grey), contrast(ink, plain)) >= 7
    assert contrast(grey, plain) >= 1.5


def test_the_last_card_of_the_longest_column_keeps_its_large_suit(each_density):
    handheld = each_density
    handheld.open("klondike", 1, "quick=off")
    run = "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH"
    lay_out(handheld, klondike_position("?2C ?3C ?4C ?5C ?6C ?7C " + run))
    x, y, w, h = box(handheld, "AH")
    assert y + h <= 145 and len(colours(handheld, (x + 2, y + 11, w - 4, h - 13))) == 2
    check_fresh(handheld)


def picture(handheld):
    return handheld.machine.panel.picture()


@pytest.mark.parametrize(
    ("game", "card"),
    [("tripeaks", "place24"), ("pyramid", "place27"), ("yukon", "column2:5"), ("montana", "5H")],
)
def test_a_lit_card_is_lit_right_up_to_its_frame_or_the_next_card(each_density, game, card):
    each_density.open(game, 1)
    before, (x, y, w, h) = picture(each_density), box(each_density, card)
    near = [units * before.width // 160 for units in (x - 1, y - 1, x + w + 1, y + h + 1)]
    each_density.key("find")
    before, after = before.crop(near), picture(each_density).crop(near)
    left, top, right, bottom = ImageChops.difference(before, after).getbbox()
    ring = before.crop((left - 1, top - 1, right + 1, bottom + 1))
    ink = min(colours(each_density))
    ring.paste(ink, (1, 1, ring.width - 1, ring.height - 1))
    assert [colour for _, colour in ring.getcolors()] == [ink]


def test_a_lit_round_card_has_no_specks_in_its_corners(each_density):
    each_density.open("four-column", 1)
    each_density.tap("deck")
    each_density.key("find")
    x, y, w, h = box(each_density, "2D")
    assert colours(each_density, (x + 1, y + h - 4, w - 2, 3)) == {min(colours(each_density))}


@pytest.mark.parametrize(
    ("way", "controls"),
    [
        (["Prefs"], ["Off", "Fun"]),
        (["Calc", "New"], ["e", "s", "Enter"]),
        (["Calc", "Loan"], ["1", "2"]),
        (["Calc", "Calculator"], ["7", "5"]),
    ],
)
def test_a_pressed_control_is_dark_right_up_to_its_whole_frame(each_density, way, controls):
    taps(each_density, *way)
    before, ink = picture(each_density), min(colours(each_density))
    for control in controls:
        hold(each_density, control)
        after = picture(each_density)
        left, top, right, bottom = ImageChops.difference(before, after).getbbox()
        ring = after.crop((left - 1, top - 1, right + 1, bottom + 1))
        ring.paste(ink, (2, 2, ring.width - 2, ring.height - 2))
        assert [colour for _, colour in ring.getcolors()] == [ink]
        hold(each_density, (80, 159))
        lift(each_density)


def test_a_control_in_a_corner_of_the_screen_can_be_pressed(each_density):
    taps(each_density, "Prefs")
    for x in (0, 150):
        each_density.shell.app.controls[:] = []
        each_density.shell.app.control("Corner", (x, x, 10, 10), (int,))
        before = pixels(each_density, "Corner")
        hold(each_density, "Corner")
        assert pixels(each_density, "Corner") != before
        lift(each_density)


def test_on_a_colour_screen_the_caret_is_told_from_the_letters_beside_it(each_density):
    taps(each_density, "Prefs", "Screen", "Colour", "Calc", "New")
    each_density.type("mill")
    each_density.tap((36, 20))
    assert colour_at(each_density, 100, 14) in colours(each_density, (34, 18, 20, 7))


def test_a_carried_cards_round_corners_have_the_tables_colour(each_density):
    taps(each_density, "Prefs", "Screen", "Colour")
    each_density.open("four-kings", 1)
    baize = picture(each_density).getpixel((0, 30))
    each_density.shell.later(each_density.shell.app.carry, 0, 60, 60)
    each_density.wait(50)
    corner = 60 * each_density.machine.panel.width // 160
    assert picture(each_density).getpixel((corner, corner)) == baize


def test_a_selected_number_fills_its_frame(each_density):
    each_density.open("four-column", 1)
    command(each_density, "Deal Number")
    top = each_density.shell.forms[-1].top
    assert len(colours(each_density, (35, top, 20, 14))) == 1


def test_a_lit_card_is_not_taken_for_a_back_or_for_one_of_montanas_runs(handheld):
    taps(handheld, "Prefs", "Screen", "Colour")
    handheld.open("klondike", 1, "quick=off")
    back, before = colour_at(handheld, 10, 21), pixels(handheld, "AH")
    handheld.key("find")
    assert pixels(handheld, "AH") != before and back not in colours(handheld, "AH")


@pytest.mark.parametrize("screen", ["Colour", "Four Colours", "Night"])
def test_on_a_colour_screen_a_lit_card_changes_only_its_face(each_density, screen):
    taps(each_density, "Prefs", "Screen", screen)
    set_table(each_density, "four-column", "9C 9D 9H 9S")
    each_density.tap("deck")
    table, face = each_density.shell.app, colour_at(each_density, 40, 46)
    for spot, card in enumerate(["9C", "9D", "9H", "9S"], 1):
        before = colours(each_density, card)
        each_density.machine.call(partial(table.mark, [spot]))
        each_density.wait(50)
        (glow,) = colours(each_density, card) - before
        assert before - colours(each_density, card) == {face}
        x, y, _, _ = box(each_density, card)
        (ink,) = colours(each_density, (x + 6, y + 12, 17, 18)) - {glow}
        assert contrast(ink, glow) >= 3
        check_fresh(each_density)


@pytest.mark.parametrize(("game", "deal", "pile"), [("klondike", 10, "deck"), ("montana", 5, "3C")])
def test_a_lit_card_of_the_backs_colour_is_lit_all_over(handheld, game, deal, pile):
    taps(handheld, "Prefs", "Screen", "Colour")
    handheld.open(game, deal)
    x, y, _, _ = box(handheld, pile)
    blue = colour_at(handheld, x + 1, y + 1)
    if pile == "deck":
        handheld.key("find")
    else:
        handheld.down(pile)
    handheld.wait(100)
    assert blue[2] > 2 * blue[0] and blue not in colours(handheld, pile)


def test_a_back_that_lies_under_a_columns_cards_can_be_lit(handheld):
    taps(handheld, "Prefs", "Screen", "Colour")
    handheld.open("spider", 5)
    table = handheld.shell.app
    spot = table.RULES.columns[0]
    table.pick(spot, 2)
    x, y, w, h = table.picker.box(spot)
    before = colours(handheld, (x, y, w, h))
    handheld.machine.call(partial(table.mark, [spot]))
    handheld.wait(50)
    assert colours(handheld, (x, y, w, h)) - before


@pytest.mark.parametrize("screen", ["Green LCD", "Backlit", "Colour", "Night"])
def test_the_cross_on_a_dead_blank_stands_out_from_the_table(handheld, screen):
    taps(handheld, "Prefs", "Screen", screen)
    handheld.open("montana", 8)
    x, y, w, h = box(handheld, "blank1:8")
    assert contrast(*colours(handheld, (x + 2, y + 2, w - 4, h - 4))) >= 4.5


@pytest.mark.parametrize("screen", ["Green LCD", "Colour", "Night"])
def test_a_decks_count_stands_clear_in_the_middle_of_the_narrowest_back(each_density, screen):
    handheld = each_density
    taps(handheld, "Prefs", "Screen", screen)
    handheld.open("spider", 1, "sound=off")
    handheld.tap("deck")
    x, y, w, h = box(handheld, "deck")
    rgb, line = pixels(handheld, (x, y + h // 2, w, 1)), handheld.machine.panel.width // 160
    row = list(zip(rgb[::3], rgb[1::3], rgb[2::3]))[: w * handheld.machine.panel.width // 160]
    assert len({*row[:line], *row[-line:]}) == 1  # the border is whole
    back, inside = row[line], row[line:-line]
    digits = [at for at, colour in enumerate(inside) if colour != back]
    assert inside[-1] == back and contrast(inside[digits[0]], back) >= 4.5
    check_fresh(handheld)


@pytest.mark.parametrize("game", ["spider", "freecell", "klondike"])
def test_no_suits_colour_runs_into_a_cards_frame(each_density, game):
    taps(each_density, "Prefs", "Screen", "Four Colours")
    each_density.open(game, 1)
    table, layout = each_density.shell.app, each_density.machine.modules["apps.table.layout"]
    px, w, bitmap = table.screen.px, table.CARD[0], table.screen.bitmap
    ink = each_density.machine.modules["palmtop.canvas"].INK
    for card, x, h in itertools.product(range(36, 40), (20, 21), (layout.LEGIBLE, layout.ROOMY)):
        each_density.machine.call(partial(table.faces.card, layout.Laid(card, x, 50, w, h)))
        sides = px(x) + px(1) - 1, px(x) + px(w) - px(1)
        assert {bitmap[side, row] for side in sides for row in range(px(50), px(50 + h))} == {ink}
    each_density.machine.call(partial(table.faces.card, layout.Laid(2, 20, 50, w, layout.STUB)))
    foot = px(50) + px(layout.STUB) - px(1)
    assert {bitmap[column, foot] for column in range(px(20), px(20) + px(w))} == {ink}
