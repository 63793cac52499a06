"""The desktop package's parts import one another in one direction, and the product by name."""

import ast
from graphlib import TopologicalSorter

import pytest

from pocket_patience.common.paths import device_root

PACKAGE = device_root() / "sim" / "pocket_patience"
# Each part may import only those before it.
ORDER = ["common", "text_games", "flash", "deploy", "virtual", "driving", "window", "rig"]
ORDER += ["web", "benchmark", "commands"]


def parts_imported(source):
    for node in ast.walk(ast.parse(source)):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        yield from (name.split(".")[1] for name in names if name.startswith("pocket_patience."))


def wrong_way(part, source):
    return sorted(set(parts_imported(source)) - set(ORDER[: ORDER.index(part) + 1]))


def test_the_package_lists_only_its_parts():
    listed = {path.stem for path in PACKAGE.iterdir() if not path.name.startswith("__")}
    assert listed == set(ORDER)


@pytest.mark.parametrize("part", ORDER)
def test_imports_point_one_way(part):
    found = {
        file.name: wrong_way(part, file.read_text()) for file in (PACKAGE / part).rglob("*.py")
    }
    assert {name: parts for name, parts in found.items() if parts} == {}


@pytest.mark.parametrize(
    "source", ["from pocket_patience import window", "import pocket_patience.rig.machine"]
)
def test_a_wrong_import_is_found(source):
    assert wrong_way("virtual", source)


def modules_imported(source):
    """Wherever the import stands, in a function too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                name = f"{node.module}.{alias.name}"
                path = PACKAGE.parent.joinpath(*name.split("."))
                # Not `is_file`, for which Flash would be flash.py on some computers.
                beside = path.parent.glob("*")
                yield name if path.name in {each.stem for each in beside} else node.module


def test_no_modules_need_one_another_in_a_circle():
    needs = {}
    for file in PACKAGE.rglob("*.py"):
        name = ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)
        needs[name.removesuffix(".__init__")] = set(modules_imported(file.read_text("utf-8")))
    order = list(TopologicalSorter(needs).static_order())  # CycleError names the circle
    assert order.index("pocket_patience.driving.pen") < order.index("pocket_patience.commands.run")
