"""Works out what must change on a board, without changing anything."""

import itertools
from binascii import crc32
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from pocket_patience.deploy import manifest
from pocket_patience.deploy.compiler import compiled_name, source_name
from pocket_patience.deploy.destination import DIRECTORY, Destination, Stamp
from pocket_patience.deploy.manifest import MANIFEST, Entry
from pocket_patience.flash.records import LARGEST_IMAGE, SAVES_FILE, SAVES_SIZE, looks_like_saves

# code.py goes last, so that it never starts without the rest. boot.py takes the drive away from
# the computer at the next reset, so it waits until there is a program that can give it back.
_LAST = {"boot.py": 1, "code.py": 2}

SETTINGS = "settings.toml"
PRECIOUS = (SETTINGS, MANIFEST)  # deploy changes these, and could not make them again


@dataclass
class Write:
    """Bytes for a file that now has `old_size`. With `at`, they go into it at that place."""

    path: str
    data: bytes
    old_size: int = 0
    at: int | None = None


@dataclass
class Plan:
    """The steps, in the order of the fields."""

    set_aside: dict[str, str] = field(default_factory=dict)
    obsolete: dict[str, int] = field(default_factory=dict)
    emptied: list[str] = field(default_factory=list)  # directories that go if they are empty
    directories: list[str] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    unchanged: int = 0
    owners_modules: list[str] = field(default_factory=list)  # they stay, and run in place of ours

    def __bool__(self) -> bool:
        return bool(self.set_aside or self.obsolete or self.writes)

    def space_needed(self, cluster: int) -> int:
        """Free bytes that the plan needs, counting the whole clusters that files take."""

        def clusters(size: int) -> int:
            return -(-size // cluster)

        # A file's long name takes up to 96 bytes in its directory.
        names = len(self.directories) + clusters(96 * sum(not w.old_size for w in self.writes))
        used = most = names - sum(map(clusters, self.obsolete.values()))
        for write in self.writes:
            new, old = clusters((write.at or 0) + len(write.data)), clusters(write.old_size)
            if write.at is None:  # the new file lies beside the old, and maybe a copy of that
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
    return [str(parent) for parent in PurePosixPath(path).parents][:-1]


def make_plan(
    target: Destination,
    files: dict[str, bytes],
    extra: list[Write],
    saves: bool,
    sources: Mapping[str, bytes] | None = None,
    board: str | None = None,
) -> Plan:
    """Put `files` on the target, with the `extra` writes, and a saves file if `saves`.

    `sources` are what the compiled ones among the files were made from, for this `board`.
    """
    planner = _Planner(target, files, sources or {})
    plan = planner.plan
    if saves and not _plan_saves(target, plan, deployed_before=planner.listed is not None):
        planner.set_aside(SAVES_FILE)
    planner.make_directories()
    copies = planner.copies()
    planner.clear_the_rest()
    plan.writes += planner.between_lists(extra + copies, board)
    return plan


class _Planner:
    def __init__(
        self, destination: Destination, files: dict[str, bytes], sources: Mapping[str, bytes]
    ) -> None:
        self.plan = Plan()
        self.listed = destination.read_at_most(MANIFEST, manifest.LARGEST_MANIFEST)
        self._destination, self._files, self._sources = destination, files, sources
        self._ours = manifest.parse(self.listed or b"")
        self._our_paths = {entry.path for entry in self._ours}

    def set_aside(self, path: str) -> None:
        size = self._destination.size
        self.plan.set_aside[path] = spare_name(path, lambda spare: size(spare) is not None)

    def make_directories(self) -> None:
        for directory in sorted({parent for path in self._files for parent in parents(path)}):
            size = self._destination.size(directory)
            if size != DIRECTORY.size:
                self.plan.directories.append(directory)
                if size is not None:
                    self.set_aside(directory)

    def copies(self) -> list[Write]:
        copies = []
        for path in sorted(self._files, key=lambda path: (_LAST.get(path, 0), path)):
            data, found = self._files[path], self._destination.stamp(path)
            if found == Stamp.of(data):
                self.plan.unchanged += 1
            elif found is None:
                copies.append(Write(path, data))
            elif self._is_ours(path, found):
                copies.append(Write(path, data, found.size))
            elif self._is_owners_module(path, found):
                self.plan.owners_modules.append(path)
            else:
                self.set_aside(path)
                copies.append(Write(path, data))
        return copies

    def clear_the_rest(self) -> None:
        """What an earlier deploy wrote and this one does not, and what would hide our files."""
        kept = set(self._files)
        in_use = {parent for path in kept for parent in parents(path)}
        unused = {parent for path in self._our_paths for parent in parents(path)} - in_use
        self.plan.emptied = sorted(unused, reverse=True)
        for path in sorted((self._our_paths | set(_shadows(self._files))) - kept):
            found = self._destination.stamp(path)
            if not found:
                continue
            if self._is_ours(path, found):
                self.plan.obsolete[path] = found.size
            elif compiled_name(path) in self._files and self._is_owners_module(path, found):
                self.plan.owners_modules.append(path)
            else:
                self.set_aside(path)

    def between_lists(self, writes: list[Write], board: str | None) -> list[Write]:
        """The writes, after a list that names both the old files and the new as ours.

        So an interruption disowns neither. If any were replaced, a list of just the new follows.
        """
        made_from = {compiled_name(path): crc32(data) for path, data in self._sources.items()}
        wanted = {
            Entry(path, Stamp.of(data)): made_from.get(path) for path, data in self._files.items()
        }
        replaced = {write.path for write in writes if write.old_size}
        both = {entry: crc for entry, crc in self._ours.items() if entry.path in replaced} | wanted
        listed = self.listed or b""
        first, last = manifest.render(both, board), manifest.render(wanted, board)
        before = [Write(MANIFEST, first, len(listed))] if first != listed else []
        return before + writes + ([Write(MANIFEST, last, len(first))] if last != first else [])

    def _is_ours(self, path: str, found: Stamp) -> bool:
        """Listed, or cut short by a power loss; or, with no list, the source being deployed."""
        data = self._files.get(path, self._sources.get(path))
        if data is not None and path in self._our_paths and found == Stamp.of(data[: found.size]):
            return True
        if data is not None and not self._ours:
            return found == Stamp.of(data)
        return (path, found) in self._ours

    def _is_owners_module(self, path: str, found: Stamp) -> bool:
        """Before the first deploy, a file of the same name is a stranger's, not an edit of ours."""
        is_module = path.endswith(".py") and "/" in path and found != DIRECTORY
        return is_module and not self._our_paths.isdisjoint({path, compiled_name(path)})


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


def _shadows(files: dict[str, bytes]) -> Iterator[str]:
    """Files that a board would run or import in place of ours."""
    yield "code.txt"
    for path in files:
        if path.endswith(".mpy"):
            yield source_name(path)
        if path.startswith("lib/"):
            module = path.split("/")[1].partition(".")[0]
            yield from (module, f"{module}.py", f"{module}.mpy")
