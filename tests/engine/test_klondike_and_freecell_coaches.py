import copy
import random

import pytest

from engine import freecell, klondike
from engine.coaches import Adviser, freecell_layout, klondike_layout
from engine.columns import HOME, STARTS, WHERE
from engine.deals import listed
from engine_games import wander
from pocket_patience.text_games.notation import new_game

WAYS = {
    "draw 1": (klondike, {"draw": "1"}, "winnable"),
    "draw 3": (klondike, {"draw": "3"}, "winnable-3"),
    "freecell": (freecell, {}, "winnable"),
}


def follow(game, adviser, quick=False):
    """Make the hinted moves until there is none. Returns those that are not safe moves."""
    rules, made = game.rules, []
    while (move := adviser.hint(game.position)) is not None:
        assert move in game.moves()
        assert len(made) < 600
        came_down = HOME <= game.position[WHERE + (move & 63)] < HOME + 4 and move != klondike.DRAW
        if move != rules.safe_move(game.position):
            made.append(move)
        game.play(move)
        while quick and not came_down and (move := rules.safe_move(game.position)) is not None:
            game.play(move)
    return made


@pytest.mark.parametrize(("way", "rate"), [("draw 1", 0.7), ("draw 3", 0.33), ("freecell", 0.97)])
def test_listed_deals_are_won_by_the_same_moves_with_quick_play_on_or_off(way, rate):
    rules, options, list_name = WAYS[way]
    deals = list(listed(rules.NAME, list_name))
    assert len(deals) == 500
    assert len(deals) / deals[-1] > rate  # they are the first that it wins, so this is its rate
    kept = Adviser(rules.NAME)  # from game to game, as at the table
    for deal in deals[::50]:
        by_hand, quick = new_game(rules, deal, options), new_game(rules, deal, options)
        assert follow(by_hand, Adviser(rules.NAME)) == follow(quick, kept, quick=True)
        assert by_hand.status() == quick.status() == "won"


@pytest.mark.parametrize("way", WAYS)
def test_hints_come_to_an_end_from_wherever_a_player_has_wandered(way):
    rules, options, _ = WAYS[way]
    chance, adviser, outcomes = random.Random(1), Adviser(rules.NAME), set()
    for deal in range(1, 13):
        game = new_game(rules, deal, options)
        list(wander(game, chance, chance.randrange(30 if rules is freecell else 150)))
        follow(game, adviser)
        outcomes.add(game.status() == "won")
    assert outcomes == {True, False}


@pytest.mark.parametrize("draw", "13")
def test_klondike_gives_up_only_where_a_pass_offers_nothing_useful(draw):
    dead = 0
    for deal in range(1, 16):
        game, adviser = new_game(klondike, deal, {"draw": draw}), Adviser("klondike")
        follow(game, adviser)
        if game.moves():
            dead += 1
            for _ in range(50 if klondike.DRAW in game.moves() else 0):
                assert adviser.hint(game.position) is None
                for move in set(game.moves()) - {klondike.DRAW}:
                    after = game.position[:]
                    klondike.apply(after, move)
                    assert klondike.score(after) <= game.score()
                    assert after[klondike.WASTE] == game.position[klondike.WASTE]
                    assert after[klondike.HIDDEN :] == game.position[klondike.HIDDEN :]
                game.play(klondike.DRAW)
    assert dead


def with_unseen_cards_shuffled(position, chance):
    other = position[:]
    places = [at for at, card in enumerate(klondike.visible(position)) if card != position[at]]
    for place, card in zip(places, chance.sample([position[at] for at in places], len(places))):
        other[place] = card
    return other


@pytest.mark.parametrize("draw", "13")
def test_klondike_hints_do_not_depend_on_unseen_cards(draw):
    chance, differed = random.Random(1), 0
    for deal in range(1, 4):
        game = new_game(klondike, deal, {"draw": draw})
        honest, fooled = Adviser("klondike"), Adviser("klondike")
        assert klondike.visible(game.position)[STARTS[0] :].count(255) == 45
        while (move := honest.hint(game.position)) is not None:
            other = with_unseen_cards_shuffled(game.position, chance)
            differed += other != game.position
            assert fooled.hint(other) == move
            assert fooled.choices == honest.choices
            game.play(move)
    assert differed > 100


@pytest.mark.parametrize("draw", "13")
def test_klondike_reaches_just_the_cards_that_drawing_shows(draw):
    chance, game = random.Random(2), new_game(klondike, 9, {"draw": draw})
    for _ in range(25):
        game.play(klondike.DRAW)
    for _ in wander(game, chance, 80):
        layout, position, shown = (
            klondike_layout.Layout(klondike.visible(game.position)),
            game.position[:],
            set(),
        )
        for _ in range(50 if layout.talon else 0):
            shown.update(klondike.pile(position, klondike.WASTE)[-1:])
            klondike.apply(position, klondike.DRAW)
        assert {card for card in layout.talon if layout.reaches(card)} == shown


@pytest.mark.parametrize("draw", "13")
def test_a_new_klondike_adviser_gives_the_same_hints_as_an_old_one(draw):
    chance, game, old = random.Random(4), new_game(klondike, 7, {"draw": draw}), Adviser("klondike")
    while (move := old.hint(game.position)) is not None:
        new = Adviser("klondike")
        assert (new.hint(game.position), new.choices) == (move, old.choices)
        game.play(move if chance.random() < 0.95 else chance.choice(game.moves()))
    assert game.made() > 20


@pytest.mark.parametrize("deal", [100_096, *range(100_001, 100_007)])
def test_klondike_never_steps_back_into_a_circle(deal):
    game, adviser, seen = new_game(klondike, deal, {"draw": "3"}), Adviser("klondike"), set()
    while (move := adviser.hint(game.position)) is not None:
        assert bytes(game.position) not in seen
        seen.add(bytes(game.position))
        game.play(move)


@pytest.mark.parametrize("deal", [178, 1689])
def test_freecell_searches_on_when_asked_again_and_its_notes_keep_the_win(deal):
    game, notes = new_game(freecell, deal), []
    answers = []
    for _ in range(2):
        adviser = Adviser("freecell", notes)
        list(adviser.ask(game.position, deal, 0))
        answers.append(bool(adviser.choices))
    assert answers == [False, True]
    while game.moves():
        *slices, move = Adviser("freecell", notes).think(game.position, deal)
        assert len(slices) < 60  # no search
        game.play(move)
    assert game.status() == "won"


def test_freecell_wins_after_each_next_best_move():
    game, adviser = new_game(freecell, 1), Adviser("freecell")
    list(adviser.ask(game.position, 1, 2))
    assert len(adviser.choices) == 3
    for move in adviser.choices[1:]:
        game.restart()
        game.play(move)
        follow(game, Adviser("freecell"))
        assert game.status() == "won"


def test_freecell_wins_deal_1_with_one_search_even_through_undo():
    game, adviser = new_game(freecell, 1), Adviser("freecell")
    adviser.hint(game.position)
    notes = list(adviser.coach.notes)
    follow(game, adviser)
    assert game.status() == "won"
    assert game.done < 110
    game.rewind(20)
    follow(game, adviser)
    assert game.status() == "won"
    assert adviser.coach.notes == notes


def test_freecell_gives_up_on_the_deal_that_cannot_be_won_and_remembers_it():
    game, adviser = new_game(freecell, 11982), Adviser("freecell")
    assert set(adviser.think(game.position)) == {None}
    adviser.rest()
    assert list(adviser.think(game.position)) == []


def test_freecell_searches_by_the_rules():
    chance, checked = random.Random(3), 0
    for deal in range(1, 6):
        game, adviser = new_game(freecell, deal), Adviser("freecell")
        while game.moves():
            layout = freecell_layout.Layout(game.position)
            moves = layout.moves(-1)
            before = copy.deepcopy(vars(layout))
            for move in moves:
                card, target = move & 63, move >> 6 & 15
                target = target if target < 8 else 12 if target < 12 else target - 4
                assert card + 64 * target in game.moves()
                after = game.position[:]
                freecell.apply(after, card + 64 * target)
                step = layout.step(move & 1023)
                assert layout.key == freecell_layout.Layout(after).key
                layout.undo(step)
                checked += 1
            assert vars(layout) == before
            if freecell.safe_move(game.position) is not None:
                assert len(moves) == 1
            move = adviser.hint(game.position)
            game.play(chance.choice(game.moves()) if move is None else move)
    assert checked > 1000
