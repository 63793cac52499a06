"""Finds the apps and the games on the drive.

An app is a folder of lib/apps with an app.txt: its title, then its rank. A rule file is
games/Title.txt. Where two come to one name, an app wins, and then the first in sorted order.
"""

import os
from binascii import crc32

GAMES = "/games"
ICON = ".icon.txt"
MOST = 100  # rule files, which a Pico has the heap to list
_TOOLS = 50  # the lowest rank of an app that is not a game
_APPS = __file__.rsplit("/", 2)[0] + "/apps"
_LAST_RANK = 99
_NOT_GAMES = ("", "launcher", "readme", "read-me", "license", "licence")


def name_of(title: str) -> str:
    """What saves and scripts call a game: "Will o' the Wisp" is will-o-the-wisp."""
    if len(title.encode()) != len(title):  # an accented letter, say, goes by its number
        title = title.replace("\u2019", "")
        title = "".join([each if each <= "~" else "%x" % ord(each) for each in title])
    title = title.lower().replace("'", "").replace(".", "").replace("_", " ").replace("-", " ")
    return "-".join(title.split())


def record_name(name: str) -> str:
    """What the store calls a rule file's game: never what it calls an app or its own records.

    It has 16 characters for a name, so a long one ends in a checksum of the whole.
    """
    if len(name) > 15:
        name = "%s%06x" % (name[:9], crc32(name.encode()) & 0xFFFFFF)
    return "+" + name


def rule_files(files: list[str]) -> dict[str, str]:
    """Those of a folder's files that are rule files, by their games' names."""
    found: dict[str, str] = {}
    for file in sorted(files):
        small = file.lower()
        if (
            small.endswith(".txt")
            and not small.endswith(ICON)
            and file[0] not in ".~"
            and "\t" not in file
            and "\n" not in file
        ):
            name = name_of(file[:-4])
            if name not in found and name not in _NOT_GAMES and len(found) < MOST:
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


def installed(page: int, size: int) -> tuple[int, int, list[tuple[int, str, str, str]]]:
    """A page's number, the count of pages, and the rank, name, title and icon of each on the page.

    The first page follows the last. Only a rule file has an icon here: the file of a typed one,
    or else its title, which is the name of a built one.
    """
    beside = _files(GAMES)
    files = rule_files(beside)
    apps = []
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
    apps.sort()
    before, names = len([app for app in apps if app[0] < _TOOLS]), sorted(files)
    count = len(apps) + len(names)
    pages = (count + size - 1) // size
    page %= pages
    found = []
    for index in range(page * size, min(page * size + size, count)):
        if 0 <= index - before < len(names):
            name = names[index - before]
            title = files[name][:-4]
            typed = title.lower() + ICON
            icons = [each for each in beside if len(each) == len(typed) and each.lower() == typed]
            found.append((_TOOLS - 1, name, title, icons[0] if icons else title))
        else:
            found.append(apps[index if index < before else index - len(names)])
    return page, pages, found


def games() -> list[tuple[str, str, str]]:
    """Each game's name, its title, and the name of its record in the store."""
    return [
        (name, title, record_name(name) if icon else name)
        for rank, name, title, icon in installed(0, 2 * MOST)[2]
        if rank < _TOOLS
    ]
