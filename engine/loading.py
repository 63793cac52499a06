"""Reads a game's record, and takes from it only what makes sense."""

import struct
from array import array

from engine.cards import LAST_DEAL
from engine.game import HISTORY_LIMIT, Game
from engine.marks import BEGUN, COACHED, HINTED_LATE, OVER
from engine.saving import FIELDS, HEADER, RESULT, TRAILER_SIZE, VERSION, seal, take


def load(game: Game, pieces: list[bytes]) -> bool:
    """Fill a new game from a record, which is used up. False if any of it had to be left out.

    The game then holds the rest of it, and is ready to play, unless its `deal` is still 0.
    """
    if pieces and pieces[0][:1] in (b"\1", b"\2", b"\3"):
        from engine.migration import from_older_version

        pieces = from_older_version(game.rules.OPTIONS, pieces)
    header = take(pieces, struct.calcsize(HEADER))
    if len(header) < struct.calcsize(HEADER) or header[0] != VERSION:
        return False
    numbers = iter(struct.unpack(HEADER, header)[1:])
    fields = {name: next(numbers) for name in FIELDS.split()}
    game.drawn = [next(numbers) for _ in game.drawn]
    totals = [next(numbers) for _ in game.totals]
    whole = _totals(game, totals, [next(numbers) for _ in game.records])
    stored_seal, width, size, *sizes = numbers
    choices = take(pieces, size)
    left = sum(map(len, pieces))
    if sizes[3] and left == sum(sizes[:4]):
        # The store has cut off the spare part, so Undo goes no further back than the position.
        sizes[3:] = 0, sizes[3], 0, 0
        fields["dropped"] += fields["done"]
        fields["done"] = 0
    if left != sum(sizes) + (TRAILER_SIZE if sizes[3] else 0):
        return False
    game.choices = choices if whole else b""
    names, options, recent, position, base, joins = [take(pieces, size) for size in sizes[:-1]]
    names, _, edition = names.partition(b";")
    if edition != getattr(game.rules, "EDITION", "").encode():
        from engine.editions import after_edit

        if after_edit(game, edition, fields, names, options, recent):
            return whole
    fields["marks"] &= ~OVER
    known = [option[0].encode() for option in game.rules.OPTIONS]
    if names != b",".join(known):
        from engine.migration import inherit, with_options

        stored = names.split(b",") if names else []
        whole = whole and all(name in known for name in stored)
        options, recent = with_options(stored, known, options, recent)
        inherit(game, stored)
    whole = _recent(game, recent) and whole
    chosen, dealt_with = options[: len(known)], options[len(known) :]
    if _valid(game, chosen):
        game.options[:] = chosen
    else:
        whole = False
    if not _valid(game, dealt_with) or not _fields(game, fields):
        return False
    game.dealt_with = dealt_with
    if width not in (1, 2) or sizes[-1] % width or sizes[-1] > width * HISTORY_LIMIT:
        game.restart()
        return False
    if base:
        game.base = bytearray(base)
    else:
        game.restart()
    for start in range(0, sizes[-1], 64 * width):
        page = take(pieces, min(64 * width, sizes[-1] - start))
        game.history.pages.append(page if width == 2 else bytes(array("H", memoryview(page))))
    game.history.count = sizes[-1] // width
    game.joins = int.from_bytes(joins, "little")
    game.position, game.done = bytearray(position), fields["done"]
    return _table(game, bool(base), stored_seal) and whole


def _totals(game: Game, totals: list[int], records: list[int]) -> bool:
    played, won, hinted, streak, best_streak, hands, best, points = totals
    if not (
        streak <= best_streak <= won <= min(played, hands)
        and hinted + bool(records[0]) <= won
        and bool(records[0]) == bool(records[1])
        and points <= played * best
        and (played or not best)
        and (best <= getattr(game.rules, "TOP_SCORE", best) or hasattr(game.rules, "EDITION"))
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
    sound = []
    for start in range(0, min(len(recent) // size, 20) * size, size):
        entry = recent[start : start + size]
        deal, result, _, _ = struct.unpack_from(RESULT, entry)
        if 0 < deal <= LAST_DEAL and result < 5 and _valid(game, entry[head:]):
            sound.append(entry)
    game.recent = b"".join(sound)
    return game.recent == recent


def _fields(game: Game, fields: dict[str, int]) -> bool:
    marks, wins, best = fields["marks"], fields["wins"], fields["best"]
    top = getattr(game.rules, "TOP_SCORE", 0)
    if (
        not 0 < fields["deal"] <= LAST_DEAL
        or max(fields.values()) >> 30
        or marks >= 2 * HINTED_LATE
        or ((wins or best) and not marks & BEGUN)
        or (top and (best > top or wins + fields["carried"] > 1))
        or (fields["win_moves"] and not (wins and fields["win_seconds"]))
    ):
        return False
    for name in fields:
        setattr(game, name, fields[name])
    return True


def _table(game: Game, stored_base: bool, stored_seal: int) -> bool:
    """Settle the position: the stored one if its seal holds, and else what the moves lead to."""
    count, done, stored = len(game.history), game.done, bytes(game.position)
    whole = done <= count and not game.joins >> count
    sealed = whole and stored and seal(game) == stored_seal
    if stored_base and not _sound_base(game, bool(sealed)):
        game.base = bytearray()
        game.restart()
        return False
    if sealed:
        return True
    game.joins &= (1 << count) - 1
    game.rewind(count)  # which ends the history at a move that is not legal
    if done < game.done:
        game.rewind(done)
    return whole and len(game.history) == count and not stored


def _sound_base(game: Game, sealed: bool) -> bool:
    if not sealed:
        from engine.checks import possible

        if not possible(game, game.base):
            return False
    # Wins on the table that nobody was credited with would count at the next move.
    return bool(game.marks & COACHED) or game.rules.wins(game.base) <= game.reached
