"""The coach at the table: thinking ahead, a hint, or Show Me. Any input interrupts each."""

from micropython import const

from apps.table.view import card_text
from engine.coaches import Adviser
from engine.marks import BEGUN
from hardware.clock import now, since
from palmtop.canvas import Box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from apps.table.piles import Piles

    Steps = Iterator[None]

_CREDIT = const(3)  # games without a hint, after which the coach no longer thinks ahead
_SLICES_A_TURN = const(12)  # on a processor fast enough to fit them in
_TURN_MS = const(8)
_BETWEEN_MOVES_MS = const(350)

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


def _adviser(table: "Piles") -> Adviser:
    if not table.adviser:
        table.adviser = Adviser(table.RULES, table.notes)
    return table.adviser


def think(table: "Piles") -> "Steps":
    """Think ahead, until the adviser has its answer for this position."""
    yield  # loading is deaf to the pen, so it is done in two parts
    for _ in _adviser(table).think(table.game.position, table.game.deal):
        yield


def advise(table: "Piles", play_on: bool) -> "Steps":
    game, shell = table.game, table.shell
    # While a hint shows, another is the next best. After any interruption it is the best again.
    rank = table.asked if table.hinted is not None and not play_on else 0
    table.select(None)
    if not table.moves():
        table.refuse("The game is over")
        return
    shell.prefs.hints = _CREDIT
    notice = "Show Me: tap to stop" if play_on else "Thinking…"
    if play_on and game.marks & BEGUN and not game.wins:
        notice = "Counts as played, not won: tap to stop"
    wins = game.rules.wins(game.position)
    while table.moves() and wins == game.rules.wins(game.position) and not shell.hurry:
        if not table.adviser:
            table.say(notice)
            yield
        adviser = _adviser(table)
        yield from _await(table, adviser.ask(game.position, game.deal, rank), notice)
        if shell.hurry:
            break
        choices = adviser.choices
        if rank >= len(choices):
            table.refuse("No other move to suggest" if choices else table.NO_HINT)
            return
        shell.saver.changed()
        if not play_on:
            game.mark_hinted()
            table.asked = rank + 1
            _point_at(table, choices[rank], rank, adviser.reason(game.position, choices[rank]))
            return
        table.say(notice)
        yield from table.air.pause(_BETWEEN_MOVES_MS)
        if not shell.hurry:
            game.mark_coached()
            yield from table.mover.perform(choices[0])
    if play_on and shell.hurry:
        shell.scene += 1  # so the touch or key that stopped the show does nothing else
    table.say()


def _await(table: "Piles", thinking: "Steps", notice: str) -> "Steps":
    """Think in the foreground, and show for how long."""
    start = turn = now()
    for slices, _ in enumerate(thinking, 1):
        if slices % _SLICES_A_TURN == 0 or since(turn) >= _TURN_MS:
            seconds = since(start) // 1000
            table.say(f"Thinking… {seconds} s" if seconds else notice)
            yield
            turn = now()
        if table.shell.hurry:
            return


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
    if source < 0:
        button = table.controls[table.DEAL_BUTTON]
        table.air.light([Box(button.x - 1, button.y - 1, button.w + 2, button.h + 2)])
    else:
        table.pick(source, table.length(move))
        table.mark((source,) if target is None or table.top(source) < 0 else (source, target))
    table.hinted = move


def _point_at(table: "Piles", move: int, rank: int, reason: str) -> None:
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
