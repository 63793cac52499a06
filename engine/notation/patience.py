"""How a rule file's game is written down (see engine.notation). No board loads this."""

from engine.notation.columns import side_by_side, tops
from engine.patience.rules import Patience
from engine.patience.settings import SHOWN

_LETTERS = {"column": "c", "place": "p", "cell": "f", "home": "h"}
_SINGLES = {"deck": "s", "waste": "w", "reserve": "r"}


class Notation:
    def __init__(self, rules: Patience) -> None:
        self.rules = rules
        self.keys = [_key(name) for name in rules.names]
        pile = "p" if rules.rows else "c"
        forms = {
            "build": "c1-c2, c3-c5:4, c1-h" + ", c1-f" * bool(rules.cells),
            "sequence": f"{pile}1-h",
        }
        self.MOVE_FORMS = forms.get(rules.play, f"{pile}1-{pile}2, {pile}1-h") + " or d"

    def move_names(self) -> dict[int, str]:
        rules = self.rules
        names = {rules.DRAW: "d"}
        for source, start in enumerate(self.keys):
            for target, end in enumerate(self.keys):
                takes_any = target in rules.homes or (
                    target in rules.cells and rules.play != "pairs"
                )
                name = f"{start}-{end[0] if takes_any else end}"
                names[rules.move(source, target)] = name
                if source in rules.columns and target in rules.columns:
                    for count in range(2, rules.TOP_SCORE + 1):
                        names[rules.move(source, target, count)] = f"{name}:{count}"
        return names

    def other_names(self, move: int) -> list[str]:
        """With the cell or the home named, with a count of 1, and a pair the other way round."""
        source, target = move % len(self.keys), move // len(self.keys) % len(self.keys)
        if move != self.rules.move(source, target):
            return []
        start, end = self.keys[source], self.keys[target]
        is_pair = self.rules.play == "pairs" and target not in self.rules.homes
        return [f"{start}-{end}", f"{start}-{end}:1"] + [f"{end}-{start}"] * is_pair

    def describe(self, position: bytearray) -> dict[str, object]:
        rules = self.rules
        piles: dict[str, list[object]] = {}
        stock = 0
        for index, key in enumerate(self.keys):
            cards, hidden = rules.pile(position, index), rules.hidden(position, index)
            if key == "s":
                stock = len(cards)
                if position[SHOWN]:
                    piles[key] = list(cards[hidden:])
            elif cards or index not in rules.homes:
                piles[key] = ["??"] * hidden + list(cards[hidden:])
        return {"piles": piles, "stock": stock}

    def layout(self, piles: dict[str, list[str]]) -> list[str]:
        rules = self.rules
        lines = ["Home     " + tops([piles.get(self.keys[home], []) for home in rules.homes])]
        if rules.cells:
            lines.append("Cells    " + tops([piles[self.keys[cell]] for cell in rules.cells]))
        for key, label, count in (("r", "Reserve", 1), ("s", "Deck", 1), ("w", "Waste", 3)):
            if key in piles:
                lines.append(f"{label:9}" + (" ".join(piles[key][-count:]) or "--"))
        lines.append("")
        if rules.columns:
            return lines + side_by_side([piles[self.keys[column]] for column in rules.columns])
        rows: dict[int, str] = {}
        for number, (row, x) in enumerate(zip(rules.rows, rules.across), 1):
            start = rows.get(row, f"p{number}")
            rows[row] = f"{start:{5 + 2 * x}}" + tops([piles[f"p{number}"]])
        return lines + [rows.get(row, "") for row in range(max(rows) + 1)]


def _key(name: str) -> str:
    kind = name.rstrip("0123456789")
    return _SINGLES.get(name) or _LETTERS[kind] + name[len(kind) :]
