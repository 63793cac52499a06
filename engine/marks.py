"""How a game counts: the bits of `Game.marks`, which it keeps through Undo and Restart."""

BEGUN = 1  # by the player, so that it counts
HINTED = 2
COACHED = 4
UNTIMED = 8  # begun under a release that counted neither moves nor time
