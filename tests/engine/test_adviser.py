"""What holds for every game's coach."""

import random
import subprocess
import sys
from itertools import islice

import pytest

from engine.coaches import Adviser
from engine_games import GAMES
from pocket_patience.common.paths import device_root
from pocket_patience.text_games.notation import (
    card_name,
    describe,
    new_game,
    parse_cards,
    rules_of,
)

every_game = pytest.mark.parametrize("name", GAMES)
with_a_deck = pytest.mark.parametrize("name", GAMES[:3])  # Klondike has a test of its own


def after(rules, position, move):
    position = position[:]
    rules.apply(position, move)
    return position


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


@with_a_deck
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


@with_a_deck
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


@every_game
def test_a_player_who_ignores_undoes_and_interrupts_gets_legal_and_steady_hints(name):
    chance = random.Random(5)
    game, adviser = new_game(rules_of(name), 7), Adviser(name)
    for _ in range(30):
        before = bytes(game.position)
        next(adviser.think(game.position), None)
        if chance.random() < 0.8:
            hint = adviser.hint(game.position)
            assert hint in game.moves()
            assert adviser.hint(game.position) == hint
            assert game.position == before
            game.play(hint if chance.random() < 0.6 else game.moves()[-1])
        elif game.done:
            game.undo()


@with_a_deck
def test_a_finished_game_has_no_hint(name):
    game, chance = new_game(rules_of(name), 1), random.Random(1)
    while game.moves():
        game.play(chance.choice(game.moves()))
    assert list(Adviser(name).think(game.position)) == []
    assert Adviser(name).hint(game.position) is None


@every_game
def test_only_the_games_own_coach_is_loaded(name):
    program = f"import sys, engine.coaches as c; c.Adviser({name!r}); print(*sys.modules)"
    program = f"import sys; sys.path.append({str(device_root())!r}); {program}"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", program], text=True).split()
    coaches = [module for module in loaded if module.startswith("engine.coaches.")]
    assert coaches
    assert all(name.replace("-", "_") in module for module in coaches)


@every_game
def test_interrupting_and_resting_change_no_hint(name):
    chance, game = random.Random(1), new_game(rules_of(name), 3)
    calm, disturbed = Adviser(name), Adviser(name)
    for _ in range(30):
        for _ in range(3):
            list(islice(disturbed.think(game.position), chance.randrange(40)))
            if chance.random() < 0.4:
                disturbed.rest()
        move = calm.hint(game.position)
        assert disturbed.hint(game.position) == move
        assert disturbed.choices == calm.choices
        game.play(move)


@every_game
def test_thinking_is_never_done_twice(name):
    game = new_game(rules_of(name), 3)
    whole, piecemeal = Adviser(name), Adviser(name)
    for _ in range(12):
        *slices, move = whole.think(game.position)
        count = 0
        while next(piecemeal.think(game.position)) is None:
            count += 1
        assert count <= len(slices)
        piecemeal.rest()
        assert list(piecemeal.think(game.position)) == [move]
        game.play(move)


@every_game
def test_the_choices_are_different_legal_moves_led_by_the_hint(name):
    most = 0
    for deal in range(1, 2 if name == "montana" else 5):
        game, adviser = new_game(rules_of(name), deal), Adviser(name)
        while game.done < 60 and (move := adviser.hint(game.position)) is not None:
            if game.done < 6:
                list(adviser.ask(game.position, deal, 2))
            choices = adviser.choices
            assert choices[0] == move
            assert len(set(choices) & set(game.moves())) == len(choices)
            most = max(most, len(choices))
            game.play(move)
            if game.rules.wins(game.position):
                break
    assert most > 1


@every_game
def test_no_slice_runs_long(name):
    """Counted in lines of Python, of which an emulated Pico runs about 250 in a millisecond."""
    lines = longest = 0

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        return count

    game, adviser = new_game(rules_of(name), 5), Adviser(name)
    before = sys.gettrace()
    for _ in range(1 if name == "montana" else 38):
        sys.settrace(count)
        try:
            for _ in adviser.think(game.position):
                lines, longest = 0, max(longest, lines)
        finally:
            sys.settrace(before)
        game.play(adviser.choices[0])
    assert 100 < longest < 4000


class Faulty:
    """Has only what the first release asked of a coach, and fails once."""

    failed = False

    def think(self, position):
        position[0] = 9
        yield None
        if not self.failed:
            self.failed = True
            raise MemoryError
        yield 0


def test_a_coach_needs_only_to_think_and_is_asked_again_after_a_fault():
    game, adviser = new_game(rules_of("four-column"), 1), Adviser("four-column")
    adviser.coach = Faulty()
    with pytest.raises(MemoryError):
        adviser.hint(game.position)
    assert adviser.hint(game.position) == 0
    assert list(adviser.think(game.position)) == adviser.choices == [0]
    assert adviser.reason(game.position, 0) == ""


def without_its_coach(name, monkeypatch):
    monkeypatch.setitem(sys.modules, "engine.spare", rules_of(name))
    return Adviser("spare")


@every_game
def test_plain_hints_score_when_they_can_and_never_loop(name, monkeypatch):
    game, adviser = new_game(rules_of(name), 2), without_its_coach(name, monkeypatch)
    rules, seen = game.rules, set()
    assert adviser.plain
    while (move := adviser.hint(game.position)) is not None:
        assert bytes(game.position) not in seen
        seen.add(bytes(game.position))
        assert move in game.moves()
        if name in ("four-column", "four-kings"):  # where a move that scores is always new
            scores = {each: rules.score(after(rules, game.position, each)) for each in game.moves()}
            assert scores[move] == max(scores.values())
        game.play(move)
    assert 10 < len(seen) < 2000


def test_a_plain_hint_is_given_again_after_undo(monkeypatch):
    game, adviser = new_game(rules_of("freecell"), 1), without_its_coach("freecell", monkeypatch)
    hints = []
    for _ in range(6):
        hints.append(adviser.hint(game.position))
        game.play(hints[-1])
    while hints:
        game.undo()
        assert adviser.hint(game.position) == hints.pop()


def test_a_coach_that_cannot_be_imported_is_not_passed_over(monkeypatch):
    monkeypatch.delitem(sys.modules, "engine.coaches.montana", raising=False)
    monkeypatch.setitem(sys.modules, "engine.coaches.montana_table", None)
    with pytest.raises(ImportError, match="montana_table"):
        Adviser("montana")
