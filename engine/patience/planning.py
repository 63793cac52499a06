"""The piles that a rule file asks for, and which card its deal gives to each."""

from engine.cards import RANKS, SUITS
from engine.patience.rules import Patience
from engine.patience.wording import Mistake, number, quoted, words

RANK_NAMES = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"
_KINDS = "column place cell reserve waste home"  # in the order of the piles
_PLACE_LIMIT = 52


class Plan:
    """Until `finish` numbers them, a pile is its kind and its index among those of that kind."""

    def __init__(
        self, rules: Patience, columns: int, cells: int, rows: list[tuple[int, str]]
    ) -> None:
        self.rules = rules
        rules.places = _places(rows)
        if bool(columns) == bool(rules.places):
            raise Mistake(
                rows[0][0] if rows else 0,
                'A game has either columns, like "columns: 7", or rows of places, like "row: x.x".',
            )
        homes = 4 * rules.DECKS if rules.play == "build" else 1
        self.counts = dict(zip(_KINDS.split(), (columns, len(rules.places), cells, 1, 1, homes)))
        self.picked: list[tuple[int, int, int]] = []  # the lowest card, the highest, and the home
        self.targets: list[tuple[str, int]] = []
        self.sunk = -1
        self.draws = 0
        self.rest_line = 0

    def left(self) -> int:
        return self.rules.TOP_SCORE - len(self.targets) - len(self.picked)

    def deal(self, line: int, said: list[str]) -> None:
        """Add one `deal` line."""
        text = " ".join(said).replace(" -", "-").replace("- ", "-")
        backwards = "right to left" in text
        said = text.replace("right to left", "").split()
        if "face" in said:
            raise Mistake(line, 'Say that on a line of its own, like "face down: covered cards".')
        said = [w for w in said if w not in ("to", "on", "each", "card", "cards", "and", "from")]
        first = said[0] if said else ""
        if said in (["draw"], ["1", "draw"]):
            self.draws += 1
        elif first in RANK_NAMES.split() or (
            first[-1:] and first[-1].upper() in SUITS and len(first) < 4
        ):
            self._pick(line, first, " ".join(said[1:]))
        else:
            if (
                len(said) > 1
                and not "".join(said).strip("0123456789")
                and " on " not in text
                and " to " not in text.replace("right to left", "")
            ):
                piles = self._named(line, "column", [])
                if len(said) != len(piles):
                    raise Mistake(line, f"Give a number for each of the {len(piles)} columns.")
                heights = [number(line, word, 0, 104, "A column's cards") for word in said]
            else:
                piles, heights = self._rounds(line, said)
            pairs = list(zip(piles, heights))
            if backwards:
                pairs.reverse()
            for row in range(max(heights)):
                self.targets += [pile for pile, height in pairs if height > row]
        if self.left() < 0:
            total = self.rules.TOP_SCORE
            raise Mistake(
                line,
                f"This brings the deal to {total - self.left()} cards, but there are only {total}.",
            )

    def _rounds(self, line: int, said: list[str]) -> tuple[list[tuple[str, int]], list[int]]:
        """The piles of a line like "2 rounds on columns 1-4", and how many cards each gets."""
        rest = said[:1] in (["rest"], ["all"])
        count = 1
        if rest:
            said = said[1:]
        elif said and said[0][0] in "0123456789":
            count = number(line, said.pop(0), 1, 104, "The count")
        elif not said or said[0].rstrip("s") not in ("round", "place", "cell"):
            raise Mistake(
                line,
                'Write a deal like "4 rounds", "1 round on 2-7", "1 2 3 4" or "13 to the reserve".',
            )
        if said and said[0] in ("round", "rounds"):
            said = said[1:]
        kind = "place" if self.counts["place"] else "column"
        if said and said[0].rstrip("s") in self.counts:
            kind = said.pop(0).rstrip("s")
        piles = self._named(line, kind, said)
        if kind == "home":
            if self.rules.play == "pairs" or (
                self.rules.play == "build" and (count > 1 or rest or self._started())
            ):
                raise Mistake(
                    line,
                    'Start homes once, like "1 to home" or "aces to the homes".',
                )
            piles = piles[:1]
        if rest:
            count, extra = divmod(self.left(), len(piles))
            heights = [count + (index < extra) for index in range(len(piles))]
        else:
            heights = [count] * len(piles)
        if kind in ("cell", "place"):
            if not (said or rest) and 1 < count <= len(piles):
                piles, heights = piles[:count], [1] * count
            if max(heights) > 1 or len(set(piles) - set(self.targets)) < len(piles):
                raise Mistake(
                    line, f'A {kind} holds one card. Name those to fill, like "1 to {kind}s 1-2".'
                )
        return piles, heights

    def _started(self) -> bool:
        return bool(self.picked) or ("home", 0) in self.targets

    def _named(self, line: int, kind: str, said: list[str]) -> list[tuple[str, int]]:
        """The piles in a list like "1 4 7-9"; all of their kind if it is empty."""
        count = self.counts[kind]
        if not count:
            raise Mistake(line, f"This game has no {kind}s to deal to.")
        piles = []
        for word in said or [f"1-{count}"]:
            ends = [number(line, end, 1, count, "A " + kind) - 1 for end in word.split("-", 1)]
            step = 1 if ends[0] <= ends[-1] else -1
            piles += [(kind, index) for index in range(ends[0], ends[-1] + step, step)]
        return piles

    def _pick(self, line: int, cards: str, where: str) -> None:
        """A line like "aces to the homes", "AS to home" or "kings to the bottom"."""
        ranks = RANK_NAMES.split()
        name = cards.upper().replace("10", "T")
        if cards in ranks and where == "bottom" and self.sunk < 0:
            self.sunk = ranks.index(cards)
        elif where.rstrip("s") != "home" or self.rules.play == "pairs" or self._started():
            raise Mistake(
                line,
                'Homes start from one card or one rank, like "1 to home" or "aces to the homes".',
            )
        elif cards in ranks:
            card = 4 * ranks.index(cards)
            self.picked = [
                (card, card + 3, n % self.counts["home"]) for n in range(4 * self.rules.DECKS)
            ]
        elif where == "homes":
            raise Mistake(line, 'Spell the rank out, like "twos to the homes".')
        elif len(name) == 2 and name[0] in RANKS:
            card = 4 * RANKS.index(name[0]) + SUITS.index(name[1])
            self.picked = [(card, card, 0)]
        else:
            raise Mistake(
                line, f'{quoted(cards)} is not a card. Write its rank and its suit, like "AS".'
            )

    def finish(self, face_down: "tuple[int, str] | None", to_waste: bool, deck_shown: bool) -> None:
        """Number the piles, and give the rules their names and the plan."""
        rules, counts = self.rules, self.counts
        names = ["deck"] if self.left() else []
        counts["reserve"] = int(("reserve", 0) in self.targets)
        counts["waste"] = int((bool(names) and to_waste) or ("waste", 0) in self.targets)
        spans = {}
        for kind in _KINDS.split():
            spans[kind] = range(len(names), len(names) + counts[kind])
            single = kind in ("reserve", "waste")
            names += [kind if single else kind + str(n + 1) for n in range(counts[kind])]
        rules.names = tuple(names)
        rules.columns, rules.cells, rules.homes = spans["column"], spans["cell"], spans["home"]
        rules.reserve, rules.waste = sum(spans["reserve"]), sum(spans["waste"])
        first = rules.columns.start
        sources = bytes(range(first, spans["waste"].start))
        rules.sources = sources + bytes(first * deck_shown) + bytes(spans["waste"])
        rules.covers = {}
        at = {place: first + index for index, place in enumerate(rules.places)}
        for (row, x), pile in at.items():
            covers = [at[row + 1, x + step] for step in (-1, 0, 1) if (row + 1, x + step) in at]
            if covers:
                rules.covers[pile] = bytes(covers)

        targets = bytes([spans[kind].start + index for kind, index in self.targets])
        sizes = [0] * len(names)
        for target in targets:
            sizes[target] += 1
        picked = b"".join([bytes((low, high, rules.homes[n])) for low, high, n in self.picked])
        hidden = bytearray(len(names))
        if face_down:
            _hide(rules, hidden, sizes, *face_down)
        if rules.reserve:
            hidden[rules.reserve] = sizes[rules.reserve] - 1
        rules.plan = picked, targets, bytes(hidden), self.sunk, self.draws


def _places(rows: list[tuple[int, str]]) -> tuple[tuple[int, int], ...]:
    places = []
    for row, (line, picture) in enumerate(rows):
        picture = "".join(picture.replace("\u2026", "...").split())
        if picture.strip("x.") or "xx" in picture:
            raise Mistake(line, 'Draw a row with x for a card and dots between, like "row: ..x.x".')
        places += [(row, x) for x, mark in enumerate(picture) if mark == "x"]
        if row > 6 or len(picture.rstrip(".")) > 19 or len(places) > _PLACE_LIMIT:
            raise Mistake(
                line, f"The screen holds 7 rows of 19 marks, with {_PLACE_LIMIT} cards in all."
            )
    return tuple(places)


def _hide(rules: Patience, hidden: bytearray, sizes: list[int], line: int, value: str) -> None:
    """Fill in `hidden` from the `face down` line."""
    said = [word for word in words(value) if word not in ("card", "cards")]
    if said == ["covered"]:
        said = ["all", "but", "1"]
        for place, covers in rules.covers.items():
            hidden[place] = sizes[place] and max([sizes[cover] for cover in covers])
    elif said == ["none"]:
        return
    elif rules.places:
        raise Mistake(line, 'With rows, "face down" can be: none, covered cards.')
    if said[:2] == ["all", "but"] and len(said) == 3:
        shown = number(line, said[2], 1, 104, "The count")
        for column in rules.columns:
            hidden[column] = max(0, sizes[column] - shown)
    elif len(said) == len(rules.columns):
        for column, word in zip(rules.columns, said):
            most = max(0, sizes[column] - 1)
            hidden[column] = number(line, word, 0, most, "The count for " + rules.names[column])
    else:
        raise Mistake(
            line,
            '"face down" can be: none, covered cards, "all but 5", or a number for each column.',
        )
