"""Says what in `--games DIR` looks meant for a game and is not used, and why."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from pocket_patience.common.board_files import why_unfit
from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import Found, list_games
from pocket_patience.common.games_folder import (
    added_files,
    is_program,
    listing,
    relative,
    rule_folders,
)
from pocket_patience.common.paths import expose_engine

expose_engine()

from palmtop import catalogue  # noqa: E402

_CAUSES_TOLD = 3  # of a folder with no games, which may be full of documents
_DOCUMENTS = (".rtf", ".doc", ".docx", ".odt", ".pages")
_DEAL_LINE = re.compile(rb"^\s*deal *:", re.IGNORECASE | re.MULTILINE)  # every rule file has one


def left_out(folder: Path | None) -> list[str]:
    """A note for each such file. Refuses a folder of which nothing is used."""
    if folder is None:
        return []
    used = {file.resolve() for file in added_files(folder).values()}
    notes = _notes(folder, list_games(folder), used)
    if not used:
        needs = "it needs a rule file, such as 'My Game.txt', or an app's folder with an app.txt"
        causes = "; ".join([needs, *islice(notes, _CAUSES_TOLD)])
        raise BadInput(f"--games {folder} has no games: {causes}")
    return list(notes)


def _notes(folder: Path, games: Mapping[str, Found], used: set[Path]) -> Iterator[str]:
    for file in (each for place in rule_folders(folder) for each in listing(place)):
        if cause := _why_no_game(file, games) or (file.resolve() not in used and _why_unused(file)):
            yield f"{str(file)!r} is left out, as {cause}"


def _why_no_game(file: Path, games: Mapping[str, Found]) -> str:
    """Why a text file is not the game that it is named for, if it is not."""
    if file.suffix.lower() != ".txt" or not file.is_file():
        return ""
    if cause := why_unfit(file):
        return cause
    for name in catalogue.rule_files([relative(file, file.parent)]):
        winner = games.get(name)
        if not winner or winner.path != file:
            other = winner.path if winner and winner.is_rule_file else "an app"
            return f"{other} has the name {name}: rename it"
    return ""


def _why_unused(file: Path) -> str:
    """Empty for what was never meant for a game."""
    if file.suffix.lower() in _DOCUMENTS:
        return "it is not plain text: save it as that, with a name that ends in .txt"
    if file.name.lower().endswith(catalogue.ICON):
        return "no rule file has its name"
    if file.suffix == ".py":
        return "no app's folder has its name"
    if file.suffix.lower() != ".txt" and file.is_file() and not why_unfit(file):
        return "its name does not end in .txt" if _DEAL_LINE.search(file.read_bytes()) else ""
    if file.name == "coaches":
        return "a coach goes in engine/coaches/"
    kinds = {each.name for each in (*file.glob("*.txt"), *file.glob("app.py"))}
    if kinds and "app.txt" not in kinds and file.name != "games" and not is_program(file):
        return "it has no app.txt. Rule files go beside it, or in its games/"
    return ""
