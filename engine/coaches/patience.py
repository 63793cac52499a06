"""The coach of every rule file's game: it starts towards the best position that it can find.

With nothing to gain it deals. The hint depends on the position alone.
"""

from engine.coaches.patience_search import Search, is_blind
from engine.patience import RUNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.patience.rules import Patience


class Coach:
    def __init__(self, rules: "Patience") -> None:
        self.rules = rules
        self.choices: list[int] = []
        self.won: Search | None = None  # the last search, if it found a win

    def think(self, position: bytearray) -> "Iterator[int | None]":
        rules = self.rules
        self.choices = []
        safe = None if b"\xff" in position else rules.quick_move(position)
        if safe:
            yield safe
            return
        # A new search would only find the rest of the same win.
        search, self.won = self.won, None
        while search and search.plan and search.start != position:
            yield from search.play(search.start, search.plan.pop())
        if search and search.plan:
            self.choices = search.plan[-1:]
        else:
            search = Search(rules, position[:])
            self.choices = yield from search.run()
        if search.plan:
            self.won = search
        elif is_blind(rules, position) and rules.can_draw(position):
            self.choices.append(rules.DRAW)
        yield from self.choices[:1] or self._last_resort(position[:])

    def _last_resort(self, position: bytearray) -> "Iterator[int | None]":
        """A move that brings a card into play, or lets the deck deal; or a draw towards one."""
        rules = self.rules
        waits = is_blind(rules, position)
        first = turns = 0
        while turns < 2:
            yield None
            legal = rules.moves(position)
            for move in legal:
                source, target = rules.route(position, move)
                if move == rules.DRAW or target is None or source in rules.homes:
                    continue
                if waits and source in rules.columns:
                    left = rules.size(position, source) - rules.length(position, move)
                    useful = left > 0 and target in rules.empty(position, rules.columns)
                else:
                    useful = source not in rules.columns and (waits or source not in rules.cells)
                if useful or target in rules.homes or rules.play != "build":
                    yield first or move
                    return
            if rules.DRAW not in legal:
                return
            first = rules.DRAW
            turns += not rules.size(position, 0)
            rules.apply(position, first)

    def reason(self, position: bytearray, move: int) -> str:
        rules = self.rules
        source, target = rules.route(position, move)
        if move == rules.DRAW:
            return "Shows more of the deck" if target and is_blind(rules, position) else ""
        after = position[:]
        rules.apply(after, move)
        if position[RUNS] and rules.score(after) > rules.score(position):
            return "Completes a run"
        for index in range(rules.sources[0], rules.homes.start):
            if rules.hidden(after, index) < rules.hidden(position, index):
                return "Turns up a card"
        if not rules.size(after, source):
            if source in rules.cells:
                return "Frees a cell"
            if source in rules.columns:
                return "Frees a column"
        return "Leads to a win" if self.won and move in self.choices else ""
