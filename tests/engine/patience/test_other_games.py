"""Well-known games, written as rule files in tests/fixtures/games."""

import random

import pytest

from pocket_patience.text_games.notation import (
    card_name,
    describe,
    move_name,
    new_game,
    parse_move,
    rules_of,
)
from rule_files import OTHERS, SHIPPED, Table, suit, titled, written


def as_card_move(rules, position, move):
    """In the notation of our own Klondike and FreeCell."""
    if move == rules.DRAW:
        return "d"
    source, target = rules.route(position, move)
    card = card_name(rules.pile(position, source)[-rules.length(position, move)])
    name = rules.names[target]
    return card + "@" + (name[6:] if target in rules.columns else name[:4])


@pytest.mark.parametrize(
    ("title", "options"),
    [("Klondike", {"draw": "1"}), ("Klondike", {"draw": "3"}), ("FreeCell", {})],
)
def test_a_rule_file_plays_as_our_own_engine_does(title, options):
    rules, own_rules = titled("Plain " + title), rules_of(title)
    chance = random.Random(1)
    for deal in range(1, 16):
        game, own = new_game(rules, deal, options), new_game(own_rules, deal, options)
        for _ in range(120):
            moves = {as_card_move(rules, game.position, move): move for move in game.moves()}
            assert sorted(moves) == sorted(move_name(own_rules, move) for move in own.moves())
            columns = [pile for key, pile in describe(game)["piles"].items() if key[0] == "c"]
            assert columns == describe(own)["piles"][: len(columns)]
            assert game.score() == own.score()
            if not moves:
                break
            name = chance.choice([*moves, *[name for name in moves if "home" in name] * 3])
            game.play(moves[name])
            own.play(parse_move(own_rules, name))


@pytest.mark.parametrize("path", SHIPPED + OTHERS, ids=lambda path: path.stem)
def test_a_saved_move_is_allowed_just_if_it_is_legal(path):
    rules, chance, tried = titled(path.stem), random.Random(1), {0, 0xFFFF}
    game = new_game(rules, 1)
    for _ in range(40):
        legal = game.moves()
        tried.update(legal)
        for move in legal + chance.sample(sorted(tried), min(len(tried), 15)):
            assert rules.allows(game.position, move) == (move in legal)
        if legal:
            game.play(chance.choice(legal))


def heights(title):
    """Each pile's cards, and of those how many are face down."""
    rules = titled(title)
    position = new_game(rules, 1).position
    sizes = [(rules.size(position, n), rules.hidden(position, n)) for n in range(len(rules.names))]
    return " ".join(f"{size}/{hidden}" if hidden else str(size) for size, hidden in sizes)


@pytest.mark.parametrize(
    ("title", "piles"),
    [
        ("Eight Off", "6 6 6 6 6 6 6 6 1 0 1 0 1 0 1 0 0 0 0 0"),
        ("Russian", "1 6/1 7/2 8/3 9/4 10/5 11/6 0 0 0 0"),
        ("Easthaven", "31/31 3/2 3/2 3/2 3/2 3/2 3/2 3/2 0 0 0 0"),
        ("Simple Simon", "8 8 8 7 6 5 4 3 2 1 0 0 0 0"),
        ("Streets and Alleys", "7 7 7 7 6 6 6 6 0 0 0 0"),
        ("Beleaguered Castle", "6 6 6 6 6 6 6 6 1 1 1 1"),
        ("Double Klondike", "59/59 1 2/1 3/2 4/3 5/4 6/5 7/6 8/7 9/8 0" + " 0" * 8),
        ("Whitehead", "24/24 1 2 3 4 5 6 7 0 0 0 0 0"),
        ("Storehouse", "30/30 1 1 1 1 13/12 1 1 1 1 1"),
        ("King Albert", "1 2 3 4 5 6 7 8 9 1 1 1 1 1 1 1 0 0 0 0"),
        ("Fourteen Out", "5 5 5 5 4 4 4 4 4 4 4 4 0"),
        ("Black Hole", "1 " * 51 + "1"),
    ],
)
def test_the_deal(title, piles):
    assert heights(title) == piles


def test_cards_that_the_deal_picks_out():
    def piles(title):
        return describe(new_game(titled(title), 1))["piles"]

    assert piles("Black Hole")["h1"] == ["AS"]
    assert [piles("Black Hole")[f"p{n}"] for n in (1, 28, 10)] == [["JD"], ["KC"], ["KS"]]
    assert {piles("Storehouse")[f"h{n}"][0] for n in (1, 2, 3, 4)} == set(
        suit("C", "2").split()
    ) | {"2D", "2H", "2S"}
    assert [piles("Good Measure").get(f"h{n}") for n in (1, 2, 3)] == [["AS"], ["AH"], None]
    assert piles("Baker's Dozen")["c2"] == ["KH", "2D", "QH", "6D"]


@pytest.mark.parametrize(
    ("title", "fitting"),
    [
        ("Baker's Game", "6H"),
        ("Alaska", "6H 8H"),
        ("Easthaven", "6C 6S"),
        ("Whitehead", "6D 6H"),
        ("Thumb and Pouch", "6C 6D 6S"),
        ("Rainbow", "6C 6D 6H 6S"),
        ("Auld Lang Syne", ""),
    ],
)
def test_what_goes_on_the_seven_of_hearts(title, fitting):
    cards = [rank + letter for rank in "5678" for letter in "CDHS"]
    found = [card for card in cards if "c2-c1" in Table(title, c1="7H", c2=card).moves()]
    assert found == fitting.split()


@pytest.mark.parametrize(
    ("title", "piles", "allowed", "refused"),
    [
        ("Wasp", {"c1": "4S 9D"}, "c1-c2:2", ""),
        ("Josephine", {"c1": "5S 4S", "c2": "6S"}, "c1-c2:2", ""),
        ("Limited", {"c1": "5S 4S", "c2": "6S"}, "c1-c3", "c1-c2:2"),
        ("Whitehead", {"c1": "6C 5S 4S"}, "c1-c2:2", "c1-c2:3"),
        ("Baker's Dozen", {"c1": "KS"}, "", "c1-c2"),
        ("Relaxed Spider", {"s": "?4D", "c1": "KS"}, "d", ""),
        ("Will o' the Wisp", {"s": "?4D", "c1": "KS"}, "", "d"),
        ("Storehouse", {"c1": "KS", "w": "4D"}, "w-c2 d", "c1-c2"),
        ("Westcliff", {"c1": "KS", "w": "4D"}, "w-c2 c1-c2", "d"),
        ("King Albert", {"c1": "5S", "f1": "4D"}, "f1-c1", "c1-f"),
        ("Auld Lang Syne", {"c1": "2S", "h1": "AD"}, "c1-h", "c1-c2"),
        ("Relaxed Golf", {"c1": "AS", "h1": "KD"}, "c1-h", ""),
        ("Black Hole", {"p19": "2S", "p10": "KD", "p20": "KS", "h1": "AS"}, "p19-h p20-h", "p10-h"),
        ("Tut's Tomb", {"s": "?KD", "w": "6S", "p1": "7D"}, "p1-w d", "s-h"),
        ("Fourteen Out", {"c1": "KS", "c2": "AD", "c3": "7D", "c4": "7S"}, "c1-c2 c3-c4", "c1-h"),
    ],
)
def test_what_sets_a_game_apart(title, piles, allowed, refused):
    moves = Table(title, **piles).moves()
    assert moves >= set(allowed.split())
    assert not moves & set(refused.split())


@pytest.mark.parametrize(
    ("ranks", "left"), [("K Q J T 9 8 7 6 5 4 3 2", 0), ("7 6 7 6 5 4 5 4 3 2 3 2", 13)]
)
def test_only_a_run_from_the_king_down_goes_home(tmp_path, ranks, left):
    text = "suits: 1; columns: 2; deal: the rest; build: up or down; homes: whole runs"
    column = " ".join(rank + "C" for rank in ranks.split())
    table = Table(written(tmp_path, text), c1=column, c2="AC").play("c2-c1")
    assert len(table["c1"].split()) == left


def test_options_change_their_settings():
    assert not Table("Relaxed Golf", options={"wrap": "strict"}, c1="QS", h1="KD").moves()
    table = Table("Agnes", "5", {"spaces": "last-rank"}, c1="4S", c2="KS")
    assert {move[:2] for move in table.moves()} == {"c1"}
    run = {"c1": suit("S", "KQJT98")}
    assert "c1-c2:6" in Table("Baker's Game", **run).moves()
    assert "c1-c2:6" not in Table("Baker's Game", options={"spaces": "kings"}, **run).moves()


def test_a_space_refills_from_the_waste_and_then_the_deck():
    full = {f"c{n}": "KS" for n in range(3, 9)}
    table = Table("Congress", c1="AS", c2="AD", w="7D", s="?3D ?9C", **full).play("c1-h c2-h")
    assert (table["c1"], table["c2"], table["s"]) == ("7D", "9C", "?3D")


def test_a_deck_that_only_refills_cannot_be_drawn_from():
    rest = {f"c{n}": rank + "S" for n, rank in enumerate("3456789", 3)}
    table = Table("Simple Pairs", c1="AS", c2="AD", s="?JD ?QD ?KD", **rest)
    assert table.moves() == {"c1-c2"}
    table.play("c1-c2")
    assert (table["c1"], table["c2"], table["s"], table.moves()) == ("KD", "QD", "?JD", set())
