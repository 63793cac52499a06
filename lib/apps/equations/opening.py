"""Reads an equation's lines, and goes on to its page."""

from apps.equations.app import EDITOR, PAGE
from engine.equations.tokens import Mistake
from palmtop.canvas import Box
from palmtop.form import Form


class Opening(Form):
    """It is never seen. It is a form so that the parser is here only for as long as it is."""

    box = Box(0, 0, 0, 0)

    def paint(self) -> None:
        app, form = self.shell.app, PAGE
        try:
            app.program(app.equation().lines)
        except Mistake:  # only in a record that the editor did not write
            form = EDITOR
        self.shell.close(app.go, form)
