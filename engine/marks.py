"""How a game counts: the bits of `Game.marks`, which it keeps through Undo and Restart."""

from engine.const import const

BEGUN = const(1)  # by the player, so that it counts
HINTED = const(2)
COACHED = const(4)
UNTIMED = const(8)  # begun under a release that counted neither moves nor time
# It is over, whatever moves its rules offer: it is being closed from Game Over, or it was saved
# with no move left under a rule file that may since have been edited. Loading clears it.
OVER = const(16)
HINTED_LATE = const(32)  # after the win. It becomes HINTED if a reset forgets that win
