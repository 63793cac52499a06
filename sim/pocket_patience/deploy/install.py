"""Carries out a plan, and says what it is doing."""

from tqdm import tqdm

from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.backups import note_nvm_waiting
from pocket_patience.deploy.destination import Destination, Write
from pocket_patience.deploy.manifest import MANIFEST
from pocket_patience.deploy.plan import PRECIOUS, Plan, SetAside
from pocket_patience.flash import SAVES_FILE


def install(target: Destination, plan: Plan, leaves_nvm: bool) -> None:
    """Writes nothing unless the target is writable and has the room.

    `leaves_nvm` says that the board has so far saved in nvm, and will now use its saves file.
    """
    if target.is_read_only():
        raise target.failure()
    free, cluster = target.space()
    needed = plan.space_needed(cluster)
    if needed > free:
        is_compiled = any(write.path.endswith(".mpy") for write in plan.writes)
        raise BadInput(
            f"not enough space on {target.name}: {-(-needed // 1024):,} KB are needed and "
            f"{free // 1024:,} KB are free. Remove some files, but not {SAVES_FILE}"
            + ("" if is_compiled else ", or deploy the modules compiled")
        )
    _set_aside(target, plan.set_aside)
    for path in plan.obsolete:
        target.remove(path)
    for directory in plan.emptied:
        target.remove_if_empty(directory)
    _set_aside(target, [step for step in plan.folders_set_aside if target.size(step.path)])
    for directory in plan.directories:
        target.make_directory(directory)
    for write in plan.writes:
        if write.path == SAVES_FILE:
            _write(target, write)
    if leaves_nvm:  # at once, as a second try could not tell once boot.py is there too
        note_nvm_waiting(target)
    rest = [write for write in plan.writes if write.path != SAVES_FILE]
    # With disable=None the bar is drawn only on a terminal.
    with tqdm(rest, unit=" files", leave=False, disable=None) as writes:
        for write in writes:
            _write(target, write)


def _write(target: Destination, write: Write) -> None:
    if write.at is not None:
        target.write(write.path, write.data, write.at)
    elif write.path in PRECIOUS:
        target.replace_keeping(write.path, write.data, make_room=write.path == MANIFEST)
    else:
        target.replace(write.path, write.data)


def _set_aside(target: Destination, steps: list[SetAside]) -> None:
    for path, spare, why in steps:
        target.rename(path, spare)
        print(f"kept your {path} as {spare}: {why}", flush=True)
