"""Carries out a plan, and says what it is doing."""

from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.destination import Destination
from pocket_patience.deploy.plan import PRECIOUS, Plan


def install(target: Destination, plan: Plan) -> None:
    """Writes nothing unless the target is writable and has the room."""
    if target.is_read_only():
        raise target.failure()
    free, cluster = target.space()
    needed = plan.space_needed(cluster)
    if needed > free:
        is_compiled = any(write.path.endswith(".mpy") for write in plan.writes)
        raise BadInput(
            f"not enough space on {target.name}: {-(-needed // 1024):,} KB are needed and "
            f"{free // 1024:,} KB are free. Remove some files"
            + ("" if is_compiled else ", or deploy the modules compiled")
        )
    for path, spare in plan.set_aside.items():
        target.rename(path, spare)
        print(f"kept your {path} as {spare}", flush=True)
    for path in plan.obsolete:
        target.remove(path)
        print(f"removed {path}", flush=True)
    for directory in plan.emptied:
        target.remove_if_empty(directory)
    for directory in plan.directories:
        target.make_directory(directory)
    for count, write in enumerate(plan.writes, 1):
        print(f"[{count}/{len(plan.writes)}] {write.path}", flush=True)
        if write.at is not None:
            target.write(write.path, write.data, write.at)
        elif write.path in PRECIOUS:
            target.replace_keeping(write.path, write.data)
        else:
            target.replace(write.path, write.data)
