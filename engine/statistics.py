"""Statistics: those of earlier games, with the present game counted in on request.

Nothing is added move by move, so no game or win can count twice.
"""

import struct

from engine.marks import BEGUN, COACHED, HINTED, HINTED_LATE, OVER, UNTIMED
from engine.saving import RESULT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.protocols import Played

PLAYED = 0
WON = 1
WON_WITH_HINTS = 2
STREAK = 3
BEST_STREAK = 4
HANDS = 5
BEST_SCORE = 6
SCORE_SUM = 7

RECENT = 20
RESULTS = ("Won", "Hinted", "Shown", "Lost", "Left")  # a record holds the index
# These options change the screen, the deals that New offers, or Undo, and leave the game the same.
SAME_GAME = "quick marks winnable level undo"


class Result:
    """One of the recent games. For a win, `moves` and `seconds` are those that it took."""

    def __init__(self, entry: bytes) -> None:
        self.deal, result, self.moves, self.seconds = struct.unpack_from(RESULT, entry)
        self.result: str = RESULTS[result]
        self.options = entry[struct.calcsize(RESULT) :]


def chosen(game: "Played", options: bytes) -> list[str]:
    """The choices that these options make, such as "draw=3". Each has statistics of its own."""
    return [
        name + "=" + values[place]
        for (name, values), place in zip(game.rules.OPTIONS, options)
        if name not in SAME_GAME.split()
    ]


def figures(game: "Played", choice: str = "", leaving: bool = False) -> list[int]:
    """The totals and then the two records, of all the games or of those with one `choice`.

    This game is among them. Leaving it without a win ends the streak.
    """
    totals = game.totals + game.records
    if choice:
        from engine.choices import earlier

        totals = earlier(game, choice)
    if not game.marks & BEGUN or (choice and choice not in chosen(game, game.dealt_with)):
        return totals
    totals[BEST_SCORE] = max(totals[BEST_SCORE], game.best) if totals[PLAYED] else game.best
    totals[PLAYED] += 1
    totals[HANDS] += game.wins
    totals[SCORE_SUM] += game.best
    if game.wins:
        totals[WON] += 1
        totals[WON_WITH_HINTS] += 1 if game.marks & HINTED else 0
        totals[STREAK] += 1
        totals[BEST_STREAK] = max(totals[BEST_STREAK], totals[STREAK])
    elif leaving or game.marks & COACHED or game.status() == "lost":
        totals[STREAK] = 0
    if game.win_moves and not game.marks & HINTED:
        for place, new in ((-2, game.win_moves), (-1, game.win_seconds)):
            totals[place] = min(totals[place] or new, new)
    return [max(-0x7FFFFFFF, min(total, 0x7FFFFFFF)) for total in totals]


def counted(game: "Played") -> list[int]:
    return figures(game)[:-2]


def records(game: "Played") -> list[int]:
    """The fewest moves and the fewest seconds among unaided wins; 0 until there is one."""
    return figures(game)[-2:]


def _entries(game: "Played", leaving: bool) -> bytes:
    """The recent games, newest first, and this one among them once it has a result."""
    if game.wins:
        result = "Hinted" if game.marks & HINTED else "Won"
    elif game.marks & COACHED:
        result = "Shown"
    else:
        result = "Left" if game.moves() and not game.marks & OVER else "Lost"
    unseen = game.marks & UNTIMED and not game.seconds
    if unseen or not game.marks & BEGUN or (result == "Left" and not leaving):
        return game.recent
    moves = min(game.win_moves or game.made() or len(game.history), 0xFFFF)  # the last: a Restart
    seconds = min(game.win_seconds or game.seconds, 0xFFFF)
    entry = struct.pack(RESULT, game.deal, RESULTS.index(result), moves, seconds) + game.dealt_with
    return entry + game.recent[: (RECENT - 1) * len(entry)]


def recent(game: "Played") -> list[Result]:
    """The last games that counted, newest first."""
    entries = _entries(game, False)
    size = struct.calcsize(RESULT) + len(game.options)
    return [Result(entries[start : start + size]) for start in range(0, len(entries), size)]


def close(game: "Played", leaving: bool = True, choices: "list[str] | None" = None) -> None:
    """Count the game in for good: in the totals, and under `choices` or else all of its own."""
    totals, game.recent = figures(game, "", leaving), _entries(game, True)
    game.totals, game.records = totals[:-2], totals[-2:]
    for choice in chosen(game, game.dealt_with) if choices is None else choices:
        from engine.choices import keep

        keep(game, choice, figures(game, choice, leaving))


def reset(game: "Played") -> None:
    """Back to zero. The present game counts again from its next move, unless Show Me played."""
    game.totals = [0] * len(game.totals)
    game.records = [0, 0]
    game.recent = game.choices = b""
    game.marks &= ~BEGUN
    if game.marks & HINTED_LATE:
        game.marks |= HINTED
    game.wins = game.best = game.win_moves = game.win_seconds = 0
    game.carried = game.rules.wins(game.position)
    if not game.made():  # or a best time would hold what came before a Restart
        game.seconds = 0
