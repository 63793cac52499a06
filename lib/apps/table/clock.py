"""The moves and the time, at the right of a table's title, for the player who asks for them."""

from micropython import const

from apps.table.sitting import duration
from apps.table.view import Notice
from palmtop.canvas import SHADE

_RIGHT = const(159)
_GAP = const(7)


class Clock(Notice):
    """A notice stands to its left, and hides it only if it needs the whole width."""

    _moves = _seconds = 0  # as they were last painted
    _x = 0  # of the time; 0 while it is hidden

    def paint(self) -> None:
        table, screen = self._table, self._table.screen
        if screen.shows((0, 0, 160, 13)):  # else the old figures stay on the panel
            self._moves, self._seconds = table.game.made(), table.game.seconds
        moves, time = f"{self._moves} move" + "s" * (self._moves != 1), duration(self._seconds)
        x = _RIGHT - screen.width(time, True)
        notice = screen.width(self.text) + 5 * (self.text == table.LOST)
        spare = x - screen.width(moves) - notice - 2 * _GAP
        title = screen.width(table.TITLE, True) + _GAP
        if spare < 0 or spare < title <= spare + screen.width(" moves"):
            moves = str(self._moves)  # to leave room for the notice, or for the title
        left = x - _GAP - screen.width(moves)
        self._x, self._right = (x, left - _GAP) if notice <= left - _GAP else (0, _RIGHT)
        super().paint()
        if self._x:
            if self.text:
                screen.rule(left - 4, 2, 1, 9, SHADE)
            screen.text(moves, left, 1)
            screen.text(time, x, 1, True)

    def tick(self) -> None:
        table, screen, game = self._table, self._table.screen, self._table.game
        if self._refused_at is not None:
            super().tick()
            if self._refused_at is None:  # a refusal must not hide the clock for good either
                table.say()
        if table.sitting.played_ms >= 1000:
            table.sitting.count_time()
        moved = self._moves != game.made()
        # The count of moves waits for their cards to land.
        if self._x and (self._seconds != game.seconds or (moved and not table.shell.animating)):
            time = duration(game.seconds)
            if moved or self._x != _RIGHT - screen.width(time, True):
                self._repaint()
            else:
                self._seconds = game.seconds
                screen.fill(self._x, 1, _RIGHT - self._x, 11)
                screen.text(time, self._x, 1, True)
