"""What only some rule files need: plain letters for typeset ones, and words for a mistake."""

_TYPESET = "\xa0\u2013\u2014\u2212\u2018\u2019\u201c\u201d"
_PLAIN = " ---''\"\""
_MISTAKES = __file__.rpartition("spelling")[0] + "mistakes.txt"


def plain(text: str) -> str:
    for typeset, letter in zip(_TYPESET, _PLAIN):
        text = text.replace(typeset, letter)
    return text.replace("\ufeff", "").replace("\u200b", "").replace("\u2026", "...")


def message(kind: str, details: tuple[object, ...]) -> str:
    with open(_MISTAKES) as file:
        text = next(line for line in file if line.startswith(kind + ":"))
    text = text[len(kind) + 1 :].strip().format(*details)
    return "".join([max(letter, " ") for letter in text])  # with no control codes


def advice(name: str, settings: "tuple[str, ...]") -> str:
    """What to write in place of a name that is no setting's."""
    best, found = 0.5, "Remove it, or start it with # to make it a comment."
    with open(_MISTAKES) as file:
        for line in file:
            if line[0] == "/":
                others, _, text = line[1:].partition(":")
                likeness = max([_likeness(name, other) for other in others.split("/")])
                if likeness > max(best, 0.68):  # they are many, so some are alike by chance
                    best, found = likeness, text.strip()
    for setting in sorted(settings):
        likeness = _likeness(name, setting)
        if likeness > best:
            best, found = likeness, f'The nearest is "{setting}".'
    return found


def _likeness(name: str, other: str) -> float:
    """From 0 to 1. A name that has the other among its words is fairly like it."""
    mine, its = _letters(name), _letters(other)
    is_in = f" {other} ".replace("s ", " ") in f" {name} ".replace("s ", " ")
    return max(2 * len(mine & its) / (len(mine) + len(its)), 0.7 * is_in)


def _letters(name: str) -> set[str]:
    """Singly and in twos, by which to tell how alike two names are."""
    return set(name) | {(" " + name)[index : index + 2] for index in range(len(name))}
