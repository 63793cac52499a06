"""The games of rule files on the table: taps, pairs, flights, layouts and mistakes."""

import random
from itertools import combinations

import pytest

import rule_files
from checks.fresh_drawing import check_fresh
from player import (
    box,
    change,
    colours,
    command,
    hold,
    names,
    pixels,
    position,
    quick_tap,
    taps,
    text,
)
from pocket_patience.common.games import name_of
from rule_player import WAYS, walk_to

DOWN_TO_TWO = "KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C"


def lay_out(handheld, title, *options, **piles):
    handheld.open(name_of(title), 1, "quick=off", *options)
    options = dict(each.split("=") for each in options)
    put_down(handheld, rule_files.Table(title, options=options, **piles))


def put_down(handheld, laid):
    def replace(game):
        game.base = laid.position
        game.rewind(0)

    change(handheld, replace)


def pile(handheld, key):
    return " ".join(position(handheld)["piles"].get(key, ()))


def in_the_air(handheld, place):
    """Tap, and return the cards that are then lifted, in turn."""
    air, seen = handheld.shell.app.air, []
    lift = air._lift
    air._lift = lambda laid, height: (seen.append(laid.card & 63), lift(laid, height))
    handheld.tap(place)
    del air._lift
    return " ".join(map(rule_files.notation.card_name, seen))


def test_a_tap_prefers_a_cards_own_suit_and_then_any_card_to_a_space(handheld):
    lay_out(handheld, "Spider", "suits=2", c1="KC 5H", c2="6C", c3="2C 6H")
    handheld.tap("column1:1")
    assert pile(handheld, "c3") == "2C 6H 5H"
    handheld.tap("column3:1")
    assert pile(handheld, "c2") == "6C 5H"


def test_a_finished_run_lands_and_then_flies_home_and_one_undo_brings_it_back(handheld):
    lay_out(handheld, "Spider", c1="?5C " + DOWN_TO_TWO, c2="9C AC")
    assert in_the_air(handheld, "column2:1") == "AC AC"
    assert (pile(handheld, "c1"), position(handheld)["score"]) == ("5C", 13)
    check_fresh(handheld)
    handheld.tap("Undo")
    assert pile(handheld, "c1") == "?? " + DOWN_TO_TWO
    check_fresh(handheld)


@pytest.mark.parametrize(
    ("title", "piles", "touches", "why"),
    [
        ("Spider", {"s": "?2C", "c1": "5C"}, ["deck"], "Fill every column first"),
        ("Spider", {"c1": "5C 9C", "c2": "6C"}, ["column1:2"], "Those are not a run"),
        ("Yukon", {"c1": "2C 5H", "c2": "KD"}, ["column3", "column1"], "takes only a king"),
        ("Golf", {"c1": "5C 9C", "c2": "3H", "h1": "4D"}, ["column1:2"], "Only the top card"),
        ("Golf", {"c1": "9C", "c2": "3H", "h1": "4D"}, ["column1"], "takes a 3 or 5"),
        ("Pyramid", {"p1": "5C", "p2": "KC"}, ["place1"], "That card is covered"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(handheld, title, piles, touches, why):
    lay_out(handheld, title, **piles)
    before = position(handheld)
    taps(handheld, *touches)
    assert why in text(handheld) and position(handheld) == before


@pytest.mark.parametrize(
    ("game", "card", "place", "why"),
    [
        ("pyramid", "place5", "place22", "That card is covered"),
        ("tripeaks", "place5", "home1", "That card is covered"),
        ("spider", (8, 44), "column5", "That card is face down"),
        ("klondike", (150, 52), (80, 135), "That card is face down"),
    ],
)
def test_dragging_a_card_that_cannot_be_lifted_says_why(handheld, game, card, place, why):
    handheld.open(game, 2)
    before = position(handheld)
    handheld.drag(card, place)
    assert why in text(handheld) and position(handheld) == before


def test_sliding_off_the_deck_or_an_empty_place_does_nothing(handheld):
    lay_out(handheld, "Forty Thieves", s="?2C", c1="5C")
    before = handheld.look()["text"]
    for start in ("deck", "column2", "home1", (8, 110)):
        handheld.drag(start, (80, 135))
        assert handheld.look()["text"] == before, start


def test_where_nothing_is_built_a_touch_on_bare_table_does_not_spoil_the_next(handheld):
    lay_out(handheld, "Golf", c1="9C 5C", h1="4D")
    taps(handheld, "column2", (10, 130), "column1")
    assert pile(handheld, "h1") == "4D 5C"


PYRAMID = {"p22": "6H", "p24": "7C", "p26": "KD", "p28": "2S", "s": "?3D 7D", "w": "6S"}


@pytest.mark.parametrize(
    ("first", "second", "gone"),
    [("place22", "place24", "6H 7C"), ("place22", "deck", "6H 7D"), ("waste", "deck", "7D 6S")],
)
def test_a_pair_goes_by_two_taps_or_by_a_drag_either_way(handheld, first, second, gone):
    lay_out(handheld, "Pyramid", **PYRAMID)
    handheld.tap(first)
    assert in_the_air(handheld, second) == gone == pile(handheld, "h1")
    for ends in ((first, second), (second, first)):
        handheld.tap("Undo")
        handheld.drag(*ends)
        assert pile(handheld, "h1") == gone
        check_fresh(handheld)


def test_a_king_goes_at_one_tap_and_the_deck_draws_unless_it_ends_a_pair(handheld):
    lay_out(handheld, "Pyramid", **PYRAMID)
    taps(handheld, "place26", "place28", "deck")
    assert (pile(handheld, "h1"), pile(handheld, "w")) == ("KD", "6S 7D")


def test_a_card_that_does_not_pair_is_chosen_instead_and_says_what_it_needs(handheld):
    lay_out(handheld, "Pyramid", **PYRAMID)
    taps(handheld, "place28", "place22")
    assert "It pairs with a 7" in text(handheld)
    handheld.tap("place24")
    assert pile(handheld, "h1") == "6H 7C"


def test_a_hinted_pair_takes_two_taps_so_that_the_second_draws_no_card(handheld):
    lay_out(handheld, "Pyramid", p22="6H", s="7D")
    handheld.key("find")
    assert "6♥ with the 7♦" in text(handheld)
    quick_tap(handheld, "place22")
    assert pile(handheld, "h1") == ""
    handheld.tap("deck")
    assert pile(handheld, "h1") == "6H 7D"


@pytest.mark.parametrize(
    ("stock", "touched", "gone"), [("7D", ("deck", "place22"), "6H 7D"), ("KD", ("deck",), "KD")]
)
def test_a_tap_on_the_decks_hinted_card_follows_the_hint(handheld, stock, touched, gone):
    lay_out(handheld, "Pyramid", "win=all", p22="6H", s=stock)
    handheld.key("find")
    taps(handheld, *touched)
    assert sorted(pile(handheld, "h1").split()) == gone.split()


def test_the_cursor_passes_over_places_that_are_covered_or_empty(handheld):
    lay_out(handheld, "Pyramid", p16="9C", **PYRAMID)
    visited = set()
    for _ in range(12):
        handheld.key("right")
        visited.add(handheld.look()["cursor"])
    assert {name for name in visited if "place" in name} == {
        f"place{n}:1" for n in (22, 24, 26, 28)
    }


@pytest.mark.parametrize(("game", "homes"), [("spider", 0), ("yukon", 4)])
def test_the_cursor_passes_over_homes_that_fill_by_themselves(handheld, game, homes):
    handheld.open(game, 1)
    visited = set()
    for _ in range(22):
        handheld.key("right")
        visited.add(handheld.look()["cursor"])
    assert "Help" in visited and sum(name.startswith("home") for name in visited) == homes


@pytest.mark.parametrize(
    ("game", "notices"), [("pyramid", ["", "Pass 2 of 3", "Last pass"]), ("canfield", [""] * 3)]
)
def test_where_passes_are_limited_the_later_ones_are_named(handheld, game, notices):
    handheld.open(game, 1, "sound=off")
    table, seen = handheld.shell.app, []
    for _ in notices:
        handheld.key("b")
        seen.append(table.notice.text)
        while table.look(0):
            handheld.key("b")
        handheld.key("b")
    assert seen == notices


def test_a_new_deal_repaints_the_rank_that_homes_start_at_and_the_grey_of_black_suits(handheld):
    handheld.open("canfield", 1)
    before = pixels(handheld, "home4")
    handheld.open("canfield", 2)
    assert pixels(handheld, "home4") != before
    check_fresh(handheld)
    for suits in "121":
        handheld.open("spider", 1, "suits=" + suits)
        check_fresh(handheld)


def test_help_is_about_the_game_and_opens_from_the_button_and_the_menu(handheld):
    handheld.open("spider", 1)
    handheld.tap("Help")
    assert "Spider Help Goal Send all 104 cards home." in text(handheld)
    taps(handheld, "Scroll Down", "Done")
    command(handheld, "Help")
    assert "Goal" in text(handheld)


def test_a_mistake_is_shown_with_its_line_and_leaves_the_save_for_when_it_is_mended(
    switch_on, tmp_path
):
    file, good = tmp_path / "Mine.txt", "columns: 7\ndeal: 3 rounds\n"
    file.write_text(good)
    handheld = switch_on("pico", games=tmp_path)
    handheld.open("mine", 1)
    handheld.tap("deck")
    before = position(handheld)
    handheld.wait(11_000)
    file.write_text(good + "bild: up\n")
    handheld.reboot()
    assert 'Mine.txt Line 3 has a mistake. There is no setting "bild".' in text(handheld)
    taps(handheld, "Done", "Golf", "Applications")
    file.write_text(good)
    handheld.reboot()
    handheld.open("mine")
    assert position(handheld) == before


@pytest.mark.parametrize("game", ["scorpion", "yukon"])
def test_where_any_card_moves_a_column_of_nineteen_can_all_be_read(handheld, game):
    cards = "KC 2D 9S 4H JC 6D KS 2H 9C 4D JS 6H KD 2C 9H 4S JD 6C QH"
    lay_out(handheld, game.title(), c7=cards)
    heights = [box(handheld, f"column7:{count}")[3] for count in range(1, 20)]
    assert heights[0] >= 20 and min(heights) >= 6


def test_a_long_column_folds_a_run_in_one_suit_before_one_that_changes_suit(handheld):
    lay_out(handheld, "Spider", "suits=2", c1="KC QH JC TH 9C 8H KH QH JH TH 9H 8H 7H 6H 5H 4H")
    folded = {count for count in range(1, 17) if box(handheld, f"column1:{count}")[3] < 6}
    assert folded and max(folded) < 10


def test_a_long_column_shows_the_head_of_every_run_before_any_runs_end(handheld):
    runs = ["KH", "AC", "9S 8S 7S", "5H 4H 3H 2H", "JH TH 9H 8H", "8C 7C 6C", "KS QS", "6D 5D 4D"]
    cards = " ".join([*runs, "QD JD TD", "3S"]).split()
    lay_out(handheld, "Scorpion", c7=" ".join(cards))
    counts = enumerate(reversed(cards), 1)
    legible = {card for count, card in counts if box(handheld, f"column7:{count}")[3] >= 6}
    assert {run[:2] for run in runs} <= legible < set(cards)


def test_a_full_top_row_keeps_the_waste_apart_from_the_homes(handheld):
    taps(handheld, "Prefs", "Screen", "Colour")
    lay_out(handheld, "Forty Thieves", w="2H", h1="AC", h2="AH", h3="AS", c1="2C 9D")
    (x, _, w, _), homes = box(handheld, "waste"), box(handheld, "home1")[0]
    assert homes - x - w >= 8
    handheld.tap("waste")
    assert position(handheld)["score"] == 4
    check_fresh(handheld)


def with_the_decks_top_up(switch_on, folder, lines, **piles):
    rules = rule_files.written(
        folder, "columns: 7; deal: 1 round; deck top: face up; " + lines, "Up"
    )
    handheld = switch_on("pico", games=folder)
    handheld.open("up", 1, "quick=off")
    put_down(handheld, rule_files.Table(rules, **piles))
    return handheld


@pytest.mark.parametrize("lines", ["take back: yes", "play: sequence; deck: to the waste"])
def test_two_taps_send_the_decks_card_to_a_home_that_has_begun(switch_on, tmp_path, lines):
    handheld = with_the_decks_top_up(switch_on, tmp_path, lines, s="?9D 2S", h1="AS", c1="2H")
    handheld.tap("home1")
    assert "Tap a card to go here" in text(handheld)
    handheld.tap("deck")
    assert pile(handheld, "h1") == "AS 2S"


def test_cards_that_have_a_place_are_not_told_otherwise_when_dropped_on_none(handheld):
    handheld.open("yukon", 1)
    handheld.drag("column6:3", "column6:1")
    assert "It cannot go there" in text(handheld)
    handheld.tap("column6:3")
    assert handheld.game.made() > 0


def test_a_drag_of_the_decks_card_that_is_refused_deals_nothing(switch_on, tmp_path):
    lines = "deck: to the columns"
    handheld = with_the_decks_top_up(switch_on, tmp_path, lines, s="?9D 5H", c4="KS")
    handheld.drag("deck:1", "column4")
    assert (handheld.game.made(), "That takes a red queen" in text(handheld)) == (0, True)
    handheld.drag("deck:1", (80, 152))  # which is no pile
    assert handheld.game.made() == 0


def added(switch_on, folder, title):
    """One of the games that do not ship, in colour at 1.5x."""
    path = next(path for path in rule_files.OTHERS if path.stem == title)
    (folder / path.name).write_bytes(path.read_bytes())
    handheld = switch_on("pico", games=folder)
    taps(handheld, "Prefs", "Screen", "Colour")
    handheld.open(name_of(title), 2)
    return handheld


def test_eight_cells_send_the_homes_down_the_side_and_leave_the_columns_room(switch_on, tmp_path):
    handheld = added(switch_on, tmp_path, "Eight Off")
    cell, home, first = (box(handheld, name) for name in ("cell8", "home1", "column8:6"))
    assert first[1] - cell[1] < 2 * cell[3]
    assert home[0] > first[0] + first[2] and home[1] > cell[1] + cell[3]


def test_a_red_suit_does_not_colour_the_border_of_a_slim_place(switch_on, tmp_path):
    handheld = added(switch_on, tmp_path, "Black Hole")
    panel = handheld.machine.panel
    rgb, borders = panel.rgb(), set()
    for _, x, y, w, _, _ in handheld.shell.app.layout.piles:
        at = 3 * ((y + 4) * 3 // 2 * panel.width + x * 3 // 2)
        borders |= {bytes(rgb[edge : edge + 3]) for edge in (at, at + 3 * (w * 3 // 2 - 1))}
    assert len(borders) == 1


AWKWARD = {
    "Most Piles": "decks: 2\ncolumns: 10\ncells: 8\ndeal: 2 rounds\ndeal: 9 to the reserve",
    "Most Columns": "decks: 2\ncolumns: 13\ndeal: 3 rounds\ndraw: 3",
    "One Column": "columns: 1\ndeal: 5 rounds\ndeal: 3 to the reserve\ntop row: homes, reserve, waste, deck",  # noqa: E501
    "Widest": "play: pairs\ncells: 7\n"
    + "row: x.x.x.x.x.x.x\n" * 6
    + "row: x.x.x.x.x.x.x.x.x.x\ndeal: the places\ndecks: 2",
    "Side Homes": "columns: 3\ncells: 5\ndeal: 5 rounds\ndraw: 3",
    "Built Peak": "row: .x\nrow: x.x\ndeal: the places\ncells: 2",
}


def test_any_game_that_reads_has_piles_that_fit_and_can_be_played(switch_on, tmp_path):
    for title, lines in AWKWARD.items():
        (tmp_path / f"{title}.txt").write_text(lines)
    for path in rule_files.OTHERS:
        if path.stem in ("Baker's Dozen", "Black Hole", "Fourteen Out", "King Albert", "Limited"):
            (tmp_path / path.name).write_bytes(path.read_bytes())
    handheld, chance = switch_on("pico", games=tmp_path), random.Random(1)
    for path in sorted(tmp_path.iterdir()):
        handheld.open(name_of(path.stem), 1, "sound=off", "quick=off")
        table = handheld.shell.app
        assert set(table.RULES.names) <= set(names(handheld)), path.stem
        for _, x, y, w, h, _ in table.layout.piles:
            assert 0 <= x <= 160 - w and 17 <= y <= 145 - h, path.stem
        for one, other in combinations(table.layout.piles, 2):
            across = 1 - other.w < other.x - one.x < one.w - 1  # they may share a border
            apart = not (across and -other.h < other.y - one.y < one.h)
            assert apart or one.name[:5] == other.name[:5] == "place", (path.stem, one, other)
        for way in WAYS.values():
            for move in chance.sample(table.game.moves(), 1) if table.game.moves() else ():
                after = table.game.position[:]
                table.RULES.apply(after, move)
                way(handheld, move)
                assert table.game.position == after, (path.stem, way)
        check_fresh(handheld)


def test_a_deal_with_another_first_rank_repaints_the_score_too(handheld):
    handheld.open("canfield", 1)
    game = handheld.shell.app.game
    while game.score() == 1:
        homeward = game.rules.homeward(game.position, game.rules.free(game.position))
        handheld.shell.later(handheld.shell.app.play, (homeward or [game.rules.DRAW])[0])
        handheld.settle()
    handheld.shell.later(handheld.shell.app.begin, 2)
    handheld.settle()
    assert game.score() == 1
    check_fresh(handheld)


@pytest.mark.parametrize(
    ("game", "offered"), [("yukon", True), ("pyramid", True), ("golf", False), ("spider", False)]
)
def test_settings_has_quick_play_only_where_it_has_moves_to_make(handheld, game, offered):
    handheld.open(game, 1)
    command(handheld, "Settings")
    assert ("Quick Play" in names(handheld)) == offered


def test_settings_shows_an_option_of_two_words_as_it_was_written(switch_on, tmp_path):
    lines = "cells: 2; option group limit: free cells, none"
    handheld = with_the_decks_top_up(switch_on, tmp_path, lines, c1="KH")
    command(handheld, "Settings")
    assert "Group limit" in text(handheld)
    assert "Free cells" in text(handheld)


@pytest.mark.parametrize("line", ["pairs: same rank", "refill: from the deck"])
def test_pairs_with_no_card_that_is_safe_alone_have_no_quick_play(switch_on, tmp_path, line):
    handheld = with_the_decks_top_up(switch_on, tmp_path, "play: pairs; " + line, c1="KH")
    command(handheld, "Settings")
    assert "Sound" in text(handheld)
    assert "Quick Play" not in names(handheld)


@pytest.mark.parametrize(
    ("title", "piles"),
    [("Forty Thieves", {}), ("Pyramid", {"p22": "6D"}), ("Spider", {})],
)
def test_no_place_waits_for_a_card_once_the_game_is_over(handheld, title, piles):
    lay_out(handheld, title, **piles)
    for name in {"column1", "home1"} & set(names(handheld)):
        handheld.tap(name)
        assert ("The game is over" in text(handheld), handheld.shell.app.selected) == (True, None)


def test_a_home_that_cannot_take_the_card_says_why(handheld):
    handheld.open("spider", 1)
    handheld.tap("home1")
    assert "Only whole runs go home" in text(handheld)
    handheld.open("pyramid", 1)
    taps(handheld, "place23", "home1")
    assert "It pairs with a queen" in text(handheld)


@pytest.mark.parametrize(("dragged", "other"), [("place28", "place23"), ("place23", "place28")])
def test_the_dragged_card_of_a_pair_is_the_first_to_land(handheld, dragged, other):
    handheld.open("pyramid", 1)
    table = handheld.shell.app
    card = table.top([each.name for each in table.layout.piles].index(dragged))
    for place in (dragged, other, other, other):
        hold(handheld, place)
    handheld.up()
    while not table.layout.shown[table.RULES.homes.start]:
        handheld.wait(10)
    assert table.layout.shown[table.RULES.homes.start] == bytes([card])


def test_the_keys_name_a_folded_card_and_keep_off_the_buttons(handheld):
    lay_out(handheld, "Spider", c1=f"?9C ?4C {DOWN_TO_TWO} {DOWN_TO_TWO}", c2="AC")
    walk_to(handheld, handheld.shell.app.RULES.columns[0])
    handheld.key("down")
    past = handheld.machine.call(handheld.shell.inputs.cursor)
    assert past.y + past.h < box(handheld, "New")[1]
    folded = 0
    for count, card in enumerate(reversed(2 * DOWN_TO_TWO.split()), 1):
        handheld.key("up")
        is_folded = box(handheld, f"column1:{count}")[3] <= 6
        assert (card[0].replace("T", "10") + "♣" == handheld.shell.app.notice.text) == is_folded
        folded += is_folded
    assert folded > 5


def test_a_folded_black_card_is_not_taken_for_a_back(handheld):
    lay_out(handheld, "Spider", "suits=4", c1=f"{DOWN_TO_TWO} {DOWN_TO_TWO}", c2="?9C AC")
    folded = next(n for n in range(1, 25) if box(handheld, f"column1:{n}")[3] < 6)
    x, y, w, _ = box(handheld, "column2:1")
    assert colours(handheld, f"column1:{folded}") != colours(handheld, (x, y - 3, w, 3))


def test_a_column_is_refilled_only_once_its_last_card_has_landed(handheld):
    lay_out(handheld, "Canfield", c1="2S", c2="3H", r="?4D QC")
    table = handheld.shell.app
    quick_tap(handheld, "column1:1")
    assert (bool(table.air.carried), table.layout.shown[table.RULES.columns[0]]) == (True, b"")
    handheld.settle()
    assert (pile(handheld, "c1"), pile(handheld, "c2")) == ("QC", "3H 2S")
    check_fresh(handheld)


def test_a_hint_to_draw_does_not_light_the_waste_as_if_it_were_a_pair(handheld):
    lay_out(handheld, "Pyramid", p22="6H", s="7C 3D", w="JH")
    before = pixels(handheld, "deck"), pixels(handheld, "waste")
    handheld.tap("Find")
    assert "Hint: Draw" in text(handheld)
    lit = pixels(handheld, "deck") != before[0], pixels(handheld, "waste") != before[1]
    assert lit == (True, False)
