"""Klondike, played through the virtual touch chip and keys."""

import re

import pytest

from checks.fresh_drawing import check_fresh
from engine import klondike
from engine_games import win
from laying_out import klondike_position, lay_out, play_by_hand
from oracle import recorded
from player import (
    command,
    names,
    pictures_during,
    pixels,
    position,
    press_on,
    quick_tap,
    skip_ahead,
    taps,
    text,
)

BLOCKED = ("?AC 9C", "?AD 9S", "?AH 5C", "?AS 5S", "?2C 3C", "?2D 3S", "?2H JC")
TALLEST = "?AC ?2C ?3C ?4C ?5C ?6C KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"


def set_out(handheld, *piles, quick="off", **rest):
    handheld.open("klondike", 1, "sound=off", f"quick={quick}")
    lay_out(handheld, klondike_position(*piles, **rest))


@pytest.mark.parametrize(
    ("way", "board", "draw"), [("tap", "titano", 1), ("drag", "pico", 3), ("keys", "pico", 1)]
)
def test_a_game_is_won_once_with_quick_play(switch_on, way, board, draw):
    deal, moves = win("klondike" if draw == 1 else "klondike-3")
    play_by_hand(switch_on(board), "klondike", deal, moves, way, draw=str(draw), quick="on")


@pytest.mark.parametrize(("way", "board"), [("tap", "titano"), ("tap", "pico"), ("keys", "titano")])
def test_a_recorded_win_is_played_move_by_move(switch_on, way, board):
    wins = [line for line in recorded("klondike") if line["end"] == "won"]
    line = min(wins, key=lambda line: len(line["moves"]))
    options = line["options"] | {"quick": "off"}
    play_by_hand(switch_on(board), "klondike", line["deal"], line["moves"].split(), way, **options)


def test_nothing_flies_at_the_deal_and_one_undo_takes_back_all_that_a_tap_did(handheld):
    handheld.open("klondike", 1)
    opening = position(handheld), pixels(handheld)
    assert opening[0]["score"] == 0
    handheld.tap("deck")
    after = position(handheld)
    assert after["score"] == 2
    handheld.wait(10_000)
    handheld.reboot()
    handheld.tap("Undo")
    assert (position(handheld), pixels(handheld)) == opening
    assert not {"4H", "JS"} & set(names(handheld))
    command(handheld, "Redo")
    assert position(handheld) == after


def test_a_win_gives_its_score(handheld):
    deal, moves = win("klondike")
    handheld.open("klondike", deal, "scoring=vegas", "quick=off")
    skip_ahead(handheld, moves[:-1])
    handheld.tap("KD")
    assert "The score is 208." in text(handheld)


def test_a_card_taken_from_home_stays_until_the_next_move(handheld):
    set_out(handheld, "?KC 3S", homes="2H", stock="9D 9C", quick="on")
    handheld.drag("2H", "column1")
    assert position(handheld)["piles"][0][-1] == "2H"
    handheld.tap("deck")
    assert position(handheld)["piles"][9] == ["AH", "2H"]
    handheld.tap("Undo")
    assert position(handheld)["piles"][0][-1] == "2H"


def test_a_tap_sends_a_card_home_and_a_drag_chooses(handheld):
    set_out(handheld, "?KC 3S", homes="AH", waste="2H")
    handheld.tap("2H")
    assert position(handheld)["score"] == 2
    handheld.tap("Undo")
    handheld.drag("2H", "column1")
    assert position(handheld)["piles"][0] == ["??", "3S", "2H"]


def test_the_finish_starts_at_once_and_does_not_stall_on_the_waste(handheld):
    set_out(
        handheld, "?KS QH", "KH QS", homes="KC 9D JH JS", waste="TD KD", stock="QD JD", quick="on"
    )
    handheld.tap("QH")
    assert (position(handheld)["score"], handheld.look()["stats"]) == (52, {"played": 1, "won": 1})
    assert "You Win" in text(handheld)


@pytest.mark.parametrize("clock", [False, True])
def test_a_long_finish_takes_the_same_time_with_the_clock_on_show_or_not(handheld, clock):
    taps(handheld, *["Prefs", "Show Moves and Time"] * clock)
    columns = [" ".join(rank + suit for rank in "KQJT9876543") for suit in "CSHD"]
    handheld.open("klondike", 1)
    lay_out(handheld, klondike_position(*columns, homes="2C 2S 2H 2D"))
    handheld.tap("3C")
    assert "44 moves in 0:02" in text(handheld)


def test_the_cascade_plays_and_a_tap_ends_it(each_density):
    handheld = each_density
    set_out(handheld, "KS", homes="KC KD KH QS")
    quick_tap(handheld, "KS")
    assert len(pictures_during(handheld, None, 1000, 100)) >= 8
    assert "You Win" not in text(handheld)
    quick_tap(handheld, (80, 80))
    handheld.wait(200)
    assert "You Win" in text(handheld)
    handheld.tap("OK")
    check_fresh(handheld)


def test_the_last_cards_of_a_draw_of_three_show_and_can_be_picked(each_density):
    handheld = each_density
    set_out(handheld, "?KC 9S", "?KD 7C", stock="2C 3C 6D 8H", draw=3)
    taps(handheld, "deck", "deck", "8H", "6D")
    piles = position(handheld)["piles"]
    assert (piles[0][-1], piles[1][-1], piles[11]) == ("8H", "6D", ["2C", "3C"])
    assert {"2C", "3C"} <= set(names(handheld))
    check_fresh(handheld)


def test_a_whole_pass_with_nothing_useful_is_said_and_has_no_hint(handheld):
    set_out(handheld, *BLOCKED, waste="KC 7D QD")
    for _ in range(4):
        assert "Nothing useful" not in text(handheld)
        handheld.tap("deck")
    assert "Nothing useful" in text(handheld)
    handheld.tap("Find")
    assert "No useful move" in text(handheld)


@pytest.mark.parametrize(
    ("card", "place", "why"),
    [
        ("8C", "column2", "That takes a red 8"),
        ("8C", "column4", "Only a king can go there"),
        ("8C", "column3", "Nothing goes on an ace"),
        ("7D", "home2", "Its home needs the 3"),
        ("8C", "home1", "One card at a time"),
        ("8C", None, "No place for the 8♣"),
        ("deck", None, "The deck is out"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(handheld, card, place, why):
    set_out(handheld, "?KC 8C 7D", "?KD 9S", "?KH AS", homes="2D")
    before = position(handheld)
    handheld.drag(card, place) if place else handheld.tap(card)
    assert why in text(handheld)
    assert position(handheld) == before
    check_fresh(handheld)


def test_the_tallest_column_is_on_screen_and_each_card_can_be_picked(each_density):
    handheld = each_density
    set_out(handheld, TALLEST)
    for card in TALLEST.split()[6:]:
        above = "A23456789TJQK"["A23456789TJQK".index(card[0]) + 1 :][:1]
        taker = above and above + "DC"[card[1] == "H"]
        lay_out(handheld, klondike_position(taker, *[""] * 5, TALLEST))
        assert all(y + h <= 160 for name, _, y, _, h in handheld.targets() if name in TALLEST)
        handheld.drag(card, "column1")
        assert position(handheld)["piles"][0][bool(taker)] == card
    check_fresh(handheld)


def test_the_notice_of_a_dead_end_leads_to_game_over_and_the_same_deal(each_density):
    handheld = each_density
    handheld.open("klondike", 4, "sound=off", "scoring=vegas", "passes=1")
    opening = position(handheld)
    handheld.key("b")
    command(handheld, "Show Me")
    handheld.wait(100_000)
    stuck = position(handheld)
    assert stuck["moves"]
    handheld.tap("Nothing useful is left")
    assert f"Game Over Nothing useful is left. The score is {stuck['score']}." in text(handheld)
    handheld.tap("OK")
    assert position(handheld) == stuck
    press_on(handheld, "Nothing useful is left", lambda *_: "up")
    handheld.tap("Restart")
    assert position(handheld) == opening
    assert "Nothing useful is left" not in names(handheld)
    check_fresh(handheld)


def test_a_game_that_is_closed_from_game_over_is_listed_as_lost(handheld):
    handheld.open("klondike", 10, "sound=off", "draw=3")
    taps(handheld, *["deck"] * 8)
    handheld.wait(500)
    taps(handheld, "Nothing useful is left", "New", "deck")
    handheld.open("klondike", 1)
    command(handheld, "Statistics")
    handheld.tap("Last Games")
    assert re.findall("Left|Lost", text(handheld)) == ["Left", "Lost"]


def test_the_draw_applies_from_the_next_game_and_quick_play_at_once(handheld):
    handheld.open("klondike", 1)
    command(handheld, "Settings")
    taps(handheld, "Quick Play", "Draw", "3", "OK", "deck")
    assert (position(handheld)["stock"], position(handheld)["score"]) == (23, 0)
    taps(handheld, "New", "Yes", "deck")
    assert handheld.shell.app.game.position[klondike.STOCK] == 21


def test_a_dead_end_is_said_although_cards_can_still_move(handheld):
    handheld.open("klondike", 6, "sound=off")
    command(handheld, "Show Me")
    handheld.wait(100_000)
    taps(handheld, *["deck"] * 40)
    assert "Nothing useful is left" in text(handheld)


def test_no_dead_end_is_said_while_a_card_can_come_back_to_help(handheld):
    set_out(handheld, "?AC 5S", "?AH 3C", homes="4D", waste="KC")
    taps(handheld, *["deck"] * 4)
    assert "Nothing useful" not in text(handheld)
    handheld.tap("Find")
    assert "4♦ on the 5♠" in text(handheld)


def test_vegas_with_a_limit_is_chosen_in_settings_and_the_passes_run_out(handheld):
    handheld.open("klondike", 2, "sound=off", "quick=off", "draw=3")
    command(handheld, "Settings")
    taps(handheld, "Scoring", "Vegas", "Passes", "3", "OK")
    handheld.open("klondike", 1)
    assert "-52" in handheld.look()["text"]
    for out, begun in (
        ("Refill: 2 passes left", "Pass 2 of 3"),
        ("Refill: 1 pass left", "Last pass"),
    ):
        taps(handheld, *["deck"] * 8)
        assert out in text(handheld)
        handheld.tap("deck")
        assert begun in text(handheld)
    taps(handheld, *["deck"] * 7)
    assert "Last pass" in text(handheld)
    handheld.tap("deck")
    assert "d" not in position(handheld)["moves"]
    assert "\u00d7" in handheld.look()["text"]
