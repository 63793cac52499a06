"""The forms on screen: an app, with any dialogs above it.

Opening and closing are queued. Imports then start on a shallow stack, and a closed form's code
is gone before the next one is loaded.
"""

from micropython import const

from hardware.modules import loaded, make_room, release, resolve, short_of
from palmtop.canvas import WHOLE
from palmtop.scheduler import Scheduler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from palmtop.form import Form
    from palmtop.inputs import Inputs
    from palmtop.protocols import Rect
    from palmtop.screen import Screen

_ROOM_FOR_A_FORM = const(13000)  # bytes: the largest takes 8 KB on a Pico


def _hides(form: "Form", box: "Rect") -> bool:
    (x, y, w, h), cover = box, form.box
    return form.solid and 0 <= x - cover.x <= cover.w - w and 0 <= y - cover.y <= cover.h - h


class FormStack(Scheduler):
    def __init__(self, screen: "Screen", inputs: "Inputs") -> None:
        super().__init__()
        self.screen, self.inputs = screen, inputs
        self.forms: list[Form] = []
        self.scene = 0  # counts the changes of the front form

    @property
    def app(self) -> "Any":
        return self.forms[0] if self.forms else None

    def open(self, path: str, *args: "Any") -> None:
        """Put a form in front. `path` names its class: "palmtop.alert.Alert"."""
        self.later(self.push, path, args)

    def close(self, *then: "Any") -> None:
        """Close the front form, then call a function with its arguments, if one is given."""
        self.later(self._pop, self.forms[-1], then)

    def _clear(self) -> None:
        self.forms = []
        self.background(None)
        self.inputs.reset()
        self.screen.drop_all()

    def push(self, path: str, args: "tuple[Any, ...]", exposed: "Rect | None" = None) -> None:
        """`open`, at once. `exposed` is where a form has just closed, and is not yet repainted."""
        if self.forms:
            self.finish()
            self.inputs.leave()
            self.forms[-1].focus(False)
            if short_of(_ROOM_FOR_A_FORM):
                self.app.shed()
                make_room(_ROOM_FOR_A_FORM)
        kept = loaded()
        form = resolve(path)(self, *args)
        form.kept, form.opened = kept, (path, args)
        if exposed and not _hides(form, exposed):
            x, y, w, h = exposed
            if _hides(form, (x, form.box.y, w, y + h - form.box.y)):
                h = min(h, form.box.y - y)
            self._repaint((x, y, w, h), 0)
        self.forms.append(form)
        self.scene += 1
        form.repaint(form.box)
        self._settle()

    def _pop(self, form: "Form", then: "tuple[Any, ...]") -> None:
        self.inputs.leave()
        self.forms.remove(form)
        self.scene += 1
        if then and then[0] == self.open:  # the next form may well hide all that this one did
            self._queue.insert(0, (self.push, then[1], then[2:], form.box))
        else:
            if then:
                self._queue.insert(0, then)
            self._repaint(form.box, 0)
            self._settle()
            self.inputs.show_cursor()
        self._queue.insert(0, (release, form.kept))

    def _repaint(self, box: "Rect", first: int) -> None:
        for index, form in enumerate(self.forms):
            if index > first and _hides(form, box):
                first = index
        for form in self.forms[first:]:
            form.repaint(box)

    def redraw(self, box: "Rect" = WHOLE, first: int = 0) -> None:
        """Paint a part of the screen again, from the `first` form up."""
        self._repaint(box, first)
        self._settle()

    def _settle(self) -> None:
        """Hide the app's labels where a dialog lies, and give the front form the focus."""
        for label, place in self.app.labels:
            hidden = any(form.covers(place) for form in self.forms[1:])
            if label.hidden != hidden:
                label.hidden = hidden
        self.forms[-1].focus(True)
