from itertools import islice
from random import Random

import pytest

from engine import four_kings as rules
from engine.coaches import Adviser
from engine.coaches.four_kings import Coach
from engine.coaches.four_kings_plan import NEXT, RANKS, TOPS, blank, placings, promise
from engine.coaches.four_kings_risk import DEADLOCK, exponents, power, risk
from engine.coaches.four_kings_search import search
from pocket_patience.text_games.notation import new_game, parse_move
from pocket_patience.text_games.self_play import play

WEIGHTS = Coach().weights


def positions(deal, mistakes):
    """Each position of a game in which that share of the moves is random."""
    chance, adviser = Random(deal), Adviser(rules.NAME)
    position = new_game(rules, deal).position
    while legal := rules.moves(position):
        yield position[:]
        wrong = chance.random() < mistakes
        rules.apply(position, chance.choice(legal) if wrong else adviser.hint(position))


@pytest.fixture(scope="module")
def sample():
    games = [(1, 0), (2, 0.05), (3, 0.2), (4, 1)]
    return [position for game in games for position in list(positions(*game))[::3]]


def hint(position):
    return Adviser(rules.NAME).hint(position)


def ending(heights, *bottom):
    """The deck is out; bottom piles are ranks, buried card first."""
    position = bytearray(rules.DECK + 48)
    position[:4] = heights
    position[rules.HELD] = rules.NOTHING
    for pile, ranks in enumerate(bottom, 4):
        position[pile] = len(ranks)
        for depth, rank in enumerate(ranks):
            position[rules.STARTS[pile] + depth] = 4 * "A23456789TJQK".index(rank)
    return position


def test_it_wins_most_deals():
    assert sum(play(rules.NAME, deal, {}).won for deal in range(1, 21)) >= 17


def test_every_hint_is_legal(sample):
    assert all(hint(position) in rules.moves(position) for position in sample)


def test_the_order_of_the_deck_changes_no_hint_even_if_the_coach_is_shown_it(sample):
    chance = Random(1)
    for position in sample:
        deck = slice(rules.DECK, rules.DECK + position[rules.STOCK])
        shuffled = position[:]
        shuffled[deck] = chance.sample(position[deck], position[rules.STOCK])
        assert list(Coach().think(shuffled))[-1] == hint(position)


def test_earlier_and_abandoned_questions_change_no_hint(sample):
    chance, adviser = Random(1), Adviser(rules.NAME)
    for position in sample:
        list(islice(adviser.think(chance.choice([position, *sample[::20]])), chance.randrange(80)))
        assert adviser.hint(position) == hint(position)


def test_a_plan_kept_over_a_draw_gives_the_same_hints_as_a_new_one():
    adviser = Adviser(rules.NAME)
    assert all(adviser.hint(position) == hint(position) for position in positions(5, 0))


def test_thinking_comes_in_a_bounded_number_of_slices_and_leaves_the_position_alone(sample):
    for position in sample:
        shown = position[:]
        *slices, _ = Coach().think(shown)
        assert set(slices) <= {None}
        assert len(slices) < 320
        assert shown == position


def test_it_plays_on_to_the_end_when_every_card_lies_on_one_pile():
    position = new_game(rules, 1).position
    for move in [rules.DRAW, parse_move(rules, "b1")] * 47:
        rules.apply(position, move)
    for _ in range(50):
        if rules.moves(position):
            rules.apply(position, hint(position))
    assert not rules.moves(position)


def test_it_passes_over_a_move_up_that_would_lose():
    # The jack fits top piles 1 and 2, but only pile 2 then takes the king under it.
    position = ending((10, 11, 13, 13), "KQJKJ")
    assert parse_move(rules, "b1t1") in rules.moves(position)
    assert hint(position) == parse_move(rules, "b1t2")


def test_it_still_scores_in_a_lost_game():
    position = ending((10, 13, 13, 13), "QK", "J")
    assert not any(search(position, 0, 650))
    assert hint(position) == parse_move(rules, "b2t1")


def test_plans_promise_every_card_a_free_place_of_its_rank_without_deadlock(sample):
    plans = [
        (position, extra, plan)
        for position in sample
        for extra in range(1 + (position[rules.HELD] != rules.NOTHING))
        for plan in filter(None, search(position, extra, 250))
    ]
    assert len(plans) > len(sample)
    for position, extra, plan in plans:
        assert risk(plan, WEIGHTS) < DEADLOCK
        promised = [place for place in range(NEXT) if place % 14 < 13 and plan[place]]
        assert len(promised) == sum(position[4:8]) + extra
        for place in promised:
            height, pile = divmod(plan[place], 4)
            cards = [*rules.pile(position, 4 + pile), position[rules.HELD]]
            assert cards[height - 1] >> 2 == RANKS[place]
            assert place % 14 >= position[place // 14]


@pytest.mark.parametrize(("buried", "latest", "stuck"), [(8, 5, False), (5, 8, True)])
def test_a_card_on_one_that_must_go_up_before_it_is_a_deadlock(buried, latest, stuck):
    plan = blank((1, 1, 1, 1))
    promise(plan, buried, 0)
    promise(plan, latest, 0)
    assert (exponents(plan, WEIGHTS) is None) == stuck


def test_a_card_that_can_go_up_has_one_placing_there_and_four_for_each_later_place():
    plans = list(placings(blank((1, 1, 1, 1)), 1))  # a two; top pile 2 has its own already
    assert len(plans) == 1 + 4 + 4
    assert plans[0][1] == plans[0][TOPS]


def test_risks_rise_with_their_exponents_and_stay_small_integers_on_a_board():
    powers = [power(exponent) for exponent in range(-2000, 40000, 7)]
    assert powers == sorted(powers)
    assert 0 < 4 * powers[-1] < DEADLOCK < 2**30
