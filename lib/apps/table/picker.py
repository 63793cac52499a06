"""What the player has picked, and which legal move that comes to."""

from apps.table.layout import Pick, face_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.layout import Laid
    from apps.table.piles import Piles
    from palmtop.canvas import Box

NOTHING = Pick(-2, 0)  # as -1 is the source of a move that a button makes


class Picker:
    picked = NOTHING  # by the pen or the keys, just now

    def __init__(self, table: "Piles") -> None:
        self._table = table

    def count(self, spot: int) -> int:
        """How many cards are picked from a pile, or else its last one."""
        return self.picked.count if spot == self.picked.spot else 1

    def cards(self) -> bytes:
        spot, count = self.picked
        cards = self._table.look(spot)[-count:] if count else b""
        return cards if cards and face_up(cards[0]) else b""

    def lead(self, pick: Pick) -> "Laid":
        return self._table.layout.lead(pick.spot, self._table.look(pick.spot), pick.count)

    def box(self, spot: int) -> "Box":
        """What shows of the leading card that is picked from a pile, or else of its last card."""
        layout = self._table.layout
        return layout.in_view(spot, layout.lead(spot, layout.shown[spot], self.count(spot)))

    def choices(self, source: int) -> list[int]:
        """The legal moves of what is picked from a pile, or else of its last card."""
        table, count = self._table, self.count(source)
        moves = [move for move in table.moves() if table.route(move)[0] == source]
        return [move for move in moves if table.length(move) == count] if table.RUNS else moves

    def move_to(self, target: "int | None", choices: list[int]) -> "int | None":
        """The choice that goes there. Where runs move, any home or cell stands for another."""
        table, found = self._table, None
        kind = ""
        if table.RUNS and target is not None and table.layout.piles[target].shows == 1:
            kind = table.kind(target)
        alike = kind not in ("", "column", "place")
        for move in choices:
            end = table.route(move)[1]
            if end == target:
                return move
            if alike and found is None and end is not None and table.kind(end) == kind:
                found = move
        return found

    def press(self, spot: int, count: int) -> None:
        """Pick cards and tap them, as the pen and the A key do. A hinted card follows its hint."""
        table = self._table
        table.pick(spot, count)
        if table.hinted is not None and table.hinted in self.choices(spot):
            table.play(table.hinted)
        else:
            table.tap(spot)
