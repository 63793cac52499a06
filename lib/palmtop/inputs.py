"""Turns the pen and the keys into taps on the front form's targets, and into handwriting."""

from micropython import const

from hardware.clock import now, since
from palmtop.form import BEEP, BOUNCE_MS, CANCEL, CLICK, DOWN, UP, Control

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from palmtop.form import Form
    from palmtop.protocols import Rect
    from palmtop.screen import Layer
    from palmtop.shell import Shell
    from palmtop.writer import Writer

_REPEAT_MS = const(400)
_AREA_LEFT = const(27)  # of the writing area
_AREA_RIGHT = const(133)
_STROKE = const(8)  # touches that span this many units are no tap, and no double tap

# Name, key, x, width, and top and bottom in eighths of the height. Text is the smallest table.
_SILKSCREEN = """\
Applications key-home 0 27 0 3
Menu key-menu 0 27 3 6
Calc key-calc 133 27 0 4
Find key-find 133 27 4 8
key-up key-up 49 21 0 4
key-power key-power 0 27 6 8
key-left key-left 28 21 4 8
key-down key-down 49 21 4 8
key-right key-right 70 21 4 8
key-b key-b 91 21 4 8
key-a key-a 112 21 4 8"""


def _target_at(targets: "Iterable[Control]", x: int, y: int) -> "Control | None":
    edge = -1 if y < 160 else 0  # so that no tap is lost on the line between two controls
    for target in targets:
        if edge <= x - target.x < target.w and edge <= y - target.y < target.h:
            return target
    return None


def _place(target: "Control | None") -> "Rect | None":
    return (target.x, target.y, target.w, target.h) if target else None


class Inputs:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self.keyed = False  # the cursor shows from the first key until the pen is used again
        self.by_cursor = False  # whether the last input was A, which taps what the cursor is on
        self.strokes = 0  # counts them
        self._began: tuple[int, ...] = ()  # the last one's scene, x and y, until a key comes
        self.reset()

    def reset(self) -> None:
        self.owner: Form | None = None  # who gets the rest of this stroke
        self.writer: Writer | None = None  # only while the front form `writes`
        self._span: tuple[int, ...] = ()  # the corners of a touch that began in the writing area
        self._armed: Control | None = None
        self._lit: Control | None = None
        self._feedback: Layer = None
        self._cursor: Layer = None
        self._cursor_at: Rect | None = None

    def silkscreen(self) -> "Iterator[Control]":
        height = self._shell.screen.height - 160
        for line in _SILKSCREEN.split("\n"):
            name, key, *numbers = line.split()
            x, w, top, bottom = map(int, numbers)
            top, bottom = height * top // 8, height * bottom // 8
            yield Control(name, x, 160 + top, w, bottom - top, (self.key, key))

    def cancel(self) -> None:
        """Forget the stroke under way."""
        owner, self.owner = self.owner, None
        self._light(None)
        follower = self.writer if self._span else (None if self._armed else owner)
        if follower:
            follower.pen(CANCEL, 0, 0)
        self._armed, self._span = None, ()

    def leave(self) -> None:
        """The front form is about to change."""
        self.cancel()
        if self.writer:
            self.writer.erase()
            self.writer = None

    def _light(self, target: "Control | None") -> None:
        if _place(target) != _place(self._lit):
            screen = self._shell.screen
            screen.drop(self._feedback)
            self._lit, self._feedback, self._lit_at = target, None, now()
            if target:
                _, x, y, w, h, _ = target
                if y < 160:
                    self._feedback = screen.invert((x, y, w, h))
                else:
                    self._feedback = screen.outline((x + 2, y + 2, w - 4, h - 4))

    def pen(self, event: int, x: int, y: int, scene: int) -> None:
        """`scene` was the shell's when the pen came. A form that has opened since gets no tap."""
        form = self._shell.forms[-1]
        between = _AREA_LEFT <= x < _AREA_RIGHT
        on_button = y >= 160 and not between  # which means the same on every form
        if event == DOWN and (scene == self._shell.scene or on_button) and not self._bounced(x, y):
            self.owner, self._span, self._began = form, (), (scene, x, y)
            self.strokes += 1
            self.by_cursor = False
            if y < 160 or form.exclusive:
                self.keyed = False
                self.show_cursor()
                self._armed = _target_at(form.controls, x, y)
            else:
                self._armed = _target_at(self.silkscreen(), x, y)
                if between:
                    self._span = x, y, x, y
                    if form.writes and not self.writer:
                        # Loading misses samples, so after a restart a stroke could read as a point.
                        self._shell.faults.never_repeat()
                        self._load_writer()
            if self.writer and not self._span:
                self.writer.pause()
            elif self.writer and self.writer.just_wrote():
                self._armed = None  # so that a tap is a point
        if not self.owner:
            return
        target = self._armed
        if self._span:
            target = self._write(event, x, y)
        elif not target:
            self.owner.pen(event, x, y)
        else:
            within = form.controls if form.sliding and target.y < 160 else (target,)
            target = _target_at(within, x, y)
        # Lighting a key and putting it out again would cost a stroke its first samples.
        self._light(None if self._span and self.writer else target)
        if event == UP:
            self.owner = None
            self.cancel()
            if target:
                self._fire(target)

    def _bounced(self, x: int, y: int) -> bool:
        """Whether this is the second half of a double tap, whose first half changed the form."""
        if self._shell.pause_ms >= BOUNCE_MS or y >= 160 or not self._began:
            return False
        scene, left, top = self._began
        return scene != self._shell.scene and max(abs(x - left), abs(y - top)) < _STROKE

    def _write(self, event: int, x: int, y: int) -> "Control | None":
        """Follow a touch in the writing area. Gives its key for as long as it may be a tap.

        Where there is handwriting, a tap on no key is a point.
        """
        left, top, right, bottom = self._span
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        self._span = left, top, right, bottom
        tap = right - left < _STROKE and bottom - top < _STROKE
        if self.writer:
            if not (tap and self._armed):
                # A restart would repeat only its ends, which read as another character or a key.
                self._shell.faults.request_done()
            if not (tap and event == UP):
                self.keyed = self.keyed and tap
                self.writer.pen(event, x, y)
            elif self._armed:
                self.writer.press(self._armed.name, x)
            else:
                self.keyed = False  # as for a stroke: it goes where the last one went
                self.writer.point()
        return self._armed if tap else None

    def _load_writer(self) -> None:
        from palmtop import writer

        self.writer = writer.Writer(self._shell)

    def _fire(self, target: "Control") -> None:
        if target.y < 160 or not target.name.startswith("key-"):
            self._shell.sound(CLICK)
        self._shell.later(*target.action)

    def tick(self) -> None:
        """Called once the panel is up to date, so that handwriting never delays a form."""
        shell = self._shell
        if self.writer:
            self.writer.tick()
        elif shell.forms[-1].writes and not (self.owner or shell.memory.crowded):
            self._load_writer()  # else it waits for a stroke
        target = self._lit  # a scroll arrow works again and again while it is held
        if target and target.name.startswith("Scroll ") and since(self._lit_at) > _REPEAT_MS:
            name, x, y, w, h, _ = target
            shell.faults.touch_begins(x, y)
            self._light(None)
            self._fire(target)
            self._armed = Control(name, x, y, w, h, (self._light, None))  # pen-up adds no more
            shell.later(self._light, target)

    def keyboard(self, key: str, scene: int) -> None:
        """A key that is not on the silkscreen."""
        self._began = ()
        if key == "key-menu":
            self.keyed = self._shell.screen.dirty = True
        if scene == self._shell.scene or key in ("key-home", "key-calc", "key-power"):
            self.key(key)

    def key(self, key: str) -> None:
        shell = self._shell
        form = shell.forms[-1]
        self.cancel()
        self.by_cursor = False
        if key == "key-power":
            shell.switch_off()
            return
        if len(key) == 1:
            if form.key(key):
                return
            from palmtop.key_cursor import TYPED

            key = TYPED.get(key.lower(), "")
        if key in ("key-left", "key-right", "key-up", "key-down", "key-a", "key-b"):
            self.keyed = shell.screen.dirty = True
            form.cursor = max(0, min(form.cursor, form.stops() - 1))  # its stop may have gone
        if not key or form.key(key) or form.exclusive:
            return
        if key == "key-home":
            shell.launch("launcher")
        elif key == "key-calc":
            shell.switcher.calc()
        elif key == "key-menu" and form.menu:
            shell.open(form.menu)
        elif key in ("key-menu", "key-find", "key-b") or not form.stops():
            shell.sound(BEEP)
        elif key == "key-a":
            self.by_cursor = True
            self._fire(form.stop(form.cursor))
        else:
            from palmtop.key_cursor import move

            move(form, key)

    def cursor(self) -> "Control | None":
        form = self._shell.forms[-1]
        if not self.keyed or not form.stops():
            return None
        from palmtop.key_cursor import under_cursor

        return under_cursor(form)

    def show_cursor(self) -> None:
        place = _place(self.cursor())
        if place != self._cursor_at:
            screen, form = self._shell.screen, self._shell.forms[-1]
            screen.drop(self._cursor)
            # A dialog's title is as dark as a frame. A screen with a menu has a light one.
            on_title = place and form.solid and not form.menu and place[1] < form.box.y + 3
            mark = screen.invert if form.sliding or on_title else screen.outline
            self._cursor_at, self._cursor = place, place and mark(place)
