"""A game's help, written from its settings, so that it is true of any rule file."""

from engine.patience import (
    ANY,
    AS_BUILT,
    BACK,
    BUILD,
    CELLS,
    DECK,
    FROM_WASTE,
    GROUPS,
    HOMES,
    LIMIT,
    PACKET,
    PAIRS,
    PASSES,
    REFILL,
    RUNS,
    SHOWN,
    SPACES,
    SUITS,
    WAY,
    WIN,
    WRAP,
)
from engine.patience.lines import Mistake, lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.patience.rules import Patience

_IN_SUITS = {
    1: "in suit",
    6: "in alternating colours",
    9: "in one colour",
    14: "in any suit but the same",
    15: "in any suit",
}
_RANKS = "an ace,a 2,a 3,a 4,a 5,a 6,a 7,an 8,a 9,a 10,a jack,a queen,a king"


def paragraphs(rules: "Patience", position: bytearray) -> "Iterator[str]":
    """Lines as in a help.txt, for the options that this position was dealt with."""
    try:
        own = [
            (name, text) for _, name, text in lines(rules.path) if text and name in ("help", "tip")
        ]
    except Mistake:  # the file has changed since the game opened
        own = []
    yield "# Goal"
    yield _goal(rules, position)
    for name, text in own:
        if name == "help":
            yield text.lstrip("# ")
    yield "# Deal"
    yield " ".join(_deal(rules, position))
    if rules.names[0] == "deck":
        yield " ".join(_deck(position))
    yield "# Moves"
    yield " ".join(_columns(rules, position) if rules.play == "build" else _play(rules, position))
    if rules.play == "build" and rules.columns:
        yield " ".join(_spaces(rules, position))
    if rules.cells:
        yield "A cell's card can be played. " + (
            "An empty cell takes any one card." if position[CELLS] else "The cell then stays empty."
        )
    if rules.play == "pairs":
        yield "Tap one card and then the other, or drag one onto the other."
    else:
        yield "Tap a card to send it to its best place, or drag it to choose."
    if rules.play == "build" and not position[RUNS]:
        yield "Quick Play sends home the cards that nothing needs, and finishes a sure win."
    yield "With keys, the arrows move the cursor and A taps." + " B draws." * (
        rules.names[0] == "deck" and position[DECK] != 4
    )
    yield "# Scoring"
    yield "One point for each card " + ("at home." if rules.play == "build" else "on the pile.")
    yield "# Tips"
    for name, text in own:
        if name == "tip":
            yield text.lstrip("# ")
    options = [name.replace("-", " ") for name, _ in rules.OPTIONS[:-1]]
    yield "Find shows a hint." + (
        " Settings has a choice of " + " and ".join(options) + "."
    ) * bool(options)


def _rank(rank: int) -> str:
    return _RANKS.split(",")[rank]


def _goal(rules: "Patience", position: bytearray) -> str:
    cards, suits = rules.TOP_SCORE, _IN_SUITS[position[HOMES]]
    goal = f"Clear all {cards} cards, those of the deck too."
    if position[WIN]:
        goal = "Clear the table." + " Cards may be left in the deck." * (rules.names[0] == "deck")
    elif rules.play == "build" or rules.names[0] != "deck":
        goal = f"Send all {cards} cards home."
    if position[RUNS]:
        return goal + f" A whole run from king down to ace, {suits}, goes home by itself."
    if rules.play == "build":
        base = rules.base(position)
        goal += f" Each home builds up {suits}, from {_rank(base)} to {_rank((base - 1) % 13)}."
        if rules.homes.start in list(rules.plan[1]):
            goal += " The card that is dealt home sets those ranks."
    return goal


def _deal(rules: "Patience", position: bytearray) -> "Iterator[str]":
    _, targets, hidden, sunk, _ = rules.plan
    dealt = list(targets)
    suits = ("", ", all of one suit", ", in two suits", "", "")[position[SUITS]]
    yield ("Two decks" if rules.DECKS > 1 else "One deck") + suits + "."
    piles = rules.columns or range(rules.sources[0], rules.sources[0] + len(rules.places))
    cards = sum([dealt.count(pile) for pile in piles])
    down = sum([hidden[pile] for pile in piles])
    where = f"{len(piles)} columns" if rules.columns else "overlapping rows"
    yield f"{cards} cards go to {where}, " + (f"{down} of them face down." if down else "face up.")
    if down:
        yield "A card turns up when it is uncovered."
    if sunk >= 0:
        yield f"In each column, {_rank(sunk)} lies at the bottom."
    if rules.reserve:
        yield f"The reserve has {dealt.count(rules.reserve)}, and its top card can be played."


def _deck(position: bytearray) -> "Iterator[str]":
    if position[DECK] == 4:
        yield "The deck only fills empty columns."
    elif position[DECK] > 1:
        yield "A tap on the deck deals a card to each column, while they last."
        if position[DECK] == 3:
            yield "No column may be empty then."
    elif position[DECK]:
        yield "A tap on the deck turns its next card onto the pile, whatever its rank."
    else:
        cards = ("one card", "two cards", "three cards")[position[PACKET] - 1]
        yield f"A tap on the deck draws {cards} to the waste, whose top card can be played."
        if position[PASSES] == 1:
            yield "There is only one pass through the deck."
        else:
            passes = (
                f"for {position[PASSES]} passes in all"
                if position[PASSES]
                else "as often as you like"
            )
            yield f"When the deck is out, a tap turns the waste over, {passes}."
    if position[SHOWN]:
        yield "The deck's own top card is face up, and can be played too."


def _ends(position: bytearray) -> str:
    if position[WRAP] == 1:
        return "King and ace are neighbours."
    return "King and ace never meet" + (", and nothing goes on a king." if position[WRAP] else ".")


def _play(rules: "Patience", position: bytearray) -> "Iterator[str]":
    yield "A card is free when no other lies on it."
    if rules.play == "sequence":
        way = ("below", "above", "above or below")[position[WAY] - 1]
        yield f"A free card goes on the pile if it is one rank {way} the top card there,"
        yield _IN_SUITS[position[BUILD]] + ". " + _ends(position)
    elif position[PAIRS]:
        yield f"Take away two free cards that add up to {position[PAIRS]}."
        yield "An ace is 1, a jack 11, a queen 12 and a king 13."
        if position[PAIRS] == 13:
            yield "A king goes by itself."
    else:
        yield "Take away two free cards of the same rank."


def _columns(rules: "Patience", position: bytearray) -> "Iterator[str]":
    groups = position[GROUPS]
    if not (position[WAY] and rules.columns):
        yield "Cards are not built on each other. A card that no other lies on can go home."
        return
    way = ("down", "up", "up or down")[position[WAY] - 1]
    yield f"Columns build {way} {_IN_SUITS[position[BUILD]]}."
    if position[WRAP]:
        yield _ends(position)
    if not groups:
        yield "Only one card moves at a time."
    elif groups == ANY:
        yield "Any face-up card moves with all that lie on it, in order or not."
    else:
        yield "A run " + ("" if groups == AS_BUILT else _IN_SUITS[groups] + " ") + "moves as one."
    if groups and position[LIMIT] == 1:
        yield "It must be a whole column; else only the top card moves."
    elif groups and position[LIMIT]:
        yield "It may have one card more than there are free cells."
        if position[LIMIT] == 3 and position[SPACES] == ANY:
            yield "Each other empty column doubles that."
    if position[BACK]:
        yield "A card at home may come back."


def _spaces(rules: "Patience", position: bytearray) -> "Iterator[str]":
    opener = rules.opener(position)
    sources = [
        name for bit, name in enumerate(("reserve", "waste", "deck")) if position[REFILL] >> bit & 1
    ]
    yield "An empty column"
    if sources:
        yield "fills by itself from the " + ", or else the ".join(sources) + ". After that it"
    if opener < 13:
        yield f"takes only {_rank(opener)}."
    elif opener == FROM_WASTE:
        yield "takes any card, but not from another column."
    else:
        yield "takes anything." if opener == ANY else "stays empty."
