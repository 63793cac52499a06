"""A game's record: it loads equal, old ones open whole, and nonsense is never trusted."""

import random
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine import (
    checks,
    four_column,
    four_kings,
    freecell,
    klondike,
    loading,
    montana,
    saving,
    statistics,
)
from engine.game import HISTORY_LIMIT, Game
from engine.marks import BEGUN, COACHED, HINTED_LATE
from engine.summary import played_and_won
from engine_games import GAMES, loaded, packed, play_line, spoil_move, wander, win, won_game
from pocket_patience.text_games.notation import describe, new_game, rules_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
every_game = pytest.mark.parametrize("name", GAMES)


def state(game):
    return vars(game) | {
        "history": list(game.history),
        "_kept": None,
        "_proved": None,
        "opening": None,
    }


def salvaged(rules, record):
    game = Game(rules)
    assert not loading.load(game, [bytes(record)])
    return game


def long_game(name, moves=60):
    """The start of a winning line, with one move to redo."""
    deal, line = win(name)
    game = new_game(rules_of(name), deal, {"undo": "unlimited"})
    for move in line[: moves + 1]:
        play_line(game, [move])
        if len(game.history) > saving.SHORT_GAME + 4 and name == "montana":
            break  # before a re-deal clears the history
    game.undo()
    return game


def circling(moves):
    game = new_game(klondike, 1)
    play_line(game, ["d"] * moves)
    return game


def without_spare_part(record):
    return record[: -int.from_bytes(record[-6:-4], "little")]


def well_used(name):
    """A win, a game left, and a third with 19 moves made, one to redo, and some of them joined."""
    deal, moves = win(name)
    game = new_game(rules_of(name), deal, {"undo": "unlimited"})
    for line in (moves, moves[:3]):
        game.seconds = 3 * len(line)
        play_line(game, line)
        game.start(deal)
    play_line(game, moves[:20])
    game.undo()
    game.seconds, game.joins, game.options[-1] = 61, 0b1100, 1
    return game


def at_the_limit(name):
    """A full list of recent games, and a history that has overflowed."""
    rules = rules_of(name)
    game = new_game(rules, 1, {"undo": "unlimited"})
    for _ in range(25):
        game.play(game.moves()[0])
        game.start(1)
    opening, there_and_back = {
        "four-column": (["d", "r2"], ["m32", "m23"]),
        "klondike": ([], ["d", "d"]),
        "freecell": _a_loop(game) if rules is freecell else None,
    }[name]
    play_line(game, opening)
    for _ in range(HISTORY_LIMIT // 2 + 10):
        play_line(game, there_and_back)
    game.joins = (1 << HISTORY_LIMIT) - 2
    return game


def _a_loop(game):
    """The winning line as far as a card that can go to a cell and come back."""
    moves = win("freecell")[1]
    scratch = new_game(freecell, game.deal)
    for count, move in enumerate(moves):
        for column in range(8):
            if freecell.run(scratch.position, column) > 1 and not scratch.position[15]:
                card = describe(scratch)["piles"][column][-1]
                return moves[:count], [card + "@cell", f"{card}@{column + 1}"]
        play_line(scratch, [move])
    raise AssertionError


@every_game
def test_a_saved_game_loads_equal(name):
    chance = random.Random(name)
    game = well_used(name)
    for _ in range(12):
        game.options[:] = [chance.randrange(len(values)) for _, values in game.rules.OPTIONS]
        game.start(chance.randrange(1, 10**9))
        list(wander(game, chance, chance.randrange(150)))
        game.rewind(max(0, game.done - chance.randrange(5)))
        assert checks.possible(game, game.position)
        record = packed(game)
        assert state(loaded(game.rules, record)) == state(game)
        pieces = [record[start : start + 37] for start in range(0, len(record), 37)]
        assert state(loaded(game.rules, pieces)) == state(game)


def test_a_game_of_given_cards_keeps_them():
    game = new_game(freecell, 1, cards=bytes(range(52)))
    assert loaded(freecell, packed(game)).position == game.position


@pytest.mark.parametrize("name", ["four-column", "klondike", "freecell"])
def test_a_record_at_every_limit_fits_the_store(name):
    game = at_the_limit(name)
    assert (game.done, len(statistics.recent(game))) == (HISTORY_LIMIT, 20)
    assert len(packed(game)) <= 3500
    assert max(map(len, saving.pieces(game))) <= 512
    assert state(loaded(game.rules, packed(game))) == state(game)


def test_five_well_used_games_leave_half_of_an_rp2040s_nvm():
    assert sum(len(packed(well_used(name))) for name in GAMES) < 2048


@pytest.mark.parametrize("name", GAMES[:3])
def test_saves_of_format_1_open_whole(name):
    deal, moves = win(name)
    game = loaded(rules_of(name), (FIXTURES / f"{name}-1.bin").read_bytes())
    assert (game.deal, game.done, len(game.history)) == (deal, 19, 20)
    assert game.totals == [1, 1, 0, 1, 1, 1, game.totals[6], game.totals[6]]
    assert statistics.recent(game) == []
    assert state(loaded(game.rules, packed(game))) == state(game)
    play_line(game, moves[19:])
    assert statistics.counted(game)[:2] == [2, 2]
    assert statistics.records(game) == [0, 0]  # nobody knows how long it took


def test_a_game_that_format_1_left_uncounted_stays_so():
    record = bytearray((FIXTURES / "four-kings-1.bin").read_bytes())
    record[1] = BEGUN | COACHED
    assert statistics.counted(loaded(four_kings, record))[:4] == [1, 1, 0, 1]


@every_game
def test_saves_of_format_2_open_whole(name):
    record = (FIXTURES / f"{name}-2.bin").read_bytes()
    game, twin = loaded(rules_of(name), record), well_used(name)
    if name == "klondike":
        twin.options[2:] = 1, 0, 0  # its last option was then `winnable`
    assert state(game) == state(twin) | {"choices": game.choices}


@every_game
@pytest.mark.parametrize("version", [3, 4])
def test_saves_of_formats_3_and_4_open_whole(name, version):
    record = (FIXTURES / f"{name}-{version}.bin").read_bytes()
    game, twin = loaded(rules_of(name), record), long_game(name)
    assert state(game) == state(twin)
    game.rewind(0)
    assert game.position == twin.base


def test_a_save_of_format_4_keeps_negative_scores_and_each_choice():
    game = loaded(klondike, (FIXTURES / "vegas-4.bin").read_bytes())
    assert (game.score(), game.best, game.done) == (-42, -42, 2)
    assert statistics.figures(game, "scoring=vegas") == [2, 0, 0, 0, 0, 0, -42, -89, 0, 0]
    assert statistics.figures(game, "draw=1") == [1, 1, 0, 1, 1, 1, 52, 52, 114, 1]


def test_a_save_of_format_4_keeps_a_hint_that_came_after_the_win():
    game = loaded(montana, (FIXTURES / "late-hint-4.bin").read_bytes())
    assert (game.marks, game.wins) == (BEGUN | HINTED_LATE, 1)


def test_an_option_that_is_new_gives_the_old_totals_to_its_default():
    game = loaded(klondike, (FIXTURES / "klondike-2.bin").read_bytes())
    old = statistics.figures(game)
    game.choose("scoring", "vegas")
    game.choose("passes", "3")
    game.start(1)
    play_line(game, ["d"])
    game = loaded(klondike, packed(game))
    assert statistics.counted(game)[:2] == [4, 1]
    assert statistics.figures(game, "scoring=cards") == old
    assert statistics.figures(game, "passes=unlimited") == old


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("[fkm]*-?.bin")), ids=lambda path: path.stem)
def test_the_summary_of_any_format_agrees_with_the_game(path):
    game = loaded(rules_of(path.stem[:-2]), path.read_bytes())
    assert list(played_and_won([path.read_bytes()])) == statistics.counted(game)[:2]
    assert played_and_won([path.read_bytes()[:40]]) is None


@pytest.mark.parametrize("moves", [saving.SHORT_GAME + 1, 900, HISTORY_LIMIT + 50])
def test_a_long_game_opens_with_no_replay_and_its_first_undo_polls(moves, monkeypatch):
    played, events, apply = circling(moves), [], klondike.apply
    record = packed(played)
    played.undo()
    monkeypatch.setattr(klondike, "apply", lambda *both: events.append("move") or apply(*both))
    game = Game(klondike, lambda: events.append("|"))
    assert loading.load(game, [record])
    assert (game.made(), events) == (moves, [])
    game.undo()
    assert game.position == played.position
    assert max(run.count("move") for run in "".join(events).split("|")) == 16


@every_game
def test_a_record_without_its_spare_part_has_lost_only_undo(name):
    game = long_game(name)
    game.seconds = 99
    found = loaded(game.rules, without_spare_part(packed(game)))
    assert (found.position, found.made(), found.seconds) == (game.position, game.made(), 99)
    assert (found.done, found.next_redo()) == (0, None)
    play_line(found, win(name)[1][game.made() :])
    assert statistics.counted(found)[:2] == [1, 1]
    assert statistics.records(found)[0] == len(win(name)[1])


def test_a_position_that_its_moves_do_not_lead_to_is_not_believed():
    game, nearly_won = long_game("freecell"), long_game("freecell", 100)
    record = packed(game).replace(game.position, nearly_won.position)
    assert record != packed(game)
    assert salvaged(freecell, record).position == game.position


def test_moves_that_the_rules_no_longer_allow_are_neither_undone_to_nor_redone():
    game = circling(100)
    spoil_move(game, 40, 63)
    found = loaded(klondike, packed(game))
    found.undo()
    assert (found.position, len(found.history)) == (circling(40).position, 40)
    game.rewind(40)
    assert loaded(klondike, packed(game)).next_redo() is None


@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_game_that_gains_an_option_opens_whole_with_its_default(place):
    game = new_game(klondike, 5, {"draw": "3", "winnable": "on"})
    play_line(game, ["d"])
    game.start(6)
    game.dealt_with = bytes(
        len(klondike.OPTIONS)
    )  # so that the deal is the same wherever the new option stands
    game.restart()
    options = list(klondike.OPTIONS)
    options.insert(place, ("backs", ("plain", "fancy")))
    later = loaded(SimpleNamespace(**vars(klondike) | {"OPTIONS": options}), packed(game))
    assert [later.chosen(name) for name in ("draw", "backs", "winnable")] == ["3", "plain", "on"]
    assert (later.totals, later.position) == (game.totals, game.position)
    assert statistics.recent(later)[0].options == later.options


@every_game
@pytest.mark.parametrize("index", [7, 19])
def test_an_illegal_move_ends_the_history_and_all_else_is_kept(name, index):
    game = well_used(name)
    spoil_move(game, index, 63)
    found = salvaged(game.rules, packed(game))
    game.rewind(index)
    assert (found.position, len(found.history)) == (game.position, index)
    assert (found.totals, found.recent, found.options) == (game.totals, game.recent, game.options)


def test_an_impossible_base_is_dealt_again():
    game = well_used("montana")
    game.base[0] = game.base[1]
    found = salvaged(montana, packed(game))
    game.restart()
    assert (found.totals, found.position) == (game.totals, game.position)


def test_hands_that_were_never_played_do_not_count():
    game = well_used("montana")
    game.base[montana.HANDS] = 200
    assert montana.wins(salvaged(montana, packed(game)).position) == 0


@pytest.mark.parametrize(("figure", "value"), [("WON", 11), ("BEST_SCORE", 49), ("STREAK", 2)])
def test_impossible_totals_are_dropped_and_the_game_is_kept(figure, value):
    game = well_used("four-column")
    game.totals[getattr(statistics, figure)] = value
    found = salvaged(four_column, packed(game))
    assert (found.totals, found.position) == ([0] * 8, game.position)


@pytest.mark.parametrize("length", [0, 10, 70, 100, -1])
def test_a_cut_off_save_is_refused(length):
    game = salvaged(four_kings, packed(well_used("four-kings"))[:length])
    assert game.deal == 0


@every_game
def test_changed_bytes_leave_a_game_that_plays_and_is_reported_once(name):
    chance, rules = random.Random(name), rules_of(name)
    rebased = well_used(name)
    rebased.base, rebased.done, rebased.joins = bytearray(rebased.position), 0, 0
    for _ in range(19):
        rebased.history.drop()
    records = [packed(game) for game in (well_used(name), rebased, won_game(name))]
    records += [packed(long_game(name)), without_spare_part(packed(long_game(name)))]
    records += [path.read_bytes() for path in sorted(FIXTURES.glob(f"{name}-[123].bin"))]
    for trial in range(400):
        record = bytearray(records[trial % len(records)])
        for _ in range(chance.choice((1, 1, 2, 8))):
            at = chance.randrange(len(record))
            record[at] = chance.choice((0, 255, record[at] ^ 1, chance.randrange(256)))
        game = Game(rules)
        loading.load(game, [bytes(record)])
        if not game.deal:
            game.start(1)
        assert state(loaded(rules, packed(game))) == state(game)
        game.rewind(chance.choice((0, len(game.history))))
        list(wander(game, chance, 10))
        assert checks.possible(game, game.position)
        played, won = statistics.counted(game)[:2]
        assert won <= played
        game.start(2)
        assert all(each.deal for each in statistics.recent(game))
        loaded(rules, packed(game))


def test_moves_that_lead_back_to_the_deal_are_still_counted():
    game = new_game(rules_of("montana"), 5)
    play_line(game, ["2C@1", "2C@2", "2C@1"])
    assert (game.dropped, game.base) == (2, game.dealt())
    assert state(loaded(game.rules, packed(game))) == state(game)
    assert loaded(game.rules, packed(game)).made() == 3
