"""What the player sees when saves are refused, or have been lost."""

import pytest

from engine import klondike
from engine_games import loaded, packed, play_line
from flash_bench import with_nvm
from player import position, taps, text
from pocket_patience.text_games.notation import new_game


def stored(handheld, name, data):
    return handheld.machine.call(lambda: handheld.shell.board.store.save(name, data))


def test_a_full_nvm_gives_up_the_undo_of_other_games_and_keeps_their_tables(switch_on):
    handheld = switch_on("pico", before_boot=with_nvm)
    game = new_game(klondike, 1)
    play_line(game, ["d"] * 900)
    assert stored(handheld, "klondike", packed(game))
    assert stored(handheld, "added", bytes(1550))
    handheld.open("four-column", 1)
    taps(handheld, "deck", "Applications")
    handheld.wait(100)
    assert not {"Storage Full", "Not saving"} & set(handheld.look()["text"])
    handheld.reboot()
    kept = loaded(klondike, handheld.shell.board.store.load("klondike"))
    assert (kept.position, kept.made(), kept.done) == (game.position, 900, 0)
    handheld.open("four-column")
    assert position(handheld)["stock"] == 48


@pytest.fixture
def unsaved(switch_on):
    """One move into a game, with no room to save it."""
    handheld = switch_on("pico", before_boot=with_nvm)
    assert stored(handheld, "added", bytes(3500))
    assert stored(handheld, "more", bytes(300))
    handheld.open("four-column", 1)
    handheld.tap("deck")
    return handheld


def run_out():
    raise MemoryError


def sleep_for_long(handheld):
    handheld.unplug()
    handheld.shell.prefs.deep_sleep = 1
    handheld.key("power")
    handheld.wait(70_000)
    handheld.tap((80, 80))


def test_a_game_that_cannot_be_saved_is_not_given_up_to_a_deep_sleep(unsaved):
    sleep_for_long(unsaved)
    assert (position(unsaved)["stock"], "Storage Full" in text(unsaved)) == (48, True)


def test_nor_is_one_that_is_played_beside_a_newer_versions_save(switch_on):
    handheld = switch_on("pico")
    assert stored(handheld, "four-column", b"\x09later")
    taps(handheld, "4 Column", "Keep", "deck")
    sleep_for_long(handheld)
    assert (position(handheld)["stock"], "Newer Data" in text(handheld)) == (48, False)


def test_hotsync_asks_before_it_loses_what_could_not_be_saved(unsaved):
    taps(unsaved, "Applications", "OK", "HotSync", "HotSync")
    assert "will be lost" in text(unsaved)
    taps(unsaved, "No", "Applications", "4 Column")
    assert position(unsaved)["stock"] == 48
    taps(unsaved, "Applications", "HotSync", "HotSync", "Yes")
    assert unsaved.shell.board.mode == "hotsync"


@pytest.mark.parametrize("ending", ["sleep", "restart", "leaving an app"])
def test_all_that_is_refused_waits_for_room(unsaved, ending):
    taps(unsaved, "Calc", "OK", "New")
    unsaved.type("Twice\ny=2*x")
    taps(unsaved, "Done", "Applications", "Calculator")
    unsaved.type("1234" * 10)
    taps(unsaved, "Applications", "Montana", "Applications", "Klondike", "Applications")
    for _ in range(2):  # the second visit changes nothing
        unsaved.tap("Calc")
        assert "Twice" in text(unsaved)
        unsaved.tap("Applications")
    assert stored(unsaved, "added", b"")
    if ending == "restart":
        boots = unsaved.machine.boots
        unsaved.in_shell(lambda shell: shell.later(run_out))
        assert unsaved.machine.boots > boots
    else:
        taps(unsaved, *(["key-power"] if ending == "sleep" else ["Prefs", "Applications"]))
        assert not unsaved.shell.saver.not_saving()
        unsaved.reboot()
    unsaved.tap("Calc")
    assert "Twice" in text(unsaved)
    unsaved.tap("Calculator")
    assert "1234" in text(unsaved)
    unsaved.open("four-column")
    assert position(unsaved)["stock"] == 48


def test_a_low_battery_is_said_once_though_its_alert_comes_back_from_deep_sleep(switch_on):
    handheld = switch_on("featherwing-24-s3")
    handheld.machine.circuit.gauge.percent = 5
    handheld.wait(31_000)
    boots = handheld.machine.boots
    sleep_for_long(handheld)
    handheld.wait(31_000)
    assert handheld.machine.boots > boots
    handheld.tap("OK")
    assert "Low Battery" not in text(handheld)


def test_a_low_battery_waits_for_a_notice_that_has_yet_to_show(handheld):
    handheld.shell.board.battery = lambda: 5
    taps(handheld, "Prefs", "Calibrate")  # which no alert may cover
    handheld.shell.saver.trouble = "damaged"
    handheld.wait(31_000)
    handheld.tap("Cancel")
    assert "Damaged Save" in text(handheld)
    handheld.tap("OK")
    handheld.wait(31_000)
    assert "Low Battery" in text(handheld)


def test_the_screen_says_not_saving_for_as_long_as_saves_are_refused(unsaved):
    handheld = unsaved
    handheld.tap("Applications")
    handheld.wait(100)
    assert {"Storage Full", "Not saving"} <= set(handheld.look()["text"])
    taps(handheld, "OK", "4 Column", "deck")
    assert (position(handheld)["stock"], "Not saving" in text(handheld)) == (44, True)
    handheld.tap("Applications")
    assert stored(handheld, "added", b"")
    taps(handheld, "Prefs")
    handheld.key("power")
    handheld.key("power")
    assert "Not saving" not in text(handheld)
    handheld.reboot()
    handheld.open("four-column")
    assert position(handheld)["stock"] == 44


@pytest.mark.parametrize(("board", "step"), [("titano", 1), ("cyd", 2)])
def test_a_cut_that_erases_nvm_is_reported(switch_on, board, step):
    handheld = switch_on(board, before_boot=with_nvm)
    handheld.open("four-column", 1)
    handheld.tap("deck")
    handheld.cut(step)
    handheld.key("power")
    handheld.wait(500)
    assert {"Calibrate the Pen", "No saves"} <= set(handheld.look()["text"])
    for _ in range(4):
        handheld.tap("target")
    assert "No Saves" in text(handheld)
    handheld.tap("OK")
    handheld.reboot()
    assert not {"No saves", "No Saves"} & set(handheld.look()["text"])


def test_an_option_that_a_script_sets_without_a_deal_is_saved(handheld):
    handheld.open("klondike", 1)
    handheld.wait(10_000)
    handheld.open("klondike", None, "draw=3")
    handheld.wait(10_000)
    handheld.reboot()
    assert handheld.shell.app.game.chosen("draw") == "3"


def test_an_esp32_saves_a_long_games_position_each_time_and_its_undo_in_a_pause(switch_on):
    handheld = switch_on("cyd")
    game = new_game(klondike, 1)
    play_line(game, ["d"] * 900)
    assert stored(handheld, "klondike", packed(game))
    handheld.open("klondike", None, "quick=off")
    for made in range(901, 910):
        handheld.tap("deck")
        handheld.wait(10_000)
        kept = loaded(klondike, handheld.machine.flash.record("klondike"))
        assert kept.made() == made
    assert kept.done == 0  # the ninth such save is the first that the allowance does not cover
    handheld.wait(40_000)
    handheld.reboot()
    assert handheld.shell.app.game.done == 909
