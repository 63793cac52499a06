"""The words that a rule file's settings take."""

from engine.patience.lines import Mistake

# For each setting: where a position keeps it (see `settings`), and the byte that each phrase
# stands for, the default first. A setting of two bytes takes a phrase for each.
PHRASES: "dict[str, tuple[int, *tuple[str, ...]]]" = {
    "suits": (0, "4=4, 2=2, 1=1"),
    "build": (
        1,
        "down=1, up=2, up or down=3, none=0",
        "any suit=15, in suit=1, alternating colours=6, same colour=9, other suits=14",
    ),
    "wrap": (3, "no=0, yes=1, nothing on a king=2"),
    "groups": (
        4,
        "as built=16, in suit=1, alternating colours=6, same colour=9, any cards=32, none=0",
    ),
    "group limit": (5, "none=0, whole column=1, free cells=2, free cells and spaces=3"),
    "spaces": (6, "anything=32, kings=12, aces=0, last rank=16, from the waste=33, nothing=13"),
    "refill": (
        7,
        "no=0, from the reserve=1, from the waste=2, from the deck=4, from waste then deck=6",
    ),
    "homes": (
        8,
        "in suit=1, any suit=15, alternating colours=6, same colour=9",
        "single cards=0, whole runs=1",
    ),
    "take back": (10, "no=0, yes=1"),
    "cells take": (11, "anything=1, nothing=0"),
    "deck": (
        12,
        (
            "to the waste=0, to home=1, to the columns=2, to the columns unless one is empty=3, "
            "only refills=4"
        ),
    ),
    "deck top": (13, "face down=0, face up=1"),
    "draw": (14, "1=1, 2=2, 3=3"),
    "passes": (15, "1=1, 2=2, 3=3, 4=4, 5=5, unlimited=0"),
    "pairs": (16, "add up to 13=13, add up to 14=14, same rank=0"),
    "win": (17, "all cards home=0, table clear=1"),
}
# A file with none of those lines: each first phrase, but building in alternating colours.
DEFAULTS = bytes((4, 1, 6, 0, 16, 0, 32, 0, 1, 0, 0, 1, 0, 0, 1, 1, 13, 0))
# The settings that cannot be options.
FIXED = ("play", "decks", "columns", "cells", "face down", "top row")
REPEATED = ("deal", "row", "coach", "help", "tip")
EVERY = tuple(PHRASES) + FIXED + REPEATED


def words(value: str) -> list[str]:
    """Without the punctuation and the small words, which change no meaning."""
    value = value.replace("color", "colour").replace("alternate ", "alternating ")
    found = [word.strip(".;'") for word in value.replace(",", " ").split()]
    return [word for word in found if word not in ("", "the", "a", "in", "by")]


def number(line: int, word: str, lowest: int, highest: int) -> int:
    digits = word[1:] if word[:1] == "-" else word
    if not (
        0 < len(digits) < 6 and not digits.strip("0123456789") and lowest <= int(word) <= highest
    ):
        raise Mistake(line, "not a number", lowest, highest, word[:20])
    return int(word)


def _loosely(phrase: str) -> str:
    """With a space on both sides of each word, and with no plurals."""
    return (" " + " ".join(words(phrase)) + " ").replace("s ", " ")


def meaning(line: int, name: str, value: str) -> bytes:
    """The bytes that a setting's value stands for."""
    left = said = _loosely(value)
    _, *parts = PHRASES[name]
    meant = b""
    for part in parts:
        choices = part.split(", ")
        found, chosen = " ", choices[0]
        for choice in choices:
            end = choice.index("=")
            if choice[max(0, end - 4) : end - 1] in left:  # a quick first look
                phrase = _loosely(choice[:end])
                if phrase in left and len(phrase) > len(found):
                    found, chosen = phrase, choice
        left = left.replace(found, " ", 1)
        meant += bytes((int(chosen.split("=")[1]),))
    if left.strip() or left == said:
        raise _mistake(line, name, value)
    return meant


def _mistake(line: int, name: str, value: str) -> Mistake:
    """What is most likely wrong with a value that means nothing."""
    if any(other + ":" in value for other in EVERY):
        return Mistake(line, "two settings")
    if name == "homes" and value.isdigit():
        return Mistake(line, "number of homes")
    if name == "deck" and value.isdigit():
        return Mistake(line, "number of decks")
    _, *parts = PHRASES[name]
    offered = [[each.split("=")[0] for each in part.split(", ")] for part in parts]
    phrases = list(map(_loosely, offered[0]))
    if len(offered) == 1 and all(_loosely(each) in phrases for each in value.split(",")):
        return Mistake(line, "several values", name, value[:80])
    return Mistake(line, "unknown value", name, "; and ".join(map(", ".join, offered)))
