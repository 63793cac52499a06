"""Klondike's proof of a dead end, against an exhaustive search."""

import random
from collections import Counter

import pytest

from engine import klondike
from engine.coaches import Adviser
from engine.columns import HOME, WHERE
from engine.dead_end import DeadEnd
from klondike_solver import has_a_way_on
from laying_out import klondike_position
from pocket_patience.text_games.notation import new_game, parse_move

BLOCKED = ("?AC 9C", "?AD 9S", "?AH 5C", "?AS 5S", "?2C 3C", "?2D 3S", "?2H JC")


def noticed(position):
    dead_end = DeadEnd()
    dead_end.proved(position)
    while dead_end.steps:
        dead_end.step()
    return dead_end.proved(position)


def draw(position, times):
    for _ in range(times if klondike.DRAW in klondike.moves(position) else 0):
        klondike.apply(position, klondike.DRAW)


def gains(position, move):
    """Whether a move goes home, plays from the waste or turns a card up."""
    after = position[:]
    klondike.apply(after, move)
    turns = after[klondike.HIDDEN :] != position[klondike.HIDDEN :]
    return turns or move >> 6 >= HOME or position[WHERE + (move & 63)] == klondike.WASTE


def after_hasty_play(deal, packet):
    """Where a player who takes every gain at once has drawn for two passes in vain."""
    chance, idle = random.Random(deal), 0
    position = new_game(klondike, deal, {"draw": packet}).position
    while idle < 50:
        moves = [m for m in klondike.moves(position) if m != klondike.DRAW and gains(position, m)]
        idle = 0 if moves else idle + 1
        klondike.apply(position, chance.choice(moves)) if moves else draw(position, 1)
    return position


@pytest.mark.parametrize("packet", "13")
def test_the_notice_agrees_with_an_exhaustive_search(packet):
    verdicts = Counter()
    for deal in range(1, 91):
        position = after_hasty_play(deal, packet)
        if not klondike.wins(position):
            verdicts[has_a_way_on(position, 800), noticed(position)] += 1
    assert verdicts[True, True] == verdicts[False, False] == 0
    assert verdicts[True, False] > 5
    assert verdicts[False, True] > 10


@pytest.mark.parametrize(
    ("stock", "packet", "dead"),
    [("KC 7D QD", 1, True), ("KC 4D QD", 1, False), ("KC 4D QD", 3, True), ("KC QD 4D", 3, False)],
)
def test_it_waits_for_a_whole_pass_and_counts_only_cards_that_drawing_shows(stock, packet, dead):
    position = klondike_position(*BLOCKED, waste=stock, draw=packet)
    for _ in range(1 + 3 // packet):
        assert not noticed(position)
        draw(position, 1)
    assert noticed(position) == dead


def test_a_pass_in_which_a_card_was_played_does_not_count():
    position = klondike_position(*BLOCKED, waste="KC QD 8D KD KH KS", draw=3)
    draw(position, 2)
    klondike.apply(position, parse_move(klondike, "8D@1"))
    draw(position, 3)
    assert not noticed(position)
    draw(position, 1)
    assert noticed(position)


@pytest.mark.parametrize(
    ("columns", "homes", "dead"),
    [
        (("?AC 9C 8D", "?AD 9S"), "", True),  # the eight only goes to and fro
        (("?AC 8D", "?AD 9S"), "", False),
        (("8D", "?AD 9S"), "", True),
        (("8D", "?AD 9S", "?AH KS", *BLOCKED[3:]), "", False),
        (("?AC 5S", "?AH 3C"), "3D", True),
        (("?AC 5S", "?AH 3C"), "4D", False),  # the four comes back, and takes the three
        (("?AC 5S", "?AH 3C"), "5D", True),  # the five is in its way
        (("?AC 5S", "?AH 3C", "?AS 6C"), "5D", False),
        (("?AC 5D", "?AH 9C"), "3D", True),
        (("?AC 5D", "4D"), "3D", False),
    ],
)
def test_moves_among_the_columns_and_from_home_are_counted(columns, homes, dead):
    assert noticed(klondike_position(*columns, homes=homes)) == dead


def test_a_game_with_no_card_to_turn_up_is_not_dead_if_it_can_be_won():
    assert not noticed(klondike_position("KC QH", "KH", homes="QC KD JH KS"))


def test_moves_that_turn_nothing_up_do_not_hide_a_dead_end():
    game, adviser = new_game(klondike, 6), Adviser("klondike")
    while (move := adviser.hint(game.position)) is not None:
        game.play(move)
    draw(game.position, 50)
    assert noticed(game.position)
    assert noticed(klondike.visible(game.position))


def test_the_proof_is_kept_while_the_player_draws_and_no_longer():
    position, dead_end = klondike_position(*BLOCKED, waste="KC 8D QD"), DeadEnd()
    draw(position, 4)
    assert not dead_end.proved(position)
    while dead_end.steps:
        dead_end.step()
    draw(position, 3)
    assert dead_end.proved(position)
    klondike.apply(position, parse_move(klondike, "8D@1"))
    assert not dead_end.proved(position)
