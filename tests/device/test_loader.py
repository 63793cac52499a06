"""Modules and classes that the device names in strings, which neither ruff nor mypy can follow."""

import ast
import re

import pytest

from pocket_patience.rig import staging

_NAME = re.compile(r"(apps|engine|hardware|palmtop)(\.\w+)+")


def named_in(source):
    strings = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    words = (word for text in strings if isinstance(text, str) for word in text.split(" "))
    return {word for word in words if _NAME.fullmatch(word)}


def missing(handheld, names):
    device_import = handheld.machine.globals["__builtins__"]["__import__"]

    def fails(name):
        module, _, last = name.rpartition(".")
        try:
            found = getattr(device_import(module, None, None, (last,)), last)
        except ImportError:
            return True
        return last[0].isupper() and not callable(found)

    return handheld.machine.call(lambda: sorted(filter(fails, names)))


def test_every_name_that_is_given_as_a_string_resolves(switch_on):
    sources = [
        data
        for path, data in staging.program("pico").items()
        if path.endswith(".py") and "adafruit" not in path
    ]
    names = set().union(*map(named_in, sources))
    assert "palmtop.dialog.Alert" in names
    assert missing(switch_on("pico"), names) == []


@pytest.mark.parametrize("name", ["palmtop.dialog.Alarm", "palmtop.alarm", "apps.tabel.menu.Menu"])
def test_a_wrong_name_is_found(handheld, name):
    assert missing(handheld, named_in(f"shell.open({name!r})")) == [name]
