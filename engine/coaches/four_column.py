"""4 Column's coach: it removes what it can, and fills empty columns for the best ending.

Endings are scored with learned weights (tools/train_four_column.py). Before the last deal, the
best few are also played out against all 24 orders of the four cards left.
"""

from engine import four_column as rules
from engine.coaches.four_column_table import WEIGHTS, endings, marks
from engine.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Effort is counted in cards scored; an ending costs _ENDING more.
_EFFORT = const(1100)
_ENDING = const(6)
_FINALISTS = const(4)


def _aces_high(cards: bytearray) -> bytes:
    return bytes([(card - 4) % 52 for card in cards])


class Coach:
    def __init__(self) -> None:
        with open(__file__.rpartition(".")[0] + ".bin", "rb") as file:
            self.weights = file.read(WEIGHTS)  # 128 stands for nought
        self.choices: list[int] = []

    def think(self, position: bytearray) -> "Iterator[int | None]":
        legal = rules.moves(position)
        self.choices = [move for move in legal if rules.REMOVE <= move < rules.SHIFT]
        if self.choices or legal == [rules.DEAL]:
            yield (self.choices or legal)[0]
            return
        columns = [_aces_high(rules.pile(position, column)) for column in range(4)]
        deck = _aces_high(position[rules.DECK : rules.DECK + position[rules.STOCK]])
        effort = _EFFORT
        best: list[tuple[int, int, list[bytes]]] = []
        worths: dict[int, int] = {}  # of the best ending that each column's move begins
        for source, ending in endings(columns):
            yield None
            cards = len(b"".join(ending))
            worth = 0 if deck else -cards
            if deck:
                for mark in marks(ending, deck):
                    worth += self.weights[mark] - 128
            best = sorted(best + [(worth, source, ending)])[-_FINALISTS:]
            worths[source] = max(worth, worths.get(source, worth))
            effort -= cards + _ENDING
            if effort < 0:
                break
        source = best[-1][1]
        most = 0
        while len(deck) == 4 and best and effort > 0:
            _, first, ending = best.pop()
            wins = 0
            for order in range(24):
                rest, dealt = list(deck), []
                for column in ending:
                    order, choice = divmod(order, len(rest))
                    dealt.append(column + bytes([rest.pop(choice)]))
                for _, last in endings(dealt):
                    yield None
                    effort -= _ENDING
                    won = len(b"".join(last)) == 4
                    if won or effort < 0:
                        wins += won
                        break
            if wins > most:
                most, source = wins, first
        if source < 0 and not deck:
            # Only the ace lock brings the game nearer its end.
            source = max(range(4), key=lambda column: position[column])
        shift = rules.SHIFT + columns.index(b"")
        for _, first in sorted([(-worths[first], first) for first in worths if first >= 0]):
            self.choices.append(shift + 4 * first)
        yield rules.DEAL if source < 0 else shift + 4 * source

    def reason(self, position: bytearray, move: int) -> str:
        if move == rules.DEAL:
            return "No card can move" if rules.moves(position) == [move] else ""
        if move < rules.SHIFT:
            return (
                "Frees a column" if position[move - rules.REMOVE] == 1 else "A higher card beats it"
            )
        after = position[:]
        rules.apply(after, move)
        for other in rules.moves(after):
            if rules.REMOVE <= other < rules.SHIFT:
                return "Allows a removal"
        if rules.score(after) > rules.score(position):
            return "The card under beats it"
        return "Takes an ace off a pile" if rules.top(position, move - rules.SHIFT >> 2) < 4 else ""
