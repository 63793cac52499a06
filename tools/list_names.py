"""Rewrites the lists in lib/palmtop/ for `hardware.modules.claim_names`, which says why.

names.txt has the names that apps bring, beyond those of the shell, with tabs between them, and
calc-names.txt those that only Calc's apps bring. The lists need not be exact, so run this only
after adding or renaming much.
"""

from collections.abc import Iterator

from pocket_patience.common.paths import device_root
from pocket_patience.deploy.compiler import bundled_compiler, compiled
from pocket_patience.deploy.program import program_files

_PER_LINE = 64  # the pen is sampled between lines
_SHELL = "canvas damage font form form_stack inputs saver prefs scheduler screen shell"
_WANTED = ("lib/apps/", "lib/palmtop/", "engine/")
_SELDOM = ("lib/palmtop/resume", "engine/migration", "engine/coaches/plain")
_CALC = ("equations", "calculator", "text_field", "keyboard")


def names_in(module: bytes) -> Iterator[str]:
    """The names in the table that starts a .mpy file, but for the firmware's commonest."""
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
            if name.isprintable() and "/" not in name:
                yield name


def main() -> None:
    compiler = bundled_compiler()
    assert compiler, "PyPI's mpy-cross is not installed"
    files = compiled(program_files(device_root(), "pico"), compiler)
    modules = {path: set(names_in(data)) for path, data in files.items() if path.endswith(".mpy")}
    resident = set().union(*(modules[f"lib/palmtop/{name}.mpy"] for name in _SHELL.split()))
    usual: set[str] = set()
    calc: set[str] = set()
    for path, its_names in modules.items():
        if path.startswith(_WANTED) and not path.startswith(_SELDOM):
            stem = path.removeprefix("lib/").removesuffix(".mpy")
            parts = stem.removesuffix("/__init__").split("/")
            wanted = calc if any(word in path for word in _CALC) else usual
            wanted |= {*its_names, "/" + stem, ".".join(parts), ".".join(parts[:-1]), parts[-1]}
    _write("names.txt", usual - resident)
    _write("calc-names.txt", calc - usual - resident)


def _write(file: str, wanted: set[str]) -> None:
    names = sorted(wanted - {""})
    lines = ["\t".join(names[at : at + _PER_LINE]) for at in range(0, len(names), _PER_LINE)]
    (device_root() / "lib" / "palmtop" / file).write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
