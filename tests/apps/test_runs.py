"""What a table of runs does for any game, tried on Klondike and FreeCell."""

import pytest

from checks.fresh_drawing import check_fresh
from engine import columns
from player import below, change, cursor_to, hold, lift, names, pixels, position, taps, text
from pocket_patience.text_games.notation import parse_card

LONG_RUN = "KS QH JC TD 9S 8H 7C 6D 5S 4H 3C 2D AS"


def lay_out(handheld, *piles):
    """FreeCell with only these columns."""

    def lay(game):
        game.position[:] = bytes(columns.SIZE)
        for index, pile in enumerate(piles):
            for card in pile.split():
                columns.push(game.position, index, parse_card(card))

    handheld.open("freecell", 1, "quick=off")
    change(handheld, lay)


def tops(handheld):
    return [" ".join(pile) for pile in position(handheld)["piles"][:3]]


@pytest.fixture
def two_places(each_density):
    lay_out(each_density, "KD 6H 5S", "7C", "2C 7S")
    return each_density


def test_a_tap_takes_the_run_to_the_card_that_buries_least(two_places):
    two_places.tap("6H")
    assert tops(two_places) == ["KD", "7C 6H 5S", "2C 7S"]
    check_fresh(two_places)


def choose_by_keys(handheld):
    for key in ["down", "right", "right", "down", "a", "left", "left", "up", "a"]:
        handheld.key(key)


@pytest.mark.parametrize(
    "choose",
    [lambda h: h.drag("6H", "7S"), lambda h: taps(h, below(h, "column3"), "6H"), choose_by_keys],
)
def test_the_other_place_can_be_chosen(two_places, choose):
    choose(two_places)
    assert tops(two_places) == ["KD", "7C", "2C 7S 6H 5S"]
    check_fresh(two_places)


def test_the_cursor_lands_on_the_card_that_its_run_uncovers(handheld):
    lay_out(handheld, "QD KD 6H 5S", "7C")
    cursor_to(handheld, "5S", lambda *_: "right")
    handheld.key("up")
    handheld.key("a")
    assert (tops(handheld)[0], handheld.look()["cursor"]) == ("QD KD", "KD")


@pytest.mark.parametrize("game", ["yukon", "scorpion"])
def test_up_and_down_pass_the_piles_that_stand_beside_the_columns(handheld, game):
    handheld.open(game, 1)
    cursor_to(handheld, "column1:1", lambda *_: "right")
    met = []
    for key in ("down", "down", "up"):
        handheld.key(key)
        met.append(handheld.look()["cursor"])
    assert met == ["column1", "New", "column1:1"]


def test_a_run_that_is_carried_off_and_put_back_stays(two_places):
    before = pixels(two_places)
    for place in ("6H", (60, 110), "6H"):
        hold(two_places, place)
    lift(two_places)
    assert pixels(two_places) == before


def test_a_drop_finds_the_legal_column_that_it_overlaps_though_the_pen_is_on_another(handheld):
    lay_out(handheld, "KD 6H", "9C", "7S", "9D")
    handheld.drag("6H", (37, 60))
    assert tops(handheld) == ["KD", "9C", "7S 6H"]


@pytest.mark.parametrize(("place", "pile"), [("home1", 11), ("cell4", 12)])
def test_any_home_or_cell_catches_a_card_for_its_own(handheld, place, pile):
    lay_out(handheld, "KD AS")
    handheld.drag("AS", place)
    assert position(handheld)["piles"][pile] == ["AS"]


def test_thirteen_cards_in_the_air_take_no_large_block_and_stay_on_the_screen(switch_on):
    handheld = switch_on("pico")
    lay_out(handheld, "2C " + LONG_RUN)
    for place in ("KS", (70, 100), (70, 155)):
        hold(handheld, place)
    carried = handheld.shell.app.air.carried
    assert max(s.bitmap.height * -(-s.bitmap.width // 16) * 4 for s in carried) <= 360  # one card
    assert max(s.y + s.bitmap.height for s in carried) == 240
    lift(handheld)
    assert tops(handheld)[0] == "2C"
    check_fresh(handheld)


@pytest.mark.parametrize("count", [9, 12, 14, 16, 19])
def test_each_card_of_a_long_fan_looks_its_own_and_is_reached_by_pen_and_keys(each_density, count):
    handheld = each_density
    cards = ("2C 3D 4S 5H 6C 7D " + LONG_RUN).split()[-count:]
    lay_out(handheld, " ".join(cards))
    unfolded = [name for name, _, _, _, h in handheld.targets() if name in cards and h >= 6]
    assert len({pixels(handheld, card) for card in unfolded}) == len(unfolded)
    assert set(cards) - set(unfolded) <= set(LONG_RUN.split()[1:-1] if count > 14 else ())
    for depth, card in enumerate(reversed(cards), 1):
        hold(handheld, card)
        assert len(handheld.shell.app.run) == depth
        handheld.press("power")  # which forgets the stroke
        lift(handheld)
        handheld.key("power")
    handheld.key("down")
    visited = []
    for _ in cards:
        visited.append(handheld.look()["cursor"])
        handheld.key("down")
    assert visited == cards


def test_the_longest_fan_leaves_the_buttons_alone(each_density):
    lay_out(each_density, "2C")
    buttons = pixels(each_density, (0, 146, 160, 14))
    lay_out(each_density, *["2C 3D 4S 5H 6C 7D " + LONG_RUN] * 8)
    assert pixels(each_density, (0, 146, 160, 14)) == buttons
    assert {"New", "Undo", "Help"} <= set(names(each_density))


def test_face_down_cards_are_no_targets_and_refuse_a_tap(handheld):
    handheld.open("klondike", 1)
    assert len([name for name in names(handheld) if len(name) == 2]) == 7
    before = position(handheld)
    handheld.tap((146, 52))
    assert position(handheld) == before
    assert "That card is face down" in text(handheld)
