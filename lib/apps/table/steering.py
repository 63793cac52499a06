"""The key cursor on a table of runs. It stops on every face-up card, and just past each fan."""

from apps.table.piles import FACE_DOWN
from engine.cards import card_name
from palmtop.form import Control

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.runs import Runs


def _fanned(table: "Runs", index: int) -> int:
    """How many cards of a stop's fan are face up; 0 if it has no fan."""
    if index >= table.SPOTS or table.PILES[index][3] <= 1:
        return 0
    return sum([card != FACE_DOWN for card in table.look(index)])


def _press(table: "Runs", spot: int, depth: int) -> None:
    table.pick(spot, depth)
    table.tap(spot)


def stop(table: "Runs", spot: int) -> Control:
    cards = _fanned(table, spot)
    depth = min(table.depth, cards) if cards and spot == table.cursor else 1
    name, x, y, w, h = table.spot(spot)
    if not depth:
        y, h = min(y + h + 2, 152), 6
    elif table.top(spot) >= 0:
        card, x, y, w, h = table.fan(spot, table.look(spot))[-depth]
        name = card_name(card)
    return Control(name, x, y, w, h, (_press, table, spot, depth))


def steer(table: "Runs", key: str) -> None:
    """Left and right visit the piles and buttons in turn. Up and down walk along a fan first."""
    count = table.stops()
    here = min(table.cursor, count - 1)
    cards, down = _fanned(table, here), key == "key-down"
    depth = min(table.depth, cards) + (-1 if down else 1)
    if key in ("key-left", "key-right"):
        table.cursor, table.depth = (here + (1 if key == "key-right" else -1)) % count, 1
    elif cards and 0 <= depth <= cards:
        table.depth = depth
    else:
        corners = [place[1:3] for place in list(table.PILES) + table.controls]
        x, y = corners[here]
        # The next row up or down, wrapping round the screen, and in it the nearest stop.
        table.cursor = min(
            [
                ((top - y if down else y - top) % 160 or 160, abs(left - x), index)
                for index, (left, top) in enumerate(corners)
            ]
        )[2]
        table.depth = max(_fanned(table, table.cursor), 1) if down else 1
