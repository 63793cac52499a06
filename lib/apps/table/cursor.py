"""A table's piles and cards as named targets, for the key cursor and for scripts."""

from apps.table.layout import LEGIBLE, face_up
from apps.table.view import card_text
from engine.cards import card_name
from palmtop.form import Control

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from apps.table.piles import Piles
    from apps.table.runs import Runs
    from palmtop.protocols import Placed


def stop(table: "Piles", index: int) -> Control:
    """A pile, by its last card or its empty place. The buttons come after the piles."""
    layout = table.layout
    if index >= len(layout.piles):
        return table.controls[index - len(layout.piles)]
    _, x, y, w, h = layout.lead(index, table.look(index))
    return Control(layout.piles[index].name, x, y, w, h, (table.picker.press, index, 1))


def card(table: "Piles", spot: int, count: int) -> Control:
    """That many from the end of a pile. Where two cards may be alike, it is named by its place."""
    look, x, y, w, h = table.layout.lead(spot, table.look(spot), count)
    name = card_name(look & 63)
    if table.BY_PLACE or getattr(table.RULES, "DECKS", 1) > 1:
        name = f"{table.layout.piles[spot].name}:{count}"
    return Control(name, x, y, w, h, (table.picker.press, spot, count))


def _face_up(table: "Piles", spot: int) -> int:
    """How many of the cards that a pile shows are face up."""
    return sum(map(face_up, table.look(spot)[-abs(table.layout.piles[spot].shows) :]))


def targets(table: "Piles") -> "Iterator[Control]":
    """Each pile and each card, by the part of it that the pen can reach."""
    for spot in range(len(table.layout.piles)):
        cards = [card(table, spot, count) for count in range(_face_up(table, spot), 0, -1)]
        for target in [stop(table, spot)] + cards:
            x, y, w, h = table.layout.in_view(spot, target)
            if w and h:
                yield Control(target.name, x, y, w, h, target.action)
    yield from table.controls


def _fanned(table: "Runs", index: int) -> int:
    piles = table.layout.piles
    return _face_up(table, index) if index < len(piles) and piles[index].shows > 1 else 0


def stop_on_card(table: "Runs", index: int) -> Control:
    """Where runs move, the cursor stops on every face-up card, and just past each fan."""
    pile = stop(table, index)
    if index >= len(table.layout.piles) or table.top(index) < 0:
        return pile
    cards = _fanned(table, index)
    depth = min(table.depth, cards) if cards and index == table.cursor else 1
    if depth:
        return card(table, index, depth)
    y = min(pile.y + pile.h + 2, table.FLOOR - 6)  # and not on a button
    return Control(pile.name, pile.x, y, pile.w, 6, (table.picker.press, index, 0))


def _folded(table: "Runs") -> str:
    """The name of the card under the cursor, if too little of it shows inside the cursor."""
    spot = table.cursor
    count = min(table.depth, _fanned(table, spot))
    lead = count and table.layout.lead(spot, table.look(spot), count)
    return card_text(lead.card) if lead and lead.h <= LEGIBLE else ""


def steer(table: "Runs", key: str) -> None:
    """Left and right visit the piles and buttons as one reads. Up and down walk a fan first."""
    boxes: list[Placed] = list(table.layout.piles) + list(table.controls)
    here, before = min(table.cursor, len(boxes) - 1), _folded(table)
    x, y = boxes[here].x, boxes[here].y
    cards, down = _fanned(table, here), key == "key-down"
    depth = min(table.depth, cards) + (-1 if down else 1)
    others = [(box, index) for index, box in enumerate(boxes) if _worth_a_stop(table, index)]
    if key in ("key-left", "key-right"):
        way = 1 if key == "key-right" else -1
        _, table.cursor = min(
            ((way * ((box.y - y) * 160 + box.x - x) - 1) % (160 * 160), index)
            for box, index in others
        )
        table.depth = 1
    elif cards and 0 <= depth <= cards:
        table.depth = depth
    else:
        # The next row up or down, wrapping round the screen, and in it the nearest stop.
        start = boxes[here]
        _, _, table.cursor = min(
            (_drop(table, start, box) if down else _drop(table, box, start), abs(box.x - x), index)
            for box, index in others
        )
        table.depth = max(_fanned(table, table.cursor), 1) if down else 1
    name = _folded(table)
    if name or before:
        table.say(name)


def _drop(table: "Runs", above: "Placed", below: "Placed") -> int:
    """How far one stop lies below another. What stands beside a column is not below it."""
    fan = max(above.h - table.CARD[1], 0)
    return (below.y - above.y - fan) % 160 or 160


def _worth_a_stop(table: "Runs", index: int) -> bool:
    piles = table.layout.piles
    return index >= len(piles) or table.kind(index) not in table.SKIPPED or table.selectable(index)
