"""The script language: one line in, one call to a Handheld out. See docs/simulator.md."""

import io
import json
import math
import re
from collections.abc import Iterable
from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.common.text_input import WHOLE_SCRIPT, excerpt, plain
from pocket_patience.driving.handheld import Handheld
from pocket_patience.driving.places import Place, Point

USAGE = {
    "open": "GAME [DEAL] [NAME=VALUE...]",
    "link": "TEXT",
    "tap": "PLACE",
    "drag": "PLACE PLACE",
    "stroke": "X Y X Y...",
    "key": "KEY",
    "type": "TEXT",
    "down": "PLACE",
    "move": "PLACE",
    "up": "",
    "cancel": "",
    "press": "KEY",
    "send": "TEXT",
    "wait": "MS",
    "shot": "FILE",
    "look": "",
    "save": "",
    "reboot": "",
    "unplug": "",
    "plug": "",
    "cut": "N",
    "seed": "N",
    "snapshot": "BOARD FLASH",
}

_WORD = re.compile(r"""[\s,]*(?:"([^"]*)"|'([^']*)'|([^\s,#"'][^\s,#]*)|#.*|\Z)""")
_QUOTED_TEXT = [
    re.compile(rf"[{quotes}](.*?)[{quotes}](?:\s*#.*)?")
    for quotes in ('"\u201c\u201d\u201e', "'\u2018\u2019")
]
_COMMENT = re.compile(r"(?:^|\s)#.*")
_COORDINATE = re.compile(r"[-+]?[0-9]{1,9}(\.[0-9]*)?")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,18}")


def open_file(file: Path) -> io.BufferedReader:
    try:
        return io.BufferedReader(io.FileIO(file), WHOLE_SCRIPT)
    except OSError as error:
        raise BadInput(f"cannot read the script {file}: {error.strerror}") from None


def run(handheld: Handheld, lines: Iterable[tuple[int, str]]) -> None:
    """Obey numbered lines in turn. Bad input is raised with its line's number."""
    for number, line in lines:
        try:
            obey(handheld, line)
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None


def obey(handheld: Handheld, line: str) -> None:
    first = re.match(r"\s*([^\s#]*)\s*", line)
    assert first
    command, rest = plain(first[1]).lower(), line[first.end() :]
    if not command:
        return
    if command not in USAGE:
        raise BadInput(f"unknown command {excerpt(first[1])}; the commands are {', '.join(USAGE)}")
    match command, _text(rest) if USAGE[command] in ("TEXT", "FILE") else _words(rest):
        case "open", [_] if re.search(r"\s#\d+\s*$", rest):
            raise BadInput("write the deal's number without #, which begins a comment")
        case "open", [game, *more]:
            deal = more.pop(0) if more and "=" not in more[0] else None
            handheld.open(game, deal, *more)
        case "tap" | "down" | "move", [_, *_] as words:
            getattr(handheld, command)(_place(words))
        case "drag", [_, _, *_] as words:
            handheld.drag(*_two_places(words))
        case "stroke", [_, *_] as words:
            handheld.stroke(*_points(words))
        case "key" | "type" | "press" | "send" | "shot" | "link", [word]:
            getattr(handheld, command)(word)
        case "wait" | "cut" | "seed", [word]:
            if not _WHOLE_NUMBER.fullmatch(word):
                raise BadInput(f"{command} takes a whole number, not {excerpt(word)}")
            getattr(handheld, command)(int(word))
        case "up" | "cancel" | "save" | "reboot" | "unplug" | "plug", []:
            getattr(handheld, command)()
        case "look", []:
            print(json.dumps(handheld.look()), flush=True)
        case "snapshot", [board, flash]:
            handheld.snapshot(board, flash)
        case _:
            raise BadInput(f"{command} takes {USAGE[command] or 'nothing'}: {excerpt(line)}")


def quote(text: str) -> str:
    """One typed character, or a link, as a script reads it back."""
    return f"'{text}'" if '"' in text else f'"{text}"'


def _words(rest: str) -> list[str]:
    words = []
    rest = re.sub(r"(?<=\w) ?= ?(?=\w)", "=", plain(rest))
    at = 0
    while at < len(rest):
        found = _WORD.match(rest, at)
        if not found:
            raise BadInput(f"a quote is not closed: {excerpt(rest[at:].strip())}")
        if found.lastindex:
            words.append(found[found.lastindex])
        at = found.end()
    return words


def _text(rest: str) -> list[str]:
    """The rest of a line as one word, or as none if it is empty. No character of it changes."""
    quoted = _QUOTED_TEXT[0].fullmatch(rest) or _QUOTED_TEXT[1].fullmatch(rest)
    text = quoted[1] if quoted else _COMMENT.sub("", rest).strip()
    return [text] if text else []


def _is_point(words: list[str]) -> bool:
    return len(words) == 2 and all(_COORDINATE.fullmatch(word) for word in words)


def _points(words: list[str]) -> list[Point]:
    for word in words:
        if not _COORDINATE.fullmatch(word):
            raise BadInput(f"{excerpt(word)} is not a number: give X Y for each point")
    if len(words) % 2:
        raise BadInput(f"the last point has no Y: {len(words)} numbers were given")
    numbers = [math.floor(float(word)) for word in words]
    return list(zip(numbers[::2], numbers[1::2]))


def _place(words: list[str]) -> Place:
    if len(words) == 1:
        return words[0]
    if _is_point(words):
        return _points(words)[0]
    raise BadInput(
        f"{excerpt(' '.join(words))} is not a place: give X Y or a name (quoted if it has spaces)"
    )


def _two_places(words: list[str]) -> tuple[Place, Place]:
    if len(words) == 3 and _is_point(words[:2]) and _is_point(words[1:]):
        raise BadInput(f"drag takes two places, not three numbers: {excerpt(' '.join(words))}")
    split = 2 if len(words) > 2 and _is_point(words[:2]) else 1
    return _place(words[:split]), _place(words[split:])
