"""The stylus in a script's hand: samples, taps, drags and strokes."""

from collections import deque
from contextlib import suppress
from math import dist

from pocket_patience.common.errors import BadInput
from pocket_patience.driving.live_board import LONGEST_WAIT_MS, SAMPLE_MS, LiveBoard
from pocket_patience.driving.places import Place, Point, Target, middle_of, named, pixel_at

TAP_SAMPLES = 6
RELEASE_MS = 60  # long enough that the pen filter believes in the lift
LONGEST_STROKE = 10_000

_DRAG_STEPS = 8
_TWO_TAPS_MS = 300  # any sooner, a table could take a touch on the same card for a bounce


class Pen:
    def __init__(self, board: LiveBoard) -> None:
        self._board = board
        self._lifted_at = -RELEASE_MS
        self._began_at = 0, 0

    def tap(self, place: Place) -> None:
        self.end_stroke()
        self._stroke([self._seek(place)] * TAP_SAMPLES)

    def turn_to(self, name: Place) -> None:
        """In the launcher, turn to the page that has this name, or else all the way round."""
        board, seen = self._board, dict[str, Target]()
        if not isinstance(name, str) or board.running_shell().app_name != "launcher":
            return
        while (targets := board.targets()) and targets[0].name not in seen:
            if named(name, targets) or not named("Scroll Down", targets):
                return
            seen |= {target.name: target for target in targets}
            board.in_shell(lambda shell: shell.later(shell.app.turn, 1))
        middle_of(name, list(seen.values()))  # which says what there is

    def drag(self, start: Place, end: Place) -> None:
        self.end_stroke()
        (x0, y0), (x1, y1) = self._seek(start), self._locate(end)
        way = [
            (x0 + (x1 - x0) * step // _DRAG_STEPS, y0 + (y1 - y0) * step // _DRAG_STEPS)
            for step in range(1, _DRAG_STEPS)
        ]
        self._stroke([(x0, y0)] * TAP_SAMPLES + way + [(x1, y1)] * TAP_SAMPLES)

    def stroke(self, *points: Point) -> None:
        """Write: one pen sample at each point."""
        if len(points) > LONGEST_STROKE:
            raise BadInput(f"a stroke has at most {LONGEST_STROKE:,} points")
        self.end_stroke()
        self._stroke([self._locate(point) for point in points])

    def down(self, place: Place) -> None:
        find = self._locate if self._board.machine.glass.pen else self._seek
        self._board.machine.touch(*find(place))
        self._board.advance(SAMPLE_MS)

    def up(self) -> None:
        if self._board.machine.glass.pen:
            self._lifted_at = self._board.machine.now
        self._board.machine.lift()
        self._board.advance(SAMPLE_MS)

    def end_stroke(self) -> None:
        """Lift the pen, and leave it up for long enough that the next touch is a new one."""
        if self._board.machine.glass.pen:
            self.up()
        self._board.wait_until(self._lifted_at + RELEASE_MS)

    @property
    def ready_at(self) -> int:
        """From this time, a tap begins without waiting for the last touch to be over."""
        return self._lifted_at + _TWO_TAPS_MS

    def _seek(self, place: Place) -> Point:
        """Pages come second: asking a rig's device which app is open leaves garbage on its heap."""
        with suppress(BadInput):
            return self._locate(place)
        self.turn_to(place)
        return self._locate(place)

    def _locate(self, place: Place) -> Point:
        if isinstance(place, str):
            self._board.running_shell()
            place = middle_of(place, self._board.targets())
        panel = self._board.machine.panel
        return pixel_at(place, panel.width, panel.height)

    def _stroke(self, pixels: list[Point]) -> None:
        side, (_, y) = self._board.machine.panel.width, pixels[0]
        if y < side and dist(pixels[0], self._began_at) < side / 3:
            self._board.wait_until(self.ready_at)
        self._began_at = pixels[0]
        machine, waiting = self._board.machine, deque(pixels)
        boots, waking = machine.boots, machine.deep_asleep

        def was_cut() -> bool:
            return machine.boots != boots and not waking

        def touch_the_next() -> bool:
            if was_cut() or not waiting:
                return False
            machine.touch(*waiting.popleft())
            return True

        self._board.pass_while(touch_the_next, LONGEST_WAIT_MS)
        if was_cut():  # The board took this pen for a request for HotSync, so start again.
            machine.lift()
            self._board.reboot()
        else:
            self.end_stroke()
            self._board.settle()
