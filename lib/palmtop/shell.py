"""The event loop: it polls, steps, draws, sounds and waits. Its parts do the rest."""

import time

from micropython import const

from hardware.clock import now, since
from palmtop.faults import Faults
from palmtop.form import BOUNCE_MS, DOWN, KEY, MOVE, REPLAYED
from palmtop.form_stack import FormStack
from palmtop.inputs import Inputs
from palmtop.memory import Memory
from palmtop.prefs import OFF, Prefs
from palmtop.saver import Saver
from palmtop.scheduler import Scheduler
from palmtop.screen import Screen
from palmtop.switcher import Switcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hardware.board import Board
    from palmtop.power import Sleep

    Event = tuple[int, int, int, str, int]  # its kind, x, y, the key, and the scene it came in

_POLL_MS = const(10)
_MINUTE_MS = const(60000)
_MOST_EVENTS = const(64)  # past these, only the last place of a movement is kept
_MOST_SLICES = const(12)  # of thinking in a turn, on a processor that is quick enough


class Shell:
    def __init__(self, board: "Board", roles: dict[str, str]) -> None:
        self.board = board
        self.scene = 0  # counts the changes of the front form
        self.events: list[Event] = []
        self._polled_at = now() - _POLL_MS
        self._notes: Sequence[int] = ()
        self._pressed = False
        self.asleep: Sleep | None = None
        self.used_at = now()
        self._lifted_at = now() - BOUNCE_MS
        self.pause_ms = 0  # for how long the pen was up before its last touch

        self.screen = Screen(board)
        self.inputs = Inputs(self)
        self.saver = Saver(self)
        self.prefs = Prefs()
        self.scheduler = scheduler = Scheduler()
        self.stack = stack = FormStack(self)
        self.switcher = Switcher(self, roles)
        self.faults = Faults(self)
        self.memory = Memory(self, roles)

        # What apps call most, under the shell's own name.
        self.forms = stack.forms
        self.open, self.close, self.redraw = stack.open, stack.close, stack.redraw
        self.launch, self.back = self.switcher.launch, self.switcher.back
        self.later, self.background = scheduler.later, scheduler.background
        self.animate, self.finish = scheduler.animate, scheduler.finish
        self.save = self.saver.save

        self.screen.listen = board.store.between = self.listen

    @property
    def app(self) -> "Any":
        return self.forms[0] if self.forms else None

    @property
    def app_name(self) -> str:
        return self.switcher.app_name

    @property
    def hurry(self) -> bool:
        return self.scheduler.hurry

    @property
    def animating(self) -> bool:
        return self.scheduler.animating is not None

    @property
    def working(self) -> bool:
        return bool(self.scheduler.queue or self.scheduler.animating)

    @property
    def busy(self) -> bool:
        sounding = self._notes or self.board.piezo.playing
        return bool(self.working or self.events or sounding or self.faults.failing)

    def cursor_name(self) -> "str | None":
        target = self.inputs.cursor()
        return target.name if target else None

    def apply_prefs(self) -> None:
        self.board.piezo.volume = self.prefs.volume
        self.board.set_brightness(self.prefs.brightness)
        self.screen.use_theme(self.prefs.theme)

    def unused_for(self, minutes: int) -> bool:
        """0 minutes is Never."""
        return minutes > 0 and since(self.used_at) >= minutes * _MINUTE_MS

    def switch_off(self) -> None:
        from palmtop.power import switch_off

        switch_off(self)

    def sound(self, notes: "Sequence[int]") -> None:
        """Play hz, ms, hz, ms ... once this turn's drawing is on the panel."""
        if self.prefs.sound != OFF and not self.asleep:
            self._notes = notes

    def listen(self) -> None:
        """Sample the pen if that is due, and keep what it does for the top of the loop.

        Long work calls this every 30 ms or so, and a tap made meanwhile still counts. A touch
        driver takes a quarter of the stack, so call it from a form's own loops, and no deeper.
        """
        late, asleep = since(self._polled_at), self.asleep
        if late < _POLL_MS and not asleep:
            return
        pen, events = self.board.pen, self.events
        self._polled_at = now()
        # A touch or a lift needs a second sample, and after long work the next may come too late.
        for _ in range(4 if late > 2 * _POLL_MS and not asleep else 1):
            kind = pen.poll()
            if kind:
                if kind == MOVE and len(events) > _MOST_EVENTS and events[-1][0] == MOVE:
                    events.pop()
                if kind == DOWN:
                    self.pause_ms = since(self._lifted_at)
                self._lifted_at = now()  # the last event of a stroke is its lift
                units = self.screen.units
                events.append((kind, units(pen.x), units(pen.y), "", self.scene))
                self.faults.may_restart = True
            if not pen.in_doubt():
                break

    def poll_key(self) -> bool:
        """Queue the next key. False if there is none, or no room for it."""
        key = len(self.events) < _MOST_EVENTS and self.board.keys.poll()
        if key:
            self.events.append((KEY, 0, 0, key, self.scene))
            self.faults.may_restart = True
        return bool(key)

    def is_current(self, event: "Event") -> bool:
        """Whether the event was meant for the form that is in front now."""
        return event[4] in (self.scene, REPLAYED)

    def _dispatch(self) -> None:
        """Act on the oldest event. A touch or a key first ends the sleep, or the animation."""
        kind, x, y, key, scene = event = self.events[0]
        begins, current = kind in (DOWN, KEY), self.is_current(event)
        if begins and self.animating:
            if current:  # a replayed one too is then outdated if the animation ends the scene
                self.events[0] = kind, x, y, key, self.scene
            self.finish()
            return
        if not begins:
            self.faults.pen_moved(event)
        elif current and not self.asleep:
            self.faults.request_begins(event)
        else:
            self.faults.request_done()
        self.events.pop(0)
        scene = self.scene if current else scene
        if self.asleep:
            if begins:
                self.asleep.end()
        elif kind == KEY:
            if len(key) > 1:  # as at a touch; but typing should be quick
                self.memory.tidy()
            self.inputs.keyboard(key, scene)
        else:
            writing = y >= 160 and 27 <= x < 133 and self.forms[-1].writes
            self._pressed = kind == DOWN and not writing
            self.inputs.pen(kind, x, y, scene)

    def _take_input(self) -> None:
        self.listen()
        if not self.events:
            self.poll_key()
        if self.events or self.board.pen.is_down or self.scheduler.animating:
            self.used_at = now()
        while self.events:
            self._dispatch()
            self.scheduler.work()

    def _show(self) -> None:
        self.scheduler.step()
        self.forms[-1].tick()
        screen = self.screen
        if screen.dirty or screen.refreshed:
            self.inputs.show_cursor()
            screen.refresh()
            screen.refreshed = False
        if self._notes:
            self.board.piezo.play(self._notes)
            self._notes = ()
        if self._pressed:  # now that the press shows
            self._pressed = False
            self.memory.tidy()

    def _think(self) -> None:
        try:
            for _ in range(_MOST_SLICES):
                if self.memory.crowded or not self.scheduler.thinking:
                    break
                self.scheduler.think()
                if since(self._polled_at) >= _POLL_MS:
                    break
        except MemoryError:
            self.memory.stop_background()

    def turn(self) -> None:
        """One turn of the loop, which ends with its wait for the next."""
        self.scheduler.work()
        self._take_input()
        if self.asleep:
            self.asleep.doze()
            return
        self._show()
        if not self.scheduler.queue:
            self.memory.review()
            self.inputs.tick()
        if not (self.working or self.board.pen.is_down or self.events):
            self.faults.request_done()
            self.saver.unsaved()  # now, so that the next touch need not wait for it
        self.saver.tick()
        if self.unused_for(self.prefs.auto_off):
            self.switch_off()
        if not (self.busy or self.asleep or self.board.pen.touching):
            self._think()
        pause = min(self.board.piezo.tick() or _POLL_MS, _POLL_MS - since(self._polled_at))
        time.sleep(max(pause, 0) / 1000)

    def run(self) -> None:
        try:
            while True:
                try:
                    self.turn()
                    self.faults.failing = False
                except Exception as error:
                    self.faults.recover(error)
        except KeyboardInterrupt:  # Ctrl-C on the console
            self.faults.stop()
            raise
