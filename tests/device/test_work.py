"""Counts that stand for time on a board, so that a relapse shows without one.

On the emulated Pico a pixel takes 6 microseconds to send, and a module 25 to 40 ms to load.
"""

import pytest

from player import taps
from pocket_patience.driving.handheld import Handheld
from pocket_patience.rig.handheld import FIRST_GROWTH, ROOMY_HEAP, Rig

SCREEN = 240 * 240
PRESS = 5500  # a control lit and unlit
COMPILED_AWAY = (
    "engine.const",
    "engine.marks",
)  # only the simulator, which runs source, loads them
TITLES = ["4 Column", "Montana", "Four Kings", "Klondike", "FreeCell"]


class Meter:
    def __init__(self, handheld):
        self.handheld, self.loaded = handheld, []
        handheld.machine.on_import.append(lambda name, _: self.loaded.append(name))
        handheld.reboot()
        handheld.wait(500)

    def tap(self, name):
        """The pixels that a tap sends, and the modules that it loads before the last of them."""
        handheld, panel = self.handheld, self.handheld.machine.panel
        handheld.wait(500)
        handheld.targets()  # listing them loads code that a player's tap does not
        self.loaded.clear()
        display, before, needed = handheld.shell.board.display, panel.bus_bytes, []
        refresh = display.refresh

        def noting_refresh():
            needed[:] = [name for name in self.loaded if name not in COMPILED_AWAY]
            refresh()

        display.refresh = noting_refresh
        handheld.tap(name)
        del display.refresh
        return (panel.bus_bytes - before) // 2, needed


@pytest.fixture(params=[0, 3], ids=["green", "four colours"])
def meter(request, switch_on):
    handheld = switch_on("pico")
    handheld.shell.prefs.theme = request.param
    handheld.machine.call(handheld.shell.save)
    return Meter(handheld)


@pytest.mark.parametrize("title", TITLES)
def test_each_screen_sends_its_pixels_once_and_loads_few_modules(meter, title):
    def check(name, most_pixels, most_modules):
        pixels, modules = meter.tap(name)
        assert pixels <= most_pixels, name
        assert len(modules) <= most_modules, (name, modules)

    check(title, SCREEN + PRESS, 4 if title in ("4 Column", "Four Kings") else 5)
    check("Menu", SCREEN * 0.45, 1)
    check("Deal Number", SCREEN + PRESS, 4)
    taps(meter.handheld, "Cancel", "Menu", "Options")
    check("Help", SCREEN + PRESS, 2)
    taps(meter.handheld, "Done", "Menu", "Options")
    check("Settings", SCREEN + PRESS, 5 if title == "4 Column" else 2)
    meter.tap("OK")
    check("Applications", SCREEN + PRESS, 2)


@pytest.mark.parametrize("title", ["Forty Thieves", "Pyramid"])
def test_on_a_short_heap_a_rule_file_s_screens_load_few_modules(meter, title):
    def loads(name):
        return len(meter.tap(name)[1])

    meter.handheld.machine.modules["palmtop.memory"].gc.mem_free = lambda: 15000
    taps(meter.handheld, title, "deck", "Find")
    assert [loads(name) for name in ("New", "No", "Menu", "Options", "Help")] == [1, 0, 2, 0, 3]


def test_an_alert_loads_nothing_and_sends_only_its_own_box(meter):
    taps(meter.handheld, "4 Column", "deck")
    for name in ("New", "No"):
        pixels, modules = meter.tap(name)
        assert (pixels <= SCREEN * 0.47, modules) == (True, [])


def test_the_first_touch_sends_only_its_own_feedback(meter):
    panel = meter.handheld.machine.panel
    before = panel.bus_bytes
    meter.handheld.down("Golf")
    meter.handheld.wait(50)
    assert 0 < (panel.bus_bytes - before) // 2 <= PRESS


@pytest.mark.parametrize(
    ("board", "theme"), [("pico", 0), ("pico", 3), ("featherwing-24", 3)], ids=str
)
def test_switching_off_and_on_each_send_the_panel_once(switch_on, board, theme):
    handheld = switch_on(board)
    handheld.shell.prefs.theme = theme
    handheld.machine.call(handheld.shell.save)
    handheld.reboot()
    taps(handheld, "Klondike", "Find")
    panel = handheld.machine.panel
    for picture in (bytes(3 * 240 * 320), panel.rgb()):
        before = panel.bus_bytes
        handheld.key("power")
        assert (panel.bus_bytes - before) // 2 <= 240 * 320 + PRESS
        assert panel.rgb() == picture


def test_a_dialog_is_composed_from_the_three_fixed_layers_alone(meter):
    taps(meter.handheld, "Montana", "Help")
    assert len(meter.handheld.shell.screen.root) == 3


def test_starting_sends_the_splash_and_one_screen_and_the_apps_are_found_once():
    with Handheld("pico") as handheld:
        assert handheld.machine.panel.bus_bytes // 2 < 2.01 * 240 * 320
        opened = handheld.shell.switcher.catalogue
        taps(handheld, "Montana", "Applications")
        assert handheld.shell.switcher.catalogue is opened


@pytest.mark.parametrize(("target", "app"), [("4 Column", "four-column"), ("Calc", "equations")])
def test_the_table_of_names_has_grown_before_an_app_is_used(micropython, target, app):
    """If it grows too late, add to `names` in apps/roles.txt."""
    with Rig("pico", ROOMY_HEAP) as rig:
        rig.wait(1000)
        assert rig.machine.weigh().names > FIRST_GROWTH
        rig.tap(target)
        rig.wait(11_000)
        rig.reboot()
        assert rig.look()["app"] == app
        assert rig.machine.weigh().names > FIRST_GROWTH
