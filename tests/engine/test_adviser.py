"""What holds for every game's coach."""

import random
import subprocess
import sys

import pytest

from engine.coaches import Adviser
from pocket_patience.common.paths import device_root
from pocket_patience.text_games.notation import (
    GAMES,
    card_name,
    describe,
    new_game,
    parse_cards,
    rules_of,
)

pytestmark = pytest.mark.parametrize("name", GAMES)


def look_alikes(name, seed):
    """Two games with other deal numbers, whose decks differ only in their last 16 cards."""
    chance, rules = random.Random(seed), rules_of(name)
    starters = [0, 4, 8, 12] if name == "four-kings" else []
    rest = [card for card in range(52) if card not in starters]
    cards = starters + chance.sample(rest, len(rest))
    # Montana shows every card: what it hides is the shuffles to come.
    other = cards if name == "montana" else cards[:36] + chance.sample(cards[36:], 16)
    return [
        new_game(rules, deal, cards=parse_cards(rules, " ".join(map(card_name, order))))
        for deal, order in ((seed, cards), (seed + 900_000, other))
    ]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_games_that_look_the_same_so_far_get_the_same_hints(name, seed):
    one, other = look_alikes(name, seed)
    advisers = Adviser(name), Adviser(name)
    assert one.position != other.position
    compared = 0
    while one.moves() and describe(one) == describe(other):
        hint = advisers[0].hint(one.position)
        assert advisers[1].hint(other.position) == hint
        one.play(hint)
        other.play(hint)
        compared += 1
    assert compared > 10


def test_a_coach_is_shown_nothing_hidden(name):
    shown = []

    class Spy:
        def think(self, position):
            shown.append(position)
            yield 0

    for game in look_alikes(name, 1):
        adviser = Adviser(name)
        adviser.coach = Spy()
        adviser.hint(game.position)
    assert shown[0] == shown[1]


def test_a_player_who_ignores_undoes_and_interrupts_gets_legal_and_steady_hints(name):
    chance = random.Random(5)
    game, adviser = new_game(rules_of(name), 7), Adviser(name)
    for _ in range(30):
        before = bytes(game.position)
        next(adviser.think(game.position))
        if chance.random() < 0.8:
            hint = adviser.hint(game.position)
            assert hint in game.moves()
            assert adviser.hint(game.position) == hint
            assert game.position == before
            game.play(hint if chance.random() < 0.6 else game.moves()[-1])
        elif game.done:
            game.undo()


def test_a_finished_game_has_no_hint(name):
    game, chance = new_game(rules_of(name), 1), random.Random(1)
    while game.moves():
        game.play(chance.choice(game.moves()))
    assert list(Adviser(name).think(game.position)) == []
    assert Adviser(name).hint(game.position) is None


def test_only_the_games_own_coach_is_loaded(name):
    program = f"import sys, engine.coaches as c; c.Adviser({name!r}); print(*sys.modules)"
    program = f"import sys; sys.path.append({str(device_root())!r}); {program}"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", program], text=True).split()
    coaches = [module for module in loaded if module.startswith("engine.coaches.")]
    assert coaches
    assert all(name.replace("-", "_") in module for module in coaches)
