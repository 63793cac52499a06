"""The games that a rule file describes (docs/rule-files.md). `reader.read` makes one's rules.

The piles are numbered: the deck if there is one, the columns or places, the cells, the reserve,
the waste, the homes. A position holds:

    settings   a byte each, with the options filled in: see `settings`, and `wording` for the words
    starts     where in the position each pile starts, and where the last one ends
    hidden     how many of each pile's cards are face down
    cards      pile after pile, buried card first

A move is its count of cards, its target and its source, as digits whose base is the number of
piles.
"""
