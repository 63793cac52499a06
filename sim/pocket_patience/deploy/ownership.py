"""Whose a file on a board is: deploy's to replace or remove, or its owner's to keep."""

import codecs
from binascii import crc32
from collections import defaultdict
from enum import Enum, auto

from pocket_patience.common.board_files import TEXT_KINDS, plain_text
from pocket_patience.common.text_input import is_utf8
from pocket_patience.deploy import manifest, releases
from pocket_patience.deploy.compiler import source_name
from pocket_patience.deploy.destination import DIRECTORY, Destination, Stamp
from pocket_patience.deploy.program import Program, identity, is_library, is_rule_file

_LARGEST_TEXT = 1 << 20
_SECTOR = 512


class Verdict(Enum):
    OURS = auto()  # as deploy wrote it, or only saved again
    EDIT = auto()  # made from the very file that is being deployed
    STALE_EDIT = auto()  # made from a version that has changed, or gone
    UNREADABLE_EDIT = auto()  # saved in an encoding that a board does not read
    STRANGER = auto()


class Ownership:
    """Judges by deploy's list on the board, the releases' lists, and the program in hand."""

    def __init__(self, destination: Destination, listed: bytes, program: Program) -> None:
        self._destination, self._program = destination, program
        self._release = manifest.release_of(listed)
        # By a file's source name: the CRC-32 of each source that deploy wrote it from.
        self._bases: defaultdict[str, set[int]] = defaultdict(set)
        self._written = set()
        added = manifest.added_in(listed)
        # What an earlier --games put there, and this one does not bring again.
        again = set(map(identity, program.added))
        self.added_before = {path for path in added if identity(path) not in again}
        for entry, source_crc in manifest.parse(listed).items():
            name, base = source_name(entry.path), source_crc or entry.stamp.crc
            if name in added or not self._was_a_makers(name) or base in self._current(name):
                self._bases[name].add(base)
                self._written.add(entry)

    def is_shipped(self, path: str) -> bool:
        """Whether the program or any release has a file of this name, compiled or not."""
        name = source_name(path)
        return self._program.has(name) or bool(self._released(name))

    def judge(self, path: str, found: Stamp) -> Verdict:
        if found == DIRECTORY:
            return Verdict.STRANGER
        if source_name(path) in self.added_before or self._is_unedited_copy(path, found):
            return Verdict.EDIT
        versions = self._current(path) | self._released(path) | self._bases[path]
        versions |= {stamp.crc for written, stamp in self._written if written == path}
        if found.crc in versions or self._is_cut_short(path, found):
            return Verdict.OURS
        is_text = path.endswith(TEXT_KINDS) and found.size <= _LARGEST_TEXT
        data = self._destination.read(path) if is_text else b""
        if is_text and versions & _crcs_however_saved(data):
            return Verdict.OURS
        if is_rule_file(path):  # it needs no other file to be just so, and a mistake harms none
            return Verdict.EDIT
        if not is_text:
            return Verdict.STRANGER
        if "/" not in path or not self._bases[path]:  # another code.py is another program
            return Verdict.STRANGER
        if self._has_changed(path):
            return Verdict.STALE_EDIT
        return Verdict.EDIT if _board_can_read(path, data) else Verdict.UNREADABLE_EDIT

    def _was_a_makers(self, name: str) -> bool:
        """Whether an earlier release deployed it from a clone to which it had been added."""
        shipped = releases.shipped().get(self._release)
        if shipped is None or self._release == releases.CURRENT:
            return False
        return name not in shipped and not is_library(name)

    def _current(self, name: str) -> set[int]:
        forms = (self._program.sources.get(name), self._program.files.get(name))
        return {crc for data in forms if data is not None for crc in _crcs_however_saved(data)}

    def _released(self, name: str) -> set[int]:
        return {files[name] for files in releases.shipped().values() if name in files}

    def _has_changed(self, name: str) -> bool:
        bases = self._bases[name]
        if self._release == "1.1":  # it left every edit in place, so this may be one of 1.0's file
            bases = bases | self._released(name)
        return not bases <= self._current(name)

    def _is_unedited_copy(self, path: str, found: Stamp) -> bool:
        """Today's source, which the owner has put beside the compiled module in order to edit."""
        source = self._program.sources.get(path)
        return (
            source is not None
            and found == Stamp.of(source)
            and path not in self._program.files
            and bool(self._bases[path])
            and all(entry.path != path for entry in self._written)
        )

    def _is_cut_short(self, path: str, found: Stamp) -> bool:
        """By a power loss. A text that only lacks its last lines is taken for an edit."""
        data = self._program.files.get(path, self._program.sources.get(path))
        if data is None or not self._bases[source_name(path)]:
            return False
        start = data[: found.size]
        may_be_edit = is_rule_file(path) or (path.endswith(TEXT_KINDS) and start.endswith(b"\n"))
        return found == Stamp.of(start) and not (may_be_edit and found.size % _SECTOR)


def _crcs_however_saved(text: bytes) -> set[int]:
    """As it is, as we write it, and as a Windows clone has it."""
    plain = plain_text(text)
    return {crc32(text), crc32(plain), crc32(plain.replace(b"\n", b"\r\n"))}


def _board_can_read(path: str, data: bytes) -> bool:
    return is_utf8(data) and not (path.endswith(".py") and data.startswith(codecs.BOM_UTF8))
