import pytest

from checks.fresh_drawing import check_fresh
from player import (
    colours,
    command,
    names,
    pictures_during,
    pixels,
    position,
    press_on,
    quick_tap,
    set_table,
    skip_ahead,
    taps,
    text,
)
from winning_lines import win

EMPTY_AIR = (37, 70, 122, 80)


@pytest.fixture
def dealt(handheld):
    """JD, 2D, 9H and JC: only the 2D can be removed."""
    handheld.open("four-column", 1)
    handheld.tap("deck")
    return handheld


def piles(handheld):
    return [" ".join(pile) for pile in position(handheld)["piles"]]


def test_the_columns_start_empty_and_the_deck_counts_rounds(handheld):
    handheld.open("four-column", 1)
    assert piles(handheld) == [""] * 4
    assert "Rounds 13" in text(handheld)
    handheld.tap("deck")
    assert piles(handheld) == ["JD", "2D", "9H", "JC"]
    assert "Rounds 12" in text(handheld)


def test_sliding_off_the_deck_deals_nothing(dealt):
    dealt.drag("deck", (20, 100))
    assert position(dealt)["stock"] == 48


@pytest.mark.parametrize(("sound", "flies"), [("normal", True), ("off", False)])
def test_dealt_and_removed_cards_fly_unless_sound_is_off(handheld, sound, flies):
    handheld.open("four-column", 1, f"sound={sound}")
    quick_tap(handheld, "deck")
    assert (len(pictures_during(handheld, EMPTY_AIR, 600)) > 1) == flies
    quick_tap(handheld, "2D")
    assert (len(pictures_during(handheld, (68, 0, 60, 12), 300)) > 1) == flies
    assert piles(handheld)[1] == ""


def test_a_removable_card_let_go_anywhere_is_removed(dealt):
    dealt.drag("2D", "JC")
    assert (piles(dealt), position(dealt)["score"]) == (["JD", "", "9H", "JC"], 1)


def test_a_card_let_go_low_in_an_empty_column_settles_at_its_head(dealt):
    dealt.tap("2D")
    dealt.drag("JC", (70, 150))
    assert piles(dealt) == ["JD", "JC", "9H", ""]
    assert ("JC", 68, 17, 29, 34) in dealt.targets()
    assert len(colours(dealt, EMPTY_AIR)) == 1


@pytest.mark.parametrize("order", [("9H", "column2"), ("column2", "9H")])
def test_two_taps_in_either_order_move_a_card(dealt, order):
    dealt.tap("2D")
    before = pixels(dealt)
    dealt.tap(order[0])
    assert pixels(dealt) != before
    dealt.tap(order[1])
    assert piles(dealt) == ["JD", "9H", "", "JC"]


@pytest.mark.parametrize(
    "gesture", [lambda h: h.drag("3H", "column2"), lambda h: taps(h, "column2", "3H")]
)
def test_a_removable_card_can_be_moved_instead(handheld, gesture):
    set_table(handheld, "four-column", "KH 2H 3H 4S")
    taps(handheld, "deck", "2H")
    gesture(handheld)
    assert piles(handheld) == ["KH", "3H", "", "4S"]


def test_the_shortcut_by_pen(handheld):
    set_table(handheld, "four-column", "AH 3S 9C 9D 5H 2S 4S 8C")
    skip_ahead(handheld, ["d", "d", "r2", "r2"])
    handheld.drag("5H", "column2")
    assert piles(handheld)[:2] == ["AH", ""]
    check_fresh(handheld)


def test_a_drag_that_achieves_nothing_flies_back_and_says_why(dealt):
    before, table = position(dealt), pixels(dealt, (0, 16, 160, 144))
    dealt.drag("9H", (100, 120))
    assert (position(dealt), pixels(dealt, (0, 16, 160, 144))) == (before, table)
    assert "No higher heart on top" in text(dealt)


def test_a_card_can_be_dragged_past_every_edge(dealt):
    for edge in ((0, 0), (159, 0), (0, 239), (159, 239)):
        dealt.drag("9H", edge)
    assert piles(dealt) == ["JD", "2D", "9H", "JC"]


def test_a_buried_card_does_not_move(dealt):
    taps(dealt, "deck", "deck")
    before = position(dealt)
    dealt.tap("JC")
    assert position(dealt) == before
    assert "Only a top card moves" in text(dealt)


def test_no_gesture_removes_an_ace(handheld):
    set_table(handheld, "four-column", "AH KH 2S 3D")
    taps(handheld, "deck", "KH", "AH", "AH")
    quick_tap(handheld, "AH")
    quick_tap(handheld, "AH")
    handheld.drag("AH", (20, 100))
    handheld.drag("AH", "column2")
    assert piles(handheld) == ["", "AH", "2S", "3D"]


def test_the_ace_lock_is_announced_without_a_dialog(handheld):
    set_table(handheld, "four-column", "2C AD AH AS AC 2D 2H 2S")
    taps(handheld, "deck", "deck")
    assert "Aces locked: cannot win" in text(handheld)
    handheld.tap("deck")
    assert position(handheld)["stock"] == 40


def test_the_screen_asks_for_an_empty_column_to_be_filled(handheld):
    handheld.open("four-column", 1)
    table = handheld.shell.app
    table.game.position[:5] = bytes((3, 1, 1, 0, 0))
    table.game.position[5:8] = bytes((0, 1, 20))
    table.game.position[18], table.game.position[31] = 2, 3
    skip_ahead(handheld, [])
    assert "Fill the empty column" in text(handheld)
    assert position(handheld)["status"] == "playing"


def test_one_page_has_sound_then_statistics_then_a_manual(handheld):
    deal, moves = win("four-column")
    handheld.open("four-column", deal)
    skip_ahead(handheld, moves)
    command(handheld, "Settings")
    page = text(handheld)
    parts = [
        "Off Normal Fun",
        "Games played 1",
        "Games won 1",
        "Percentage won 100%",
        "Leave only",
    ]
    assert sorted(parts, key=page.index) == parts
    taps(handheld, "Off", "OK")
    handheld.open("montana", 1)
    handheld.look()
    handheld.tap("5H")
    assert handheld.look()["tones"] == []


def test_each_of_13_cards_in_a_column_shows_its_rank_and_suit(each_density):
    each_density.open("four-column", 1)
    skip_ahead(each_density, ["d"] * 13)
    column = position(each_density)["piles"][0]
    boxes = {target[0]: target[1:] for target in each_density.targets()}
    assert set(column) <= set(names(each_density))
    assert all(boxes[card][3] >= 9 and boxes[card][1] + boxes[card][3] <= 160 for card in column)
    assert len({pixels(each_density, card) for card in column}) == 13


@pytest.mark.parametrize("press", [lambda h, name: h.tap(name), press_on])
def test_the_ace_lock_offers_to_undo_to_before_it(handheld, press):
    set_table(handheld, "four-column", "2C AD AH AS AC 2D 2H 2S")
    taps(handheld, "deck", "deck", "deck")
    press(handheld, "Aces locked: cannot win")
    press(handheld, "Yes")
    assert piles(handheld) == ["2C", "AD", "AH", "AS"]


def test_the_decks_count_can_be_read_while_the_deck_is_lit(dealt):
    dealt.tap("2D")
    taps(dealt, "JD", "column2")
    plain = pixels(dealt, (11, 137, 13, 7))
    dealt.tap("Find")
    assert "Hint: Deal" in text(dealt)
    assert pixels(dealt, (11, 137, 13, 7)) != plain
    assert len(colours(dealt, (11, 137, 13, 7))) == 2
