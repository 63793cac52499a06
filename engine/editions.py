"""Opens a record that was saved under other rules, because their file has been edited since.

An EDITION is a checksum of the rules, a semicolon, and each option's values: `9f3c;1 2 4,on off`.
"""

import struct

from engine import statistics
from engine.cards import LAST_DEAL
from engine.choices import earlier, keep
from engine.game import Game
from engine.marks import BEGUN, OVER
from engine.saving import RESULT


def after_edit(
    game: Game, edition: bytes, fields: dict[str, int], names: bytes, options: bytes, recent: bytes
) -> bool:
    """Count the saved game in, and leave none open. False, with nothing done, if it can go on."""
    checksum, _, values = edition.partition(b";")
    old = list(zip(names.split(b","), values.split(b",")))
    if checksum == getattr(game.rules, "EDITION", "").encode().partition(b";")[0]:
        _relabel(game, old)
        return False

    def labels(chosen: bytes) -> dict[bytes, bytes]:
        return {name: b"".join(its.split()[at : at + 1]) for (name, its), at in zip(old, chosen)}

    def fitted(chosen: bytes) -> bytes:
        """Those options as the rules have them now. One that has lost its value is the default."""
        was, now = labels(chosen), bytearray(len(game.options))
        for index, (name, its_values) in enumerate(game.rules.OPTIONS):
            for at, value in enumerate(its_values):
                if was.get(name.encode()) == value.encode():
                    now[index] = at
        return bytes(now)

    count, head = len(options) // 2, struct.calcsize(RESULT)
    game.options[:] = fitted(options[:count])
    for start in range(0, len(recent) - head - count + 1, head + count)[: statistics.RECENT]:
        deal, result = struct.unpack_from(RESULT, recent, start)[:2]
        if 0 < deal <= LAST_DEAL and result < len(statistics.RESULTS):
            game.recent += recent[start : start + head] + fitted(recent[start + head :])
    if fields["marks"] & BEGUN and 0 < fields["deal"] <= LAST_DEAL:
        game.start(fields["deal"], None, fitted(options[count:]))
        for name, value in fields.items():
            setattr(game, name, value)
        played = [name + b"=" + value for name, value in labels(options[count:]).items()]
        chosen = statistics.chosen(game, game.dealt_with)  # with defaults for what it never had
        # The player did not give this game up, so only a loss ends the streak.
        leaving = bool(game.marks & OVER)
        statistics.close(game, leaving, [choice for choice in chosen if choice.encode() in played])
        game.marks = game.deal = 0
    return True


def _relabel(game: Game, old: list[tuple[bytes, bytes]]) -> None:
    """The values are the same under other names, so their statistics go with them."""
    try:
        moved = [
            (name + "=" + new, earlier(game, name + "=" + was))
            for (name, labels), (_, its) in zip(game.rules.OPTIONS, old)
            for new, was in zip(labels, its.decode().split())
            if new != was
        ]
    except UnicodeError:  # the old names are damaged
        return
    for choice, figures in moved:
        keep(game, choice, figures)
