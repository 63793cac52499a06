"""The games as integers. Nothing here knows of a display, a pen or a board.

A rules module answers the same few questions about a position, which is one bytearray:

    NAME, OPTIONS                 its name; (option, values) pairs, the default value first
    deal(cards, state, options)   the opening position
    moves(position)               the legal moves, each 0..65535; none once the game is over
    apply(position, move)         makes a legal move; returns how many moves may now be undone,
                                  or None for all of them
    wins(position)                how many times the goal has been reached
    score(position)

It may also have these, and a notation (see engine.notation):

    DECKS                         how many decks `deal` gets, shuffled together; else one
    HAS_LISTS                     whether `winnable` or `level` chooses deals (see engine.deals)
    visible(position)             a copy that holds only what the player can know (for a coach)
    allows(position, move)        `move in moves(position)`, but quicker, for checking saves
    possible(position)            whether a stored position could have come about (see
                                  engine.checks)
    TOP_SCORE                     the highest score, in a game that a win ends
    EDITION, deck(options)        a rule file's edition (see engine.editions), and its cards
    HAND                          the points that a win leaves in a score that carries on
"""
