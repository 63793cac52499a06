"""Typing on an equation's page: into an input, or the value that is wanted of an output."""

from engine.equations.digits import reading
from engine.equations.evaluator import Sheet
from engine.equations.tokens import edited
from palmtop.form import BEEP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.equations.page import Page

WANT = "Type a value, then tap Solve"


def take(page: "Page", key: str) -> bool:
    """Give a key to the active row, or to the one under the key cursor. False if it is no use."""
    panes, inputs = page.panes, page.sheet.inputs
    if len(key) > 1 or not (inputs or panes.active) or (key < " " and key not in "\b\t\n"):
        return False
    name, rows = panes.active, panes.all_in_view()
    if page.shell.inputs.keyed:
        # The rows are the first controls. Once one has been left, an arrow must choose the next.
        if page.cursor < len(rows) and (name or page.last_key):
            name = rows[page.cursor]
        elif key == "\n":
            return False  # a real Enter taps what the cursor is on
    if key == "\t" or (key == "\n" and name not in page.sheet.outputs):
        after = inputs[inputs.index(name) + 1 :] if name in inputs else []
        page.select((after + inputs + [""])[0])
        return True
    if not name:
        panes.tell("Tap an input first")
        page.shell.sound(BEEP)
        return True
    if name != panes.active or (name in inputs and name not in rows):
        lit = panes.lit or name != panes.active
        page.select(name)
        panes.lit = lit
        rows = panes.all_in_view()
    if name in rows and not page.shell.inputs.by_cursor:  # so that Enter taps no button
        page.cursor, page.screen.dirty = rows.index(name), True
    _type(page, name, key)
    return True


def _type(page: "Page", name: str, key: str) -> None:
    panes, output = page.panes, name in page.sheet.outputs
    if output and key in "=\n":
        _solve(page)
        return
    text = "" if panes.lit else panes.wanted if output else panes.texts[name]
    text = edited(text, key, page.last_key)
    if key == " " and not text:
        return
    panes.lit, page.last_key = output and not text, "" if key == "\b" else key
    if output:
        panes.wanted = text
        panes.show(name)
        read_wanted(page)
        page.show_unit()
    else:
        page.put(name, text)


def read_wanted(page: "Page") -> bool:
    """Note how the value that is wanted of an output reads. True if it is a number."""
    panes, name = page.panes, page.panes.active
    sheet = Sheet(([name], [], []), {name: panes.wanted}, page.sheet.degrees, page.sheet.labels)
    for _ in sheet.work():
        page.shell.listen()
    note = panes.wanted and (sheet.mistakes.get(name) or reading(panes.wanted, sheet.known[name]))
    panes.notes[name] = note or WANT
    panes.tell()
    return not isinstance(sheet.known[name], str)


def _solve(page: "Page") -> None:
    if read_wanted(page):
        page.panes.lit = True  # so that the output stays active
        page.panes.show(page.panes.active)
        page.shell.open("apps.equations.solving.Solving")
    else:
        page.shell.sound(BEEP)
