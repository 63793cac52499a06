"""Rewrites lib/palmtop/names.txt, for `hardware.modules.claim_names`, which says why.

It lists the names that the most modules share, beyond those of the shell. The list need not
be exact, so run this only after renaming much.
"""

from collections import Counter
from collections.abc import Iterator

from pocket_patience.common.paths import device_root
from pocket_patience.deploy.compiler import bundled_compiler, compiled
from pocket_patience.deploy.program import program_files

COUNT = 800
_PER_LINE = 50  # the pen is sampled between lines
_SHELL = "canvas damage font form form_stack inputs saver prefs scheduler screen shell"
_WANTED = ("lib/apps/", "lib/palmtop/", "engine/")


def names_in(module: bytes) -> Iterator[str]:
    """The identifiers in the table that starts a .mpy file, but for the firmware's commonest."""
    data = iter(module[4:])

    def number() -> int:
        value = 0
        while (byte := next(data)) > 127:
            value = value << 7 | byte & 127
        return value << 7 | byte

    count, _ = number(), number()
    for _ in range(count):
        size, built_in = divmod(number(), 2)
        if not built_in:
            name = bytes(next(data) for _ in range(size + 1))[:-1].decode()
            if name.isidentifier():
                yield name


def main() -> None:
    compiler = bundled_compiler()
    assert compiler, "PyPI's mpy-cross is not installed"
    files = compiled(program_files(device_root(), "pico"), compiler)
    modules = {path: set(names_in(data)) for path, data in files.items() if path.endswith(".mpy")}
    resident = set().union(*(modules[f"lib/palmtop/{name}.mpy"] for name in _SHELL.split()))
    uses = Counter(name for names in modules.values() for name in names)
    wanted = set().union(*(names for path, names in modules.items() if path.startswith(_WANTED)))
    names = sorted(sorted(wanted - resident, key=lambda name: (-uses[name], name))[:COUNT])
    lines = [" ".join(names[at : at + _PER_LINE]) for at in range(0, len(names), _PER_LINE)]
    (device_root() / "lib" / "palmtop" / "names.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
