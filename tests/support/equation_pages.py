"""Reading and setting up the screens of Equations and the calculator."""

import itertools

from player import names, taps
from pocket_patience.driving.screen_text import overlap


def lines(hand):
    return hand.look()["text"]


def beside(hand, label):
    shown = lines(hand)
    return shown[shown.index(label) + 1]


def write(hand, name, body):
    taps(hand, "Calc", "New")
    hand.type(f"{name}\n{body}")
    hand.tap("Done")


def stored(hand, name):
    return hand.machine.call(lambda: hand.shell.board.store.load(name))


def start_with(hand, record, name="equations"):
    """Open Equations with a record in flash. A list stands for the entries of a book."""
    if isinstance(record, list):
        record = b"\1\1" + "".join(entry + "\f" for entry in record).encode()
    hand.tap("Applications")
    assert hand.machine.call(lambda: hand.shell.board.store.save(name, record))
    hand.tap("Calc")


def check_screen(hand):
    """Names are unique, no text overlaps or leaves the screen, and nothing stale is showing."""
    assert len(set(names(hand))) == len(names(hand))
    areas = hand.screen_text.painted()
    for each in areas:
        assert 0 <= each.area[0] < each.area[2] <= hand.machine.panel.width, each
    for first, second in itertools.combinations(areas, 2):
        assert not overlap(first.area, second.area), (first, second)
    before, shown = bytes(hand.machine.panel.rgb()), lines(hand)
    hand.shell.later(hand.shell.redraw)
    hand.wait(30)
    assert lines(hand) == shown
    after, width = bytes(hand.machine.panel.rgb()), hand.machine.panel.width
    if after != before:
        stale = [at // 3 for at in range(0, len(after), 3) if after[at] != before[at]]
        raise AssertionError(f"stale at rows and columns {[divmod(at, width) for at in stale]}")
