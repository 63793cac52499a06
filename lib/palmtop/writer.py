"""Inks a stroke in the writing area, and types the character that it is like.

There is one only while the front form `writes`. See docs/handwriting.md.
"""

from displayio import Bitmap, Group, Palette, TileGrid
from micropython import const

from hardware.clock import now, since
from palmtop import stroke_reader
from palmtop.canvas import HERE
from palmtop.form import BEEP, DOWN, KEY, MOVE, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_DIGITS_FROM = const(91)  # the x at which the letters' side ends
_HELP_ABOVE = const(80)  # a stroke that ends this far up the screen asks for help
_MOST_POINTS = const(128)  # more than any character has, and no list of them is a large block
_MOST_TILES = const(24)
_POINT_MS = const(1500)  # for so long after a stroke, a tap is a point and no key
_ONE_PLACE = const(8)  # the two halves of a double tap may fall this far apart, on two keys
_DASH = const(5)  # a tap that slides this far may be a quick minus, which the pen's filter shortens
_INK = const(0xFFD060)
_REFUSED_INK = const(0xFF3020)


class Writer:
    """Ink is small tiles, made where the pen goes.

    One layer over all of the area would have the whole silkscreen read from flash twice a stroke.
    A dot of ink is two pixels square.
    """

    def __init__(self, shell: "Shell") -> None:
        self.shell, self.screen = shell, shell.screen
        self._wrote_at: int | None = None  # when the last stroke or point ended
        self._pointed = False  # whether that was a point
        self._refused = False  # its ink then stays a while, in red, for those with no sound
        self._pressed: dict[str, int] = {}  # the keys tapped before this writing, each at its x
        self._xs, self._ys = bytearray(), bytearray()
        self._key: str | None = None  # what the points so far have been read as
        self._gap = 0  # turns since the pen was last felt
        self._tiles: dict[int, Bitmap] = {}
        self._ink = Group(scale=2)
        self._palette = Palette(2)
        self._palette.make_transparent(0)

    def pen(self, event: int, x: int, y: int) -> None:
        """A touch that began in the writing area. A tap ends with CANCEL, and a stroke with UP."""
        xs, ys = self._xs, self._ys
        if event == DOWN:
            if self._wrote_at is not None and not self.just_wrote():
                self.pause()
            self.erase()
            self._xs, self._ys = bytearray([x]), bytearray([y])
            self._key, self._refused = None, False
            self._palette[1] = _INK
            self._line(x, y, x, y)
        elif event != MOVE:
            if event == UP and xs and ys[-1] < _HELP_ABOVE:
                self.shell.open("palmtop.stroke_chart.StrokeChart")
            elif event == UP and xs:  # queued, so that the form paints from a shallow stack
                self.shell.later(self._enter, self._read())
                self._wrote_at, self._pointed = now(), False
            self._xs = bytearray()
        elif 0 < len(xs) < _MOST_POINTS and (abs(x - xs[-1]) > 1 or abs(y - ys[-1]) > 1):
            self._line(xs[-1], ys[-1], x, y)
            xs.append(x)
            ys.append(y)
            self._key = None

    def just_wrote(self) -> bool:
        return self._wrote_at is not None and since(self._wrote_at) < _POINT_MS

    def pause(self) -> None:
        """The pen has rested or been elsewhere, so the keys are keys again."""
        self._wrote_at = None
        self._pressed.clear()

    def press(self, key: str, x: int) -> None:
        """A tap has gone to one of the area's keys."""
        self._pressed[key] = x

    def point(self) -> None:
        """A tap. On a Palm a point took two, so a second one adds nothing."""
        xs = self._xs
        dash = bool(xs) and max(xs) - min(xs) >= _DASH
        if dash or not (self._pointed and self.just_wrote()):
            self.shell.later(self._enter, "" if dash else ".")
            self._wrote_at, self._pointed = now(), not dash

    def tick(self) -> None:
        """Work that can wait until the panel is up to date, so that a character shows first."""
        if not self._xs:
            if not (self._refused and self.just_wrote()):
                self.erase()
        else:
            # The filter takes 50 ms to believe in a lift, and reading takes half of that.
            self._gap = self._gap + 1 if self.shell.board.pen.in_doubt() else 0
            if self._gap > 1:
                self._read()

    def erase(self) -> None:
        """A few tiles at a time, listening for the next stroke."""
        if self._tiles:
            screen, ink = self.screen, self._ink
            self._tiles, self._ink = {}, Group(scale=2)
            for at in range(len(ink)):
                ink[at].hidden = screen.dirty = True
                if at % 4 == 3 or at == len(ink) - 1:
                    screen.refresh()
                    screen.listen()
            screen.drop(ink)

    def _read(self) -> str:
        xs = self._xs
        if self._key is None:
            self._key = ""
            if len(xs) < _MOST_POINTS:
                text = self.shell.forms[-1].writes == "text"
                name = "letters" if text and min(xs) + max(xs) < 2 * _DIGITS_FROM else "digits"
                shape = stroke_reader.features(xs, self._ys)
                self._key = stroke_reader.read(f"{HERE}/strokes/{name}.bin", shape)
        return self._key

    def _enter(self, key: str) -> None:
        form = self.shell.forms[-1]
        # Taps in one place may have been meant as this number's point. Another point mends that,
        # unless they were on A, which has ended the number, or may have moved a text's caret.
        xs = list(self._pressed.values())
        mends = key == "." and form.writes == "digits" and "key-a" not in self._pressed
        in_number = form.writes == "digits" or (form.writes == "text" and key in "0123456789.")
        if in_number and xs and max(xs) - min(xs) < _ONE_PLACE and not mends:
            key = ""
        elif key:
            self._pressed.clear()
        self.shell.faults.request_begins((KEY, 0, 0, key, 0))  # a restart repeats this, as a key
        if not (key and form.writes and form.key(key)):
            self.shell.sound(BEEP)
            self._palette[1] = _REFUSED_INK
            self._refused = self.screen.dirty = True

    def _line(self, left: int, top: int, x: int, y: int) -> None:
        screen, tiles = self.screen, self._tiles
        size, side = screen.size, screen.size // 32
        left, top = left * size // 320, top * size // 320
        dx, dy = x * size // 320 - left, y * size // 320 - top
        steps = max(abs(dx), abs(dy), 1)
        for step in range(1, steps + 1):
            x, y = left + dx * step // steps, top + dy * step // steps
            at = x // side * 256 + y // side
            if at not in tiles:
                if len(tiles) == _MOST_TILES:
                    continue
                if not tiles:
                    screen.float(self._ink)
                tiles[at] = Bitmap(side, side, 2)
                self._ink.append(
                    TileGrid(tiles[at], pixel_shader=self._palette, x=x - x % side, y=y - y % side)
                )
            tiles[at][x % side, y % side] = 1
        screen.dirty = True
