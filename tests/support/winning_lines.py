"""A winning line for each game: its deal and its moves. Montana's has no re-deal."""

WINS = {
    "four-column": (
        2,
        (
            "d r2 r4 d r1 r1 r2 m31 r4 d r1 r2 m32 d r3 r4 d r3 r2 r2 r4 d r2 r1 r3 d r1 r2 r2 m12 "
            "r1 r2 m32 r4 d r2 r1 d r4 r4 r4 r4 m34 m34 r3 m13 d r1 r4 d r1 r1 r4 m31 m31 m21 d r1 "
            "r2 r4 d r2 r2 r2 r2 r3 r4 m32 "
        ),
    ),
    "montana": (
        7,
        (
            "QS JD 9C 6H 9H QC 8S 4D 3H 8H 6D 4C 2C@2 TH 8C 3C 4H 9H 7D 5C QH 3D 2C@4 TH 8D TC 4C "
            "2D@1 2S@2 9D 5S 7S 5C 5H TD 6H 4D 3D JD 5D 6S KS 7C TS 9S JC KH 3C 3S 4C 4S 4D 5C 5S "
            "5D QD KD 8C JS 7H KC TS QC 9C JH TC QH JC KH 2S@3 3S 4S 2D@2 5S 3D 4D 2C@1 5D 3C 4C "
            "2D@4 5C 3D 4D 2S@2 5D 3S 4S 2C@3 5S 3C 4C 2S@1 5C 3S 4S 2S@2 5S 3S 4S 2H@1 6D 5S 3H "
            "7D 4H 5H 8D 9D 7S 8S 6S 6H TD 9S 7S 7H JD TS 8S 8H JS KC 6C 9S 9H QS QD KS 7C TS TH "
            "8C JS JH 9C QS QH TC KS KH KD JC QC KC "
        ),
    ),
    "four-kings": (
        2,
        (
            "d b4 d b4 d b3 d b4 d t2 d t1 b4t1 d b3 d b3 d t1 b3t1 d b3 d b3 d t3 d b4 d t2 d b3 "
            "d t3 b4t3 b3t3 d b3 d b2 d t4 b4t4 d t1 d t2 b3t2 b4t2 d b4 d t3 d b1 d t1 d b4 d b1 "
            "d b3 d b4 d t2 d t3 b2t3 d t3 d b1 d b1 d b4 d t4 b3t4 b3t4 b4t4 b4t4 b1t4 d b3 d b4 "
            "d t2 d t4 d b3 d t4 b4t4 d t1 b4t1 b4t3 b3t3 b3t3 d t4 d b3 d t2 b3t2 b1t2 b3t2 b3t3 "
            "b1t2 d t1 d t1 b1t1 b3t1 "
        ),
    ),
}


def win(game):
    deal, moves = WINS[game]
    return deal, moves.split()


def by_hand(game):
    """The options under which no move of a line makes itself."""
    return [] if game in WINS else ["quick=off"]
