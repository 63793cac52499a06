"""What a move sends to the panel, counted on the simulator's bus."""

from statistics import median

from pocket_patience.benchmark.moves import DEAL, tapped_moves
from pocket_patience.driving.handheld import Handheld
from pocket_patience.text_games import notation

BYTES_A_PIXEL = 2


def median_move_share(board: str) -> float:
    """With sound off, the median tapped move as a share of a full frame, in the worst game."""
    with Handheld(board) as handheld:
        panel = handheld.machine.panel
        medians = []
        for game in notation.GAMES:
            handheld.open(game, DEAL, "sound=off")
            sent = []
            for tap in tapped_moves(game):
                before = panel.bus_bytes
                handheld.tap(tap.target)
                sent.append(panel.bus_bytes - before)
            medians.append(median(sent))
        return float(max(medians)) / (panel.width * panel.height * BYTES_A_PIXEL)
