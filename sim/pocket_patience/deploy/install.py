"""Carries out a plan, and says what it is doing."""

from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.plan import Plan, parents
from pocket_patience.deploy.target import Target


def install(target: Target, plan: Plan) -> None:
    """Writes nothing unless the target is writable and has the room."""
    if target.is_read_only():
        raise target.failure()
    free, cluster = target.space()
    needed = plan.space_needed(cluster)
    if needed > free:
        raise BadInput(
            f"not enough space on {target.name}: {-(-needed // 1024):,} KB are needed and "
            f"{free // 1024:,} KB are free. Remove some files"
        )
    for path, spare in plan.set_aside.items():
        target.rename(path, spare)
        print(f"kept your {path} as {spare}", flush=True)
    for path in plan.obsolete:
        target.remove(path)
        print(f"removed {path}", flush=True)
    for directory in plan.directories:
        target.make_directory(directory)
    # Folders that the removals have emptied go too, innermost first.
    in_use = {parent for write in plan.writes for parent in parents(write.path)}
    for directory in sorted({p for path in plan.obsolete for p in parents(path)} - in_use)[::-1]:
        target.remove_if_empty(directory)
    for count, write in enumerate(plan.writes, 1):
        print(f"[{count}/{len(plan.writes)}] {write.path}", flush=True)
        target.write(write.path, write.data, write.at)
