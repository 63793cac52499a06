"""The forms on screen: an app, with any dialogs above it.

Opening and closing are queued. Imports then start on a shallow stack, and a closed form's code
is gone before the next one is loaded.
"""

from palmtop.canvas import WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.form import Action, Form
    from palmtop.protocols import Rect
    from palmtop.shell import Shell


def _hides(form: "Form", box: "Rect") -> bool:
    (x, y, w, h), cover = box, form.box
    return form.solid and 0 <= x - cover.x <= cover.w - w and 0 <= y - cover.y <= cover.h - h


class FormStack:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self.forms: list[Form] = []

    def open(self, path: str, *args: object) -> None:
        """Put a form in front. `path` names its class: "palmtop.dialog.Alert"."""
        self._shell.later(self.push, path, args)

    def close(self, *then: object) -> None:
        """Close the front form, then call a function with its arguments, if one is given."""
        self._shell.later(self._pop, self.forms[-1], then)

    def clear(self) -> None:
        shell = self._shell
        self.forms.clear()
        shell.background(None)
        shell.inputs.reset()
        shell.screen.drop_all()

    def push(self, path: str, args: tuple[object, ...], exposed: "Rect | None" = None) -> None:
        """`open`, at once. `exposed` is where a form has just closed, and is not yet repainted."""
        shell = self._shell
        if self.forms:
            shell.finish()
            shell.inputs.leave()
            self.forms[-1].focus(False)
        form = shell.memory.make_form(path, args)
        form.opened = path, args if self.forms else ()  # a restart opens an app by its name
        if exposed and not _hides(form, exposed):
            x, y, w, h = exposed
            if _hides(form, (x, form.box.y, w, y + h - form.box.y)):
                h = min(h, form.box.y - y)
            self.repaint((x, y, w, h))
        self.forms.append(form)
        shell.scene += 1
        form.repaint(form.box)
        self._settle()

    def _pop(self, form: "Form", then: "Action") -> None:
        shell = self._shell
        shell.inputs.leave()
        self.forms.remove(form)
        shell.scene += 1
        if then and then[0] == self.open:  # the next form may well hide all that this one did
            then = self.push, then[1], then[2:], form.box
        else:
            self.redraw(form.box)
            shell.inputs.show_cursor()
        if then:
            shell.scheduler.first(then)
        shell.scheduler.first((shell.memory.dialog_closed,))

    def repaint(self, box: "Rect", first: int = 0) -> None:
        """Paint a part of the screen again, from the `first` form up."""
        for index, form in enumerate(self.forms):
            if index > first and _hides(form, box):
                first = index
        for form in self.forms[first:]:
            form.repaint(box)

    def redraw(self, box: "Rect" = WHOLE, first: int = 0) -> None:
        """`repaint`, and give the front form the focus."""
        self.repaint(box, first)
        self._settle()

    def _settle(self) -> None:
        """Hide the app's labels where a dialog lies, and give the front form the focus."""
        for label, place in self.forms[0].labels:
            hidden = any(form.covers(place) for form in self.forms[1:])
            if label.hidden != hidden:
                label.hidden = hidden
        self.forms[-1].focus(True)
