"""Carries out a plan, and says what it is doing."""

from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.destination import Destination
from pocket_patience.deploy.plan import PRECIOUS, Plan


def install(destination: Destination, plan: Plan) -> None:
    """Writes nothing unless the destination is writable and has the room."""
    if destination.is_read_only():
        raise destination.failure()
    free, cluster = destination.space()
    needed = plan.space_needed(cluster)
    if needed > free:
        raise BadInput(
            f"not enough space on {destination.name}: {-(-needed // 1024):,} KB are needed and "
            f"{free // 1024:,} KB are free. Remove some files"
        )
    for path, spare in plan.set_aside.items():
        destination.rename(path, spare)
        print(f"kept your {path} as {spare}", flush=True)
    for path in plan.obsolete:
        destination.remove(path)
        print(f"removed {path}", flush=True)
    for directory in plan.emptied:
        destination.remove_if_empty(directory)
    for directory in plan.directories:
        destination.make_directory(directory)
    for count, write in enumerate(plan.writes, 1):
        print(f"[{count}/{len(plan.writes)}] {write.path}", flush=True)
        if write.at is not None:
            destination.write(write.path, write.data, write.at)
        elif write.path in PRECIOUS:
            destination.replace_keeping(write.path, write.data)
        else:
            destination.replace(write.path, write.data)
