"""What a game's record says of games played and won. It needs neither the rules nor the moves."""

import struct

from engine.marks import BEGUN
from engine.saving import FIELDS, HEADER, VERSION, take


def played_and_won(pieces: list[bytes]) -> "tuple[int, int] | None":
    """With the game on the table counted in. None if the record cannot be read."""
    if pieces and b"\0" < pieces[0][:1] < bytes((VERSION,)):
        from engine.migration import from_older_version

        pieces = from_older_version((), pieces)
    header = take(pieces, struct.calcsize(HEADER))
    if len(header) < struct.calcsize(HEADER) or header[0] != VERSION:
        return None
    numbers, names = struct.unpack(HEADER, header)[1:], FIELDS.split()
    fields = dict(zip(names, numbers))
    played, won = numbers[len(names) + 3 :][:2]  # they follow the three of `drawn`
    if fields["marks"] & BEGUN:
        played, won = played + 1, won + bool(fields["wins"])
    return (played, won) if won <= played else None
