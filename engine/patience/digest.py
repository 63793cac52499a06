"""A rule file's rules as one line of JSON, which loads far sooner than the reader does.

Deploy leaves a file with the digest of each rule file that it writes: the CRC-32 of the rule
file, the length of its digest, then the digest. Any other rule file is read as it opens.
"""

import json
import struct
from binascii import crc32

from engine.patience.rules import Patience

HEAD = "<IH"


def stored(digests: str, path: str) -> str:
    """The digest that the file `digests` has of a rule file as it is now. Else empty."""
    crc = 0
    try:
        with open(digests, "rb") as known, open(path, "rb") as file:
            for _ in range(17):  # more than the reader takes
                crc = crc32(file.read(256), crc)
            while head := known.read(6):
                wanted, size = struct.unpack(HEAD, head)
                if wanted == crc:
                    return known.read(size).decode()
                known.seek(size, 1)
    except OSError:
        pass
    return ""


def digest(rules: Patience) -> str:
    picked, targets, hidden, sunk, draws = rules.plan
    parts = (
        (rules.play, rules.DECKS, rules.EDITION, rules.top_row, rules.weights, rules.OPTIONS),
        (rules.names, rules.reserve, rules.waste, sunk, draws, rules.has_help),
        [(span.start, span.stop) for span in (rules.columns, rules.cells, rules.homes)],
        list(map(list, (rules.rows, rules.across, rules.covers))),
        list(map(list, (rules.sources, rules.settings, picked, targets, hidden))),
        [(start, [list(value) for value in values]) for start, values in rules.choices],
    )
    return json.dumps(parts, separators=(",", ":"))


def rules_of(path: str, text: str) -> Patience:
    """The rules of which `text` is the digest."""
    rules = Patience(path)
    game, piles, spans, places, data, choices = json.loads(text)
    rules.play, rules.DECKS, rules.EDITION, top_row, rules.weights, options = game
    names, rules.reserve, rules.waste, sunk, draws, rules.has_help = piles
    rules.TOP_SCORE, rules.top_row = 52 * rules.DECKS, tuple(top_row)
    rules.OPTIONS = tuple([(name, tuple(labels)) for name, labels in options])
    rules.names = tuple(names)
    rules.rows, rules.across, rules.covers = map(bytes, places)
    rules.columns, rules.cells, rules.homes = [range(start, stop) for start, stop in spans]
    rules.sources, rules.settings, picked, targets, hidden = map(bytes, data)
    rules.plan = picked, targets, hidden, sunk, draws
    rules.choices = [(start, list(map(bytes, values))) for start, values in choices]
    return rules
