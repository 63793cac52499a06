import pytest

from checks.fresh_drawing import check_fresh
from engine import montana
from player import (
    change,
    colours,
    command,
    hold,
    lift,
    names,
    pictures_during,
    pixels,
    position,
    quick_tap,
    set_table,
    skip_ahead,
    taps,
    text,
)
from winning_lines import win

# Rows 1 and 3 have free first places; row 2 has a run of two; row 4 ends 5H, blank.
TABLE = (
    "AC 9C 2S 7D KC AD 9D 9H 9S TC TD TH TS "
    "2H 3H JC JD JH JS QC QD QH QS 3C 3D 3S "
    "AH 4C 4D 4S 5C 5D 5S 2D 6C 6D 6S 7C 7H "
    "KD KH 2C 4H 6H 7S 8C 8D 8H 8S KS 5H AS"
)


@pytest.fixture
def table(handheld):
    set_table(handheld, "montana", TABLE)
    return handheld


def test_a_card_that_follows_the_very_last_card_is_refused(handheld):
    set_table(handheld, "montana", TABLE.replace("5H AS", "AS 5H"))
    handheld.tap("6H")
    assert "Follows 5 of hearts" in text(handheld)


def firsts(handheld):
    return [row[0] for row in position(handheld)["piles"]]


@pytest.mark.parametrize(
    "gesture",
    [lambda h: h.tap("6H"), lambda h: h.tap("blank4:13"), lambda h: h.drag("6H", "blank4:13")],
)
def test_a_card_goes_to_its_blank(table, gesture):
    gesture(table)
    assert position(table)["piles"][3][11:] == ["5H", "6H"]


@pytest.mark.parametrize(("two", "row"), [("2S", 0), ("2D", 2), ("2C", 0)])
def test_a_tapped_2_takes_its_own_row_or_the_next_free_below(table, two, row):
    table.tap(two)
    assert firsts(table)[row] == two


@pytest.mark.parametrize("two", ["2S", "2H"])
@pytest.mark.parametrize(
    "gesture", [lambda h, two: h.drag(two, "blank3:1"), lambda h, two: taps(h, "blank3:1", two)]
)
def test_a_2s_row_can_be_chosen(table, two, gesture):
    gesture(table, two)
    assert firsts(table)[2] == two


@pytest.mark.parametrize(
    ("gesture", "why"),
    [
        (lambda h: h.tap("2H"), "To move it, drag it"),
        (lambda h: h.tap("blank1:6"), "Nothing follows a king"),
        (lambda h: h.tap("JC"), "Follows 10 of clubs"),
        (lambda h: taps(h, "blank1:1", "6H"), "Only a 2 starts a row"),
        (lambda h: h.drag("6H", "blank3:1"), "Follows 5 of hearts"),
        (lambda h: h.drag("JC", "blank4:13"), "Follows 10 of clubs"),
        (lambda h: h.drag("JC", "6H"), "Follows 10 of clubs"),
        (lambda h: h.tap("3H"), "Already in its place"),
        (lambda h: h.drag("6H", "QS"), "Follows 5 of hearts"),
    ],
)
def test_a_refused_move_changes_nothing_and_shows_why(table, gesture, why):
    before = position(table), pixels(table, (0, 16, 160, 144))
    gesture(table)
    assert (position(table), pixels(table, (0, 16, 160, 144))) == before
    assert why in text(table)


def test_a_refused_tap_flashes_the_card_to_follow_even_with_sound_off(handheld):
    set_table(handheld, "montana", TABLE, "sound=off")
    quick_tap(handheld, "JC")
    assert len(pictures_during(handheld, "TC", 400)) == 2


def test_the_card_under_the_pen_is_shown_and_a_slide_corrects_it(each_density):
    table = each_density
    set_table(table, "montana", TABLE)
    plain = {card: pixels(table, card) for card in ("7S", "6H", "5C")}
    hold(table, "7S")
    assert pixels(table, "7S") != plain["7S"]
    hold(table, "6H")
    assert pixels(table, "6H") != plain["6H"]
    assert pixels(table, "5C") != plain["5C"]  # its enlargement lies over the row above
    lift(table)
    assert position(table)["piles"][3][12] == "6H"
    assert (pixels(table, "7S"), pixels(table, "5C")) == (plain["7S"], plain["5C"])


def test_sliding_off_the_rows_cancels(table):
    before = position(table)
    hold(table, "6H")
    hold(table, (55, 141))
    lift(table)
    assert position(table) == before


def test_dead_blanks_are_marked_and_runs_are_shaded(table):
    inside = lambda row, place: (place * 12 - 8, row * 30 - 11, 9, 23)  # noqa: E731
    assert pixels(table, inside(1, 6)) != pixels(table, inside(4, 13))
    shade = colours(table, inside(2, 1)) - colours(table, inside(1, 2))  # less paper and ink
    assert len(shade) == 1
    assert [shade <= colours(table, inside(2, place)) for place in (1, 2, 3)] == [True, True, False]


def test_a_redeal_asks_while_moves_remain(table):
    assert "Score 2 Re-deals left 2" in text(table)
    taps(table, "Re-deal", "No")
    assert position(table)["redeals"] == 2
    taps(table, "Re-deal", "Yes")
    assert position(table)["piles"][1][:2] == ["2H", "3H"]
    assert "Re-deals left 1" in text(table)
    table.tap("Undo")
    assert position(table)["redeals"] == 1


def test_a_blocked_table_offers_the_redeal_and_the_coach_points_at_it(handheld):
    set_table(handheld, "montana", "KC AC KD AD KH AH KS AS")
    assert "No moves: tap Re-deal" in text(handheld)
    handheld.tap("2C")
    assert "No moves" not in text(handheld)
    handheld.wait(3000)
    assert "No moves: tap Re-deal" in text(handheld)
    handheld.tap("Find")
    assert "Hint: Re-deal" in text(handheld)
    handheld.tap("Re-deal")
    assert position(handheld)["redeals"] == 1


def test_a_completed_hand_shows_its_whole_score_during_the_wave(handheld):
    deal, moves = win("montana")
    handheld.open("montana", deal)
    skip_ahead(handheld, moves[:-1])
    quick_tap(handheld, moves[-1])
    handheld.wait(1000)
    assert "Score 48" in text(handheld)
    assert "Hand Complete" not in text(handheld)


def test_the_next_hand_keeps_the_score_and_the_used_redeals(handheld):
    deal, moves = win("montana")
    handheld.open("montana", deal)
    skip_ahead(handheld, moves[:-1])
    change(handheld, lambda game: game.position.__setitem__(montana.REDEALS, 1))
    handheld.tap(moves[-1])
    finished = pixels(handheld, (0, 17, 160, 27))
    handheld.tap("OK")
    assert pixels(handheld, (0, 17, 160, 27)) != finished
    command(handheld, "Restart")
    handheld.tap("No")
    seen = position(handheld)
    assert (seen["score"] // 48, seen["redeals"], seen["status"]) == (1, 1, "playing")
    taps(handheld, "Undo", "New", "Yes")
    command(handheld, "Statistics")
    assert f"Average score {seen['score']} Hands completed 1" in text(handheld)
    assert handheld.look()["stats"] == {"played": 1, "won": 1}


def test_settings_apply_from_the_next_game_and_say_so(table):
    command(table, "Settings")
    assert "from the next game" in text(table)
    table.tap("Re-deals")
    assert names(table)[:10] == list("0123456789")
    taps(table, "9", "Place Blanks Randomly", "Undo", "Unlimited", "OK")
    assert position(table)["redeals"] == 2
    taps(table, "Applications", "Montana")
    table.reboot()
    table.open("montana", 1)
    opening = position(table)
    taps(table, "5H", "6S", "Undo", "Undo")
    assert position(table) == opening
    taps(table, "Re-deal", "Yes")
    assert (position(table)["redeals"], firsts(table)) == (8, ["--"] * 4)


def test_up_and_down_move_the_cursor_between_rows(table):
    visited = []
    for key in ("right", "down", "down", "up", "left"):
        table.key(key)
        visited.append(table.look()["cursor"])
    assert visited == ["9C", "3H", "4C", "3H", "2H"]


@pytest.mark.parametrize(("place", "moves"), [((51, 90), True), ((51, 135), False)])
def test_a_dropped_card_goes_to_the_place_that_it_overlaps(handheld, place, moves):
    handheld.open("montana", 1)
    handheld.drag("5H", place)
    assert (position(handheld)["piles"][0][7] == "--") == moves


def test_a_dropped_2_takes_the_first_place_that_it_overlaps_most(handheld):
    set_table(handheld, "montana", "AC 9C 9D 9H 9S 2S 8C 8D 8H 8S 7C 7D 7H AD")
    handheld.drag("2S", (16, 49))
    assert firsts(handheld)[:2] == ["--", "2S"]


def test_marks_follow_the_cards_that_can_move_and_apply_at_once(each_density):
    handheld = each_density
    handheld.open("montana", 1)

    def marked():
        cards = [target for target in handheld.targets() if len(target[0]) == 2]
        paper = colours(handheld, (120, 2, 2, 2))
        return {
            n for n, x, y, _, h in cards if colours(handheld, (x + 4, y + h + 1, 4, 1)) != paper
        }

    assert marked() == set()
    command(handheld, "Settings")
    taps(handheld, "Mark Cards That Can Move", "OK")
    for _ in range(4):
        legal = [move for move in position(handheld)["moves"] if move != "d"]
        assert marked() == {move[:2] for move in legal} != set()
        handheld.tap(legal[0][:2])
    check_fresh(handheld)


def test_a_script_that_sets_only_the_marks_shows_them(handheld):
    handheld.open("montana", 1)
    unmarked = pixels(handheld)
    handheld.open("montana", None, "marks=on")
    assert pixels(handheld) != unmarked
