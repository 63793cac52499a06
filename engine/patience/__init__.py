"""The games that a rule file describes (docs/rule-files.md). `reader.read` makes one's rules.

The piles are numbered: the deck if there is one, the columns or places, the cells, the reserve,
the waste, the homes. A position holds:

    settings   a byte each, with the options filled in; engine.patience.wording has their words
    starts     where in the position each pile starts, and where the last one ends
    hidden     how many of each pile's cards are face down
    cards      pile after pile, buried card first

A move is its count of cards, its target and its source, as digits whose base is the number of
piles.
"""

# Where a position keeps each setting. A "suit rule" has a bit for each `(card ^ under) & 3` that
# it allows: 1 is the same suit, 6 the other colour, 9 the same colour and 15 any.
SUITS = 0
WAY = 1  # that columns build: 1 down, 2 up, 3 both
BUILD = 2  # a suit rule
WRAP = 3  # 1 if king and ace are neighbours; 2 if nothing goes on a king
GROUPS = 4  # a suit rule, or AS_BUILT or ANY
LIMIT = 5  # on a group: 1 the whole column, 2 by free cells, 3 by spaces too
SPACES = 6  # the rank that an empty column takes, or LAST_RANK, ANY or FROM_WASTE; else none
REFILL = 7  # a bit for each pile that fills a space: 1 reserve, 2 waste, 4 deck
HOMES = 8  # a suit rule
RUNS = 9  # 1 if only whole runs go home
BACK = 10  # 1 if a card may leave its home
CELLS = 11  # 1 if they take cards
DECK = 12  # deals to: 0 the waste, 1 home, 2 the columns, 3 those unless one is empty, 4 no pile
SHOWN = 13  # 1 if the deck's top card is face up
PACKET = 14
PASSES = 15  # 0 for no limit
PAIRS = 16  # what they add up to; 0 if they are of one rank
WIN = 17  # 1 if the deck and the waste need not be cleared
# And what it keeps beside them.
BASE = 18
TURNS = 19  # of the waste; without a limit, only the first counts
STARTS = 20

AS_BUILT = 16
LAST_RANK = 16
ANY = 32
FROM_WASTE = 33  # or from any other pile that is not a column

# What a file's `coach` line may weigh.
WEIGHTS = (
    "card hidden stock cell row pile tall break mess high deep mixed block suit dig low knot "
    "cover scarce move"
)
