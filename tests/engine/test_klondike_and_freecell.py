"""Klondike's and FreeCell's rules, their Quick Play, and the faults that others shipped."""

import random

import pytest

from engine import freecell, klondike
from engine.cards import card_name
from engine.columns import HOME
from engine_games import play_line, wander
from laying_out import freecell_position, klondike_position
from pocket_patience.text_games.notation import describe, move_name, new_game, parse_move

RUN = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H"]


def legal(rules, position):
    return [move_name(rules, move) for move in rules.moves(position)]


def quick_line(rules, position):
    line = []
    while (move := rules.quick_move(position)) is not None:
        assert move in rules.moves(position)
        rules.apply(position, move)
        line.append(move_name(rules, move))
    return line


def draw(position, times):
    for _ in range(times):
        klondike.apply(position, klondike.DRAW)


def test_klondikes_deal_1():
    game = new_game(klondike, 1)
    play_line(game, ["d"])
    piles = describe(game)["piles"]
    assert [pile[-1] for pile in piles if pile] == ["QH", "TS", "5C", "4C", "3C", "AH", "AS", "4H"]
    assert piles[6] == ["??"] * 6 + ["AS"]


@pytest.mark.parametrize("cells", range(5))
@pytest.mark.parametrize("empty", range(7))
def test_how_long_a_run_may_be(cells, empty):
    full = " ".join(["KC", "KD", "KH", "QC"][cells:])
    for count in range(1, 12):
        under = RUN[-count - 1].replace("S", "C").replace("H", "D")
        others = ["AC", "AD", "AH", "AS", "2C", "2S"][empty:]
        position = freecell_position(" ".join(RUN), under, *others, cells=full)
        moves = legal(freecell, position)
        assert (f"{RUN[-count]}@2" in moves) == (count <= (cells + 1) * 2**empty)
        if empty:
            assert (f"{RUN[-count]}@8" in moves) == (count <= (cells + 1) * 2 ** (empty - 1))
        for target in (2, 8):
            move = parse_move(freecell, f"{RUN[-count]}@{target}")
            assert freecell.allows(position, move) == (move in freecell.moves(position))


def test_undoing_a_draw_of_three_keeps_the_packet_through_two_passes():
    game = new_game(klondike, 1, {"draw": "3"})
    while not any(move.startswith(waste_top(game)) for move in describe(game)["moves"]):
        play_line(game, ["d"])
    play_line(game, [next(m for m in describe(game)["moves"] if m.startswith(waste_top(game)))])
    for _ in range(20):  # 23 cards, so each pass ends with a short packet
        before = describe(game)
        play_line(game, ["d"])
        after = describe(game)
        game.undo()
        assert describe(game) == before
        play_line(game, ["d"])
        assert describe(game) == after


def waste_top(game):
    return (describe(game)["piles"][11] or ["none"])[-1]


def test_undo_hides_a_card_again():
    game = new_game(klondike, 1)
    opening = klondike.visible(game.position), describe(game)
    play_line(game, ["AS@home", "d"])
    assert {"4H@3", "JS@1"} <= set(describe(game)["moves"])
    game.undo()
    game.undo()
    assert (klondike.visible(game.position), describe(game)) == opening


def test_what_is_visible_does_not_depend_on_hidden_cards():
    chance = random.Random(3)
    cards = list(range(52))
    first = new_game(klondike, 1, cards=bytes(cards))
    hidden = cards[:21] + cards[31:]
    chance.shuffle(hidden)
    second = new_game(klondike, 1, cards=bytes(hidden[:21] + cards[21:31] + hidden[21:]))
    for game in (first, second):
        play_line(game, ["d"] * 3)
    assert first.position != second.position
    assert klondike.visible(first.position) == klondike.visible(second.position)


def test_a_stock_that_has_been_shown_stays_visible():
    position = new_game(klondike, 1).position
    stock = klondike.stock(position)
    draw(position, 25)
    assert klondike.stock(klondike.visible(position)) == stock


@pytest.mark.parametrize(
    ("homes", "in_klondike", "in_freecell"),
    [
        ("4H 3C 3S 2D", True, True),
        ("4H 3C 2S 4D", False, False),
        ("4H 3C 3S AD", False, False),
        ("4H 4C 4S AD", False, True),
        ("4H 9C 9S AD", False, True),
    ],
)
def test_when_a_five_flies_home(homes, in_klondike, in_freecell):
    assert bool(klondike.safe_move(klondike_position("?KS 5H", homes=homes))) == in_klondike
    assert bool(freecell.safe_move(freecell_position("KS 5H", homes=homes))) == in_freecell


@pytest.mark.parametrize(("packet", "line"), [(1, ["AD@home"]), (3, [])])
def test_nothing_flies_from_a_waste_of_threes(packet, line):
    assert quick_line(klondike, klondike_position("?KS 5H", waste="AD", draw=packet)) == line


@pytest.mark.parametrize(
    ("waste", "stock", "packet", "finishes"),
    [
        ("JD KD", "QD", 1, True),
        ("KD QD JD", "", 3, True),
        ("JD KD QD", "", 3, False),
        ("QD JD", "KD", 3, False),
    ],
)
def test_klondike_finishes_as_soon_as_its_rule_allows(waste, stock, packet, finishes):
    position = klondike_position("KS QH", "KH QS", homes="KC TD JH JS", waste=waste, stock=stock)
    position[klondike.PACKET] = packet
    quick_line(klondike, position)
    assert klondike.wins(position) == finishes


def test_klondike_does_not_finish_past_a_face_down_card():
    position = klondike_position("?JD KS", homes="KC TD KH QS", stock="KD QD")
    assert quick_line(klondike, position) == []


@pytest.mark.parametrize(("column", "finishes"), [("TD JD KS", False), ("JD TD KS", True)])
def test_freecell_finishes_when_moves_home_alone_would_win(column, finishes):
    position = freecell_position(column, "KD QD", homes="KC 9D KH QS")
    assert bool(quick_line(freecell, position)) == freecell.wins(position) == finishes


@pytest.mark.parametrize("rules", [klondike, freecell])
def test_a_foundation_holds_its_own_suit_in_order(rules):
    for deal in range(1, 10):
        game = new_game(rules, deal)
        list(wander(game, random.Random(deal), 300))
        for suit in range(4):
            cards = rules.pile(game.position, HOME + suit)
            assert [*map(card_name, cards)] == [*map(card_name, range(suit, 4 * len(cards), 4))]
