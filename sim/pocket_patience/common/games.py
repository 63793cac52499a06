"""The games on this computer, by name: the project's own, and those that `--games DIR` adds."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from pocket_patience.common.errors import BadInput
from pocket_patience.common.games_folder import added_files, relative
from pocket_patience.common.paths import device_root, expose_engine
from pocket_patience.common.text_input import excerpt

expose_engine()

from palmtop import catalogue  # noqa: E402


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
    files = {relative(file, root): file for each in patterns for file in root.glob(each)}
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


def unknown_game(text: str, games: Iterable[str], added: Path | None) -> BadInput:
    """The error for a game that is not one of `games`. `added` is the folder of `--games`."""
    folder = name_of(text).replace("-", "_")
    if file := added_files(added).get(f"lib/apps/{folder}/app.txt"):
        return BadInput(
            f"the app {file.parent} is not a game, as it has no rules module: "
            f"that is {folder}.py, beside the app's folder or in engine/"
        )
    return BadInput(f"unknown game {excerpt(text)}: choose from {', '.join(games)}")
