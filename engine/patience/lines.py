"""A rule file's lines, however it was saved, and the error that names one of them."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

BYTE_LIMIT = 4096
LINE_LIMIT = 40


class Mistake(Exception):
    """What is wrong with a rule file, and what would be right. Line 0 is the whole file.

    `kind` names a message of mistakes.txt, and the `details` fill it in.
    """

    def __init__(self, line: int, kind: str, *details: object) -> None:
        from engine.patience.spelling import message

        self.line = line
        self.text = message(kind, details)
        super().__init__(line, self.text)


def _text(path: str) -> "Iterator[str]":
    """A line at a time, since a board may not have room for the whole file in one piece."""
    try:
        if os.stat(path)[6] > BYTE_LIMIT:
            raise Mistake(0, "file too long", BYTE_LIMIT)
        with open(path, "rb") as file:
            for data in file:
                text = str(data, "utf-8")
                if "\0" in text:
                    raise UnicodeError
                if len(text) < len(data):  # so not all ASCII
                    from engine.patience.spelling import plain

                    text = plain(text)
                yield from text.replace("\r\n", "").split("\r")
    except OSError:
        raise Mistake(0, "file unreadable") from None
    except UnicodeError:
        raise Mistake(0, "file not text") from None


def lines(path: str) -> "Iterator[tuple[int, str, str]]":
    """(number, setting, value) for each line that is not blank or a comment."""
    count = 0
    for number, line in enumerate(_text(path), 1):
        name, colon, value = line.partition(":")
        name = " ".join(name.lower().split())
        if name.startswith("#") or not (name or colon):
            continue
        if not colon:
            raise Mistake(number, "line without a colon")
        count += 1
        if count > LINE_LIMIT:
            raise Mistake(number, "too many lines", LINE_LIMIT)
        if name in ("help", "tip"):
            yield number, name, value.replace("\t", " ").strip()
        else:
            value = value.split("#")[0].lower().replace('"', " ").rstrip()
            yield number, name, value if name == "row" else value.strip()
