"""The ten games that ship, at the edges of their rules."""

import pytest

from pocket_patience.text_games.notation import describe, new_game, rules_of
from rule_files import SHIPPED, Table, suit, titled

DOWN = "KQJT98765432A"


@pytest.mark.parametrize(
    ("name", "options", "tops", "stock"),
    [
        ("spider", {"suits": "4"}, "8H TH AH JC 4H 7H QS QC 7C 3S", 50),
        ("spider", {"suits": "2"}, "8H TH AH JC 4H 7H QC QC 7C 3C", 50),
        ("spider", {}, "8C TC AC JC 4C 7C QC QC 7C 3C", 50),
        ("spiderette", {}, "AS AH 3C 4C 5C TS QH", 24),
        ("scorpion", {}, "8D QS 6C 3D 8C TC 6S", 3),
        ("yukon", {}, "3D 8C TC 6S 9C 2H 6H", 0),
        ("canfield", {}, "KS 2S 3H KH QC JS JD", 31),
        ("forty-thieves", {}, "7D 9S 8H JH 4D 2D 6H TH 8C 2S 3S", 63),
        ("seahaven", {}, "6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H", 0),
        ("golf", {}, "4H AC 4D 7S 3S TD 4S TH", 16),
        ("tripeaks", {}, "?? " * 18 + "9D QD JS AS AH 3C 4C 5C TS QH 4H", 23),
    ],
)
def test_deal_1(name, options, tops, stock):
    opening = describe(new_game(rules_of(name), 1, options))
    assert [pile[-1] for pile in opening["piles"].values() if pile] == tops.split()
    assert opening["stock"] == stock


def test_the_options():
    found = {path.stem: titled(path.stem).OPTIONS for path in SHIPPED}
    assert {options[-1] for options in found.values()} == {("quick", ("on", "off"))}
    assert {title: options[:-1] for title, options in found.items() if options[1:]} == {
        "Spider": (("suits", ("1", "2", "4")),),
        "Pyramid": (("win", ("pyramid", "all")),),
    }


def test_spider_builds_in_any_suit_but_moves_runs_of_one():
    table = Table("Spider", c1="7H 6C 5C", c2="7S", c3="8S", c4="AS", c5="KS")
    assert table.moves("c1") >= {"c1-c2:2", "c1-c6", "c1-c6:2"}
    assert not table.moves() & {"c1-c3:3", "c1-c6:3", "c5-c4", "c4-h"}


def test_spider_deals_only_when_no_column_is_empty():
    columns = {f"c{n}": "5C" for n in range(1, 10)}
    assert "d" not in Table("Spider", s="?2C ?3C", **columns).moves()
    assert "d" in Table("Spider", s="?2C ?3C", c10="5C", **columns).moves()


def test_spiderette_s_last_three_cards_go_to_the_first_columns():
    table = Table("Spiderette", s="?4D ?3D ?2D", **{f"c{n}": "KC" for n in range(1, 8)}).play("d")
    assert [table[f"c{n}"] for n in (1, 2, 3, 4)] == ["KC 2D", "KC 3D", "KC 4D", "KC"]
    assert "d" not in table.moves()


def test_runs_go_home_leftmost_first_and_turn_up_what_they_hid():
    table = Table(
        "Scorpion", s="?2D ?AC ?AS", c1="?5D " + suit("S", DOWN[:-1]), c2=suit("C", DOWN[:-1])
    ).play("d")
    assert (table["h1"], table["h2"]) == (suit("S", DOWN), suit("C", DOWN))
    assert (table["c1"], table["c2"], table["c3"]) == ("5D", "", "2D")


def test_a_run_that_is_uncovered_goes_home():
    table = Table("Scorpion", c1=suit("S", DOWN) + " 4D", c2="5D").play("c1-c2")
    assert (table["c1"], table["h1"]) == ("", suit("S", DOWN))


def test_a_run_under_a_run_goes_home_too():
    table = Table("Spider", c1=suit("C", DOWN + DOWN[:-1]), c2="AC").play("c2-c1")
    assert table.rules.score(table.position) == 26


@pytest.mark.parametrize("column", ["?" + suit("S", DOWN[:-1]), "KH " + suit("S", DOWN[1:-1])])
def test_a_run_with_a_hidden_or_foreign_king_stays(column):
    assert Table("Spider", c1=column, c2="AS").play("c2-c1")["h1"] == ""


def test_scorpion_and_yukon_move_any_face_up_card_and_only_kings_to_a_space():
    table = Table("Yukon", c1="?KH KS 4D 9C 2C", c2="5S", c3="KD 3C")
    assert table.moves() == {"c1-c2:3"} | {
        f"{move[:2]}-c{n}{move[2:]}" for move in ("c1:4", "c3:2") for n in (4, 5, 6, 7)
    }
    assert table.play("c1-c4:4")["c1"] == "KH"


def test_a_column_is_not_its_own_target():
    assert Table("Scorpion", c1="4S 9D 5S").moves() == set()


def test_canfield_moves_the_top_card_or_the_whole_column():
    table = Table("Canfield", "5", c1="2S AH KC", c2="3H", c3="2C", c4="AD")
    assert table.moves("c1") == {"c1-c2:3", "c1-c4"}


def test_canfield_refills_from_the_reserve_and_then_takes_anything():
    table = Table("Canfield", "5", c1="5S", c2="5H", c3="5C", c4="9D 8S 7H", r="?2D KD", w="JD")
    assert (table.play("c1-h")["c1"], table["r"]) == ("KD", "2D")
    table.play("c2-h c3-h")
    assert {move for move in table.moves() if "-c3" in move} == {
        "c1-c3", "c2-c3", "c4-c3", "c4-c3:3", "w-c3"
    }  # fmt: skip


def test_canfield_s_homes_wrap_and_stop_at_13_cards():
    table = Table("Canfield", "Q", h1="QS KS", c1="AS", c2="AH", c3="QH")
    assert {move for move in table.moves() if move.endswith("h")} == {"c1-h", "c3-h"}


def test_canfield_draws_what_is_left_and_turns_over_without_drawing():
    table = Table("Canfield", "5", s="?4D ?3D ?2D ?AD")
    for _ in range(300):
        assert table.play("d")["w"] == "AD 2D 3D"
        assert table.play("d")["w"] == "AD 2D 3D 4D"
        assert (table.play("d")["w"], table["s"]) == ("", "?4D ?3D ?2D ?AD")


def test_forty_thieves_fills_the_earliest_home_and_has_one_pass():
    table = Table("Forty Thieves", h1="AD", h2="AS", h3="AS", w="2S", c1="9S 8S", c2="TS")
    assert not table.moves() & {"d", "c1-c2:2"}
    assert (table.play("w-h")["h2"], table["h3"]) == ("AS 2S", "AS")


@pytest.mark.parametrize("free", range(5))
def test_seahaven_s_spaces_do_not_lengthen_a_run(free):
    cells = {f"f{n}": "7D" for n in range(1, 5 - free)}
    for count in range(2, 7):
        table = Table("Seahaven", c1=suit("S", DOWN[:count]), **cells)
        assert (f"c1-c2:{count}" in table.moves()) == (count <= free + 1)


def test_seahaven_fills_the_first_free_cell_and_never_from_another():
    table = Table("Seahaven", c1="9C 4D", f1="7D", f3="7S")
    assert table.moves() == {"c1-f"}
    assert table.play("c1-f")["f2"] == "4D"


def test_golf_has_queens_on_kings_and_tripeaks_wraps():
    assert Table("Golf", h1="KS", c1="QH", c2="AH").moves() == {"c1-h"}
    assert Table("Golf", h1="AS", c1="KH", c2="2H").moves() == {"c2-h"}
    assert Table("TriPeaks", h1="KS", p19="QH", p20="AH").moves() == {"p19-h", "p20-h"}
    assert Table("TriPeaks", h1="AS", p19="KH").moves() == {"p19-h"}


def test_golf_is_won_with_cards_in_the_deck_and_then_has_no_moves():
    table = Table("Golf", s="?5D", h1="KS", c1="QH").play("c1-h")
    assert (table.rules.wins(table.position), table.moves()) == (1, set())


def test_what_covers_each_place():
    peaks = dict(enumerate((4, 6, 8, 10, 11, 13, 14, 16, 17, *range(19, 28)), 1))
    rows = [row for row in range(1, 7) for _ in range(row)]
    pyramid = {n: n + row for n, row in enumerate(rows, 1)}
    for title, first in (("TriPeaks", peaks), ("Pyramid", pyramid)):
        covered = b"".join(bytes((at, at + 2)) for at in first.values())
        assert titled(title).covers == covered.ljust(2 * 28, b"\0")


def test_a_place_turns_up_when_both_its_covers_are_gone():
    table = Table("TriPeaks", h1="4S", p10="?9D", p19="5H", p20="6H")
    assert (table.play("p19-h")["p10"], table.play("p20-h")["p10"]) == ("?9D", "9D")


def test_pyramid_s_pairs():
    table = Table("Pyramid", p21="6S", p28="7H", p22="6D", p23="KD", s="?2C 6C", w="KS 7C")
    assert table.moves() == {"d", "p22-p28", "p22-w", "p28-s", "s-w", "p23-h"}
    assert (table.play("s-w")["h1"], table["s"]) == ("6C 7C", "2C")
    assert table.play("w-h p22-p28")["h1"] == "6C 7C KS 6D 7H"


def test_pyramid_turns_its_waste_twice():
    table = Table("Pyramid", p1="5S", s="?2C 6C")
    for left in (2, 1):
        assert table.rules.passes_left(table.position) == left
        assert (table.play("d d d")["s"], table["w"]) == ("?2C 6C", "")
    assert not table.play("d d").moves()


@pytest.mark.parametrize(("win", "wins"), [("pyramid", 1), ("all", 0)])
def test_pyramid_s_two_goals(win, wins):
    table = Table("Pyramid", options={"win": win}, p1="KS", w="KD").play("p1-h")
    assert (table.rules.wins(table.position), bool(table.moves())) == (wins, not wins)
