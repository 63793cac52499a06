"""FreeCell, played through the virtual touch chip and keys."""

import pytest

from checks.fresh_drawing import check_fresh
from engine_games import win
from laying_out import freecell_position, lay_out, play_by_hand
from oracle import recorded
from player import pictures_during, pixels, position, quick_tap, taps, text

TALLEST = "2C 3C 4C 5C 6C 7C KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
FILLERS = ("KH", "KD", "QC", "QS", "JD")


def set_out(handheld, *piles, **rest):
    handheld.open("freecell", 1, "sound=off", "quick=off")
    lay_out(handheld, freecell_position(*piles, **rest))


@pytest.mark.parametrize(("way", "board"), [("tap", "pico"), ("drag", "titano"), ("keys", "pico")])
def test_a_game_is_won_once_with_quick_play(switch_on, way, board):
    play_by_hand(switch_on(board), "freecell", *win("freecell"), way, quick="on")


@pytest.mark.parametrize(("way", "board"), [("tap", "titano"), ("tap", "pico"), ("keys", "titano")])
def test_a_recorded_win_is_played_move_by_move(switch_on, way, board):
    wins = [line for line in recorded("freecell") if line["end"] == "won"]
    line = min(wins, key=lambda line: len(line["moves"]))
    play_by_hand(
        switch_on(board), "freecell", line["deal"], line["moves"].split(), way, quick="off"
    )


@pytest.mark.parametrize(
    ("piles", "homes", "card", "place"),
    [
        (("KC 2H", "3S"), "AH", "2H", 10),
        (("KC 5H", "AD 6S", "KD 6C"), "", "5H", 2),  # not on the ace
        (("KC 5H",), "", "5H", 12),  # a cell is worth less than a column
        (("5H KC",), "", "KC", 1),
        (("KC 5H 4S",), "", "5H", 1),
    ],
)
def test_a_tap_picks_a_good_players_place(handheld, piles, homes, card, place):
    set_out(handheld, *piles, homes=homes)
    handheld.tap(card)
    assert card in position(handheld)["piles"][place]


@pytest.mark.parametrize(
    ("card", "place", "why"),
    [
        ("9S", "column2", "Only 4 cards can move"),
        ("9S", None, "Only 4 cards can move"),
        ("7S", "column8", "Only 2 cards can move"),
        ("2C", "column8", "Those are not a run"),
        ("2C", None, "Those are not a run"),
        ("5S", "column2", "That takes a black 9"),
        ("6H", "cell4", "A cell holds one card"),
        ("3D", "cell4", "It is in a cell already"),
        ("5S", "home4", "Its home needs the A"),
        ("AH", "column8", "Cards stay home"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(handheld, card, place, why):
    set_out(handheld, "2C 9S 8H 7S 6H 5S", "TD", *FILLERS, cells="3D 3H 3C", homes="AH")
    before = position(handheld)
    handheld.drag(card, place) if place else handheld.tap(card)
    assert why in text(handheld)
    assert position(handheld) == before
    check_fresh(handheld)


def test_a_fifth_card_finds_no_cell(handheld):
    set_out(handheld, "5S", "TD", cells="3D 3H 3C 3S")
    handheld.drag("5S", "cell2")
    assert "No cell is free" in text(handheld)


def test_nineteen_cards_are_on_screen_and_the_last_can_be_picked(each_density):
    handheld = each_density
    set_out(handheld, TALLEST)
    boxes = [box for name, *box in handheld.targets() if name in TALLEST.split()]
    assert len(boxes) == 19
    assert all(h >= 6 for _, _, _, h in boxes[:7] + boxes[-2:])  # only the run's middle folds
    assert all(h >= 2 and y + h <= 145 for _, y, _, h in boxes)
    taps(handheld, "AS", "KS")
    assert position(handheld)["piles"][1] == TALLEST.split()[6:-1]
    check_fresh(handheld)


def test_red_and_black_differ_all_over_on_the_green_screen(each_density):
    set_out(each_density, "8H", "8S")
    red, black = pixels(each_density, "8H"), pixels(each_density, "8S")
    assert sum(a != b for a, b in zip(red[::3], black[::3])) > len(red) / 3 / 2


def test_the_win_has_its_animation_and_a_key_ends_it(each_density):
    handheld = each_density
    set_out(handheld, "KS", homes="KC KD KH QS")
    quick_tap(handheld, "KS")
    assert len(pictures_during(handheld, None, 1000, 100)) >= 8
    assert "You Win" not in text(handheld)
    handheld.key("left")
    assert "You Win" in text(handheld)
    handheld.tap("OK")
    assert position(handheld)["status"] == "won"
