"""The folder of `--games DIR`: where each of its files goes on a board's drive."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from pocket_patience.common.board_files import (
    is_litter,
    read_for_board,
    refuse_apps_without_code,
    why_unfit,
)
from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import device_root, expose_engine

expose_engine()

from palmtop import catalogue  # noqa: E402

MOST_FILES = 2000  # in one folder
_APP_FOLDER = re.compile("[a-z][a-z0-9_]{0,15}")
_SYSTEM_NAMES = ("launcher", "calibration", "screen", "restored", "nvm_carried")


def added_files(folder: Path | None, root: Path | None = None) -> dict[str, Path]:
    """The files of `--games DIR`, by the paths that they have on a drive like `root`.

    The folder has rule files with their icons, and app folders with their rules modules. It, or
    any folder in it, may also be laid out as the drive is, with games/, engine/ and lib/apps/.
    """
    if folder is None:
        return {}
    try:
        if is_program(folder):
            raise BadInput(f"--games {folder} is the whole program: name a folder of added games")
        files = dict(_apps(folder))
        for path, file in files.items():
            read_for_board(path, file)
        files |= _rule_files(folder, root or device_root())
    except NotADirectoryError:
        raise BadInput(f"--games {folder} is a file: name the folder that it is in") from None
    except OSError as error:
        raise BadInput(f"--games: cannot read {error.filename}: {error.strerror}") from None
    return files


def files_to_boot(folder: Path | None, root: Path | None = None) -> dict[str, Path]:
    """As `added_files`, and each app must have its code."""
    files = added_files(folder, root)
    refuse_apps_without_code(files, lambda path: ((root or device_root()) / path).exists())
    return files


def relative(file: Path, folder: Path) -> str:
    """The file must be in the folder. `relative_to` would take most of the time to list games."""
    return unicodedata.normalize("NFC", "/".join(file.parts[len(folder.parts) :]))


def is_program(folder: Path) -> bool:
    return (folder / "code.py").is_file() and (folder / "lib" / "palmtop").is_dir()


def rule_folders(folder: Path) -> list[Path]:
    """Of two rule files with one name, that in the later folder wins."""
    found = [*(place / "games" for place in reversed(_places(folder))), folder]
    return [each for each in found if each.is_dir() and not (each / "app.txt").is_file()]


def listing(folder: Path) -> list[Path]:
    names = os.listdir(folder)
    if len(names) > MOST_FILES:
        raise BadInput(f"--games: {folder} has more than the limit of {MOST_FILES:,} files")
    return [folder / name for name in sorted(names) if not is_litter(name)]


def _places(folder: Path) -> list[Path]:
    """The folder and those in it, less a copy of the program, such as deploy may have made."""
    inside = [each for each in listing(folder) if os.access(each, os.R_OK | os.X_OK)]
    return [folder, *(each for each in inside if each.is_dir() and not is_program(each))]


def _rule_files(folder: Path, root: Path) -> dict[str, Path]:
    """One with the name of a rule file in `root` takes its place, and so its title."""
    ours = catalogue.rule_files([file.name for file in root.glob("games/*")])
    files = {}
    for place in rule_folders(folder):
        inside = listing(place)
        beside = {
            relative(file, place): file for file in inside if file.is_file() and not why_unfit(file)
        }
        icons = {
            catalogue.name_of(key[: -len(catalogue.ICON)]): file
            for key, file in beside.items()
            if key.lower().endswith(catalogue.ICON)
        }
        for name, file_name in catalogue.rule_files(list(beside)).items():
            files[f"games/{ours.setdefault(name, file_name)}"] = beside[file_name]
        for name in icons.keys() & ours.keys():
            files[f"games/{ours[name][:-4]}{catalogue.ICON}"] = icons[name]
        for file in place.glob("art/*.bin"):
            if catalogue.name_of(relative(file, file.parent)[: -len("-240.bin")]) in ours:
                files[f"games/{relative(file, place)}"] = file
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
        path = f"{on_drive}/{relative(file, folder)}"
        if file.is_file() and not is_litter(path):
            yield path, file
