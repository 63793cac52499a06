"""The coach of every rule file's game: a best-first search among the cards that are known.

It starts towards the best position that it finds, and with nothing to gain it deals.

The search's order and effort depend only on the positions that it meets, and not on the way to
them. So the search from the next position of a line meets the rest of that line again. It then
finds the same goal, a move nearer, or a better one: hints cannot go round in circles.
"""

from engine.coaches.patience_judge import Judge
from engine.const import const
from engine.patience.settings import DECK, RUNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.patience.rules import Patience

# Effort is counted in about tenths of a Pico's millisecond.
_EFFORT = const(23_000)
_OPEN_EFFORT = const(120_000)  # where there is no deck and no face-down card
_MOVE_EFFORT = const(25)
# Positions in one search. A table of places has three times the piles, and leaves room for fewer.
_ROOM = const(128)
_ROOM_WITH_PLACES = const(64)
_PAGE = const(32)  # numbers: a crowded heap has few gaps for a longer list


class _Met:
    """The positions met: first those that have been looked at, then the others, best first.

    Each is kept as its worth, and a link: the move to it, and its parent's index.
    """

    def __init__(self, room: int) -> None:
        self.room, self.count = room, 1
        self.worths, self.links = [[0]], [[0]]

    def worth(self, index: int) -> int:
        return self.worths[index // _PAGE][index % _PAGE]

    def link(self, index: int) -> int:
        return self.links[index // _PAGE][index % _PAGE]

    def add(self, worth: int, move: int, parent: int) -> None:
        """`parent` is being looked at. With no room, the worst is left out."""
        worths = self.worths
        for page in worths:
            if worth in page:
                return
        at, end = parent + 1, self.count
        while at < end:
            middle = (at + end) // 2
            if worths[middle // _PAGE][middle % _PAGE] > worth:
                at = middle + 1
            else:
                end = middle
        if self.count < self.room:
            if not self.count % _PAGE:
                worths.append([])
                self.links.append([])
            self.count += 1
        _insert(worths, at, worth)
        _insert(self.links, at, move << 8 | parent)


def _insert(pages: list[list[int]], at: int, number: int) -> None:
    """Each full page passes its last number on to the next."""
    for page in pages[at // _PAGE :]:
        last = page.pop() if len(page) == _PAGE else 0
        page.insert(at % _PAGE, number)
        at, number = 0, last


class Coach:
    def __init__(self, rules: "Patience") -> None:
        self.rules = rules
        self.choices: list[int] = []
        self.plan: list[int] = []  # the way to a win from `start`, last move first
        self.start = bytearray()

    def think(self, position: bytearray) -> "Iterator[int | None]":
        """Keeps and changes `position`, which is the adviser's copy: another would cost heap."""
        rules = self.rules
        self.choices = []
        safe = None if b"\xff" in position else rules.quick_move(position)
        if safe:
            yield safe
            return
        judge = Judge(rules, position)
        # A new search would only find the rest of the same win.
        plan, self.plan = self.plan, []
        while plan and self.start != position:
            yield from self.play(judge, self.start, plan.pop())
        self.start, self.plan = position, plan
        self.choices = plan[-1:] or (yield from self.search(judge))
        if not self.plan and judge.blind and rules.can_draw(position):
            self.choices.append(rules.DRAW)
        yield from self.choices[:1] or self._last_resort(position, judge.blind)

    def search(self, judge: Judge) -> "Generator[None, None, list[int]]":
        """Returns the moves that lead to a gain, best first, or just one that leads to a win."""
        rules, start = self.rules, self.start
        judge.effort = _OPEN_EFFORT if judge.open else _EFFORT
        hidden, score = judge.hidden(start), rules.score(start)
        # A deck that waits for the spaces to be filled makes a space no gain by itself.
        waits = start[DECK] == 3 and rules.size(start, 0)
        least = -1 << 29 if waits and not rules.can_draw(start) else 0
        ranked: dict[int, int] = {}
        met = _Met(_ROOM_WITH_PLACES if rules.rows else _ROOM)
        parent, position, after = start[:], start[:], start[:]
        for index in range(met.room):
            line, at = [], index
            while at:
                link = met.link(at)
                line.append(link >> 8)
                at = link & 255
            # Most positions follow from the last one or from its parent, and need no replay.
            at = met.link(index) & 255
            if at == index - 1:
                parent[:] = position
            elif index and at != met.link(index - 1) & 255:
                parent[:] = start
                for move in reversed(line[1:]):
                    yield from self.play(judge, parent, move)
            if line:
                position[:] = parent
                yield from self.play(judge, position, line[0])
            worth = met.worth(index)
            for move in judge.moves(position):
                after[:] = position
                for _ in self.play(judge, after, move):
                    judge.effort -= _MOVE_EFFORT
                    yield None
                first = line[-1] if line else move
                if rules.wins(after):
                    self.plan = [move] + line
                    return [first]
                gain = worth + judge.compare(after, move)
                net = gain - judge.toll * (len(line) + 1)
                if net > ranked.get(first, least) and (
                    not waits
                    or judge.hidden(after) < hidden
                    or rules.can_draw(after)
                    or rules.score(after) > score
                ):
                    ranked[first] = net
                met.add(gain, move, index)
            if judge.effort < 0 or index + 1 == met.count:
                break
        return sorted(ranked, key=lambda move: (-ranked[move], move))

    def play(self, judge: Judge, position: bytearray, move: int) -> "Iterator[None]":
        """Make a move and, with all cards open, the safe moves home that it lets follow."""
        rules = self.rules
        rules.apply(position, move)
        yield None
        if judge.open and rules.play == "build":
            source, target = rules.route(position, move)
            if target in rules.homes or rules.top(position, source) in judge.wants(position):
                while safe := rules.quick_move(position):
                    rules.apply(position, safe)
                    yield None

    def _last_resort(self, position: bytearray, blind: bool) -> "Iterator[int | None]":
        """A move that brings a card into play, or lets the deck deal; or a draw towards one."""
        rules = self.rules
        first = turns = 0
        while turns < 2:
            yield None
            legal = rules.moves(position)
            for move in legal:
                source, target = rules.route(position, move)
                if move == rules.DRAW or source in rules.homes:
                    continue
                if blind and source in rules.columns:
                    left = rules.size(position, source) - rules.length(position, move)
                    useful = left > 0 and target in rules.empty(position, rules.columns)
                else:
                    useful = source not in rules.columns and (blind or source not in rules.cells)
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
            unseen = target and b"\xff" in rules.pile(position, 0)
            return "Shows more of the deck" if unseen else ""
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
        return "Leads to a win" if self.plan and move in self.choices else ""
