"""Shows a hint: lights its cards, and puts it in words."""

from apps.table.view import card_text
from palmtop.canvas import Box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.piles import Piles

# A hint is shortened in these ways, in turn, until it fits the screen's width.
_SHORTER = (
    ("Hint: ", ""),
    ("Next best: ", "Or "),
    (" the ", " "),
    (" column ", " col "),
    (" to bottom ", " to pile "),
    (" over.", "."),
    (" to pile ", " to "),
)


def _words(table: "Piles", move: int) -> str:
    """A move, named from its card and the names of its spots."""
    source, target = table.route(move)
    if source < 0:
        return table.controls[table.DEAL_BUTTON].name
    if table.top(source) < 0:
        return f"Tap the {table.layout.piles[source].name}"
    card = card_text(table.run[0])
    if target is None:
        return "Tap the " + card
    name, kind = table.layout.piles[target].name, table.kind(target)
    if kind == "home":
        return card + " home"
    if kind == "cell":
        return card + " to a cell"
    if kind == "column" and table.top(target) >= 0:
        return card + " on the " + card_text(table.top(target))
    return f"{card} to {kind} {name[len(kind) :]}".strip()


def light(table: "Piles", move: int) -> None:
    """Pick a move's cards, and light them and their place."""
    source, target = table.route(move)
    table.hinted = move
    if source < 0:
        button = table.controls[table.DEAL_BUTTON]
        table.air.light([Box(button.x - 1, button.y - 1, button.w + 2, button.h + 2)])
    else:
        table.pick(source, table.length(move))
        table.mark((source,) if target is None or table.top(source) < 0 else (source, target))


def point_at(table: "Piles", move: int, rank: int, reason: str) -> None:
    """Light a move, and name it. `rank` is 0 for the best."""
    light(table, move)
    text = table.words(move) or _words(table, move)
    if reason:
        text += ". " + reason
    text = ("Next best: " if rank else "Hint: ") + text
    for long, short in _SHORTER:
        if table.screen.width(text) >= 160:
            text = text.replace(long, short, 1)
    table.say(table.screen.fit(text, 159))
