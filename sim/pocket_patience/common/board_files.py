"""Which of a computer's files can go on a board's drive, and in what form."""

import codecs
import os
import re
from collections.abc import Callable, Collection
from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.common.text_input import is_utf8

TEXT_KINDS = (".py", ".txt")
LARGEST_TEXT = 65_536  # far more than the reader takes, which says so itself
_NOT_ON_FAT = re.compile(r'["*:<>?|\\\x00-\x1f\x7f\ud800-\udfff]')
_LITTER = re.compile(
    r"(^|/)\.|/__pycache__/|(\.(pyi|pyc|md|bak|orig|rej)|~|/thumbs\.db|/desktop\.ini)$",
    re.IGNORECASE,
)
_READ_AS_TEXT = re.compile(r".*\.py|lib/apps/\w+/(app|help)\.txt")


def is_litter(path: str) -> bool:
    """Whether a path on the drive is one that editors, Python or a desktop leave about."""
    return bool(_LITTER.search(path))


def why_unfit(file: Path) -> str:
    """Why a text file cannot go on a board's drive, if it cannot."""
    if found := _NOT_ON_FAT.search(file.name):
        return f"a board's drive allows no {found[0]!r} in a name"
    if file.stat().st_size > LARGEST_TEXT:
        return f"it is over {LARGEST_TEXT:,} bytes"
    return "" if os.access(file, os.R_OK) else "it cannot be read"


def plain_text(data: bytes) -> bytes:
    """Without a byte order mark, and with a line feed alone at the end of each line."""
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def read_for_board(path: str, file: Path) -> bytes:
    """A file as a board gets it. Refuses code, a title or help that a board could not read.

    A rule file says so for itself.
    """
    data = file.read_bytes()
    if _READ_AS_TEXT.fullmatch(path) and not is_utf8(data):
        raise BadInput(f"{file} is not UTF-8: save it again as plain text, in UTF-8")
    return plain_text(data) if path.endswith(TEXT_KINDS) else data


def refuse_apps_without_code(paths: Collection[str], on_drive: Callable[[str], bool]) -> None:
    """The shell would list such an app, and then look for a rule file of its name."""
    for path in paths:
        if re.fullmatch(r"lib/apps/\w+/app\.txt", path):
            code = [path.removesuffix("txt") + ending for ending in ("py", "mpy")]
            if not any(each in paths or on_drive(each) for each in code):
                raise BadInput(f"{path} has no app.py beside it, so the app could not open")
