"""Cannot be won, Finish and Quick Play, against an exhaustive search."""

import random
from functools import cache

from engine import four_kings as rules
from engine_games import play_line, win
from pocket_patience.text_games.notation import new_game


def winnable(position):
    """Whether any order of the deck would allow a win: then nothing in view proves a loss."""

    @cache
    def search(tops, bottoms, loose):
        if not any(bottoms):
            return True
        for index, height in enumerate(tops):
            if height < 13:
                rank = rules.rank_at(index, height)
                raised = (*tops[:index], height + 1, *tops[index + 1 :])
                for pile, ranks in enumerate(bottoms):
                    rest = (*bottoms[:pile], ranks[:-1], *bottoms[pile + 1 :])
                    if ranks[-1:] == (rank,) and search(raised, rest, loose):
                        return True
                if rank in loose:
                    at = loose.index(rank)
                    if search(raised, bottoms, loose[:at] + loose[at + 1 :]):
                        return True
        return False

    loose = list(position[rules.DECK : rules.DECK + position[rules.STOCK]])
    loose += [position[rules.HELD]] * (position[rules.HELD] != rules.NOTHING)
    bottoms = [tuple(card >> 2 for card in rules.pile(position, pile)) for pile in range(4, 8)]
    return search(tuple(position[:4]), tuple(bottoms), tuple(sorted(card >> 2 for card in loose)))


def wait(position, rank):
    """How far off a rank's places are, on average."""
    places = [
        place - position[index]
        for index in range(4)
        for place in range(position[index], 13)
        if rules.rank_at(index, place) == rank
    ]
    return sum(places) / len(places)


def careless_move(position, chance):
    """Builds when it can, else covers the card that is wanted soonest after; one in 20 is wild."""
    legal = rules.moves(position)
    building = [move for move in legal if move and not rules.PLACE + 4 <= move < rules.LIFT]
    if chance.random() < 0.05 or building or len(legal) == 1:
        return chance.choice(building if building and chance.random() < 0.95 else legal)

    def cost(move):
        under = rules.pile(position, move - rules.PLACE)
        gap = wait(position, under[-1] >> 2) if under else 12
        gap -= wait(position, position[rules.HELD] >> 2)
        return gap if gap >= 0 else 20 - gap

    return min(legal, key=cost)


@cache
def careless_games():
    """The positions of each."""
    games = []
    for deal in range(1, 101):
        chance, position = random.Random(deal), new_game(rules, deal).position
        games.append([])
        while rules.moves(position):
            rules.apply(position, careless_move(position, chance))
            games[-1].append(bytearray(position))
    return games


def test_cannot_be_won_is_never_wrong_and_is_exact_once_the_deck_is_out():
    verdicts = []
    for positions in careless_games():
        # What follows a lost position is lost too, so the first verdict is the one to check.
        first = next((each for each in positions if rules.proved_lost(each)), None)
        assert first is None or not winnable(first)
        for position in positions:
            if not position[rules.STOCK] and position[rules.HELD] == rules.NOTHING:
                assert rules.proved_lost(position) != winnable(position)
        verdicts.append(first is not None)
    assert 50 < sum(verdicts) < 100


def test_most_losses_are_proved_before_the_deck_is_out():
    lost = [positions for positions in careless_games() if not rules.wins(positions[-1])]
    early = [any(each[rules.STOCK] and rules.proved_lost(each) for each in game) for game in lost]
    assert sum(early) >= 0.8 * len(lost)


def test_the_proof_does_not_look_at_the_order_of_the_deck():
    for positions in careless_games()[:10]:
        for position in positions:
            assert rules.proved_lost(position) == rules.proved_lost(rules.visible(position))


def test_finish_is_offered_only_with_the_deck_out_and_then_wins():
    finished = 0
    for positions in careless_games():
        for position in map(bytearray, positions):
            if rules.finishing_move(position) is not None:
                assert (position[rules.STOCK], position[rules.HELD]) == (0, rules.NOTHING)
                while (move := rules.finishing_move(position)) is not None:
                    assert move in rules.moves(position)
                    rules.apply(position, move)
                assert rules.wins(position)
                finished += 1
    assert finished > 10


def test_quick_play_draws_unless_a_bottom_card_could_go_up():
    deal, moves = win("four-kings")
    game = new_game(rules, deal)
    play_line(game, moves[:1])
    assert rules.quick_move(game.position) is None  # a card is held
    play_line(game, moves[1:2])
    assert rules.quick_move(game.position) == rules.DRAW
    play_line(game, moves[2 : moves.index("b4t1")])
    assert rules.quick_move(game.position) is None
