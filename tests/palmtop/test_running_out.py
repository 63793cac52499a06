"""When the heap runs out, the handheld restarts and does what was asked, once."""

import inspect
import random
import sys
from unittest import mock

import pytest

from player import (
    box,
    by_tap,
    hold,
    lift,
    pixels,
    position,
    quick_tap,
    skip_ahead,
    tap_into_ctrl_c,
    taps,
    text,
)
from pocket_patience.common.paths import device_root
from pocket_patience.driving import script
from winning_lines import win

DEVICE = tuple(str(device_root() / folder) for folder in ("engine", "lib", "hardware/storage"))

SITTINGS = {
    "cards": """
        tap "4 Column"; tap Menu; tap "Deal Number"; type 1; tap OK; tap deck; tap 2D; tap Find
        tap Undo; tap Menu; tap Redo; key b; tap New; tap No; tap Menu; tap Options; tap Statistics
        tap OK; tap Applications; tap Klondike; tap Menu; tap "Deal Number"; type 1; tap OK
        tap deck; key right; key a; tap New; tap Yes; key power; tap 80 80; tap Applications
        tap Montana; tap Menu; tap "Deal Number"; type 1; tap OK; tap 5H; tap Undo; tap Find
        tap Applications; tap FreeCell; tap Menu; tap "Deal Number"; type 1; tap OK
        drag 6S cell1; drag 6S cell1; tap Undo; tap Help; tap Done
    """,
    "rule files": """
        tap Golf; tap Menu; tap "Deal Number"; type 1; tap OK; tap deck; tap Find; tap Undo
        tap Help; tap Done; tap Applications; tap Pyramid; tap deck; tap New; tap No
    """,
    "numbers": """
        tap Calc; tap Loan; type 2; type 5; key enter; type 7; tap 5; key backspace
        tap Format; tap "2 decimals"; tap Done
        tap New; type A; key enter; type y; type =; type 2; tap Done; tap Done
        tap Calculator; type 1; tap 2; type +; type 3; tap =; tap M+; tap MR; tap New; tap Done
        tap Applications; tap Prefs; tap Volume; tap Low; tap Fun; tap Tips; tap Done
        tap Applications; tap HotSync; tap Applications
    """,
}


class Shortage:
    """Counts the device's calls from its next touch or key on. The `at`th raises MemoryError."""

    def __init__(self, handheld, at=0):
        self.calls, self._at, self._events = 0, at, handheld.shell.events
        handheld.shell.later(sys.settrace, self._trace)  # so that it runs on the device's thread

    def end(self):
        self._at = 0

    def _trace(self, frame, *_):
        code = frame.f_code
        ours = code.co_filename.startswith(DEVICE) and not code.co_flags & inspect.CO_GENERATOR
        # A sample that the pen's driver has given, and that cannot be queued, is lost.
        if ours and (self.calls or self._events) and frame.f_back.f_code.co_name != "listen":
            self.calls += 1
            if self.calls == self._at:
                raise MemoryError


def seen(handheld):
    look = handheld.look()
    look["targets"] = [target["name"] for target in look["targets"]]
    return {key: look[key] for key in ("app", "targets", "text", "cursor", "game", "stats")}


def run_out_in(handheld, module, attribute, times=1):
    """Make a function of a module raise, across restarts too. Returns the failures yet to come."""
    left = [MemoryError("secret detail")] * times

    def spoil(name, loaded):
        if name == module:
            *path, last = attribute.split(".")
            owner = getattr(loaded, path[0]) if path else loaded
            sound = getattr(owner, last)

            def spoiled(*args):
                if left:
                    raise left.pop()
                return sound(*args)

            setattr(owner, last, spoiled)

    handheld.machine.on_import.append(spoil)
    if module in handheld.machine.modules:
        spoil(module, handheld.machine.modules[module])
    return left


@pytest.fixture
def playing(handheld):
    handheld.open("four-column", 1)
    handheld.tap("deck")
    return handheld


@pytest.mark.parametrize("sitting", SITTINGS)
def test_wherever_it_runs_out_the_player_gets_what_an_ample_heap_gives(switch_on, sitting):
    lines = [line.strip() for line in SITTINGS[sitting].strip().replace("\n", ";").split(";")]
    ample, by_seed = switch_on("pico"), [(switch_on("pico"), random.Random(n)) for n in range(2)]
    for handheld in ample, *(short for short, _ in by_seed):
        handheld.machine.urandom = lambda count: b"\7" * count
    for line in lines:
        counted = Shortage(ample)
        script.run(ample, [(1, line)])
        calls, expected = counted.calls, seen(ample)
        for short, chance in by_seed:
            shortage = Shortage(short, chance.randint(1, calls))
            script.run(short, [(1, line)])
            shortage.end()
            short.settle()
            assert seen(short) == expected, line
    assert ample.machine.boots == 1
    assert all(short.machine.boots > len(lines) * 0.7 for short, _ in by_seed)


def test_a_half_made_move_is_not_saved(playing):
    rules = playing.shell.app.game.rules

    def tear(position, _move):
        position[:] = bytes(len(position))
        raise MemoryError

    rules.apply = tear
    playing.tap("deck")
    assert (playing.machine.boots, position(playing)["stock"]) == (2, 44)


def test_keys_that_were_typed_ahead_outlast_the_restart(handheld):
    taps(handheld, "Calc", "Calculator")
    run_out_in(handheld, "engine.equations.calculator", "Calculator.press")
    handheld.machine.type("12+30=")
    handheld.wait(1000)
    assert (handheld.machine.boots, "42" in handheld.look()["text"]) == (2, True)


def test_keys_that_were_typed_ahead_outlast_a_stroke_that_is_not_repeated(handheld):
    def type_and_run_out():
        handheld.machine.type("12+30=")
        for _ in "12+30=":
            handheld.shell.poll_key()
        raise MemoryError

    taps(handheld, "Calc", "Calculator")
    handheld.shell.memory.crowded, handheld.shell.inputs.writer = True, None
    handheld.shell.inputs._load_writer = type_and_run_out
    quick_tap(handheld, (120, 170))
    handheld.wait(3000)
    assert (handheld.machine.boots, "42" in handheld.look()["text"]) == (2, True)


def test_a_written_character_is_entered_once(handheld):
    taps(handheld, "Calc", "Calculator")
    handheld.wait(100)
    run_out_in(handheld, "engine.equations.calculator", "Calculator.press")
    handheld.stroke(*[(105, y) for y in range(168, 215, 3)])
    handheld.wait(1000)
    handheld.type("2")
    assert (handheld.machine.boots, "12" in handheld.look()["text"]) == (2, True)


def test_show_me_goes_on_to_the_same_end(switch_on):
    ends = []
    for at in (0, 30_000):
        handheld = switch_on("pico")
        handheld.open("four-column", 1)
        handheld.tap("Menu")
        if at:
            Shortage(handheld, at)
        handheld.tap("Show Me")
        handheld.wait(60_000)
        ends.append((handheld.machine.boots, seen(handheld)))
    assert ends[1] == (2, ends[0][1])


@pytest.fixture
def watching(handheld):
    """Show Me has made some moves, and plays on."""
    handheld.open("four-column", 1)
    handheld.tap("Menu")
    quick_tap(handheld, "Show Me")
    handheld.wait(3000)
    assert handheld.game.made() > 2
    return handheld


def test_show_me_keeps_its_moves_and_plays_on_however_often_it_runs_out(watching):
    for boots in (2, 3):
        made = watching.game.made()
        run_out_in(watching, "engine.game", "Game.play")
        watching.wait(3000)
        assert watching.machine.boots == boots
        assert (watching.game.made() > made, watching.shell.animating) == (True, True)


def test_show_me_that_cannot_make_its_next_move_gives_up_and_keeps_the_others(watching):
    run_out_in(watching, "apps.table.mover", "Mover.perform", 100)
    made = watching.game.made()
    watching.wait(5000)
    assert (watching.machine.boots, "Out of Memory" in text(watching)) == (3, True)
    watching.machine.faults.pop()
    taps(watching, "OK", "4 Column")
    assert watching.game.made() == made


@pytest.mark.parametrize(
    "where", [("palmtop.scheduler", "Scheduler.step"), ("apps.table.piles", "Piles.say")]
)
def test_the_tap_that_stops_show_me_does_no_more_though_it_runs_out(watching, where):
    def finish():
        run_out_in(watching, *where)
        watching.shell.scheduler.finish()

    watching.shell.finish, made = finish, watching.game.made()
    watching.tap("Undo")
    watching.wait(2000)
    assert (watching.machine.boots, watching.shell.animating) == (2, False)
    assert watching.game.made() in (made - 1, made, made + 1)  # one may have been under way
    assert (watching.game.next_redo(), "tap to stop" in text(watching)) == (None, False)


def test_ctrl_c_keeps_what_show_me_has_played(watching):
    made = watching.game.made()
    with mock.patch.object(watching.game.rules, "apply", side_effect=KeyboardInterrupt):
        watching.wait(2000)
    watching.machine.faults.pop()
    watching.reboot()
    assert watching.game.made() == made


def test_a_drag_that_outlasts_the_wait_for_it_does_not_end_as_a_tap(handheld):
    handheld.open("freecell", 1)
    run_out_in(handheld, "apps.table.air", "Air.carry")
    hold(handheld, "6S")
    hold(handheld, "3D")
    handheld.wait(7000)
    lift(handheld)
    assert (handheld.machine.boots, handheld.game.made()) == (2, 0)


def test_typing_that_is_discarded_stays_so_though_the_editor_had_closed(handheld):
    taps(handheld, "Calc", "Loan", "Edit")
    handheld.type("+1")
    run_out_in(handheld, "apps.equations.app", "App.go")
    taps(handheld, "Cancel", "Yes")
    assert (handheld.machine.boots, "Edit Equation" in text(handheld)) == (2, False)


def test_a_save_that_finds_no_heap_is_made_before_the_restart(playing):
    before = pixels(playing)
    run_out_in(playing, "hardware.storage.file_store", "FileStore.put")
    playing.wait(11_000)
    assert (playing.machine.boots, position(playing)["stock"]) == (2, 48)
    assert pixels(playing) == before


@pytest.mark.parametrize("app", ["Klondike", "Equations", "Calculator"])
def test_a_damaged_save_is_told_though_its_alert_found_no_heap(handheld, app):
    store = handheld.shell.board.store
    handheld.machine.call(lambda: store.save(app.lower(), b"\1junk"))
    left = run_out_in(handheld, "palmtop.trouble", "Trouble.__init__")
    handheld.tap(app)
    handheld.wait(2000)
    assert not left
    assert "Damaged Save" in text(handheld)


def test_ctrl_c_during_a_restart_still_saves(playing):
    before = position(playing)
    run_out_in(playing, "engine.game", "Game.undo")
    once = [KeyboardInterrupt] + [None] * 9
    with mock.patch.object(playing.shell.board.piezo, "stop", side_effect=once):
        tap_into_ctrl_c(playing, "Undo")
    assert position(playing) == before


def test_what_fails_again_on_a_fresh_heap_gets_the_message_after_one_more_restart(playing):
    run_out_in(playing, "apps.table.menu", "GameMenu.__init__", 100)
    playing.tap("Menu")
    playing.wait(5000)
    assert (playing.machine.boots, playing.look()["app"]) == (3, "launcher")
    assert "Out of Memory" in text(playing)
    assert "secret detail" in playing.machine.faults.pop()
    taps(playing, "OK", "4 Column")
    assert position(playing)["stock"] == 48


def test_with_no_room_even_for_the_launcher_it_stops_and_the_panel_has_no_traceback(playing):
    run_out_in(playing, "apps.table.menu", "GameMenu.__init__", 100)
    run_out_in(playing, "palmtop.launcher", "App.paint", 100)
    playing.tap("Menu")
    playing.wait(10_000)
    details, _, shown = playing.machine.halted.rpartition("\n" * 40)
    assert (playing.machine.boots, "secret detail" in details) == (3, True)
    assert shown.startswith("Pocket Patience has stopped")
    playing.machine.faults.clear()


def test_a_touch_that_is_made_as_the_handheld_comes_back_counts(playing):
    _, x, y, *_ = next(target for target in playing.targets() if target[0] == "deck")
    machine, scale = playing.machine, playing.machine.panel.width / 160

    def touch(name, _):
        if name == "palmtop.shell":
            machine.touch(int((x + 5) * scale), int((y + 5) * scale))

    machine.on_import.append(touch)
    run_out_in(playing, "engine.game", "Game.play")
    playing.tap("deck")
    playing.wait(200)
    machine.lift()
    playing.wait(2000)
    assert (machine.boots, position(playing)["stock"]) == (2, 40)


def test_a_touch_asks_for_the_record_only_if_the_game_has_changed(playing):
    asked, record = [], playing.shell.app.record
    playing.shell.app.record = lambda: asked.append(1) or record()
    taps(playing, "New", "No", "Menu", "Menu")
    assert not asked
    playing.tap("deck")
    assert len(asked) == 1


def test_an_app_that_can_never_open_restarts_twice_for_each_asking(handheld):
    run_out_in(handheld, "apps.prefs.app", "App.paint", 100)
    for boots in (3, 5):
        handheld.tap("Prefs")
        handheld.wait(5000)
        assert (handheld.machine.boots, "Out of Memory" in text(handheld)) == (boots, True)
        handheld.machine.faults.pop()
        handheld.tap("OK")


def test_a_rule_file_that_is_too_large_for_the_heap_is_named_and_harms_no_other_game(handheld):
    run_out_in(handheld, "apps.patience.pairs", "Pairs.__init__", 100)
    handheld.tap("Pyramid")
    handheld.wait(5000)
    handheld.machine.faults.pop()
    said = text(handheld)
    assert "Pyramid.txt ran out of memory" in said
    assert "Fewer piles or decks" in said
    taps(handheld, "OK", "Golf")
    assert handheld.look()["app"] == "golf"


def test_background_work_that_runs_out_is_shed_and_restarts_nothing(playing):
    def greedy():
        yield
        raise MemoryError

    playing.tap("Find")
    assert "engine.coaches" in playing.machine.modules
    playing.shell.background(greedy())
    playing.wait(1000)
    playing.tap("deck")
    playing.wait(2000)
    assert (playing.machine.boots, "engine.coaches" in playing.machine.modules) == (1, False)
    playing.tap("Find")
    assert "engine.coaches" in playing.machine.modules


@pytest.mark.parametrize("on_usb", [False, True])
def test_running_out_while_it_is_off_does_not_switch_it_on(switch_on, on_usb):
    handheld = switch_on("pico")
    handheld.machine.processor.usb = on_usb
    handheld.shell.prefs.deep_sleep = 1
    handheld.open("four-column", 1)
    taps(handheld, "deck", "New")
    before = pixels(handheld)
    left = run_out_in(handheld, "palmtop.resume", "write")
    handheld.key("power")
    handheld.wait(65_000)
    assert (left, handheld.machine.panel.brightness) == ([], 0)
    assert handheld.machine.deep_asleep != on_usb
    handheld.tap((80, 80))
    handheld.settle()
    assert pixels(handheld) == before


def test_a_key_switches_it_on_though_that_runs_out(playing):
    playing.key("power")
    run_out_in(playing, "palmtop.power", "Sleep._show")
    playing.key("power")
    assert (playing.machine.boots, playing.machine.panel.brightness > 0) == (2, True)


def test_nothing_restarts_while_the_computer_has_the_drive(handheld):
    taps(handheld, "HotSync", "HotSync")
    boots = handheld.machine.boots
    run_out_in(handheld, "apps.hotsync.app", "App.tick")
    handheld.wait(1000)
    assert (handheld.machine.boots, handheld.look()["app"]) == (boots, "hotsync")
    handheld.machine.faults.pop()


@pytest.mark.parametrize(
    ("game", "dialog"), [("four-column", "You Win"), ("montana", "Hand Complete")]
)
def test_a_win_that_was_saved_before_it_ran_out_is_made_once(handheld, game, dialog):
    deal, moves = win(game)
    handheld.open(game, deal)
    skip_ahead(handheld, moves[:-1])
    handheld.save()
    run_out_in(handheld, "apps.table.celebration", "Celebration.__init__")
    by_tap(handheld, moves[-1])
    assert (handheld.machine.boots, handheld.shell.app.game.made()) == (2, len(moves))
    assert dialog in text(handheld)


def test_a_hold_is_not_taken_again_as_a_tap(handheld):
    handheld.open("four-kings", 1)
    taps(handheld, *("deck", "bottom1") * 5, "deck")
    before = position(handheld)
    run_out_in(handheld, "apps.four_kings.pile_list", "PileList.__init__")
    hold(handheld, "bottom1")
    handheld.wait(700)
    lift(handheld)
    assert (handheld.machine.boots, position(handheld)) == (2, before)


def test_a_drag_that_began_by_resting_on_another_card_carries_that_card(handheld):
    handheld.open("montana", 1)
    x, y, w, h = box(handheld, "5H")
    left, top, *_ = box(handheld, "4H")
    blank = left + w + w // 2, top + h // 2
    run_out_in(handheld, "engine.game", "Game.play")
    hold(handheld, (x + w // 2 + (12 if x < 80 else -12), y + h // 2))
    hold(handheld, "5H")
    handheld.wait(700)
    hold(handheld, blank)
    lift(handheld)
    assert (handheld.machine.boots, handheld.shell.app.game.made()) == (2, 1)


def test_a_scroll_arrow_that_is_held_keeps_the_pages_that_it_has_turned(handheld):
    taps(handheld, "Menu", "Handwriting")
    hold(handheld, "Scroll Down")
    handheld.wait(600)
    run_out_in(handheld, "palmtop.stroke_chart", "StrokeChart.turn")
    handheld.wait(500)
    lift(handheld)
    assert (handheld.machine.boots, "Backspace" in text(handheld)) == (2, True)


def test_a_refusal_still_gives_way_to_the_standing_notice(handheld):
    handheld.open("four-column", 1)
    handheld.tap("Undo")
    run_out_in(handheld, "apps.table.stylus", "Stylus.tick")
    handheld.wait(10_000)
    assert (handheld.machine.boots, "Tap the deck to deal" in text(handheld)) == (2, True)


def test_a_tap_that_calibrates_the_pen_counts(handheld):
    taps(handheld, "Prefs", "Calibrate", "target", "target", "target")
    run_out_in(handheld, "hardware.calibration", "calibrate")
    handheld.tap("target")
    assert (handheld.machine.boots, "Preferences" in text(handheld)) == (2, True)


@pytest.mark.parametrize(
    ("game", "move"), [("four-column", "deck"), ("montana", "5H"), ("golf", "deck")]
)
def test_the_time_since_the_last_move_outlasts_the_restart(handheld, game, move):
    handheld.open(game, 1)
    handheld.tap(move)
    handheld.wait(40_000)
    run_out_in(handheld, "apps.table.advice", "advise")
    handheld.tap("Find")
    handheld.key("power")
    assert (handheld.machine.boots, 40 <= handheld.game.seconds < 45) == (2, True)
