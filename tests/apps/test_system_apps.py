"""Calibration, HotSync and the self-test, as the owner of a new board meets them."""

from player import names, position, taps, text

CROSSES = ((8, 23), (151, 23), (151, 134), (8, 134))


def calibrate(handheld):
    assert "Calibrate the Pen" in text(handheld)
    taps(handheld, *["target"] * 4)


def test_the_first_boot_calibrates_once_and_refuses_careless_taps(switch_on):
    handheld = switch_on("pico", calibrated=False)
    taps(handheld, "target", "target", (60, 100), "target")
    assert "did not agree" in text(handheld)
    calibrate(handheld)
    handheld.reboot()
    handheld.tap("Montana")
    assert handheld.look()["app"] == "montana"


def test_a_first_calibration_far_from_its_targets_is_asked_for_again_and_is_no_damage(switch_on):
    handheld = switch_on("pico", calibrated=False)
    taps(handheld, (50, 50), (90, 90), (50, 90), (81, 56))
    assert "Montana" in text(handheld)
    handheld.reboot()
    calibrate(handheld)
    handheld.wait(500)
    assert len(handheld.shell.forms) == 1


def test_giving_up_the_held_pens_calibration_leaves_prefs_its_cancel(handheld):
    handheld.down((80, 80))
    handheld.reboot()
    handheld.wait(6000)
    handheld.up()
    handheld.wait(200)
    assert "Calibrate the Pen" in text(handheld)
    handheld.key("b")
    taps(handheld, "Applications", "Prefs", "Calibrate", "Cancel")
    assert "Saves: File" in text(handheld)


def test_prefs_calibrates_and_b_gives_up(handheld):
    taps(handheld, "Prefs", "Calibrate", "target")
    handheld.key("b")
    handheld.tap("Calibrate")
    handheld.key("a")  # on Cancel
    taps(handheld, "Calibrate", "Cancel", "Calibrate")
    calibrate(handheld)
    assert "Saves: File" in text(handheld)


def test_holding_the_pen_through_power_up_mends_a_useless_calibration(handheld):
    board = handheld.shell.board
    upside_down = [(3500, 3500), (500, 500), (3500, 500), (2000, 2000)]
    pixels = [(20, 20), (300, 440), (20, 440), (160, 230)]
    assert handheld.machine.call(lambda: board.calibrate(upside_down, pixels))
    handheld.down((80, 80))
    handheld.reboot()
    assert handheld.look()["app"] == "hotsync"
    handheld.wait(6000)
    handheld.up()
    handheld.wait(200)
    calibrate(handheld)
    handheld.tap("Four Kings")
    assert handheld.look()["app"] == "four-kings"
    taps(handheld, "Applications", "Prefs", "Calibrate", "Cancel")
    assert "Saves: File" in text(handheld)


def test_play_waits_during_hotsync_and_goes_on_afterwards(handheld):
    handheld.open("four-column", 1)
    taps(handheld, "deck", "Applications", "HotSync", "HotSync")
    assert "The computer has the drive" in text(handheld)
    taps(handheld, "Applications", "Calc")
    assert handheld.look()["app"] == "hotsync"
    taps(handheld, "Done", "4 Column")
    assert position(handheld)["stock"] == 48
    assert handheld.shell.board.store.kind == "file"


def test_a_board_without_a_drive_offers_no_hotsync(switch_on):
    handheld = switch_on("cyd")
    handheld.tap("HotSync")
    assert "HotSync" not in names(handheld)
    assert "shows no drive" in text(handheld)
    handheld.down((80, 80))
    handheld.reboot()
    assert handheld.shell.board.mode == "hotsync"
    assert "shows no drive" in text(handheld) and "Lent" not in text(handheld)


def test_the_self_test_checks_touch_keys_piezo_and_flash(handheld):
    taps(handheld, "Self-Test", *CROSSES)
    handheld.look()
    handheld.tap("Play")
    assert len(handheld.look()["tones"]) == 6
    handheld.key("left")
    taps(handheld, "Speed", "OK")
    for result in ("Touch: OK", "Keys: OK, left", "Flash: OK, file"):
        assert result in text(handheld)


def test_the_self_test_can_fail(handheld):
    handheld.shell.board.store.locked = True
    taps(handheld, "Self-Test", (20, 23), *CROSSES[1:])
    for result in ("off: calibrate", "Flash: FAILED"):
        assert result in text(handheld)


def test_a_scripts_open_ends_hotsync(handheld):
    handheld.open("four-column", 1)
    taps(handheld, "deck", "Applications", "HotSync", "HotSync")
    handheld.open("four-column")
    assert (position(handheld)["stock"], handheld.shell.board.mode) == (48, "play")


def test_the_self_test_times_what_it_really_does_and_leaves_the_game_alone(switch_on):
    handheld = switch_on("pico")
    handheld.open("montana", 7)
    before = position(handheld)
    taps(handheld, "Applications", "Self-Test")
    display, clock = handheld.shell.board.display, handheld.machine.processor.clock
    refresh = display.refresh
    display.refresh = lambda: (refresh(), clock.wait(20))  # sixteen bands, and once for the layers
    handheld.tap("Speed")
    times = [int(line[:-3]) for line in handheld.look()["text"] if line.endswith(" ms")]
    assert times[0] == 340
    assert [time >= 320 for time in times] == [True, True, True, False]
    taps(handheld, "OK", "Applications", "Montana")
    assert (position(handheld), handheld.shell.app.game.marks) == (before, 0)
