"""A game finds its coach by its NAME. A board says nothing if it finds the wrong one, or none.

The source is read and not run, as deploy runs none of it.
"""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePath

from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import Found, list_games
from pocket_patience.common.games_folder import added_files, relative
from pocket_patience.common.import_statements import Import, imports_of
from pocket_patience.common.parsing import parsed
from pocket_patience.common.paths import device_root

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
        and _has_a_coach(file)
        and not _is_imported(path, files)
    ]


def _checked_name(game: Found, games: list[Found], files: Mapping[str, Path]) -> str:
    name = str(_given("NAME", game, games) or game.name).replace("_", "-")
    if name == game.name:
        return name
    fix = f'write NAME = "{game.name}"'
    if name in _OF_NO_ONE_GAME or any(name == other.name for other in games):
        harm = "would get the coach of that name"
        if _given("HAS_LISTS", game, games):
            fix += ", and HAS_LISTS = False, as the lists of deals are that game's too"
    elif _coach_path(game.name) in files:
        harm = "would not find its coach"
    else:
        return name
    raise BadInput(f'{game.path} has the NAME "{name}", and {harm}: {fix}')


def _given(name: str, game: Found, games: list[Found]) -> object:
    """What a game's rules last set a name to, or take from another's. None if that is not plain."""
    others = {f"engine.{other.path.stem}": other for other in games if other != game}
    value: object = None
    for statement in parsed(_source(game.path)).body:
        match statement:
            case (
                ast.Assign(targets=[ast.Name(id=target)], value=given)
                | ast.AnnAssign(target=ast.Name(id=target), value=given)
            ) if target == name:
                value = given.value if isinstance(given, ast.Constant) else None
            case ast.ImportFrom(module=str(module), names=taken) if module in others:
                if any(each.name in ("*", name) and not each.asname for each in taken):
                    value = _given(name, others[module], list(others.values()))
    return value


def _coach_path(name: str) -> str:
    return f"engine/coaches/{name.replace('-', '_')}.py"


def _has_a_coach(file: Path) -> bool:
    source = _source(file)
    statements = parsed(source).body if b"Coach" in source else ()  # as every command waits for it
    return any(isinstance(each, ast.ClassDef) and each.name == "Coach" for each in statements)


def _is_imported(path: str, files: Mapping[str, Path]) -> bool:
    """By one of the coaches, which may be built on it."""
    module = path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__")
    imported: list[Import] = []
    for at, file in files.items():
        if at.startswith("engine/coaches/"):
            with suppress(BadInput):  # the compiler will say what is wrong
                imported += imports_of(at, _source(file))
    return any(PurePath(*each.name.split(".")).is_relative_to(module) for each in imported)


def _source(file: Path) -> bytes:
    """Empty for an editor's lock, which is a link to nothing."""
    try:
        return file.read_bytes()
    except OSError:
        return b""
