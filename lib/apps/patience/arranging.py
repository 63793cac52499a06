"""Works out where a rule file's piles lie, and how large its cards can be.

The table is a grid of 7 to 10 slots across. Columns or places take the most of it. All the other
piles form the "top row", which wraps if it must, and lies beside or below places. Where any card
may move, columns grow long and all must be read, so that row stands down the right side if it can.
So do the homes, where that saves the columns a second row above them.
"""

from micropython import const

from apps.table.layout import Pile
from engine.patience.dealing import every_value
from engine.patience.settings import ANY, GROUPS, SHOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.layout import Area
    from engine.patience.rules import Patience
    from palmtop.protocols import Point, Rect

_TOP = const(17)
_FLOOR = const(145)
_GAP = const(3)  # between rows
_MOST = const(10)  # slots
# From 7 slots to 10: how far apart they are, a card's width, and its height if short and if tall.
_SIZES = ((23, 21, 24, 30), (20, 17, 24, 26), (18, 15, 22, 26), (16, 15, 22, 26))
_DOWN_THE_SIDE = const(5)  # piles
_KINDS = ("deck", "waste", "reserve", "cell", "home")


def arrange(rules: "Patience") -> "tuple[tuple[int, int], list[Pile]]":
    """The size of a card, and the piles, in the order of their numbers."""
    columns = [rules.names[pile] for pile in rules.columns]
    if rules.reserve and 0 < len(columns) < _MOST and not rules.top_row:
        columns.insert(0, "reserve")
    others = [name for name in rules.names if not (name in columns or name.startswith("place"))]
    row = [name for kind in rules.top_row or _KINDS for name in others if name.startswith(kind)]
    across = _per_row(columns) if columns else max(rules.across) + 3 >> 1
    slots = max(7, across, _per_row(row))
    pitch, w, short, tall = _SIZES[slots - 7]
    # Columns stay short where there is a waste, a cell or no building, unless any card may move.
    heaped = ANY in every_value(rules, GROUPS)
    roomy = (rules.waste or rules.cells or rules.play != "build") and not heaped
    roomy = roomy and max(len(columns), len(row)) <= _MOST
    rows = max(rules.rows or b"\0")
    card = w, tall if roomy and rows < (7 if slots == 7 else 4) else short
    side_free = columns and not (rules.reserve or rules.top_row)
    if side_free and heaped and not rules.waste and len(columns) < 8 and len(row) <= _DOWN_THE_SIDE:
        card, piles = _with_side(columns, [], row)
    elif side_free and len(rules.homes) == 4 and len(columns) < 9 and _MOST < len(row) < 9 + 4:
        card, piles = _with_side(columns, row[:-4], row[-4:])
    elif columns:
        piles = _top_row(row, slots, pitch, card, _TOP, rules.play == "sequence")
        piles += _columns(columns, slots, pitch, card, piles[-1].y + card[1] + _GAP)
    else:
        # Half a pitch must be even for the slimmest cards, or a suit's colour runs into the border.
        piles = _with_places(rules, row, slots, pitch & ~1 if w > 15 else 16, card)
    by_name = {pile.name: pile for pile in piles}
    return card, [by_name[name] for name in rules.names]


def counters(rules: "Patience", piles: "list[Area]") -> "tuple[bytes, tuple[Rect, ...]]":
    """Which of the deck and the reserve are counted, and where: below, or else on a back."""
    counted, boxes = [], []
    for spot, (name, x, y, w, h, _) in enumerate(piles):
        if name in ("deck", "reserve"):
            below = [pile.y for pile in piles if pile.y > y and abs(pile.x - x) < w]
            if min([_FLOOR] + below) > y + h + 12:
                boxes.append((x, y + h + 1, w, 11))
            elif name == "deck" and not rules.settings[SHOWN]:
                wide = min(w - 2, 15)
                boxes.append((x + (w - wide) // 2, y + h // 2 - 6, wide, 11))
            else:
                continue
            counted.append(spot)
    return bytes(counted), tuple(boxes)


def _per_row(names: list[str]) -> int:
    """More than ten make two rows."""
    return len(names) if len(names) <= _MOST else (len(names) + 1) // 2


def _margin(slots: int, pitch: int, w: int) -> int:
    """Where the first of that many centred cards stands. Colours lie in cells of two units."""
    return (161 - (slots - 1) * pitch - w) // 2 & ~1


def _top_row(
    names: list[str], slots: int, pitch: int, card: "Point", y: int, centred: bool
) -> list[Pile]:
    """Piles stand from the left, but for those of the last kind, which end at the right."""
    (w, h), piles = card, []
    if centred and len(names) < slots - 1:  # the deck is tapped quickly, so it stands clear
        pitch += 4
    last_kind = names[-1].rstrip("0123456789")
    others = len([name for name in names if not name.startswith(last_kind)])
    first = max(min(others, slots), len(names) - slots)  # a second row is for the last kind
    for row in (names,) if len(names) <= slots else (names[:first], names[first:]):
        spare = slots - len(row)
        left = _margin(len(row) if centred else slots, pitch, w)
        right = left + (len(row) - 1 if centred else slots - 1) * pitch
        # A full row closes up, to leave a gap between its kinds. If it must, it shares borders.
        apart = pitch if spare or len(row) < len(names) else w + 1
        last_apart = w - 1 if apart == pitch and len(row) == len(names) == slots else apart
        for index, name in enumerate(row):
            if name.startswith(last_kind):
                piles.append(Pile(name, right - (len(row) - 1 - index) * last_apart, y, 1))
            else:
                fans = name == "waste" and spare and not centred
                piles.append(Pile(name, left + index * apart, y, -3 if fans else 1))
                left += pitch if fans else 0
        y += h + _GAP
    return piles


def _columns(names: list[str], slots: int, pitch: int, card: "Point", y: int) -> list[Pile]:
    """They are centred. With a reserve, that is at the left and they are at the right."""
    across, piles = _per_row(names), []
    if across < slots and names[0] != "reserve":  # they need not be as close as the top row
        pitch = max(pitch, _SIZES[2][0])
    left = _margin(slots if names[0] == "reserve" else across, pitch, card[0])
    for index, name in enumerate(names):
        row, slot = divmod(index, across)
        top = y + row * (_FLOOR + _GAP - y) // 2
        piles.append(Pile(name, left + slot * pitch, top, 1 if name == "reserve" else 104))
        if name == "reserve":
            left += (slots - across) * pitch
    return piles


def _with_side(
    columns: list[str], above: list[str], side: list[str]
) -> tuple[tuple[int, int], list[Pile]]:
    """The last of eight or nine slots is for the piles that stand down the side."""
    across = max(7, len(columns), len(above))
    pitch, w, h, _ = _SIZES[across - 6]
    left, top = (across - len(columns)) * pitch // 2 & ~1, _TOP + (h + _GAP if above else 0)
    piles = [Pile(name, slot * pitch, _TOP, 1) for slot, name in enumerate(above)]
    piles += [Pile(name, left + slot * pitch, top, 104) for slot, name in enumerate(columns)]
    down = min(h + 2, (_FLOOR + 2 - top) // len(side))
    piles += [Pile(name, 159 - w, top + slot * down, 1) for slot, name in enumerate(side)]
    return (w, h), piles


def _with_places(
    rules: "Patience", row: list[str], slots: int, pitch: int, card: "Point"
) -> list[Pile]:
    """The other piles go in the top corners if a tall shape leaves those free, and else below."""
    (w, h), half = card, pitch // 2
    rows = max(rules.rows)
    left = _margin(max(rules.across) + 1, half, w)

    def places(floor: int) -> list[Pile]:
        step = min(h * 2 // 3 + 1, (floor - _TOP - h) // max(rows, 1))
        return [
            Pile(rules.names[pile], left + x * half, _TOP + y * step, 1)
            for pile, y, x in zip(rules.sources, rules.rows, rules.across)
        ]

    piles = places(_FLOOR)
    corners = [
        Pile(name, x, y, 1) for name, x, y, _ in _top_row(row, slots, pitch, card, _TOP, False)
    ]
    if rows > 4 and not [
        one
        for one in corners
        for other in piles
        if other.y <= one.y + h and abs(one.x - other.x) <= w
    ]:
        return corners + piles
    y = _FLOOR - (len(row) + slots - 1) // slots * (h + _GAP)
    return _top_row(row, slots, pitch, card, y, rules.play == "sequence") + places(y - _GAP)
