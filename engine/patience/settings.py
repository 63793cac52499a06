"""The settings of a rule file's game, which each of its positions begins with."""

from engine.const import const

# Where a position keeps each setting. A "suit rule" has a bit for each `(card ^ under) & 3` that
# it allows: 1 is the same suit, 6 the other colour, 9 the same colour and 15 any.
SUITS = const(0)
WAY = const(1)  # that columns build: 1 down, 2 up, 3 both
BUILD = const(2)  # a suit rule
WRAP = const(3)  # 1 if king and ace are neighbours; 2 if nothing goes on a king
GROUPS = const(4)  # a suit rule, or AS_BUILT or ANY
LIMIT = const(5)  # on a group: 1 the whole column, 2 by free cells, 3 by spaces too
SPACES = const(6)  # the rank that an empty column takes, or LAST_RANK, ANY or FROM_WASTE; else none
REFILL = const(7)  # a bit for each pile that fills a space: 1 reserve, 2 waste, 4 deck
HOMES = const(8)  # a suit rule
RUNS = const(9)  # 1 if only whole runs go home
BACK = const(10)  # 1 if a card may leave its home
CELLS = const(11)  # 1 if they take cards
# The deck deals to: 0 the waste, 1 home, 2 the columns, 3 those unless one is empty, 4 no pile.
DECK = const(12)
SHOWN = const(13)  # 1 if the deck's top card is face up
PACKET = const(14)
PASSES = const(15)  # 0 for no limit
PAIRS = const(16)  # what they add up to; 0 if they are of one rank
WIN = const(17)  # 1 if the deck and the waste need not be cleared
# The same in order, for help.txt. Deploy writes constants in, so a board need not load this module.
NAMES = const(
    "SUITS WAY BUILD WRAP GROUPS LIMIT SPACES REFILL HOMES RUNS BACK CELLS DECK SHOWN PACKET "
    "PASSES PAIRS WIN"
)
# And what it keeps beside them.
BASE = const(18)
TURNS = const(19)  # of the waste; without a limit, only the first counts
STARTS = const(20)

AS_BUILT = const(16)
LAST_RANK = const(16)
ANY = const(32)
FROM_WASTE = const(33)  # or from any other pile that is not a column

# What a file's `coach` line may weigh.
WEIGHTS = const(
    "card hidden stock cell row pile tall break mess high deep mixed block suit dig low knot "
    "cover scarce move"
)
