"""The hint for a game with no coach: a move that leads somewhere new, and scores if it can."""

from engine.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.protocols import Rules

_PATIENCE = const(200)  # hints in a row that gain nothing, after which there is none


def _key(position: bytearray) -> int:
    return int.from_bytes(position, "little") % 1073741789


class Coach:
    def __init__(self, rules: "Rules") -> None:
        self.rules = rules
        self.past: list[int] = []  # the positions asked about since the best score
        self.best = 0
        self.next = 0  # where the last hint leads

    def _after(self, position: bytearray, move: int) -> bytearray:
        position = position[:]
        self.rules.apply(position, move)
        return position

    def think(self, position: bytearray) -> "Iterator[int | None]":
        """Sees the whole position, but asks of a move only if it scores and can be reversed."""
        rules = self.rules
        key, score = _key(position), rules.score(position)
        if score > self.best or key != self.next:
            # A player who went their own way, or back, may retrace what came after.
            self.past = self.past[: self.past.index(key)] if key in self.past else []
            self.best = score
        self.next = key
        best = None
        for move in rules.moves(position) if len(self.past) < _PATIENCE else ():
            yield None
            after = self._after(position, move)
            target = _key(after)
            if target == key or target in self.past:
                continue
            one_way = True
            for other in rules.moves(after):
                yield None
                one_way = one_way and self._after(after, other) != position
            worth = (rules.score(after), one_way, -move, target)
            if not best or worth > best:
                best = worth
        if best:
            self.past.append(key)
            self.next = best[3]
            yield -best[2]
