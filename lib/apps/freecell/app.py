"""FreeCell on the table: four cells, four homes and eight columns."""

from micropython import const

from apps.table.runs import Runs
from engine import freecell as rules
from engine.columns import WHERE, fits, refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.table import Route

_HOMES = const(4)  # the first home's spot; the cells' come before it
_COLUMNS = const(8)
_PILE_AT = (12, 13, 14, 15, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 7)


class App(Runs):
    TITLE = "FreeCell"
    RULES = rules
    WIN = "apps.freecell.dial.Dial"
    VICTORY = "Every card is home."
    NO_HINT = "No win found"
    CARD = (19, 24)
    PILES = tuple(
        [(f"cell{index + 1}", 20 * index, 17, 1) for index in range(4)]
        + [(f"home{index + 1}", 80 + 20 * index, 17, 1) for index in range(4)]
        + [(f"column{index + 1}", 20 * index, 43, 19) for index in range(8)]
    )

    def look(self, spot: int) -> bytes:
        return bytes(rules.pile(self.game.position, _PILE_AT[spot]))

    def route(self, move: int) -> "Route":
        position = self.game.position
        source, target = position[WHERE + (move & 63)], rules.target(position, move)
        return _PILE_AT.index(source), _PILE_AT.index(target)

    def follow_up(self, source: int) -> "int | None":
        return rules.quick_move(self.game.position) if self.game.chosen("quick") == "on" else None

    def explain(self, source: int, target: "int | None") -> None:
        why = self._why_not(source, target) if self.run and self.moves() else ""
        if why:
            self.refuse(why, source)
        else:
            super().explain(source, target)

    def _why_not(self, source: int, target: "int | None") -> str:
        position, run = self.game.position, self.run
        if _HOMES <= source < _COLUMNS:
            return "Cards stay home"
        if source >= _COLUMNS and len(run) > rules.run(position, _PILE_AT[source]):
            return "Those are not a run"
        if target is None:
            return ""
        if target == source:
            # A tap: speak of a column that would take the run, were it shorter.
            takers = [spot for spot in range(_COLUMNS, 16) if not self.look(spot)]
            takers += [spot for spot in range(_COLUMNS, 16) if fits(run[0], self.top(spot))]
            if not takers:
                return ""
            target = takers[-1]
        if target < _HOMES:
            if source < _HOMES:
                return "It is in a cell already"
            return "A cell holds one card" if run[1:] else "No cell is free"
        count = rules.longest(position, _PILE_AT[target])
        too_long = f"Only {count} card{'s' * (count > 1)} can move" * (len(run) > count)
        return refusal(position, run, _PILE_AT[target]) or too_long
