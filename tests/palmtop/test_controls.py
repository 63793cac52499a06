"""The Palm's manners: pen feedback, dialogs, menus, lists and sounds."""

import pytest

from player import command, hold, lift, names, pixels, press_on, taps, text

CLICK, BEEP, STARTUP = [200, 9], [500, 70], [1000, 70]


def test_the_first_start_shows_the_launcher_and_beeps(each_density):
    seen = each_density.look()
    apps = ["4 Column", "Montana", "Four Kings", "Klondike", "FreeCell"]
    apps += ["Canfield", "Forty Thieves", "Golf", "Pyramid"]
    assert (seen["app"], seen["tones"], names(each_density)[:9]) == ("launcher", [STARTUP], apps)
    icons = {
        pixels(each_density, (x + 10, y + 3, 32, 22))
        for _, x, y, _, _ in each_density.targets()[:9]
    }
    assert len(icons) == 9


def test_a_button_inverts_under_the_pen_and_fires_with_a_click_on_lifting(handheld):
    plain = pixels(handheld, "Montana")
    handheld.look()
    hold(handheld, "Montana")
    pressed = pixels(handheld, "Montana")
    hold(handheld, "Golf")
    assert pixels(handheld, "Montana") == plain != pressed
    hold(handheld, "Montana")
    assert (pixels(handheld, "Montana"), handheld.shell.app_name) == (pressed, "launcher")
    lift(handheld)
    seen = handheld.look()
    assert (seen["app"], seen["tones"]) == ("montana", [CLICK])


def test_sliding_off_a_button_cancels(handheld):
    before = pixels(handheld)
    handheld.look()
    handheld.drag("Montana", "Golf")
    seen = handheld.look()
    assert (seen["app"], seen["tones"], pixels(handheld)) == ("launcher", [], before)


def test_a_modal_dialog_stays_and_beeps_at_a_tap_outside(handheld):
    command(handheld, "About")
    assert handheld.look()["tones"][-1] == BEEP
    handheld.tap((20, 30))
    assert handheld.look()["tones"] == [BEEP]
    assert "OK" in names(handheld)


@pytest.mark.parametrize(
    "closing", [lambda h: h.tap((150, 120)), lambda h: h.tap("Menu"), lambda h: h.key("b")]
)
def test_a_menu_opens_from_the_title_and_closes_without_choosing(each_density, closing):
    each_density.open("montana", 1)
    before = pixels(each_density, (20, 0, 140, 160))
    each_density.tap((20, 6))
    assert names(each_density)[:3] == ["New", "Restart", "Deal Number"]
    closing(each_density)
    assert pixels(each_density, (20, 0, 140, 160)) == before


def test_the_pen_slides_down_a_menu(handheld):
    handheld.open("montana", 1)
    handheld.tap("Menu")
    handheld.drag("New", "Deal Number")
    assert "From 1 to 999,999,999" in text(handheld)


def test_a_list_closes_on_a_tap_outside_and_works_by_keys(handheld):
    taps(handheld, "Prefs", "Volume", (10, 130))
    assert "Volume: Medium" in text(handheld)
    press_on(handheld, "Volume")
    assert handheld.look()["cursor"] == "Medium"
    press_on(handheld, "High")
    assert "Volume: High" in text(handheld)


def test_tips_open_over_a_dialog_and_return_to_it(handheld):
    handheld.open("montana", 1)
    command(handheld, "Statistics")
    before = pixels(handheld)
    handheld.tap("Tips")
    assert text(handheld).startswith("Tips A game counts as played")
    handheld.tap("Done")
    assert pixels(handheld) == before


def test_scroll_arrows_turn_pages_and_repeat_while_held(handheld):
    handheld.open("four-kings", 1)
    handheld.tap("Help")
    first = text(handheld)
    taps(handheld, "Scroll Up", "Scroll Down")
    assert text(handheld) != first
    handheld.key("up")
    assert text(handheld) == first
    hold(handheld, "Scroll Down")
    handheld.wait(4000)
    lift(handheld)
    assert "Find shows a hint" in text(handheld)


def test_the_volume_sets_the_loudness(handheld):
    handheld.tap("Prefs")
    loudness = []
    for volume in ("Low", "Medium", "High"):
        taps(handheld, "Volume", volume)
        loudness.append(handheld.machine.tones[-1][3])
    assert 0 < loudness[0] < loudness[1] < loudness[2]
    taps(handheld, "Volume", "Off")
    handheld.look()
    handheld.tap("Applications")
    assert handheld.look()["tones"] == []


def test_a_backlight_with_no_pin_has_no_brightness_to_choose(switch_on):
    handheld = switch_on("featherwing-24")
    handheld.tap("Prefs")
    assert "Volume" in text(handheld) and "Brightness" not in text(handheld)


def test_brightness_reaches_the_backlight(handheld):
    taps(handheld, "Prefs", "Brightness", "50%")
    assert handheld.machine.panel.brightness == pytest.approx(0.5, abs=0.01)
