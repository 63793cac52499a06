"""The coach at the table: thinking ahead, a hint, or Show Me. Any input interrupts each."""

from micropython import const

from engine.coaches import Adviser
from engine.marks import BEGUN
from hardware.clock import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from apps.table.piles import Piles

    Steps = Iterator[None]

_CREDIT = const(3)  # games without a hint, after which the coach no longer thinks ahead
_SLICES_A_TURN = const(12)  # on a processor fast enough to fit them in
_TURN_MS = const(8)
_BETWEEN_MOVES_MS = const(350)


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
    wins, made = game.rules.wins(game.position), game.made()
    while table.moves() and wins == game.rules.wins(game.position) and not shell.hurry:
        if game.made() > made:
            shell.faults.request_done("show-me")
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
            from apps.table.hint import point_at  # only now, as the search needed the room

            game.mark_hinted()
            table.asked = rank + 1
            point_at(table, choices[rank], rank, adviser.reason(game.position, choices[rank]))
            return
        table.say(notice)
        yield from table.air.pause(_BETWEEN_MOVES_MS)
        if not shell.hurry:
            shell.faults.note_moment()  # only now, as the search needed its room
            game.mark_coached()
            yield from table.mover.perform(choices[0])
    table.say()
    if play_on and shell.hurry:
        shell.faults.request_done()
        shell.scene += 1  # so the touch or key that stopped the show does nothing else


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
