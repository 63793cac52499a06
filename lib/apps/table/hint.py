"""Shows a hint: its card and its place lit, its move in words, and the coach's reason."""

from apps.table.view import card_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.gestures import Playable

# A hint is shortened in these ways, in turn, until it fits the screen's width.
_SHORTER = (
    ("Hint: ", ""),
    ("Next best: ", "Or "),
    (" the ", " "),
    (" column ", " col "),
    (" to bottom ", " to pile "),
    (" over.", "."),
    (" to pile ", " to "),
    ("Or ", ""),
)


def _words(table: "Playable", move: int) -> str:
    """A move, named from its card and the names of its spots."""
    source, target = table.route(move)
    if source < 0:
        return str(table.controls[table.DEAL_BUTTON][0])
    if table.top(source) < 0:
        return "Tap the " + str(table.spot(source)[0])
    run = getattr(table, "run", b"")
    card = card_text(run[0] if run else table.top(source))
    if target is None:
        return "Tap the " + card
    name: str = table.spot(target)[0]
    kind = name.rstrip("0123456789")
    if kind == "home":
        return card + " home"
    if kind == "cell":
        return card + " to a cell"
    if run and table.top(target) >= 0:
        return card + " on the " + card_text(table.top(target))
    return (card + " to " + kind + " " + name[len(kind) :]).strip()


def point_at(table: "Playable", move: int, rank: int, reason: str) -> None:
    """Light a move's card and its place, and name it. `rank` is 0 for the best."""
    table.flights(move)  # on a table of runs, this picks the run
    source, target = table.route(move)
    text = table.words(move) or _words(table, move)
    if reason:
        text += ". " + reason
    text = ("Next best: " if rank else "Hint: ") + text
    for long, short in _SHORTER:
        if table.screen.width(text) >= 160:
            text = text.replace(long, short, 1)
    table.say(table.screen.fit(text, 159))
    if source < 0:
        table.mark((), table.controls[table.DEAL_BUTTON][1:5])
    else:
        table.mark((source,) if target is None or table.top(source) < 0 else (source, target))
    table.hinting = True
