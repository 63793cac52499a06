"""Works out what must change on a board, without changing anything."""

import itertools
import unicodedata
from binascii import crc32
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pocket_patience.common.board_files import is_litter
from pocket_patience.common.boards import DRIVERS
from pocket_patience.deploy import manifest, releases
from pocket_patience.deploy.compiler import compiled_name, source_name
from pocket_patience.deploy.destination import DIRECTORY, Destination, Stamp, Write
from pocket_patience.deploy.manifest import MANIFEST, Entry
from pocket_patience.deploy.ownership import Ownership, Verdict
from pocket_patience.deploy.program import Program, identity, is_library
from pocket_patience.deploy.settings_file import SETTINGS
from pocket_patience.flash.records import LARGEST_IMAGE, SAVES_FILE, SAVES_SIZE, looks_like_saves

# code.py goes last, so that it never starts without the rest. boot.py takes the drive away from
# the computer at the next reset, so it waits until there is a program that can give it back.
_LAST = {"boot.py": 1, "code.py": 2}
_ENTRY_BYTES = 32  # in a FAT directory

PRECIOUS = (SETTINGS, MANIFEST)  # deploy changes these, and could not make them again

_WHY_SET_ASIDE = {
    Verdict.STALE_EDIT: "ours has changed or gone, so your edit may not work with the rest",
    Verdict.UNREADABLE_EDIT: "a board reads only UTF-8 with no byte order mark",
    Verdict.STRANGER: "it is in the way of the program",
}


class SetAside(NamedTuple):
    path: str
    spare: str
    why: str


@dataclass
class Plan:
    """The steps, in the order of the fields; then what is left as it is."""

    set_aside: list[SetAside] = field(default_factory=list)
    obsolete: dict[str, int] = field(default_factory=dict)
    emptied: list[str] = field(default_factory=list)  # directories that go if they are empty
    folders_set_aside: list[SetAside] = field(default_factory=list)  # unless they have just gone
    directories: list[str] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    unchanged: int = 0
    edits: list[str] = field(default_factory=list)  # the owner's, used in place of ours
    added: list[str] = field(default_factory=list)  # deployed from a maker's clone

    def __bool__(self) -> bool:
        return bool(self.set_aside or self.folders_set_aside or self.obsolete or self.writes)

    def space_needed(self, cluster: int) -> int:
        """Free bytes that the plan needs, counting the whole clusters that files take."""

        def clusters(size: int) -> int:
            return -(-size // cluster)

        # A directory starts with two entries. A name takes one, and one more for each 13 letters.
        entries = Counter(dict.fromkeys(self.directories, 2))
        new_files = [w.path for w in self.writes if not (w.old_size or w.path in self.obsolete)]
        for path in [*self.directories, *new_files]:
            directory, _, name = path.rpartition("/")
            entries[directory] += 1 + -(-len(name) // 13)
        names = sum(clusters(_ENTRY_BYTES * count) for count in entries.values())
        used = most = names - sum(map(clusters, self.obsolete.values()))
        for write in self.writes:
            new, old = clusters((write.at or 0) + len(write.data)), clusters(write.old_size)
            if write.path == MANIFEST:  # a copy of the old lies beside it, and then beside the new
                most = max(most, used + old, used + new)
            elif write.at is None:  # the new file lies beside the old, and maybe a copy of that
                most = max(most, used + new + old * (write.path in PRECIOUS))
            used += new - old
            most = max(most, used)
        return most * cluster


def spare_name(name: str, is_taken: Callable[[str], bool]) -> str:
    """A name under which to keep something that is in the way."""
    names = (f"{name}.kept{count if count > 1 else ''}" for count in itertools.count(1))
    return next(spare for spare in names if not is_taken(spare))


def parents(path: str) -> list[str]:
    """The directories that a path is in, innermost first."""
    names = path.split("/")
    return ["/".join(names[:count]) for count in range(len(names) - 1, 0, -1)]


def make_plan(target: Destination, program: Program, extra: list[Write], saves: bool) -> Plan:
    """Put the program on the target, with the `extra` writes, and a saves file if `saves`."""
    planner = _Planner(target, program)
    plan = planner.plan
    if saves and not _plan_saves(target, plan, deployed_before=planner.listed is not None):
        planner.set_aside(SAVES_FILE)
    planner.make_directories()
    copies = planner.copies(needs_room=bool(plan.writes))
    staying = planner.clear_the_rest()
    plan.writes += planner.between_lists(extra + copies, staying)
    return plan


class _Planner:
    def __init__(self, destination: Destination, program: Program) -> None:
        self.plan = Plan()
        self.listed = destination.read_at_most(MANIFEST, manifest.LARGEST_MANIFEST)
        self._destination, self._program, self._files = destination, program, program.files
        self._entries = manifest.parse(self.listed or b"")
        self._ownership = Ownership(destination, self.listed or b"", program)

    def set_aside(self, path: str, verdict: Verdict = Verdict.STRANGER) -> None:
        size = self._destination.size
        spare = spare_name(path, lambda name: size(name) is not None)
        is_folder = size(path) == DIRECTORY.size
        steps = self.plan.folders_set_aside if is_folder else self.plan.set_aside
        if all(step.path != path for step in steps):
            steps.append(SetAside(path, spare, _WHY_SET_ASIDE[verdict]))

    def make_directories(self) -> None:
        for directory in sorted(_directories(self._files)):
            size = self._destination.size(directory)
            if size != DIRECTORY.size:
                self.plan.directories.append(directory)
                if size is not None:
                    self.set_aside(directory)

    def copies(self, needs_room: bool) -> list[Write]:
        """With `needs_room`, for a saves file, what is to shrink goes before that is written."""
        copies, spellings = [], _spellings(self._destination)
        for path in sorted(self._files, key=lambda path: (_LAST.get(path, 0), path)):
            there = spellings.get(identity(path), [path])
            if not self._clear_other_spellings(path, there):
                continue
            if self._added_in_other_form(path):
                if path.endswith(".py") and self._destination.size(path) is not None:
                    self.plan.edits.append(path)  # the owner's copy, which hides that .mpy
                continue
            data = self._files[path]
            found = self._destination.stamp(path) if path in there else None
            if found == Stamp.of(data):
                self.plan.unchanged += 1
            elif found is None:
                copies.append(Write(path, data))
            elif (verdict := self._ownership.judge(path, found)) is Verdict.OURS:
                if needs_room and len(data) < found.size and "/" in path:
                    self.plan.obsolete[path] = found.size
                    copies.append(Write(path, data))
                else:
                    copies.append(Write(path, data, found.size))
            elif verdict is Verdict.EDIT:
                self.plan.edits.append(path)
            else:
                self.set_aside(path, verdict)
                copies.append(Write(path, data))
        return copies

    def _added_in_other_form(self, path: str) -> bool:
        """Whether an added module has this one's place, as .mpy for .py or the other way round."""
        name = source_name(path)
        other = name if name != path else compiled_name(name)
        return name in self._ownership.added_before and self._destination.size(other) is not None

    def _clear_other_spellings(self, path: str, there: list[str]) -> bool:
        """Of a game's rule files a board uses the first. False if that is to be the owner's."""
        staying = []
        for other in there:
            found = other != path and self._destination.stamp(other)
            if found and self._ownership.judge(other, found) is Verdict.OURS:
                self.plan.obsolete[other] = found.size
            else:
                staying.append(other)
        if staying and staying[0] != path:
            self.plan.edits.append(staying[0])
            return False
        return True

    def clear_the_rest(self) -> set[str]:
        """Clear what the project no longer needs there, and what would hide our files.

        Returns the other listed files, which stay.
        """
        unneeded = {entry.path for entry in self._entries} - {*self._files, *self.plan.obsolete}
        retired = {path for path in unneeded if self._may_go(path)} - set(self.plan.edits)
        in_use = _directories(self._files)
        self.plan.emptied = sorted(_directories(retired) - in_use, reverse=True)
        suspects = retired | set(map(source_name, retired)) | set(_shadows(self._program))
        for path in sorted(suspects - set(self._files) - in_use):
            found = self._destination.stamp(path)
            if not found:
                continue
            verdict = self._ownership.judge(path, found)
            if verdict is Verdict.OURS:
                self.plan.obsolete[path] = found.size
            elif verdict is Verdict.EDIT:
                self.plan.edits.append(path)
            else:
                self.set_aside(path, verdict)
        moved = {step.path for step in self.plan.folders_set_aside}
        staying = {
            path
            for path in unneeded - suspects
            if moved.isdisjoint(parents(path)) and self._destination.size(path) is not None
        }
        self.plan.added = sorted(path for path in staying if not is_library(path))
        return staying

    def between_lists(self, writes: list[Write], staying: set[str]) -> list[Write]:
        """The writes, after a list that names both the old files and the new as ours.

        So an interruption disowns neither. If any were replaced, a list of just the new follows.
        """
        added = self._ownership.added_before & set(map(source_name, [*staying, *self.plan.edits]))
        wanted = {
            entry: crc
            for entry, crc in self._entries.items()
            if entry.path in staying or source_name(entry.path) in added
        }
        for path, data in self._files.items():
            if source_name(path) not in added:  # else ours is not written
                source = self._program.sources.get(source_name(path), data)
                wanted[Entry(path, Stamp.of(data))] = None if source == data else crc32(source)
        added |= self._program.added
        replaced = {write.path for write in writes if write.old_size}
        old = {entry: crc for entry, crc in self._entries.items() if entry.path in replaced}
        listed = self.listed or b""
        first, last = (
            manifest.render(entries, self._program.build.name, releases.CURRENT, added)
            for entries in (old | wanted, wanted)
        )
        before = [Write(MANIFEST, first, len(listed))] if first != listed else []
        return before + writes + ([Write(MANIFEST, last, len(first))] if last != first else [])

    def _may_go(self, path: str) -> bool:
        """A library stays, since an owner's code may import it; but not another board's driver."""
        return self._ownership.is_shipped(path) or (
            is_library(path) and _top_module(path) in DRIVERS
        )


def _directories(paths: Iterable[str]) -> set[str]:
    return {parent for path in paths for parent in parents(path)}


def _spellings(destination: Destination) -> dict[str, list[str]]:
    """The files in games/ by their `identity`, in the order in which a board tries them."""
    names = destination.names("games") if destination.size("games") == DIRECTORY.size else []
    found: dict[str, list[str]] = {}
    # macOS lists an accent apart from its letter, however the drive has it.
    for path in sorted(unicodedata.normalize("NFC", f"games/{name}") for name in names):
        if not is_litter(path):
            found.setdefault(identity(path), []).append(path)
    return found


def _top_module(path: str) -> str:
    """The name by which a file in lib/, or its package, is imported."""
    return path.split("/")[1].partition(".")[0]


def _plan_saves(destination: Destination, plan: Plan, deployed_before: bool) -> bool:
    """Make the saves file or bring it to full size. False if another file has its name.

    It is written first, which is its best chance of lying in one piece on the drive.
    """
    size = destination.size(SAVES_FILE)
    if (
        size is not None
        and 0 <= size <= LARGEST_IMAGE
        and (deployed_before or looks_like_saves(destination.read(SAVES_FILE)))
    ):
        if size < SAVES_SIZE:
            plan.writes.append(Write(SAVES_FILE, bytes(SAVES_SIZE - size), size, at=size))
        return True
    plan.writes.append(Write(SAVES_FILE, bytes(SAVES_SIZE)))
    return size is None


def _shadows(program: Program) -> Iterator[str]:
    """What a board would run or import in place of our files."""
    yield "code.txt"
    for name in program.sources.keys() - map(source_name, program.files):
        if name.endswith("/__init__.py"):  # ours is empty, and so left out
            yield from (name, compiled_name(name))
    for path in program.files:
        name = source_name(path)
        yield name
        if name.endswith(".py") and "/" in name:
            yield name.removesuffix(".py")  # a folder is found before a module
            if name.startswith("lib/"):  # and the drive's top before lib/
                module = _top_module(name)
                yield from (module, f"{module}.py", f"{module}.mpy")
