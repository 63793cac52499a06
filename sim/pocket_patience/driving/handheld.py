"""A virtual board as a person uses it: one method for each script command."""

import os
import random
from pathlib import Path
from typing import Any

from pocket_patience.common.errors import BadInput
from pocket_patience.driving import keys, links, snapshot
from pocket_patience.driving.live_board import LiveBoard
from pocket_patience.driving.onlooker import Onlooker
from pocket_patience.driving.opening import open_game
from pocket_patience.driving.pen import Pen
from pocket_patience.driving.places import Place, Point

LAST_CUT = 1_000_000_000


class Handheld(LiveBoard):
    """`wait`, `save` and `reboot` are LiveBoard's. A place is a name, or `(x, y)` in Palm units."""

    _seed: int | None = None

    def open(self, game: str, deal: int | str | None = None, *options: str) -> None:
        """Resume a game, or start the numbered deal. Options are written "NAME=VALUE"."""
        open_game(self, self._pen, game, deal, options)

    def link(self, query: str) -> None:
        """Follow a link of the web page's, such as `?game=freecell&deal=11982`."""
        if link := links.read(query, self.games):
            self.open(link.game)
            if self.game:  # unless it failed to open, and has said why
                links.follow(link, self)

    def tap(self, place: Place) -> None:
        self._pen.tap(place)

    def drag(self, start: Place, end: Place) -> None:
        self._pen.drag(start, end)

    def stroke(self, *points: Point) -> None:
        self._pen.stroke(*points)

    def down(self, place: Place) -> None:
        self._pen.down(place)

    def move(self, place: Place) -> None:
        self._pen.down(place)

    def up(self) -> None:
        self._pen.up()

    def cancel(self) -> None:
        if self.shell and not self.asleep:
            self.in_shell(lambda shell: shell.later(shell.inputs.cancel))
        self._pen.up()

    @property
    def pen_ready_at(self) -> int:
        return self._pen.ready_at

    def key(self, key: str) -> None:
        self.press(key)
        self.settle()

    def type(self, text: str) -> None:
        self.send(text)
        self.settle()

    def press(self, key: str) -> None:
        """`key`, without waiting for what follows."""
        keys.press(self, key)

    def send(self, text: str) -> None:
        """`type`, without waiting for what follows."""
        keys.send(self, text)

    def shot(self, file: str | Path) -> None:
        self._onlooker.shot(Path(os.path.expanduser(file)))

    def look(self) -> dict[str, Any]:
        return self._onlooker.look()

    def unplug(self) -> None:
        """Take out the USB cable, and go on from the battery."""
        self.machine.processor.usb = False

    def plug(self) -> None:
        self.machine.processor.usb = True

    def cut(self, steps: int) -> None:
        if not 1 <= steps <= LAST_CUT:
            raise BadInput(f"cut takes 1 to {LAST_CUT}, not {steps}")
        self.machine.cut(steps)

    def seed(self, number: int) -> None:
        """Make the board's random numbers, and so New's deals, the same in every run."""
        self._seed = number
        self.machine.urandom = random.Random(number).randbytes

    def snapshot(self, board: str, flash: str) -> None:
        """Put this handheld away, and go on with a temporary one that holds these saves."""
        self.save()
        folder = self._temporary_folder()
        snapshot.unpack(flash, folder)
        faults = self.machine.faults
        self._assemble(board, folder)
        self.machine.faults += faults
        if self._seed is not None:
            self.seed(self._seed)
        self._switch_on()

    def _assemble(self, board: str, data: Path) -> None:
        super()._assemble(board, data)
        self._pen, self._onlooker = Pen(self), Onlooker(self)
        self.screen_text = self._onlooker.screen_text
