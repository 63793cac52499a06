"""What only some rule files need: plain letters for typeset ones, and words for a mistake."""

_TYPESET = "\xa0\u2013\u2014\u2212\u2018\u2019\u201c\u201d"
_PLAIN = " ---''\"\""
# After each of our names, those of other books.
_ALSO_CALLED = (
    "deck/stock/talon, homes/foundation/foundations, columns/tableau/piles, cells/free cells, "
    "passes/redeals/redeal, deal/waste, spaces/empty column/empty columns"
)


def plain(text: str) -> str:
    for typeset, letter in zip(_TYPESET, _PLAIN):
        text = text.replace(typeset, letter)
    return text.replace("\ufeff", "").replace("\u200b", "").replace("\u2026", "...")


def message(kind: str, details: tuple[object, ...]) -> str:
    with open(__file__.rpartition("spelling")[0] + "mistakes.txt") as file:
        text = next(line for line in file if line.startswith(kind + ":"))
    text = text[len(kind) + 1 :].strip().format(*details)
    return "".join([max(letter, " ") for letter in text])  # with no control codes


def nearest(name: str, known: list[str]) -> str:
    for entry in _ALSO_CALLED.split(", "):
        if name in entry.split("/"):
            return entry.split("/")[0]
    letters = _letters(name[:20])
    return min(sorted(known), key=lambda other: len(letters ^ _letters(other)))


def _letters(name: str) -> set[str]:
    """Singly and in twos, by which to tell how alike two names are."""
    return set(name) | {(" " + name)[index : index + 2] for index in range(len(name))}
