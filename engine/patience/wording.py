"""A rule file's lines, and the words that its settings take."""

BYTE_LIMIT = 4096
LINE_LIMIT = 40

# One entry for each of a position's settings, in the order of engine.patience. The first
# phrase is the default. A setting with two entries takes a phrase from each.
PHRASES = (
    "suits: 4=4, 2=2, 1=1",
    "build: down=1, up=2, up or down=3, none=0",
    "build: any suit=15, in suit=1, alternating colours=6, same colour=9, other suits=14",
    "wrap: no=0, yes=1, nothing on a king=2",
    "groups: as built=16, in suit=1, alternating colours=6, same colour=9, any cards=32, none=0",
    "group limit: none=0, whole column=1, free cells=2, free cells and spaces=3",
    "spaces: anything=32, kings=12, aces=0, last rank=16, from the waste=33, nothing=13",
    "refill: no=0, from the reserve=1, from the waste=2, from the deck=4, from waste then deck=6",
    "homes: in suit=1, any suit=15, alternating colours=6, same colour=9",
    "homes: single cards=0, whole runs=1",
    "take back: no=0, yes=1",
    "cells take: anything=1, nothing=0",
    "deck: to the waste=0, to home=1, to the columns=2, to the columns unless one is empty=3",
    "deck top: face down=0, face up=1",
    "draw: 1=1, 2=2, 3=3",
    "passes: 1=1, 2=2, 3=3, 4=4, 5=5, unlimited=0",
    "pairs: add up to 13=13, add up to 14=14, same rank=0",
    "win: all cards home=0, table clear=1",
)
# The settings that cannot be options.
FIXED = "play, decks, columns, cells, row, deal, face down, top row, coach, help, tip"

# What editors put in, and what it stands for.
_PLAIN = (
    ("\r\n", "\n"),
    ("\r", "\n"),
    ("\t", " "),
    ("\xa0", " "),
    ("\ufeff", ""),
    ("\u200b", ""),
    ("\u2013", "-"),
    ("\u2014", "-"),
    ("\u2212", "-"),
    ("\u2018", "'"),
    ("\u2019", "'"),
    ("\u201c", '"'),
    ("\u201d", '"'),
    ("\u2026", "..."),
)


class Mistake(Exception):
    """What is wrong with a rule file, and what would be right. Line 0 is the whole file."""

    def __init__(self, line: int, text: str) -> None:
        super().__init__(line, text)
        self.line = line
        self.text = text


def lines(path: str) -> list[tuple[int, str, str]]:
    """(number, setting, value) for each line that is not blank or a comment."""
    try:
        with open(path, "rb") as file:
            data = file.read(BYTE_LIMIT + 1)
        if len(data) > BYTE_LIMIT:
            raise Mistake(0, f"The file is too long. It may have {BYTE_LIMIT} bytes.")
        text = str(data, "utf-8")
    except OSError:
        raise Mistake(0, "The file cannot be read. Copy it again.") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise Mistake(0, "The file is not UTF-8. Save it as plain text, with the encoding UTF-8.")
    found: list[tuple[int, str, str]] = []
    for typed, plain in _PLAIN:
        text = text.replace(typed, plain)
    for number, line in enumerate(text.split("\n"), 1):
        name, colon, value = line.partition(":")
        name = " ".join(name.lower().split())
        if name[:1] == "#" or not (name or colon):
            continue
        if not colon:
            raise Mistake(number, 'Write a setting, a colon and a value, like "columns: 7".')
        if len(found) == LINE_LIMIT:
            raise Mistake(number, f"A file may have {LINE_LIMIT} lines, besides comments.")
        if name not in ("help", "tip"):
            value = value.partition("#")[0].lower().replace('"', " ")
        found.append((number, name, value.strip()))
    return found


def words(value: str) -> list[str]:
    """Without the punctuation and the small words, which change no meaning."""
    value = value.replace("color", "colour").replace("alternate ", "alternating ")
    found = [word.strip(".;'") for word in value.replace(",", " ").split()]
    return [word for word in found if word not in ("", "the", "a", "in", "by")]


def quoted(text: str) -> str:
    text = "".join([max(letter, " ") for letter in text])  # with no control codes
    return '"' + (text if len(text) < 19 else text[:15] + "...") + '"'


def number(line: int, word: str, lowest: int, highest: int, what: str) -> int:
    digits = word[1:] if word[:1] == "-" else word
    if not (
        0 < len(digits) < 6 and not digits.strip("0123456789") and lowest <= int(word) <= highest
    ):
        raise Mistake(
            line, f"{what} must be a number from {lowest} to {highest}, not {quoted(word)}."
        )
    return int(word)


def phrases(entry: str) -> list[list[str]]:
    """[phrase, byte] for each choice in an entry of PHRASES."""
    return [choice.split("=") for choice in entry.partition(": ")[2].split(", ")]


def _loosely(phrase: str) -> str:
    """With a space on both sides of each word, and with no plurals."""
    return (" " + " ".join(words(phrase)) + " ").replace("s ", " ")


def meaning(line: int, name: str, value: str) -> bytes:
    """What a setting's value changes in a position: an index, its byte, and so on."""
    left = said = _loosely(value)
    changes = b""
    offered = []
    for index, entry in enumerate(PHRASES):
        if entry.startswith(name + ":"):
            choices = phrases(entry)
            offered.append(", ".join([phrase for phrase, _ in choices]))
            found, byte = " ", choices[0][1]
            for phrase, its_byte in choices:
                if phrase[-4:-1] in left:  # a quick first look
                    phrase = _loosely(phrase)
                    if phrase in left and len(phrase) > len(found):
                        found, byte = phrase, its_byte
            left = left.replace(found, " ", 1)
            changes += bytes((index, int(byte)))
    if left.strip() or left == said:
        raise Mistake(line, f'"{name}" can be: ' + "; and ".join(offered) + ".")
    return changes
