"""Games played on the engine alone."""

from array import array

import winning_lines
from engine import loading, saving
from engine.game import Game
from pocket_patience.text_games.notation import new_game, parse_move, rules_of

GAMES = ("four-column", "montana", "four-kings", "klondike", "freecell")

# Found by search. Each makes Quick Play's moves as soon as they are due. `klondike-3` draws three.
_WINS = {
    "klondike": (
        1,
        (
            "AH@home AS@home JS@1 9D@2 3H@4 d d AC@home 4H@3 3C@3 QD@5 2S@home AD@home d 4D@7 d d "
            "3S@home d TD@1 d 4S@home d d d 2C@home 3C@home d d d d d d d d d d d d d 2H@home "
            "3H@home 4H@home 5H@home 2D@home 4C@home KS@6 5C@home 9S@1 QC@4 d 6H@home d d d d "
            "8H@1 d JH@4 TS@4 7H@home KH@2 8H@home d d d 8S@2 d 8D@1 d d d 3D@home 4D@home "
            "5D@home 5S@home 6C@home 7C@home KC@3 QS@5 6D@home 7D@home d 8C@home 8D@home TH@4 d d "
            "6S@home TC@7 7S@home 8S@home 9S@home 9D@home TD@home TS@home d 9C@home TC@home "
            "JD@home KD@7 9H@home JS@home TH@home JH@home QH@home JC@home QC@home KH@home KC@home "
            "QD@home QS@home KS@home KD@home "
        ),
    ),
    "klondike-3": (
        1,
        (
            "AH@home AS@home JS@1 9D@2 3H@4 d 4D@3 AC@home 3C@3 QD@5 2S@home AD@home d TD@1 "
            "3S@home d d d d d d d d 4S@home 5S@home d 2C@home 3C@home d 6D@7 5C@7 9S@1 4C@3 d "
            "QS@4 8D@1 7C@1 TS@7 8S@7 7D@7 JD@4 KH@7 QH@4 KC@1 d d d d d TH@4 d 6C@2 5H@2 2D@home "
            "KS@6 d d 2H@home 3H@home 4C@home 9C@4 6S@home d d d 8H@4 7S@home d d d d 3D@home "
            "4D@home 5C@home 5D@home 6D@home 7D@home 8S@home d 6H@1 7C@4 8D@home 9S@home 9D@home "
            "TD@home TS@home JS@home JD@home QD@home QS@home QC@7 KD@home KS@home d d 8C@5 JH@7 "
            "4H@home 5H@home 6C@home 6H@home 7H@home 7C@home 8H@home 8C@home 9C@home 9H@home "
            "TH@home JH@home QH@home d TC@home JC@home QC@home KC@home KH@home "
        ),
    ),
    "freecell": (
        1,
        (
            "6S@cell 6D@cell 3S@cell 6C@cell 3D@1 2C@1 AC@home 2C@home AS@home 8H@2 3S@5 QC@cell "
            "6S@6 TC@cell 7D@7 7S@2 3C@home 6D@2 3D@cell 4C@home 2S@home 3S@home 6C@7 KD@cell "
            "TC@1 3H@cell 5H@6 KD@8 6D@cell QC@8 JD@8 8H@1 6C@cell 6D@1 2H@cell 8D@2 3H@3 4S@6 "
            "TS@cell 9D@8 8D@3 6C@7 9C@cell 8S@8 9C@2 7D@8 7S@3 8H@cell 9C@1 8H@1 TD@cell 5C@3 "
            "4H@3 TD@5 8H@cell 9C@5 6H@1 8H@5 8C@cell JH@4 TS@4 4D@cell AH@home 2H@home 3H@home "
            "4H@home 4S@home 5H@home 6H@home JH@1 5C@home 6C@home KH@cell 7C@home 8C@home 9C@7 "
            "KS@cell 6S@8 7H@home KC@6 8H@home 9C@home KH@7 QS@7 JH@7 JS@1 AD@home 2D@home "
            "3D@home 4D@home 5D@home 6D@home TH@2 QH@5 QD@cell 5S@home 6S@home 7S@home 7D@home "
            "8D@home 8S@home 9S@home 9H@home TH@home TS@home JH@home 9D@home TD@home JS@home "
            "QS@home TC@home JC@home QH@home KH@home JD@home QC@home KC@home QD@home KD@home "
            "KS@home "
        ),
    ),
}


def win(name):
    if name not in _WINS:
        return winning_lines.win(name)
    deal, moves = _WINS[name]
    return deal, moves.split()


def wander(game, chance, steps):
    for _ in range(steps):
        if not game.moves():
            return
        yield
        game.play(chance.choice(game.moves()))


def play_line(game, moves):
    for move in moves:
        game.play(parse_move(game.rules, move))


def packed(game):
    return b"".join(saving.pieces(game))


def loaded(rules, record):
    """The game of a record, given whole or in pieces, all of which must make sense."""
    game = Game(rules)
    assert loading.load(game, list(record) if isinstance(record, list) else [bytes(record)])
    return game


def spoil_move(game, index, move):
    page, place = divmod(game.history.first + index, 64)
    moves = array("H", game.history.pages[page])
    moves[place] = move
    game.history.pages[page] = moves.tobytes()


def won_game(name):
    deal, moves = win(name)
    game = new_game(rules_of(name), deal)
    play_line(game, moves)
    return game
