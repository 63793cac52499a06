"""Keeps statistics apart for each choice that makes a different game, such as "draw=3".

`Game.choices` is a row of numbers for each choice that has been played, the latest first: a
checksum of its name, its totals and its records. A number is doubled (a negative one, -n, becomes
2n - 1), and then takes a byte for every seven bits, lowest first. All but its last byte have 128
added.
"""

from binascii import crc32

from engine.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.protocols import Played

# Rows: all that a rule file can offer. Past these, the choice played longest ago is forgotten.
MOST = const(24)
_ROW = const(11)


def _key(choice: str) -> int:
    return crc32(choice.encode()) & 0xFFFFF


def _rows(game: "Played") -> list[list[int]]:
    """Any that makes no sense is left out."""
    rows: list[list[int]] = []
    row = []
    number = shift = 0
    for byte in game.choices:
        number, shift = number | (byte & 127) << shift, shift + 7
        if byte < 128:
            row.append(~(number >> 1) if number & 1 else number >> 1)
            number = shift = 0
        if len(row) == _ROW:
            if 0 <= row[2] <= row[1] <= game.totals[0]:  # won, played, and played in all
                rows.append(row)
            row = []
    return rows


def earlier(game: "Played", choice: str) -> list[int]:
    """The totals and then the records of the earlier games that had this choice."""
    for row in _rows(game):
        if row[0] == _key(choice):
            return row[1:]
    return [0] * (_ROW - 1)


def keep(game: "Played", choice: str, figures: list[int]) -> None:
    """Replace what `earlier` gives."""
    key, packed = _key(choice), bytearray()
    for row in [[key] + figures] + [row for row in _rows(game) if row[0] != key][: MOST - 1]:
        for number in row:
            number = ~number << 1 | 1 if number < 0 else number << 1
            while number > 127:
                packed.append(number & 127 | 128)
                number >>= 7
            packed.append(number)
    game.choices = bytes(packed)
