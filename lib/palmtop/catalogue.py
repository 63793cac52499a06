"""Finds the apps and the games on the drive.

An app is a folder of lib/apps with an app.txt: its title, then its rank. A rule file is
games/Title.txt. Where two come to one name, an app wins, and then the first in sorted order.
"""

import os

GAMES = "/games"
TOOLS = 50  # the lowest rank of an app that is not a game
_APPS = __file__.rsplit("/", 2)[0] + "/apps"
_LAST_RANK = 99
_NOT_GAMES = " launcher readme read-me license licence "


def name_of(title: str) -> str:
    """What saves and scripts call a game: "Will o' the Wisp" is will-o-the-wisp."""
    if len(title.encode()) != len(title):  # an accented letter, say, goes by its number
        title = title.replace("\u2019", "")
        title = "".join([each if each <= "~" else "%x" % ord(each) for each in title])
    title = title.lower().replace("'", "").replace(".", "").replace("_", " ").replace("-", " ")
    return "-".join(title.split())


def rule_files(files: list[str]) -> dict[str, str]:
    """Those of a folder's files that are rule files, by their games' names."""
    found: dict[str, str] = {}
    for file in sorted(files):
        if file[-4:].lower() == ".txt" and file[0] not in ".~" and "\n" not in file:
            name = name_of(file[:-4])
            if name and name not in found and f" {name} " not in _NOT_GAMES:
                found[name] = file
    return found


def _files(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def rule_file(name: str) -> str:
    """The path of a game's rule file. Empty if there is none, or if an app has that name."""
    file = rule_files(_files(GAMES)).get(name)
    if not file or "app.txt" in _files(f"{_APPS}/{name.replace('-', '_')}"):
        return ""
    return f"{GAMES}/{file}"


def installed() -> list[tuple[int, str, str, str]]:
    """The rank, name, title and rule file of each, in the launcher's order. An app has no file."""
    apps = []
    files = rule_files(_files(GAMES))
    for folder in [name for name in os.listdir(_APPS) if "." not in name]:
        try:
            with open(f"{_APPS}/{folder}/app.txt", "rb") as file:
                text = file.read(100).decode().replace("\ufeff", "").strip()
        except (OSError, UnicodeError):
            continue
        title, _, rank = text.partition("\n")
        rank, name = rank.strip(), folder.replace("_", "-")
        title = " ".join(title.split()) or folder
        apps.append((int(rank) if rank.isdigit() else _LAST_RANK, name, title, ""))
        files.pop(name.lower(), None)
    return sorted(apps + [(TOOLS - 1, name, path[:-4], path) for name, path in files.items()])


def games() -> list[tuple[str, str, str]]:
    """Each game's name, its title, and the name of its record in the store."""
    from palmtop.switcher import record_name

    return [
        (name, title, record_name(name) if file else name)
        for rank, name, title, file in installed()
        if rank < TOOLS
    ]
