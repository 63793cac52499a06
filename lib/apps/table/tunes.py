"""The Fun sounds. Each line of tunes.txt is a name, a colon, then hz and ms for each note."""

import os

from apps.table.faces import ART


def any_snippet() -> list[int]:
    chosen = b""
    with open(ART + "/tunes.txt", "rb") as file:
        # Each line replaces the choice so far with just the chance that keeps all lines equal.
        for count, line in enumerate(file, 1):
            if int.from_bytes(os.urandom(2), "little") % count == 0:
                chosen = line
    return [int(word) for word in chosen.decode().partition(":")[2].split()]
