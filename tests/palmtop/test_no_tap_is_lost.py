"""Quick taps while the board is busy, on a simulator that takes a Pico's time over its work."""

import pytest

from player import position
from pocket_patience.driving.places import middle_of, pixel_at

PIXEL_MS = 0.0065
SYNC_MS = 55
TAP_MS = 80


class SlowBoard:
    """Makes refreshes and flash writes take time, during which a finger keeps to its timetable."""

    def __init__(self, handheld):
        self.machine = machine = handheld.machine
        self.handheld, self.timetable, self.longest = handheld, [], 0
        board = handheld.shell.board
        refresh, sync = board.display.refresh, board.store.sync

        def slow_refresh():
            before = machine.panel.bus_bytes
            refresh()
            self._block(round((machine.panel.bus_bytes - before) / 2 * PIXEL_MS))

        def slow_sync():
            sync()
            self._block(SYNC_MS)

        board.display.refresh, board.store.sync = slow_refresh, slow_sync
        machine.processor.clock.background.append(self._move_finger)

    def _block(self, ms):
        self.longest = max(self.longest, ms)
        self.machine.processor.clock.wait(ms)

    def _move_finger(self):
        now = self.machine.now
        down = [pixel for start, pixel in self.timetable if start <= now < start + TAP_MS]
        self.machine.glass.pen = down[0] if down else None

    def tap(self, *taps):
        """Each tap is how many ms from now it begins, and a target's name."""
        panel, targets = self.machine.panel, self.handheld.targets()
        for delay, name in taps:
            pixel = pixel_at(middle_of(name, targets), panel.width, panel.height)
            self.timetable.append((self.machine.now + delay, pixel))


@pytest.fixture(params=["titano", "featherwing-24", "featherwing-24-v1", "pico"])
def dealing(request, switch_on):
    handheld = switch_on(request.param)
    handheld.open("four-column", 1)
    return handheld, SlowBoard(handheld)


@pytest.mark.parametrize("work", ["redraw", "save"])
def test_a_tap_during_long_work_counts(dealing, work):
    handheld, board = dealing
    for count, delay in enumerate(range(5, 130, 21), 1):
        board.tap((delay, "deck"))
        handheld.shell.later(getattr(handheld.shell, work))
        handheld.wait(900)
        handheld.settle()
        assert position(handheld)["stock"] == 52 - 4 * count


def test_taps_during_one_repaint_count_in_order(dealing):
    handheld, board = dealing
    board.tap((20, "deck"), (150, "Undo"), (280, "deck"))
    handheld.shell.later(handheld.shell.redraw)
    handheld.wait(1500)
    assert position(handheld)["stock"] == 48
    assert board.longest <= SYNC_MS  # so that even the shortest tap is sampled twice


def test_a_control_answers_at_pen_down_before_anything_is_loaded(handheld):
    handheld.wait(200)
    modules, panel = set(handheld.machine.modules), handheld.machine.panel
    before = bytes(panel.rgb())
    handheld.down("Montana")
    handheld.wait(20)
    assert bytes(panel.rgb()) != before
    assert set(handheld.machine.modules) == modules
