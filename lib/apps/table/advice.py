"""The coach at the table: thinking ahead, a hint, or Show Me. Any input interrupts each."""

from micropython import const

from engine.coaches import Adviser
from engine.marks import BEGUN
from hardware.clock import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.gestures import Playable
    from apps.table.view import Steps

_CREDIT = const(3)  # games without a hint, after which the coach no longer thinks ahead
_SLICES_A_TURN = const(12)  # on a processor fast enough to fit them in
_TURN_MS = const(8)
_BETWEEN_MOVES_MS = const(350)


def think(table: "Playable") -> "Steps":
    """Work until the adviser has its answer for this position, which it may have already."""
    if not table.adviser:
        yield  # loading is deaf to the pen, so it is done in two parts
        table.adviser = Adviser(table.RULES.NAME)
    for move in table.adviser.think(table.game.position):
        if move is None:
            yield


def advise(table: "Playable", play_on: bool) -> "Steps":
    game, shell = table.game, table.shell
    table.select(None)
    if not table.moves():
        table.refuse("The game is over")
        return
    shell.prefs.hints = _CREDIT
    table.watching = play_on
    notice = "Show Me: tap to stop" if play_on else "Thinking…"
    if play_on and game.marks & BEGUN and not game.wins:
        notice = "Counts as played, not won: tap to stop"
    wins = game.rules.wins(game.position)
    while table.moves() and wins == game.rules.wins(game.position) and not shell.hurry:
        yield from _await(table, notice)
        choices = table.adviser.choices if table.adviser else []
        if shell.hurry:
            break
        if not choices:
            table.watching = False
            table.refuse(table.NO_HINT)
            return
        shell.saver.changed()
        if not play_on:
            game.mark_hinted()
            _point(table, choices)
            return
        table.say(notice)
        yield from table.pause(_BETWEEN_MOVES_MS)
        if not shell.hurry:
            game.mark_coached()
            yield from table.perform(choices[0])
    if play_on and shell.hurry:
        shell.scene += 1  # so the touch or key that stopped the show does nothing else
    table.watching = False
    table.say()


def _point(table: "Playable", choices: list[int]) -> None:
    """Each further hint in a position is the next best."""
    rank = table.asked % len(choices)
    table.asked += 1
    reason = table.adviser.reason(table.game.position, choices[rank]) if table.adviser else ""
    from apps.table.hint import point_at

    point_at(table, choices[rank], rank, reason)


def _await(table: "Playable", notice: str) -> "Steps":
    """Think in the foreground, and show for how long."""
    if not table.adviser:
        table.say(notice)
    start = turn = now()
    for slices, _ in enumerate(think(table), 1):
        if slices % _SLICES_A_TURN == 0 or since(turn) >= _TURN_MS:
            seconds = since(start) // 1000
            table.say(f"Thinking… {seconds} s" if seconds else notice)
            yield
            turn = now()
        if table.shell.hurry:
            return
