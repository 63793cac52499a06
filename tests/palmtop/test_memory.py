"""What the owner of memory loads, keeps and lets go."""

import pytest

from handwriting.strokes import placed
from player import position, taps, text
from steady_hand import steady


def loaded(handheld):
    return set(handheld.machine.modules)


def leave_free(handheld, free):
    """The simulator's firmware reports no heap at all, unless it is told to."""
    handheld.machine.modules["palmtop.memory"].gc.mem_free = lambda: free


@pytest.fixture
def hinted(handheld):
    handheld.open("klondike", 1)
    handheld.tap("Find")
    assert "engine.coaches" in loaded(handheld)
    return handheld


def test_what_came_with_a_dialog_goes_with_it_and_the_coach_stays(hinted):
    taps(hinted, "Menu", "Menu")  # what all dialogs share stays
    before = loaded(hinted)
    taps(hinted, "Menu", "Deal Number", "Tips", "Done")
    assert {"palmtop.number_pad", "palmtop.help"} & loaded(hinted) == {"palmtop.number_pad"}
    hinted.tap("Cancel")
    assert loaded(hinted) - before <= {"palmtop.dialog"}
    assert before <= loaded(hinted)


def test_code_that_an_app_needs_only_to_open_does_not_stay(hinted):
    hinted.tap("Applications")
    hinted.wait(500)
    assert {"engine.loading", "engine.game"} <= loaded(hinted)
    hinted.tap("Klondike")
    assert "engine.loading" not in loaded(hinted)
    hinted.reboot()
    assert (hinted.look()["app"], "engine.loading" in loaded(hinted)) == ("klondike", False)


def test_a_short_heap_costs_the_coach_before_a_dialog_opens_and_the_next_hint_still_comes(hinted):
    hint, table = text(hinted), hinted.machine.modules["apps.klondike.app"]
    leave_free(hinted, 1000)
    hinted.tap("Menu")
    assert "engine.coaches" not in loaded(hinted)
    assert hinted.machine.modules["apps.klondike.app"] is table
    hinted.tap("Hint")
    assert "Hint: " in hint
    assert any(word in text(hinted) for word in ("Hint: ", "Next best: "))


def test_a_short_heap_drops_the_menu_under_a_dialog_and_the_dialog_once_it_has_closed(hinted):
    taps(hinted, "Menu", "Deal Number", "Tips", "Done")
    shared = {"palmtop.menu", "palmtop.dialog"}
    assert shared <= loaded(hinted)
    leave_free(hinted, 1000)
    hinted.tap("1")
    assert shared & loaded(hinted) == {"palmtop.dialog"}
    taps(hinted, "Cancel", "deck")
    assert not shared & loaded(hinted)


@pytest.mark.parametrize("free", [1000, 20000])
def test_a_launcher_that_has_filled_the_heap_makes_room_before_a_game_is_tapped(hinted, free):
    taps(hinted, "Menu", "Menu")
    hinted.machine.modules["palmtop.memory"].gc.mem_free = lambda: (
        free if "engine.patience.rules" in loaded(hinted) else 10**6
    )
    assert "palmtop.menu" in loaded(hinted)
    hinted.tap("Applications")
    hinted.wait(500)
    assert {"engine.patience.rules", "palmtop.menu"} & loaded(hinted) == {"engine.patience.rules"}


def test_shedding_spares_the_code_of_open_dialogs(hinted):
    taps(hinted, "Menu", "Deal Number")
    pad = hinted.machine.modules["palmtop.number_pad"]
    leave_free(hinted, 1000)
    taps(hinted, "Tips", "Done")
    assert hinted.machine.modules["palmtop.number_pad"] is pad
    assert "engine.coaches" not in loaded(hinted)


def test_an_app_that_opens_on_a_short_heap_does_not_think_ahead_until_it_is_opened_again(hinted):
    leave_free(hinted, 1000)
    taps(hinted, "Applications", "Klondike")
    hinted.wait(100)
    leave_free(hinted, 10**6)
    stock = position(hinted)["stock"]
    hinted.tap("deck")
    hinted.wait(2000)
    assert (position(hinted)["stock"], "engine.coaches" in loaded(hinted)) == (stock - 1, False)
    taps(hinted, "Applications", "Klondike")
    hinted.wait(2000)
    assert "engine.coaches" in loaded(hinted)


@pytest.mark.parametrize(("free", "ahead"), [(10**6, True), (1000, False)])
def test_a_dialog_on_a_short_heap_loads_handwriting_only_for_a_stroke(hinted, free, ahead):
    hinted.tap("Menu")
    leave_free(hinted, free)
    hinted.tap("Deal Number")
    assert ("palmtop.writer" in loaded(hinted)) == ahead
    hinted.stroke(*placed(steady("7"), 110 + 200j))
    hinted.tap("OK")
    assert hinted.shell.app.game.deal == 7
