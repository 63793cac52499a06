"""How each game is written down, for `replay`, `autoplay` and `look`. No board loads this.

A game declares these in its rules module or, to spare a board's heap, in a module of the same
name here. Each is optional:

    move_names()          {move: name} for every move that there can be
    other_names(move)     what else a person may call a move
    describe(position)    {"piles": [...], ...}; a pile lists cards, or strings such as "??"
    MOVE_FORMS            a few moves by way of example, for error messages
    dealing_order(cards)  what `--cards` gave, as `deal` needs it; ValueError says what is wrong
    layout(piles)         the piles, by now as names, in lines for a person
"""
