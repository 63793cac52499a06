"""What holds for every game: no card is lost, and undo goes back."""

import random
from array import array
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import four_column, four_kings, freecell, klondike, montana
from engine.cards import LAST_DEAL, card_name, shuffle
from engine.game import HISTORY_LIMIT, Game
from engine.history import History
from engine_games import GAMES, loaded, packed, play_line, wander, won_game
from pocket_patience.text_games.notation import describe, new_game, rules_of

every_game = pytest.mark.parametrize("name", GAMES)
deals = st.integers(1, LAST_DEAL)
chances = st.randoms(use_true_random=True)


def cards_in_play(game):
    rules, position = game.rules, game.position
    if rules is montana:
        return [card for card in position[:52] if card]
    if rules is freecell:
        return [card for index in range(16) for card in rules.pile(position, index)]
    if rules is klondike:
        shown = [card for index in range(12) for card in rules.pile(position, index)]
        return shown + list(rules.stock(position))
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


def test_a_game_of_two_decks_is_dealt_104_shuffled_cards():
    game = Game(SimpleNamespace(OPTIONS=(), DECKS=2, deal=lambda cards, *_: cards))
    game.start(1)
    assert sorted(game.position) == sorted([*range(52)] * 2)
    # PySolFC's deal 1 of two decks, which it lays out suit by suit, begins with these places.
    theirs = [("CSHD" * 2)[place // 13] + "A23456789TJQK"[place % 13] for place in range(104)]
    places = bytearray(range(104))
    shuffle(places, 1)
    assert [theirs[place][::-1] for place in places[:-5:-1]] == ["3D", "5H", "JC", "KH"]
    assert list(game.position) == [place % 52 for place in places]


@every_game
@settings(max_examples=15)
@given(deals, chances)
def test_no_card_is_lost_or_doubled(name, deal, chance):
    game = new_game(rules_of(name), deal)
    for _ in wander(game, chance, 200):
        cards = cards_in_play(game)
        removed = game.score() if name == "four-column" else 4 * (name == "montana")
        assert len(set(cards)) == len(cards) == 52 - removed
        assert sum(card < 4 for card in cards) == (0 if name == "montana" else 4)


@every_game
@settings(max_examples=10)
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
    game = loaded(four_column, packed(game))
    assert game.done == HISTORY_LIMIT
    while game.done:
        game.undo()
    assert describe(game)["piles"] == [["JD"], [], ["9H"], ["JC"]]


def test_undo_takes_back_a_whole_tap_and_redo_brings_it_back():
    game = new_game(klondike, 1)
    for joined in (False, False, True, True, False, True):
        game.play(klondike.DRAW, joined)
    game.undo(True)
    assert game.done == 4
    game.undo(True)
    assert game.done == 1
    game.play(game.next_redo())
    while game.joined():
        game.play(game.next_redo(), True)
    assert game.done == 4
    game.undo()
    assert game.done == 3


def test_a_new_move_forgets_how_the_old_ones_were_joined():
    game = new_game(klondike, 1)
    for joined in (False, True, True):
        game.play(klondike.DRAW, joined)
    game.undo(True)
    play_line(game, ["AS@home"])
    assert not game.joined()


def test_restart_keeps_the_moves_for_redo_and_new_does_not():
    game = new_game(klondike, 1)
    play_line(game, ["d", "d"])
    game.restart()
    assert (game.made(), game.next_redo()) == (0, klondike.DRAW)
    game.start(1)
    assert game.next_redo() is None


def test_undo_at_the_history_limit_replays_few_moves(monkeypatch):
    game = new_game(klondike, 1)
    play_line(game, ["d"] * (HISTORY_LIMIT + 50))
    applied, apply = [], klondike.apply
    monkeypatch.setattr(klondike, "apply", lambda *both: applied.append(apply(*both)))
    for _ in range(32):
        applied.clear()
        game.undo()
        assert len(applied) < 32
    assert game.made() == HISTORY_LIMIT + 18


def test_a_long_replay_keeps_polling():
    polls = []
    game = Game(klondike, lambda: polls.append(game.done))
    game.start(1)
    play_line(game, ["d"] * 100)
    game.restart()
    game.rewind(100)
    assert polls == [16, 32, 48, 64, 80, 96]


@pytest.mark.parametrize("name", [name for name in GAMES if name != "montana"])
def test_allows_agrees_with_the_legal_moves(name):
    chance = random.Random(name)
    every = [*range(40 if name.startswith("four") else 1100), 65535]
    games = [new_game(rules_of(name), deal, {"draw": "13"[deal & 1]}) for deal in range(1, 5)]
    for game in [*games, won_game(name)]:
        game.restart()
        for _ in range(160):
            if game.done % 4 == 0 or not game.moves():
                allowed = [move for move in every if game.rules.allows(game.position, move)]
                assert allowed == sorted(game.moves())
            if not game.moves():
                break
            redo = game.next_redo()
            game.play(chance.choice(game.moves()) if redo is None else redo)


def test_a_history_holds_what_a_list_would():
    chance, history, plain = random.Random(1), History(), []
    for _ in range(400):
        count = chance.choice((0, 1, 127, 128, chance.randrange(300)))
        action = chance.choice(("append", "append", "cut", "drop"))
        if action == "cut":
            del plain[count:]
            history.cut(len(plain))
        for move in range(count if action == "append" else 0):
            plain.append(200 * move)
            history.append(plain[-1])
        for _ in plain[: count if action == "drop" else 0]:
            plain.pop(0)
            history.drop()
        assert (len(history), list(history)) == (len(plain), plain)
        assert b"".join(history.used_pages()) == array("H", plain).tobytes()


@pytest.mark.parametrize("seed", [1, 0xFFFF, 0x10000, LAST_DEAL, 2**31 - 1])
def test_the_shuffles_halves_follow_the_whole_formula(seed):
    cards, expected, state = bytearray(range(104)), list(range(104)), seed
    for index in range(103, 0, -1):
        state = (state * 214013 + 2531011) % 2**31
        other = (state >> 16) % (index + 1)
        expected[index], expected[other] = expected[other], expected[index]
    assert (shuffle(cards, seed), list(cards)) == (state, expected)
