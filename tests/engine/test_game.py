"""What holds for every game: no card is lost, undo goes back, and a save loads equal."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import four_column, four_kings, montana, saving, statistics
from engine.cards import LAST_DEAL, card_name, shuffle
from engine.game import COACHED, HISTORY_LIMIT, Game
from pocket_patience.text_games.notation import GAMES, describe, new_game, parse_move, rules_of
from winning_lines import win

FIXTURES = Path(__file__).parents[1] / "fixtures"
every_game = pytest.mark.parametrize("name", GAMES)
deals = st.integers(1, LAST_DEAL)
chances = st.randoms(use_true_random=True)


def wander(game, chance, steps):
    for _ in range(steps):
        if not game.moves():
            return
        yield
        game.play(chance.choice(game.moves()))


def play_line(game, moves):
    for move in moves:
        game.play(parse_move(game.rules, move))


def won_game(name):
    deal, moves = win(name)
    game = new_game(rules_of(name), deal)
    play_line(game, moves)
    return game


def cards_in_play(game):
    rules, position = game.rules, game.position
    if rules is montana:
        return [card for card in position[:52] if card]
    cards = list(position[rules.DECK : rules.DECK + position[rules.STOCK]])
    for index in range(4 if rules is four_column else 8):
        cards += rules.pile(position, index)
    if rules is four_kings and position[rules.HELD] != rules.NOTHING:
        cards.append(position[rules.HELD])
    return cards


def test_deal_1_begins_as_it_does_elsewhere():
    deck = bytearray(range(52))
    shuffle(deck, 1)
    assert " ".join(card_name(card) for card in deck[:-9:-1]) == "JD 2D 9H JC 5D 7H 7C 5H"


@every_game
@settings(max_examples=40)
@given(deals, chances)
def test_no_card_is_lost_or_doubled(name, deal, chance):
    game = new_game(rules_of(name), deal)
    for _ in wander(game, chance, 200):
        cards = cards_in_play(game)
        removed = game.score() if name == "four-column" else 4 * (name == "montana")
        assert len(set(cards)) == len(cards) == 52 - removed
        assert sum(card < 4 for card in cards) == (0 if name == "montana" else 4)


@every_game
@settings(max_examples=25)
@given(deals, chances)
def test_undo_and_redo_retrace_every_position(name, deal, chance):
    game = new_game(rules_of(name), deal, {"undo": "unlimited", "redeals": "0"})
    trail = [describe(game) for _ in wander(game, chance, 120)] + [describe(game)]
    for earlier in trail[-2::-1]:
        game.undo()
        assert describe(game) == earlier
    assert (game.done, game.position) == (0, game.base)
    for later in trail[1:]:
        game.play(game.next_redo())
        assert describe(game) == later
    assert game.next_redo() is None


@every_game
@settings(max_examples=40)
@given(deals, chances, st.integers(0, 150), st.integers(0, 5))
def test_a_saved_game_loads_equal(name, deal, chance, steps, undone):
    game = new_game(rules_of(name), deal, {"undo": "unlimited"})
    game.options[0] = 1
    game.totals = [chance.randrange(2**32) for _ in game.totals]
    list(wander(game, chance, steps))
    for _ in range(min(undone, game.done)):
        game.undo()
    loaded = Game(game.rules)
    saving.unpack(loaded, saving.pack(game))
    assert vars(loaded) == vars(game)


@every_game
def test_saves_of_format_1_still_open(name):
    deal, moves = win(name)
    game = Game(rules_of(name))
    saving.unpack(game, (FIXTURES / f"{name}-1.bin").read_bytes())
    assert (game.deal, game.done, len(game.history)) == (deal, 19, 20)
    play_line(game, moves[19:])
    assert statistics.counted(game)[:2] == [2, 2]


@pytest.mark.parametrize("length", [0, 10, 70, 100])
def test_a_cut_off_save_is_refused_and_leaves_the_game_fresh(length):
    game = Game(four_kings)
    with pytest.raises(ValueError, match="not a saved game"):
        saving.unpack(game, saving.pack(won_game("four-kings"))[:length])
    assert vars(game) == vars(Game(four_kings))


def test_a_new_move_forgets_what_could_be_redone():
    game = new_game(four_kings, 1)
    play_line(game, ["d", "b1", "d"])
    game.undo()
    game.undo()
    play_line(game, ["b2"])
    assert game.next_redo() is None


def test_past_the_history_limit_the_oldest_moves_stay_made():
    game = new_game(four_column, 1)
    play_line(game, ["d", "r2"] + ["m32", "m23"] * HISTORY_LIMIT)
    loaded = Game(four_column)
    saving.unpack(loaded, saving.pack(game))
    assert loaded.done == HISTORY_LIMIT
    while loaded.done:
        loaded.undo()
    assert describe(loaded)["piles"] == [["JD"], [], ["9H"], ["JC"]]


@every_game
def test_a_game_counts_at_its_first_move_not_when_dealt(name):
    game = new_game(rules_of(name), 1)
    game.start(2)
    game.start(3)
    assert statistics.counted(game) == [0] * 8
    game.play(game.moves()[-1])
    game.undo()
    assert statistics.counted(game)[:2] == [1, 0]


@every_game
def test_winning_again_after_undo_or_restart_counts_once(name):
    game = won_game(name)
    if game.done:
        game.undo()
        game.play(game.next_redo())
    game.restart()
    play_line(game, win(name)[1])
    game.start(1)
    assert game.totals[:6] == [1, 1, 0, 1, 1, 1]


def test_streaks_end_with_a_game_left_unwon():
    game, (deal, moves) = won_game("four-kings"), win("four-kings")
    for line in (moves, ["d"], moves):
        game.start(deal)
        play_line(game, line)
    assert statistics.counted(game) == [4, 3, 0, 1, 2, 3, 52, 3 * 52 + 4]


def test_hinted_wins_are_told_apart_and_coached_games_do_not_count():
    deal, moves = win("four-column")
    game = new_game(four_column, deal)
    game.mark_hinted()
    play_line(game, moves)
    game.start(deal)
    play_line(game, moves[:5])
    game.marks |= COACHED
    play_line(game, moves[5:])
    game.start(deal)
    assert game.totals[:4] == [1, 1, 1, 1]


def test_a_reset_never_leaves_more_wins_than_games():
    game = won_game("four-column")
    statistics.reset(game)
    assert statistics.counted(game) == [0] * 8
    game.undo()
    game.play(game.next_redo())
    played, won = statistics.counted(game)[:2]
    assert won <= played == 1
