"""A game finds its coach by its NAME. A board says nothing if it finds the wrong one, or none.

The source is read and not run, as deploy runs none of it.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import Found, list_games
from pocket_patience.common.games_folder import added_files, relative
from pocket_patience.common.paths import device_root

_NAME = re.compile(
    r"""^NAME\b[^=\n]*= *(?:["']([^"'\n]*)["'] *(?:#.*)?$)?|^from engine\.(\w+) import \*""", re.M
)
_COACH = re.compile(r"^class Coach\b", re.M)
_IMPORT = re.compile(r"^\s*(?:from|import) (?:.*\([^)]*|.*)", re.M)
_OF_NO_ONE_GAME = ("patience", "plain")


def check_names(added: Path | None) -> list[str]:
    """Refuses a NAME that does harm. Returns a note for each coach that no game would find."""
    root = device_root()
    files = {relative(file, root): file for file in root.glob("engine/coaches/*.py")}
    files |= {path: file for path, file in added_files(added).items() if path.endswith(".py")}
    games = [game for game in list_games(added).values() if not game.is_rule_file]
    coaches = {_coach_path(_checked_name(game, games, files)): game for game in games}
    lacking = [f"{game.title} would have {at}" for at, game in coaches.items() if at not in files]
    advice = "; ".join(lacking) or "a coach goes in engine/coaches/, under its game's NAME"
    modules = [file.stem for file in root.glob("engine/*.py")]  # rules may have no app yet
    modules += [found[1] for path in files if (found := re.fullmatch(r"engine/(\w+)\.py", path))]
    in_place = {*coaches, *map(_coach_path, [*_OF_NO_ONE_GAME, *modules])}
    return [
        f"{file} is no game's coach, as it is misnamed or misplaced: {advice}"
        for path, file in sorted(files.items())
        if path.replace("/__init__", "") not in in_place
        and _COACH.search(_source(file))
        and not _is_imported(path, files)
    ]


def _checked_name(game: Found, games: list[Found], files: Mapping[str, Path]) -> str:
    source = _source(game.path)
    name = _given_name(source, games) or game.name
    if name == game.name:
        return name
    fix = f'write NAME = "{game.name}"'
    if any(name == other.name for other in games):
        harm = "would get that game's coach"
        if "HAS_LISTS = True" in source or "import *" in source:
            fix += ", and HAS_LISTS = False, as the lists of deals are that game's too"
    elif _coach_path(game.name) in files:
        harm = "would not find its coach"
    else:
        return name
    raise BadInput(f'{game.path} has the NAME "{name}", and {harm}: {fix}')


def _given_name(source: str, games: list[Found]) -> str:
    """The last that is written out, or comes with all of a game's rules. Empty if it is unsure."""
    name = ""
    for written, imported in _NAME.findall(source):
        if not imported or any(imported == game.path.stem for game in games):
            name = written or imported
    return name.replace("_", "-")


def _coach_path(name: str) -> str:
    return f"engine/coaches/{name.replace('-', '_')}.py"


def _is_imported(path: str, files: Mapping[str, Path]) -> bool:
    """By one of the coaches, which may be built on it."""
    *_, folder, stem = path.removesuffix(".py").split("/")
    for at, file in files.items():
        for line in _IMPORT.findall(_source(file)) if at.startswith("engine/coaches/") else ():
            words = re.findall(r"\w+", line)
            if stem in words and (folder in words or "from ." in line):
                return True
    return False


def _source(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig", "replace")
    except OSError:  # such as an editor's lock, which is a link to nothing
        return ""
