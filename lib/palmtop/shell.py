"""The event loop: it polls, steps, draws, sounds and sleeps, and survives a failing app."""

import gc
import time
import traceback

from micropython import const

from hardware.clock import now, since
from hardware.modules import CARD_TABLE, borrowed, claim_names, make_room, release, short_of
from palmtop.form import DOWN, MOVE
from palmtop.form_stack import FormStack
from palmtop.inputs import Inputs
from palmtop.prefs import (
    AUTO_OFF,
    BRIGHTNESS,
    DEEP_SLEEP,
    OFF,
    SCREEN,
    SOUND,
    VERSION,
    VOLUME,
    Prefs,
)
from palmtop.saver import Saver
from palmtop.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hardware.board import Board
    from palmtop.canvas import Box
    from palmtop.form import Control

    Event = tuple[int, Any, int, int]  # its kind, x or the key, y, and the scene in which it came

_KEY = const(4)  # an event, beside the pen's
_ROOM_FOR_AN_APP = const(24000)  # bytes, beside the card table
_POLL_MS = const(10)
_MOST_EVENTS = const(64)  # past these, only the last place of a movement is kept
_MOST_SLICES = const(12)  # of thinking in a turn, on a processor that is quick enough


def _report(error: Exception) -> None:
    try:
        # To save heap, a compiled module goes by the name of its .mpy. The lines are its source's.
        print("".join(traceback.format_exception(error)).replace('.mpy"', '.py"'), end="")
    except MemoryError:
        traceback.print_exception(error)


class Shell(FormStack):
    # What the launcher has found: each app's rank, title and folder, and the cells of its grid.
    catalogue: "tuple[list[tuple[int, str, str]], list[Box]] | None" = None
    # Claimed at the first press of Calc: until then the games have their 3 KB.
    _calc_names = __file__.rpartition("/")[0] + "/calc-names.txt"

    def __init__(self, board: "Board") -> None:
        self.board = board
        super().__init__(Screen(board), Inputs(self))
        self.saver = Saver(self)
        self.prefs = prefs = Prefs(self.saver.load("prefs", VERSION))
        self.save = self.saver.save
        self.app_name = ""
        self.asleep = self._failing = self._pressed = False
        self._notes: Sequence[int] | None = None
        self._events: list[Event] = []
        self._polled_at = self._used_at = now()
        self.screen.listen = board.store.between = self.listen
        self.screen.use_theme(prefs.values[SCREEN])

    @property
    def busy(self) -> bool:
        return bool(self.working or self._events or self._notes or self.board.piezo.playing)

    def targets(self) -> "list[Control]":
        return list(self.forms[-1].targets()) + list(self.inputs.silkscreen())

    def cursor_name(self) -> "str | None":
        target = self.inputs.cursor()
        return target.name if target else None

    def apply_prefs(self) -> None:
        values = self.prefs.values
        self.board.piezo.volume = values[VOLUME]
        self.board.set_brightness(values[BRIGHTNESS])
        self.screen.use_theme(values[SCREEN])

    def sound(self, notes: "Sequence[int]") -> None:
        """Play hz, ms, hz, ms ... once this turn's drawing is on the panel."""
        if self.prefs.values[SOUND] != OFF and not self.asleep:
            self._notes = notes

    def launch(self, name: str, game: bool = False) -> None:
        """Leave this app for another. For a `game`, the card table's code stays loaded."""
        self.later(self._leave, "hotsync" if self.board.mode == "hotsync" else name, game)

    def back(self) -> None:
        """Return to the app in which Calc was pressed."""
        self.launch(self.prefs.origin)

    def _leave(self, name: str, game: bool) -> None:
        self._switch(True)
        # What the last steps of an animation ask for belongs to the app that is leaving.
        waiting, self._queue = self._queue, []
        self.finish()
        self.inputs.leave()
        if self.forms:
            self.app.focus(False)
        self._queue = waiting
        self.prefs.app = "launcher" if name == "hotsync" else name
        if name not in ("equations", "calculator"):
            self.prefs.origin = self.prefs.app
        if self.forms and (self.app_name != "launcher" or self.board.store.kind == "file"):
            self.saver.leave()
        self._clear()
        self.app_name = name
        path = "palmtop.launcher" if name == "launcher" else f"apps.{name.replace('-', '_')}.app"
        self._queue.insert(0, (self.push, path + ".App", ()))
        if self._calc_names and self.prefs.app != self.prefs.origin:
            self._queue.insert(0, (claim_names, self._calc_names, self.listen))
            self._calc_names = ""
        if name != "launcher" and short_of(_ROOM_FOR_AN_APP):
            self.catalogue = None
            make_room(_ROOM_FOR_AN_APP)
        kept = tuple(CARD_TABLE.split()) if game or name == "launcher" else ()
        self._queue.insert(0, (release, kept, True))

    def switch_off(self) -> None:
        self.finish()
        self.inputs.cancel()
        self.board.piezo.stop()
        self._notes = None
        self.save()
        self._switch(False)

    def _switch(self, on: bool) -> None:
        self._used_at = now()
        self._note: bytes | None = None  # what deep sleep keeps of the screen
        if self.asleep == on:
            self.screen.refresh()
            self.asleep = self.screen.root.hidden = not on
            self.board.set_brightness(0)
            self.board.display.refresh()
            self.board.set_brightness(self.prefs.values[BRIGHTNESS] * on)

    def _doze(self) -> None:
        """One wait while switched off. After long enough, a deep sleep, from which it restarts."""
        minutes = self.prefs.values[DEEP_SLEEP]
        if minutes and self.board.can_deep_sleep and since(self._used_at) >= minutes * 60000:
            if self._note is None:
                with borrowed("palmtop.resume") as resume:
                    self._note = resume.write(self)
            self.board.deep_sleep(self._note)
        self.board.doze()

    def listen(self) -> None:
        """Sample the pen if that is due, and keep what it does for the top of the loop.

        Long work calls this every 30 ms or so, and a tap made meanwhile still counts. A touch
        driver takes a third of the stack, so call it from a form's own loops, and no deeper.
        """
        late = since(self._polled_at)
        if late < _POLL_MS and not self.asleep:
            return
        pen, events = self.board.pen, self._events
        self._polled_at = now()
        # A touch or a lift needs a second sample, and after long work the next may come too late.
        for _ in range(4 if late > 2 * _POLL_MS and not self.asleep else 1):
            event = pen.poll()
            if event:
                if event == MOVE and len(events) > _MOST_EVENTS and events[-1][0] == MOVE:
                    events.pop()
                units = self.screen.units
                events.append((event, units(pen.x), units(pen.y), self.scene))
            if not pen.in_doubt():
                break

    def _poll(self) -> None:
        """Queue the pen's next event, or else one key."""
        self.listen()
        key = None if self._events else self.board.keys.poll()
        if key:
            self._events.append((_KEY, key, 0, self.scene))
        if self._events or self.board.pen.is_down or self.animating:
            self._used_at = now()

    def _dispatch(self) -> None:
        """Act on the oldest event. A touch or a key first ends the sleep, or the animation."""
        kind, x, y, scene = self._events[0]
        if kind in (DOWN, _KEY) and self.animating:
            self.finish()
            return
        del self._events[0]
        if self.asleep:
            self._switch(kind in (DOWN, _KEY))
        elif kind == _KEY:
            self.inputs.keyboard(x, scene)
        else:
            self._pressed = kind == DOWN and y < 160
            self.inputs.pen(kind, x, y, scene)

    def _show(self) -> None:
        self._step()
        self.forms[-1].tick()
        screen = self.screen
        if screen.dirty or screen.refreshed:
            self.inputs.show_cursor()
            screen.refresh()
            screen.refreshed = False
        if self._notes:
            self.board.piezo.play(self._notes)
            self._notes = None

    def turn(self) -> None:
        """One turn of the loop, which ends with its wait for the next."""
        self._work()
        self._poll()
        while self._events:
            self._dispatch()
            self._work()
        if self.asleep:
            self._doze()
            return
        self._show()
        if self._pressed:  # once the press shows, and not while its card is in the air
            self._pressed = False
            gc.collect()
        if not self._queue:
            self.inputs.tick()
        self.saver.tick()
        minutes = self.prefs.values[AUTO_OFF]
        if minutes and since(self._used_at) >= minutes * 60000:
            self.switch_off()
        if self._idling and not (self.busy or self.asleep or self.board.pen.touching):
            for _ in range(_MOST_SLICES):
                self._think()
                if since(self._polled_at) >= _POLL_MS:
                    break
        pause = min(self.board.piezo.tick(now()) or _POLL_MS, _POLL_MS - since(self._polled_at))
        time.sleep(max(pause, 0) / 1000)

    def _recover(self, error: Exception) -> None:
        """An app has failed: tell the console why, keep its game, and go to the launcher."""
        _report(error)
        if self._failing:
            raise error
        self._failing = True
        self._queue, self.animating, self.hurry = [], None, False
        self.screen.surface = self.screen.bitmap
        self.screen.clip()
        del self.forms[1:]
        try:
            self.save()
        except Exception as second:
            _report(second)
        self._clear()
        self.launch("launcher")
        self.saver.changed()
        self.open(
            "palmtop.trouble.Trouble", "memory" if isinstance(error, MemoryError) else "fault"
        )

    def run(self) -> None:
        while True:
            try:
                self.turn()
                self._failing = False
            except Exception as error:
                self._recover(error)
            except KeyboardInterrupt:  # Ctrl-C on the console
                self.save()
                raise
