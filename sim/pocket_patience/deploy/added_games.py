"""Finds the games that an owner added to the first release, among the files that it deployed."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from pocket_patience.deploy.destination import Destination

_LARGEST_MODULE = 1 << 20


def added_files(destination: Destination, dropped: Collection[str]) -> set[str]:
    """Of the files that the program has `dropped`, those of a whole app, and all that it names.

    A name is looked for as a word, which finds it in source, in compiled code and in a string.
    """
    manifests = {path for path in dropped if re.fullmatch(r"lib/apps/[^/]+/app\.txt", path)}
    folders = tuple(path.removesuffix("app.txt") for path in manifests)
    waiting = [path for path in dropped if path.startswith(folders)]
    found = set(waiting)
    while waiting:
        path = waiting.pop()
        if path.endswith((".py", ".mpy")):
            words = set(re.findall(rb"\w+", destination.read_at_most(path, _LARGEST_MODULE) or b""))
            named = {other for other in dropped if _name_of(other) in words} - found
            waiting += named
            found |= named
    return found


def _name_of(path: str) -> bytes | None:
    """The word by which an app would import a rules module, a coach or a library."""
    file = PurePosixPath(path)
    if path.startswith("lib/adafruit_"):
        return PurePosixPath(file.parts[1]).stem.encode()
    return file.stem.encode() if path.startswith("engine/") else None
