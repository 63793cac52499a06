import statistics

import pytest

from checks.fresh_drawing import check_fresh
from engine import four_kings
from engine.coaches import Adviser
from engine.deals import listed
from player import (
    by_tap,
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
from pocket_patience.text_games.notation import move_name
from winning_lines import win

PILES = [row + str(number) for row in ("top", "bottom") for number in (1, 2, 3, 4)]


@pytest.fixture
def table(handheld):
    """Deal 1 draws JD, 2D, 9H, JC, 5D, 7H, 7C."""
    handheld.open("four-kings", 1)
    return handheld


@pytest.fixture
def one_move_left(handheld):
    deal, moves = win("four-kings")
    handheld.open("four-kings", deal)
    skip_ahead(handheld, moves[:-1])
    handheld.tap("bottom" + moves[-1][1])
    handheld.look()
    quick_tap(handheld, "top" + moves[-1][3])
    handheld.wait(400)
    return handheld


@pytest.mark.parametrize("press", [lambda h, key: h.key(key), lambda h, key: h.tap("key-" + key)])
def test_b_draws_the_arrows_walk_eight_piles_and_a_confirms(table, press):
    press(table, "b")
    assert position(table)["held"] == "JD"
    visited = []
    for _ in range(8):
        visited.append(table.look()["cursor"])
        press(table, "right")
    assert visited == PILES
    press(table, "left")
    press(table, "a")
    assert position(table)["piles"][7] == ["JD"]


def test_wired_buttons_do_the_same(switch_on):
    pins = {"B": "GP2", "A": "GP3", "LEFT": "GP4"}
    handheld = switch_on("pico", settings={f"PATIENCE_KEY_{key}": pin for key, pin in pins.items()})
    handheld.open("four-kings", 1)
    for key in ("B", "LEFT", "A"):
        for volts in (0, None):
            handheld.machine.circuit.hold(pins[key], volts)
            handheld.wait(100)
    assert position(handheld)["piles"][7] == ["JD"]


def test_each_top_pile_shows_its_next_rank(table):
    assert "Next 2 4 6 8" in text(table)
    taps(table, "deck", "bottom1", "deck", "top1")
    assert "Next 3 4 6 8" in text(table)


def test_the_piles_that_take_the_card_blink_until_it_is_placed(handheld):
    set_table(handheld, "four-kings", "AC 2C 3C 4C 2D 3D 4D", "sound=off")
    taps(handheld, "deck", "top1", "deck", "top1", "deck")
    blinking = [len(pictures_during(handheld, pile, 1100, 100)) for pile in PILES[:4]]
    assert blinking == [2, 2, 1, 1]
    handheld.look()
    handheld.wait(10_240)
    assert handheld.look()["bus_bytes"] <= 20 * 2 * 58 * 68 * 2 * 1.05
    handheld.tap("bottom1")
    assert len(pictures_during(handheld, None, 1100, 100)) == 1


@pytest.mark.parametrize(
    ("places", "why"),
    [
        (["deck", "top1"], "That pile takes 2"),
        (["deck", "deck"], "Place this card first"),
        (["deck", "bottom1", "bottom1", "bottom2"], "Only to a top pile"),
        (["deck", "bottom1", "bottom1", "top3"], "That pile takes 6"),
        (["bottom1"], "Tap the deck to draw"),
    ],
)
def test_a_refused_move_changes_nothing_and_shows_why(table, places, why):
    taps(table, *places[:-1])
    before = position(table)
    table.tap(places[-1])
    assert position(table) == before
    assert why in text(table)


@pytest.mark.parametrize(
    ("drawn", "source", "why"),
    [(["deck"], "bottom1", "Place this card first"), ([], "top1", "That pile takes")],
)
def test_a_drag_of_a_card_that_will_not_lift_shows_why(table, drawn, source, why):
    taps(table, "deck", "bottom1", *drawn)
    before = position(table)
    table.drag(source, "bottom3")
    assert (position(table), why in text(table)) == (before, True)


def test_a_drag_from_the_deck_draws_and_places(table):
    table.drag("deck", "bottom2")
    assert position(table)["piles"][5] == ["JD"]
    check_fresh(table)


def test_a_deep_pile_shows_four_cards_and_lists_all_while_held(table):
    skip_ahead(table, ["d", "b1"] * 7)
    pile = position(table)["piles"][4]
    assert [card for card in pile if card in names(table)] == pile[-4:]
    assert "+3" in table.look()["text"]
    before = pixels(table)
    table.down("bottom1")
    table.wait(700)
    assert "From the bottom card up J 2 9 J 5 7" in text(table)
    table.up()
    table.wait(100)
    assert pixels(table) == before
    press_on(table, "bottom1")
    table.key("a")
    assert "From the bottom card up" in text(table)
    table.key("a")
    assert "deck" in names(table)


@pytest.mark.parametrize("opening", [lambda h: h.key("up"), lambda h: h.tap("Table")])
def test_the_table_shows_all_52_places_and_which_are_filled(table, opening):
    opening(table)
    assert "4 8 Q 3 7 J 2 6 10 A 5 9 K" in text(table)
    cells = [(3 + 12 * place, 21 + 30 * pile, 11, 21) for pile in range(4) for place in range(13)]
    before = [pixels(table, cell) for cell in cells]
    taps(table, "OK", "deck", "bottom1", "deck", "top1")
    opening(table)
    assert [i for i, cell in enumerate(cells) if pixels(table, cell) != before[i]] == [1, 2]
    table.key("up")
    assert "deck" in names(table)


def test_down_shows_the_count_and_the_level_of_the_deal(handheld):
    handheld.open("four-kings", 999_999_999, "level=hard")
    handheld.key("b")
    handheld.key("down")
    assert "Cards in the deck: 47 Level: Random" in text(handheld)
    handheld.tap("OK")
    command(handheld, "Settings")
    taps(handheld, "Level", "Easy", "OK", "New", "Yes", "Count")
    assert "Cards in the deck: 48 Level: Easy" in text(handheld)
    assert handheld.shell.app.game.deal in listed("four-kings", "easy")


def test_each_rank_has_its_own_creature_and_name(handheld):
    ranks = " ".join(rank + "S" for rank in "A23456789TJQK")
    set_table(handheld, "four-kings", "AC 2C 3C 4C KC " + ranks, "sound=off")
    taps(handheld, "deck", "bottom1")
    faces, titles = set(), set()
    for _ in range(13):
        handheld.tap("deck")
        faces.add(pixels(handheld, (5, 89, 25, 21)))
        titles.add(handheld.look()["text"][1])
        handheld.tap("bottom1")
    assert len(faces) == len(titles) == 13


def test_the_carp_leaps_to_a_tune_before_the_dialog(one_move_left):
    assert len(pictures_during(one_move_left, None, 2000, 100)) > 10
    one_move_left.settle()
    seen = one_move_left.look()
    assert "You Win" in seen["text"]
    assert len({hz for hz, _ in seen["tones"]}) >= 10


def test_a_tap_skips_the_carp_and_presses_nothing(one_move_left):
    quick_tap(one_move_left, (60, 147))
    assert "You Win" in one_move_left.look()["text"]
    assert position(one_move_left)["status"] == "won"


def test_the_list_of_a_deep_pile_leaves_the_top_piles_and_their_ranks_in_view(each_density):
    each_density.open("four-kings", 1)
    skip_ahead(each_density, ["d", "b1"] * 48)
    above = pixels(each_density, (0, 16, 160, 47))
    each_density.down("bottom1")
    each_density.wait(700)
    assert "Next 2 4 6 8 From the bottom card up" in text(each_density)
    assert pixels(each_density, (0, 16, 160, 47)) == above


def test_the_deck_shows_its_count(table):
    assert "48" in table.look()["text"]
    table.tap("deck")
    assert "47" in table.look()["text"]


@pytest.mark.parametrize(
    "press", [lambda h: h.tap("Finish"), lambda h: h.key("b"), lambda h: press_on(h, "Finish")]
)
def test_finish_appears_with_the_last_card_and_is_one_unaided_tap(handheld, press):
    deal, moves = win("four-kings")
    handheld.open("four-kings", deal, "sound=off")
    skip_ahead(handheld, moves[:-3])
    assert "Finish" not in names(handheld)
    by_tap(handheld, moves[-3])
    check_fresh(handheld)
    before = position(handheld)
    press(handheld)
    assert "You Win" in text(handheld)
    handheld.tap("OK")
    assert "Finish" not in names(handheld)
    command(handheld, "Statistics")
    assert "Won with hints 0" in text(handheld)
    taps(handheld, "OK", "Undo")
    assert position(handheld) == before
    assert "Finish" in names(handheld)


def test_quick_play_draws_after_a_move_and_one_undo_takes_back_both(handheld):
    handheld.open("four-kings", 1, "quick=on")
    handheld.tap("deck")
    before = position(handheld)
    handheld.tap("bottom1")
    after = position(handheld)
    assert (after["piles"][4], after["held"]) == (["JD"], "2D")
    handheld.tap("Undo")
    assert position(handheld) == before
    command(handheld, "Redo")
    assert position(handheld) == after


def test_quick_play_waits_while_a_bottom_card_could_go_up_and_lifts_it_with_one_tap(handheld):
    set_table(handheld, "four-kings", "AC 2C 3C 4C 6D 9S", "quick=on")
    taps(handheld, "deck", "bottom1")
    assert position(handheld)["held"] is None
    handheld.tap("bottom1")
    assert (position(handheld)["piles"][2], position(handheld)["held"]) == (["3C", "6D"], "9S")


def test_with_quick_play_the_coachs_wins_take_a_median_of_85_taps_at_most(handheld):
    counts = []
    for deal in range(1, 9):
        handheld.open("four-kings", deal, "quick=on", "sound=off")
        game, adviser, count = handheld.shell.app.game, Adviser("four-kings"), 0
        while (move := adviser.hint(game.position)) is not None:
            name, made = move_name(four_kings, move), game.made()
            piles = [{"t": "top", "b": "bottom"}[row] + n for row, n in zip(name[::2], name[1::2])]
            for place in piles or ["deck"]:
                if game.made() == made:
                    handheld.tap(place)
                    count += 1
        counts += [count] * game.wins
    assert len(counts) >= 4
    assert statistics.median(counts) <= 85


def test_a_hidden_cursor_outlasts_the_button_that_it_was_on(table):
    while "Cannot be won" not in names(table):
        by_tap(table, "b4" if position(table)["held"] else "d")
    press_on(table, "Cannot be won")
    table.tap("Yes")
    table.key("a")
    assert (table.look()["app"], table.look()["cursor"]) == ("four-kings", "bottom4")


@pytest.mark.parametrize("press", [lambda h, name: h.tap(name), press_on])
def test_cannot_be_won_offers_the_way_back(table, press):
    game = table.shell.app.game
    while "Cannot be won" not in names(table):
        by_tap(table, "b4" if position(table)["held"] else "d")
    proved_at = game.made()
    skip_ahead(table, (["b4", "d"] if position(table)["held"] else ["d", "b4"]) * 2)
    press(table, "Cannot be won")
    press(table, "No")
    assert game.made() == proved_at + 4
    press(table, "Cannot be won")
    press(table, "Yes")
    assert game.made() == proved_at - 1
    assert "5 moves undone" in text(table)
    assert "Cannot be won" not in names(table)
    check_fresh(table)
