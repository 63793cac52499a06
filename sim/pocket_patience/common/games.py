"""The games on this computer: the project's own, and those that `--games DIR` adds."""

import importlib.abc
import importlib.util
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from importlib.machinery import ModuleSpec
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import device_root, expose_engine
from pocket_patience.common.text_input import excerpt, is_utf8

expose_engine()

from palmtop import catalogue  # noqa: E402

MOST_FILES = 2000  # in one folder
LARGEST_TEXT = 65_536  # far more than the reader takes, which says so itself
_CAUSES_TOLD = 3  # of a folder with no games, which may be full of documents
_NOT_ON_FAT = re.compile(r'["*:<>?|\\\x00-\x1f\x7f\ud800-\udfff]')
_LITTER = re.compile(
    r"(^|/)\.|/__pycache__/|(\.(pyi|pyc|md|bak|orig|rej)|~|/thumbs\.db|/desktop\.ini)$",
    re.IGNORECASE,
)
_READ_AS_TEXT = re.compile(r".*\.py|lib/apps/\w+/(app|help)\.txt")
_DOCUMENTS = (".rtf", ".doc", ".docx", ".odt", ".pages")
_DEAL_LINE = re.compile(rb"^\s*deal *:", re.IGNORECASE | re.MULTILINE)  # every rule file has one
_APP_FOLDER = re.compile("[a-z][a-z0-9_]{0,15}")
_SYSTEM_NAMES = ("launcher", "calibration", "screen", "restored", "nvm_carried")


class Found(NamedTuple):
    """A game. `path` is its rule file, or else the rules module that goes with its app."""

    name: str
    title: str
    path: Path

    @property
    def is_rule_file(self) -> bool:
        return self.path.suffix.lower() == ".txt"

    @property
    def record(self) -> str:
        """The name of its save."""
        return catalogue.record_name(self.name) if self.is_rule_file else self.name


def name_of(text: str) -> str:
    """A game's name, from its title or its name as a person types it."""
    return catalogue.name_of(unicodedata.normalize("NFC", text))


def name_among(text: str, games: Mapping[str, Found]) -> str:
    """As `name_of`. But an app's title need not spell its name, as "4 Column" does not."""
    name = name_of(text)
    titled = [game.name for game in games.values() if name_of(game.title) == name]
    return name if name in games or not titled else titled[0]


def is_litter(path: str) -> bool:
    """Whether a path on the drive is one that editors, Python or a desktop leave about."""
    return bool(_LITTER.search(path))


def rule_files_among(paths: Iterable[str]) -> dict[str, str]:
    """The file's name for each game that has a rule file among these paths of a drive."""
    beside = [path.removeprefix("games/") for path in paths if re.fullmatch("games/[^/]+", path)]
    return catalogue.rule_files(beside)


def list_games(added: Path | None = None, drive: Path | None = None) -> dict[str, Found]:
    """The games by name: the project's, or a deployed drive's, and those of the folder `added`.

    As on a board, an app wins over a rule file of the same name.
    """
    root = drive or device_root()
    patterns = ("games/*", "lib/apps/*/app.txt", "engine/*.py", "engine/*.mpy")
    files = {_relative(file, root): file for each in patterns for file in root.glob(each)}
    files |= added_files(added, root)
    apps, games = [], {}
    for path, file in files.items():
        if folder := re.fullmatch(r"lib/apps/(\w+)/app\.txt", path):
            rules = files.get(f"engine/{folder[1]}.py") or files.get(f"engine/{folder[1]}.mpy")
            title, _, rank = file.read_text("utf-8-sig", "replace").strip().partition("\n")
            apps.append((rank.strip().zfill(9), folder[1].replace("_", "-"), title.strip(), rules))
    for _, name, title, rules in sorted(apps):
        if rules:
            games[name] = Found(name, title, rules)
    for name, file_name in sorted(rule_files_among(files).items()):
        if all(name != app[1] for app in apps):
            games[name] = Found(name, file_name[:-4], files[f"games/{file_name}"])
    return games


def added_files(folder: Path | None, root: Path | None = None) -> dict[str, Path]:
    """The files of `--games DIR`, by the paths that they have on a drive like `root`.

    The folder has rule files with their icons, and app folders with their rules modules. It, or
    any folder in it, may also be laid out as the drive is, with games/, engine/ and lib/apps/.
    """
    if folder is None:
        return {}
    try:
        if _is_program(folder):
            raise BadInput(f"--games {folder} is the whole program: name a folder of added games")
        files = dict(_apps(folder))
        for path, file in files.items():
            read_for_board(path, file)
        files |= _rule_files(folder, root or device_root())
    except NotADirectoryError:
        raise BadInput(f"--games {folder} is a file: name the folder that it is in") from None
    except OSError as error:
        raise BadInput(f"--games: cannot read {error.filename}: {error.strerror}") from None
    if not files:
        needs = "it needs a rule file, such as 'My Game.txt', or an app's folder with an app.txt"
        causes = islice(_left_out(folder, list_games(), set()), _CAUSES_TOLD)
        raise BadInput(f"--games {folder} has no games: {'; '.join([needs, *causes])}")
    return files


def files_to_boot(folder: Path | None, root: Path | None = None) -> dict[str, Path]:
    """As `added_files`, and each app must have its code: the shell would look for a rule file."""
    files = added_files(folder, root)
    for path, file in files.items():
        if re.fullmatch(r"lib/apps/\w+/app\.txt", path):
            code = [path.removesuffix("txt") + ending for ending in ("py", "mpy")]
            if not any(each in files or ((root or device_root()) / each).exists() for each in code):
                raise BadInput(f"{file} has no app.py beside it, so the app could not open")
    return files


def unknown_game(text: str, games: Iterable[str], added: Path | None) -> BadInput:
    """The error for a game that is not one of `games`. `added` is the folder of `--games`."""
    folder = name_of(text).replace("-", "_")
    if file := added_files(added).get(f"lib/apps/{folder}/app.txt"):
        return BadInput(
            f"the app {file.parent} is not a game, as it has no rules module: "
            f"that is {folder}.py, beside the app's folder or in engine/"
        )
    return BadInput(f"unknown game {excerpt(text)}: choose from {', '.join(games)}")


def read_for_board(path: str, file: Path) -> bytes:
    """Refuses code, a title or help that a board cannot read. A rule file says so for itself."""
    data = file.read_bytes()
    if _READ_AS_TEXT.fullmatch(path) and not is_utf8(data):
        raise BadInput(f"{file} is not UTF-8: save it again as plain text, in UTF-8")
    return data


def left_out(folder: Path | None) -> Iterator[str]:
    """What to say of all in `--games DIR` that looks meant for a game, and is not used."""
    if folder:
        used = {file.resolve() for file in added_files(folder).values()}
        yield from _left_out(folder, list_games(folder), used)


def _left_out(folder: Path, games: Mapping[str, Found], used: set[Path]) -> Iterator[str]:
    for file in (each for place in _rule_folders(folder) for each in _listing(place)):
        if cause := _why_no_game(file, games) or (file.resolve() not in used and _why_unused(file)):
            yield f"{str(file)!r} is left out, as {cause}"


def expose_added(folder: Path | None) -> None:
    """Let desktop code import the engine modules of `--games DIR`, and of no other such folder."""
    for finder in [each for each in sys.meta_path if isinstance(each, _AddedModules)]:
        sys.meta_path.remove(finder)
        finder.forget()
    if folder:
        finder = _AddedModules(added_files(folder))
        finder.forget()
        sys.meta_path.insert(0, finder)


class _AddedModules(importlib.abc.MetaPathFinder):
    def __init__(self, files: Mapping[str, Path]) -> None:
        self._files = {
            path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
            for path, file in files.items()
            if path.startswith("engine/") and path.endswith(".py")
        }

    def find_spec(self, fullname: str, *_: object, **__: object) -> ModuleSpec | None:
        file = self._files.get(fullname)
        return importlib.util.spec_from_file_location(fullname, file) if file else None

    def forget(self) -> None:
        for name in self._files:
            package, _, child = name.rpartition(".")
            if sys.modules.pop(name, None) and package in sys.modules:
                vars(sys.modules[package]).pop(child, None)


def _relative(file: Path, folder: Path) -> str:
    """The file must be in the folder. `relative_to` would take most of the time to list games."""
    return unicodedata.normalize("NFC", "/".join(file.parts[len(folder.parts) :]))


def _unfit(file: Path) -> str:
    """Why a text file cannot go on a board's drive, if it cannot."""
    if found := _NOT_ON_FAT.search(file.name):
        return f"a board's drive allows no {found[0]!r} in a name"
    if file.stat().st_size > LARGEST_TEXT:
        return f"it is over {LARGEST_TEXT:,} bytes"
    return "" if os.access(file, os.R_OK) else "it cannot be read"


def _why_no_game(file: Path, games: Mapping[str, Found]) -> str:
    """Why a text file is not the game that it is named for, if it is not."""
    if file.suffix.lower() != ".txt" or not file.is_file():
        return ""
    if cause := _unfit(file):
        return cause
    for name in catalogue.rule_files([_relative(file, file.parent)]):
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
    if file.suffix.lower() != ".txt" and file.is_file() and not _unfit(file):
        return "its name does not end in .txt" if _DEAL_LINE.search(file.read_bytes()) else ""
    if file.name == "coaches":
        return "a coach goes in engine/coaches/"
    kinds = {each.name for each in (*file.glob("*.txt"), *file.glob("app.py"))}
    if kinds and "app.txt" not in kinds and file.name != "games" and not _is_program(file):
        return "it has no app.txt. Rule files go beside it, or in its games/"
    return ""


def _is_program(folder: Path) -> bool:
    return (folder / "code.py").is_file() and (folder / "lib" / "palmtop").is_dir()


def _places(folder: Path) -> list[Path]:
    """The folder and those in it, less a copy of the program, such as deploy may have made."""
    inside = [each for each in _listing(folder) if os.access(each, os.R_OK | os.X_OK)]
    return [folder, *(each for each in inside if each.is_dir() and not _is_program(each))]


def _rule_folders(folder: Path) -> list[Path]:
    """Of two rule files with one name, that in the later folder wins."""
    found = [*(place / "games" for place in reversed(_places(folder))), folder]
    return [each for each in found if each.is_dir() and not (each / "app.txt").is_file()]


def _listing(folder: Path) -> list[Path]:
    names = os.listdir(folder)
    if len(names) > MOST_FILES:
        raise BadInput(f"--games: {folder} has more than the limit of {MOST_FILES:,} files")
    return [folder / name for name in sorted(names) if not is_litter(name)]


def _rule_files(folder: Path, root: Path) -> dict[str, Path]:
    """One with the name of a rule file in `root` takes its place, and so its title."""
    ours = catalogue.rule_files([file.name for file in root.glob("games/*")])
    files = {}
    for place in _rule_folders(folder):
        inside = _listing(place)
        beside = {
            _relative(file, place): file for file in inside if file.is_file() and not _unfit(file)
        }
        icons = {
            name_of(key[: -len(catalogue.ICON)]): file
            for key, file in beside.items()
            if key.lower().endswith(catalogue.ICON)
        }
        for name, file_name in catalogue.rule_files(list(beside)).items():
            files[f"games/{ours.setdefault(name, file_name)}"] = beside[file_name]
        for name in icons.keys() & ours.keys():
            files[f"games/{ours[name][:-4]}{catalogue.ICON}"] = icons[name]
        for file in place.glob("art/*.bin"):
            if name_of(file.stem[:-4]) in ours:
                files[f"games/{_relative(file, place)}"] = file
    if len(ours) > catalogue.MOST:
        raise BadInput(f"--games {folder}: the launcher lists {catalogue.MOST} rule files at most")
    return files


def _apps(folder: Path) -> Iterator[tuple[str, Path]]:
    for place in _places(folder):
        apps = [file.parent for file in sorted(place.glob("lib/apps/*/app.txt"))]
        if (place / "app.txt").is_file():
            apps.append(place.resolve())
        if apps or (place == folder and (place / "engine").is_dir()):
            yield from _tree(place / "engine", "engine")
        for app in apps:
            if not _APP_FOLDER.fullmatch(app.name):
                raise BadInput(
                    f"--games: rename {app}: an app's folder has up to 16 small letters, digits "
                    "and _"
                )
            rules = app.with_suffix(".py")
            if _is_taken(app.name, rules.is_file() or (place / "engine" / rules.name).is_file()):
                raise BadInput(f"--games: rename {app}: a part of the program has that name")
            yield from _tree(app, f"lib/apps/{app.name}")
            if rules.is_file():
                yield f"engine/{rules.name}", rules


def _is_taken(name: str, is_game: bool) -> bool:
    """An app may take the place of one of our apps, but not of what they are all built on.

    Nor may a game take that of a tool, whose record it would overwrite.
    """
    root = device_root()
    parts = (root / "engine" / f"{name}.py", root / "engine" / name, root / "lib" / "apps" / name)
    is_app = (root / "lib" / "apps" / name / "app.txt").is_file()
    may_replace = is_app and (parts[0].is_file() or not is_game)
    return name in _SYSTEM_NAMES or (not may_replace and any(map(Path.exists, parts)))


def _tree(folder: Path, on_drive: str) -> Iterator[tuple[str, Path]]:
    for file in sorted(folder.rglob("*")):
        path = f"{on_drive}/{_relative(file, folder)}"
        if file.is_file() and not is_litter(path):
            yield path, file
