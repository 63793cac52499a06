"""What deploy leaves out of a module before it is compiled."""

import pytest

from pocket_patience.deploy import compiler
from pocket_patience.deploy.trimming import trimmed

needs_compiler = pytest.mark.skipif(not compiler.bundled_compiler(), reason="needs mpy-cross")


def module(source, **others):
    files = {f"lib/{name}.py": text.encode() for name, text in {"a": source, **others}.items()}
    return compiler.compiled(files, compiler.bundled_compiler())["lib/a.mpy"]


def test_what_is_only_for_the_type_checker_is_not_compiled():
    source = b"TYPE_CHECKING = False\nclass A:\n    if TYPE_CHECKING:\n        import typing\n"
    assert trimmed(source) == b"\nclass A:\n    if False:\n        import typing\n"
    used = source + b"print(TYPE_CHECKING)\n"
    assert trimmed(used) == used


@needs_compiler
@pytest.mark.parametrize("value", ["-3", "'é'", "1, 2", "(\n  (1, b'a'),  # one\n  None,\n)"])
def test_a_private_constant_leaves_no_name(value):
    assert b"_LIMIT" not in module(f"_LIMIT = {value}\ndef f(): return _LIMIT\n")


@needs_compiler
@pytest.mark.parametrize(
    "source",
    [
        "def f(): return _LIMIT\n_LIMIT = 1",
        "_LIMIT = 1\n_LIMIT += 1",
        "_LIMIT = 1\ndef f():\n global _LIMIT\n return _LIMIT",
        "_LIMIT = 1\nf(_LIMIT=2)",
        "_LIMIT = 1\ndef f(_LIMIT): pass",
        "_LIMIT = [1]\nprint(_LIMIT)",
    ],
)
def test_one_that_is_no_plain_constant_stays_as_it_is(source):
    assert trimmed(source.encode()) == source.encode()


@needs_compiler
@pytest.mark.parametrize("use", ["from a import (\n b,\n _LIMIT)", "import a\nprint(a._LIMIT)"])
def test_one_that_another_module_uses_stays(use):
    assert b"_LIMIT" in module("_LIMIT = 1", b=use)


def test_const_is_imported_only_if_it_is_called_on_the_board():
    source = b"from micropython import const\nA = const(1)\n"
    assert trimmed(source) == b"\nA = const(1)\n"
    assert trimmed(source + b"f(const(2))") == source + b"f(const(2))"
