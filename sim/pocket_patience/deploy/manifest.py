"""The list, kept on the board, of the files that deploy wrote there."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pocket_patience.deploy.destination import Stamp

MANIFEST = "pocket-patience.lst"
LARGEST_MANIFEST = 200_000

_TITLE = (
    "# Format 2. The files that pocket-patience deploy wrote: CRC-32, size, path, "
    "and the CRC-32 of a compiled file's source.\n"
)
# A damaged list must not lead outside the program's own places. Format 1 had no last column.
_ENTRY = re.compile(
    r"([0-9a-f]{8}) (\d{1,9}) "
    r"(\w+\.py|(?:engine|games|hardware|lib)(?:/(?! *\.)[^/\\:]+?)+)"
    r"(?: ([0-9a-f]{8}))?",
    re.ASCII,
)


class Entry(NamedTuple):
    path: str
    stamp: Stamp


# With each entry goes the CRC-32 of its source, if it is compiled or condensed.
Entries = dict[Entry, int | None]


def parse(data: bytes) -> Entries:
    """Each path with each content that is ours. Lines that make no sense are left out."""
    entries: Entries = {}
    for line in data.decode(errors="replace").splitlines():
        if found := _ENTRY.fullmatch(line.strip()):
            crc, size, path, source = found.groups()
            entry = Entry(path, Stamp(int(size), int(crc, 16)))
            entries[entry] = int(source, 16) if source else None
    return entries


def board_of(data: bytes) -> str | None:
    """The board that the files were chosen for, if the list says."""
    found = re.search(rb"^# Board: ([\w-]+)", data, re.MULTILINE)
    return found[1].decode() if found else None


def added_in(data: bytes) -> set[str]:
    """The sources that came from `--games`."""
    return set(re.findall(r"^# Added: (.+?)\r?$", data.decode(errors="replace"), re.MULTILINE))


def release_of(data: bytes) -> str:
    """The release that wrote the list. The first two did not say."""
    if found := re.search(rb"^# Release: ([\d.]+)", data, re.MULTILINE):
        return found[1].decode()
    return "1.0" if b"# Format 1." in data else "1.1"


def render(
    entries: Entries,
    board: str | None = None,
    release: str | None = None,
    added: Iterable[str] = (),
) -> bytes:
    lines = (
        f"{stamp.crc:08x} {stamp.size} {path}" + ("\n" if source is None else f" {source:08x}\n")
        for (path, stamp), source in sorted(entries.items())
    )
    facts = {"Board": board, "Release": release}
    head = "".join(f"# {name}: {value}\n" for name, value in facts.items() if value)
    head += "".join(f"# Added: {path}\n" for path in sorted(added))
    return (_TITLE + head + "".join(lines)).encode()
