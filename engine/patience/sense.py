"""Whether a rule file's lines, each right in itself, make a game that fits and can be won."""

from engine.patience.dealing import every_value
from engine.patience.lines import Mistake
from engine.patience.settings import (
    BACK,
    BUILD,
    DECK,
    HOMES,
    PACKET,
    PASSES,
    REFILL,
    RUNS,
    SHOWN,
    SUITS,
    WAY,
    WIN,
    WRAP,
)
from engine.patience.wording import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.patience.rules import Patience

_BUILDING = ("groups", "group limit", "spaces", "homes", "take back")
_OF_COLUMNS = ("build", "groups", "group limit", "spaces", "take back")


def check(rules: "Patience", said: dict[str, tuple[int, str]], home_line: int) -> None:
    """Whatever options are chosen. `home_line` deals a card home, if any does."""

    def values(setting: int) -> set[int]:
        return every_value(rules, setting)

    picked, targets, _, _, draws = rules.plan
    has_deck, one_suit = rules.names[0] == "deck", 1 in values(SUITS)
    ways, suits = values(WAY), values(BUILD)

    def refuse(wrong: object, blamed: tuple[str, ...], kind: str, *details: object) -> None:
        """The mistake is on the line of the first of the `blamed` settings that the file has."""
        if wrong:
            lines = [said[name][0] for name in blamed if name in said] + [0]
            raise Mistake(lines[0], kind, *details)

    # Settings that promise what the game would not do.
    others = {"build": ("pairs",), "sequence": _BUILDING + ("pairs",)}
    in_use = [name for name in said if words(said[name][1]) not in (["no"], ["none"], ["nothing"])]
    for name in others.get(rules.play, _BUILDING + ("build", "wrap")):
        refuse(name in in_use, (name,), "of another play", name, rules.play)
    for name in _OF_COLUMNS if rules.play == "build" and not rules.columns else ():
        refuse(name in in_use, (name,), "needs columns", name)
    uses_deck = "deck" in said or 1 in values(SHOWN) or draws
    refuse(uses_deck and not has_deck, ("deck", "deck top", "deal"), "deck missing")
    refuse(1 in values(DECK) and rules.play != "sequence", ("deck",), "deck to home")
    refuse(max(values(DECK)) > 1 and not rules.columns, ("deck",), "deck without columns")
    refuse(rules.waste and values(DECK) != {0}, ("deck",), "option on the waste")
    idle = 4 in values(DECK) and (draws or not min([each & 4 for each in values(REFILL)]))
    refuse(idle, ("deck",), "deck never used")
    for name, setting in (("draw", PACKET), ("passes", PASSES)):
        refuse(values(setting) != {1} and not rules.waste, (name,), "needs a waste", name)
    for sources in values(REFILL):
        for bit, name in enumerate(("reserve", "waste", "deck")):
            wrong = sources >> bit & 1 == 1 and not (name in rules.names and rules.columns)
            refuse(wrong, ("refill",), "nothing to refill", name)

    # The screen has room for a second row of columns or of the other piles, but not for both.
    places, first = len(rules.rows), rules.sources[0]
    above = len(rules.names) - len(rules.columns) - places
    wide = places or len(rules.columns) > 10
    refuse(wide and above > 10, ("cells", "columns"), "too many piles", above)

    filled = len([pile for pile in targets if pile < first + places])
    refuse(filled < places, ("deal",), "places unfilled", filled, places)
    on_table = min(targets + b"\xff") < (rules.waste or rules.homes.start)
    refuse(not on_table and (1 in values(WIN) or not has_deck), ("deal",), "won at the deal")
    if picked and picked[0] == picked[1] and values(SUITS) != {4}:
        raise Mistake(home_line, "card without suit")

    if rules.play == "pairs":
        refuse(len(rules.sources) < 2, ("columns",), "never two free")
        return
    refuse(one_suit and 6 in suits and ways != {0}, ("build", "suits"), "one colour to build")
    if rules.play == "sequence":
        refuse(0 in ways, ("build",), "never a sequence")
        if not has_deck:
            stops = 2 in values(WRAP) or (0 in values(WRAP) and ways != {3})
            refuse(stops, ("wrap", "build"), "never past the end")
            refuse(suits & {1, 9} and values(SUITS) != {1}, ("build",), "never another colour")
    refuse(one_suit and 6 in values(HOMES), ("homes",), "never alternate")
    if 1 in values(RUNS):
        if home_line:
            raise Mistake(home_line, "never an empty home")
        stuck = not rules.columns or ways & {0, 2} or 2 in values(WRAP)
        refuse(stuck, ("build", "wrap", "homes"), "never a whole run")
        clashes = [home for home in values(HOMES) for build in suits if not home & build]
        refuse(clashes, ("build", "homes"), "never in that suit")
        refuse(1 in values(BACK), ("take back",), "never home again")
