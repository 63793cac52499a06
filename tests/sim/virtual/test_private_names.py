"""The virtual board reaches other code through public names, but for one file."""

import ast
from pathlib import Path

from pocket_patience import virtual


def private_uses(source):
    """Another object's private attributes, and those of self that the file never defines."""
    nodes = list(ast.walk(ast.parse(source)))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            own.add(node.id if isinstance(node, ast.Name) else node.attr)
    return [
        ast.unparse(node)
        for node in nodes
        if isinstance(node, ast.Attribute)
        and node.attr.startswith("_")
        and not node.attr.endswith("__")
        and (ast.unparse(node.value) != "self" or node.attr not in own)
    ]


def test_only_blinka_py_uses_private_names():
    files = Path(virtual.__file__).parent.glob("*.py")
    found = {file.name: private_uses(file.read_text(encoding="utf-8")) for file in files}
    assert found.pop("blinka.py")
    assert {name: uses for name, uses in found.items() if uses} == {}
