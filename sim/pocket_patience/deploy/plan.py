"""Works out what must change on a board, without changing anything."""

import itertools
from binascii import crc32
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from pocket_patience.deploy import manifest
from pocket_patience.deploy.compiler import compiled_name, source_name
from pocket_patience.deploy.manifest import MANIFEST, Entry
from pocket_patience.deploy.target import DIRECTORY, Stamp, Target
from pocket_patience.flash.records import LARGEST_IMAGE, SAVES_FILE, SAVES_SIZE, looks_like_saves

# code.py goes last, so that it never starts without the rest. boot.py takes the drive away from
# the computer at the next reset, so it waits until there is a program that can give it back.
_LAST = {"boot.py": 1, "code.py": 2}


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

        growth = sum(
            max(0, clusters((write.at or 0) + len(write.data)) - clusters(write.old_size))
            for write in self.writes
        )
        # A file's long name takes up to 96 bytes in its directory.
        names = len(self.directories) + clusters(96 * sum(not w.old_size for w in self.writes))
        return (growth + names - sum(map(clusters, self.obsolete.values()))) * cluster


def spare_name(name: str, is_taken: Callable[[str], bool]) -> str:
    """A name under which to keep something that is in the way."""
    names = (f"{name}.kept{count if count > 1 else ''}" for count in itertools.count(1))
    return next(spare for spare in names if not is_taken(spare))


def parents(path: str) -> list[str]:
    """The directories that a path is in, innermost first."""
    return [str(parent) for parent in PurePosixPath(path).parents][:-1]


def make_plan(
    target: Target,
    files: dict[str, bytes],
    extra: list[Write],
    saves: bool,
    sources: Mapping[str, bytes] | None = None,
) -> Plan:
    """Put `files` on the target, with the `extra` writes, and a saves file if `saves`.

    `sources` are what the compiled ones among the files were made from.
    """
    plan = Plan()
    listed = target.read_at_most(MANIFEST, manifest.LARGEST_MANIFEST)
    ours = manifest.parse(listed or b"")
    our_paths = {path for path, _ in ours}

    def set_aside(path: str) -> None:
        plan.set_aside[path] = spare_name(path, lambda spare: target.size(spare) is not None)

    def is_owners_module(path: str, found: Stamp) -> bool:
        """Before the first deploy, a file of the same name is a stranger's, not an edit of ours."""
        is_module = path.endswith(".py") and "/" in path and found != DIRECTORY
        return is_module and not our_paths.isdisjoint({path, compiled_name(path)})

    if saves and not _plan_saves(target, plan, deployed_before=listed is not None):
        set_aside(SAVES_FILE)
    for directory in sorted({parent for path in files for parent in parents(path)}):
        size = target.size(directory)
        if size != DIRECTORY.size:
            plan.directories.append(directory)
            if size is not None:
                set_aside(directory)

    copies = []
    for path, data in sorted(files.items(), key=lambda file: (_LAST.get(file[0], 0), file[0])):
        found = target.stamp(path)
        if found == Stamp.of(data):
            plan.unchanged += 1
        elif found is None:
            copies.append(Write(path, data))
        # The start of the new file is what a deploy that was interrupted leaves.
        elif (path, found) in ours or (path in our_paths and found == Stamp.of(data[: found.size])):
            copies.append(Write(path, data, found.size))
        elif is_owners_module(path, found):
            plan.owners_modules.append(path)
        else:
            set_aside(path)
            copies.append(Write(path, data))

    for path in sorted((our_paths | set(_shadows(files))) - set(files)):
        found = target.stamp(path)
        if found and (path, found) in ours:
            plan.obsolete[path] = found.size
        elif found and compiled_name(path) in files and is_owners_module(path, found):
            plan.owners_modules.append(path)
        elif found:
            set_aside(path)

    # The list comes first and still names what is about to be replaced, so that after an
    # interruption both the old and the new files are known to be ours.
    made_from = {compiled_name(path): crc32(data) for path, data in (sources or {}).items()}
    wanted = {Entry(path, Stamp.of(data)): made_from.get(path) for path, data in files.items()}
    replaced = {write.path for write in copies if write.old_size}
    if copies or our_paths != set(files) or not wanted.items() <= ours.items():
        entries = {entry: ours[entry] for entry in ours if entry.path in replaced} | wanted
        plan.writes.append(Write(MANIFEST, manifest.render(entries), len(listed or b"")))
    plan.writes += extra + copies
    return plan


def _plan_saves(target: Target, plan: Plan, deployed_before: bool) -> bool:
    """Make the saves file or bring it to full size. False if another file has its name.

    It is written first, which is its best chance of lying in one piece on the drive.
    """
    size = target.size(SAVES_FILE)
    if (
        size is not None
        and 0 <= size <= LARGEST_IMAGE
        and (deployed_before or looks_like_saves(target.read(SAVES_FILE)))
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
