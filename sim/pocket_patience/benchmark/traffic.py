"""What a move sends to the panel, counted on the simulator's bus."""

import random
from collections.abc import Iterator
from statistics import median

from pocket_patience.benchmark.moves import DEAL, tapped_moves
from pocket_patience.driving.handheld import Handheld
from pocket_patience.text_games import notation

BYTES_A_PIXEL = 2
_TAPS = 30


def median_move_share(board: str) -> float:
    """With sound off, the median tapped move as a share of a full frame, in the worst game."""
    with Handheld(board) as handheld:
        panel = handheld.machine.panel
        medians = []
        for game in notation.GAMES:
            handheld.open(game, DEAL, "sound=off")
            sent = []
            for target in _taps(handheld, game):
                before = panel.bus_bytes
                handheld.tap(target)
                sent.append(panel.bus_bytes - before)
            medians.append(median(sent))
        return float(max(medians)) / (panel.width * panel.height * BYTES_A_PIXEL)


def _taps(handheld: Handheld, game: str) -> Iterator[str]:
    """In Klondike and FreeCell the table chooses the place, so each tap waits for the last."""
    if game in notation.GAMES[:3]:
        yield from (tap.target for tap in tapped_moves(game))
        return
    chance = random.Random(DEAL)
    for _ in range(_TAPS):
        move = chance.choice(handheld.look()["game"]["moves"])
        yield "deck" if move == "d" else move[:2]
