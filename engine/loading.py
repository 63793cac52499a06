"""Reads a game's record, and takes from it only what makes sense."""

import struct
from array import array

from engine.cards import LAST_DEAL
from engine.game import BEGUN, COACHED, HISTORY_LIMIT, Game
from engine.saving import FIELDS, HEADER, RESULT, VERSION


def take(pieces: list[bytes], count: int) -> bytes:
    """The next bytes of a record, which leave `pieces`."""
    taken = b""
    while pieces and len(taken) < count:
        piece = pieces.pop(0)
        wanted = count - len(taken)
        if len(piece) > wanted:
            pieces.insert(0, piece[wanted:])
        taken += piece[:wanted]
    return taken


def load(game: Game, pieces: list[bytes]) -> bool:
    """Fill a new game from a record, which is used up. False if any of it had to be left out."""
    if pieces and pieces[0][:1] == b"\1":
        from engine.migration import from_version_1

        pieces = from_version_1(game, pieces)
    header = take(pieces, struct.calcsize(HEADER))
    if len(header) < struct.calcsize(HEADER) or header[0] != VERSION:
        return False
    numbers = iter(struct.unpack(HEADER, header)[1:])
    fields = {name: next(numbers) for name in FIELDS.split()}
    game.drawn = [next(numbers) for _ in game.drawn]
    totals = [next(numbers) for _ in game.totals]
    whole = _totals(game, totals, [next(numbers) for _ in game.records])
    width, *sizes = numbers
    if sum(sizes) != sum(map(len, pieces)):
        return False
    names, options, recent, base, joins = [take(pieces, size) for size in sizes[:-1]]
    known = [option[0].encode() for option in game.rules.OPTIONS]
    if names != b",".join(known):
        from engine.migration import with_options

        stored = names.split(b",") if names else []
        whole = whole and all(name in known for name in stored)
        options, recent = with_options(stored, known, options, recent)
    whole = _recent(game, recent) and whole
    chosen, dealt_with = options[: len(known)], options[len(known) :]
    if _valid(game, chosen):
        game.options[:] = chosen
    else:
        whole = False
    if not _valid(game, dealt_with) or not _fields(game, fields):
        return False
    game.dealt_with = dealt_with
    if not _base(game, base) or width not in (1, 2) or sizes[-1] % width:
        game.restart()
        return False
    while page := take(pieces, 64 * width):
        game.history.pages.append(array("H", page if width == 2 else memoryview(page)))
    game.history.count = sizes[-1] // width
    game.joins = int.from_bytes(joins, "little")
    return _history(game, fields["done"]) and whole


def _totals(game: Game, totals: list[int], records: list[int]) -> bool:
    played, won, hinted, streak, best_streak, hands, best, points = totals
    if not (
        streak <= best_streak <= won <= min(played, hands)
        and hinted + bool(records[0]) <= won
        and bool(records[0]) == bool(records[1])
        and points <= played * best
        and (played or not best)
        and best <= getattr(game.rules, "TOP_SCORE", best)
    ):
        return False
    game.totals, game.records = totals, records
    return True


def _valid(game: Game, options: bytes) -> bool:
    known = game.rules.OPTIONS
    if len(options) != len(known):
        return False
    for index in range(len(known)):
        if options[index] >= len(known[index][1]):
            return False
    return True


def _recent(game: Game, recent: bytes) -> bool:
    head = struct.calcsize(RESULT)
    size = head + len(game.options)
    for start in range(0, min(len(recent) // size, 20) * size, size):
        deal, result, _, _ = struct.unpack_from(RESULT, recent, start)
        if (
            0 < deal <= LAST_DEAL
            and result < 5
            and _valid(game, recent[start + head : start + size])
        ):
            game.recent += recent[start : start + size]
    return game.recent == recent


def _fields(game: Game, fields: dict[str, int]) -> bool:
    marks, wins, best = fields["marks"], fields["wins"], fields["best"]
    top = getattr(game.rules, "TOP_SCORE", 0)
    if (
        not 0 < fields["deal"] <= LAST_DEAL
        or max(fields.values()) >> 30
        or marks > 15
        or ((wins or best) and not marks & BEGUN)
        or (top and (best > top or wins + fields["carried"] > 1))
        or (fields["win_moves"] and not (wins and fields["win_seconds"]))
    ):
        return False
    for name in fields:
        setattr(game, name, fields[name])
    return True


def _base(game: Game, base: bytes) -> bool:
    if not base:
        game.restart()
        return True
    from engine.checks import possible

    game.base = bytearray(base)
    # Wins on the table that nobody was credited with would count at the next move.
    if possible(game, game.base) and (
        game.marks & COACHED or game.rules.wins(game.base) <= game.reached
    ):
        return True
    game.base = bytearray()
    return False


def _history(game: Game, done: int) -> bool:
    """Check each move, those for Redo too, and keep all before the first that is not legal."""
    rules, count = game.rules, len(game.history)
    allows = getattr(rules, "allows", lambda position, move: move in rules.moves(position))
    game.rewind(0)
    game.forward(min(count, HISTORY_LIMIT), allows)
    whole = done <= count == game.done and not game.joins >> count
    game.history.cut(game.done)
    game.joins &= (1 << game.done) - 1
    if done < game.done:
        game.rewind(done)
    return whole
