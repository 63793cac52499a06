"""Yukon on the table. Each spot is the pile of the same number in the rules."""

from apps.table.piles import FACE_DOWN
from apps.table.runs import Runs
from engine import yukon as rules


class App(Runs):
    TITLE = "Yukon"
    RULES = rules
    CARD = (21, 24)
    PILES = tuple(
        [(f"column{index + 1}", 4 + 22 * index, 43, 52) for index in range(7)]
        + [(f"home{index + 1}", 70 + 22 * index, 17, 1) for index in range(4)]
    )

    def look(self, spot: int) -> bytes:
        position = self.game.position
        return bytes([FACE_DOWN] * position[rules.HIDDEN + spot] + rules.face_up(position, spot))

    def route(self, move: int) -> tuple[int, int]:
        return rules.source(self.game.position, move), move >> 6

    def follow_up(self, source: int) -> "int | None":
        """Aces go home by themselves."""
        for move in self.moves():
            if move & 63 < 4 and move >> 6 >= rules.HOME:
                return move
        return None
