"""FreeCell on the table: four cells, four homes and eight columns."""

from apps.table.runs import Runs
from engine import freecell as rules
from engine.columns import WHERE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.piles import Route

_PILE_AT = (12, 13, 14, 15, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 7)


class App(Runs):
    TITLE = "FreeCell"
    RULES = rules
    WIN = "apps.freecell.dial.Dial"
    VICTORY = "Every card is home."
    NO_HINT = "No win found"
    CARD = (17, 24)
    STEP = 10
    PILES = (
        ("cell1", 2, 17, 1),
        ("cell2", 20, 17, 1),
        ("cell3", 38, 17, 1),
        ("cell4", 56, 17, 1),
        ("home1", 88, 17, 1),
        ("home2", 106, 17, 1),
        ("home3", 124, 17, 1),
        ("home4", 142, 17, 1),
        ("column1", 2, 43, 19),
        ("column2", 22, 43, 19),
        ("column3", 42, 43, 19),
        ("column4", 62, 43, 19),
        ("column5", 82, 43, 19),
        ("column6", 102, 43, 19),
        ("column7", 122, 43, 19),
        ("column8", 142, 43, 19),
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
        why = ""
        if self.run and self.moves():
            place = None if target is None else _PILE_AT[target]
            from engine import refusals

            why = refusals.in_freecell(self.game.position, self.run, _PILE_AT[source], place)
        if why:
            self.refuse(why, source)
        else:
            super().explain(source, target)
