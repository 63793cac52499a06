"""What deploy compiles, and whose module wins."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from deploying import PROGRAM, boot_out, contents, posix_only, put, refused, succeeds
from pocket_patience.deploy import compiler

pytestmark = pytest.mark.usefixtures("source")
needs_compiler = pytest.mark.skipif(not compiler.bundled_compiler(), reason="needs mpy-cross")


def sources_on(drive):
    return {path for path in contents(drive) if path.endswith(".py")}


@needs_compiler
def test_modules_are_compiled_for_circuitpython_and_keep_their_names(drive, capsys):
    succeeds(capsys, "deploy", drive)
    assert sources_on(drive) == {"boot.py", "code.py", "safemode.py"}
    for path in ("engine/game", "lib/adafruit_display_text/label"):
        module = (drive / f"{path}.mpy").read_bytes()
        assert module.startswith(b"C\x06\x00\x1f")
        assert f"{path}.mpy".encode() in module


@needs_compiler
def test_going_from_source_to_compiled_and_back_leaves_nothing_stale(drive, capsys):
    succeeds(capsys, "deploy", drive)
    compiled = contents(drive)
    succeeds(capsys, "deploy", drive, "--source")
    sources = contents(drive)
    assert not [path for path in sources if path.endswith((".mpy", ".kept"))]
    succeeds(capsys, "deploy", drive)
    assert contents(drive) == compiled
    succeeds(capsys, "deploy", drive, "--source")
    assert contents(drive) == sources


@needs_compiler
@pytest.mark.parametrize("first", [[], ["--source"]])
def test_an_owners_module_stays_while_ours_is_the_same(drive, source, capsys, first):
    succeeds(capsys, "deploy", drive, *first)
    put(drive, {"engine/game.py": "RULES = 'mine'\n"})
    for turn, options in enumerate([[], [], ["--source"], ["--source"], []]):
        put(source, {"hardware/pen.py": f"PEN = {turn}\n"})
        assert "Your engine/game.py stays" in succeeds(capsys, "deploy", drive, *options)
        assert (drive / "engine/game.py").read_text() == "RULES = 'mine'\n"
    (drive / "engine/game.py").unlink()
    assert "up to date" in succeeds(capsys, "deploy", drive)
    assert list(contents(drive / "engine")) == ["game.mpy"]


@needs_compiler
def test_a_copy_that_the_owner_has_yet_to_edit_stays(drive, capsys):
    succeeds(capsys, "deploy", drive)
    put(drive, {"engine/game.py": PROGRAM["engine/game.py"]})
    succeeds(capsys, "deploy", drive)
    assert "engine/game.py" in sources_on(drive)


@needs_compiler
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nasync def f(): pass", "line 2: only CircuitPython's own compiler can compile async"),
        ("@micropython.viper\ndef f(): pass", "line 2: only CircuitPython's own"),
        ("match 1:\n  case 1: pass", "did not compile engine/game.py"),
    ],
)
def test_what_the_two_compilers_treat_differently_is_refused(drive, source, capsys, text, cause):
    put(source, {"engine/game.py": text})
    assert cause in refused(capsys, "deploy", drive)
    assert list(contents(drive)) == ["boot_out.txt"]
    succeeds(capsys, "deploy", drive, "--source")


def test_a_firmware_of_unknown_format_gets_source(drive, capsys):
    put(drive, {"boot_out.txt": boot_out(version="11.0.0")})
    assert "Deploying source" in succeeds(capsys, "deploy", drive)
    assert "engine/game.py" in sources_on(drive)


def test_a_computer_without_the_compiler_deploys_source(drive, capsys, monkeypatch):
    monkeypatch.setattr(compiler, "bundled_compiler", lambda: None)
    assert "Deploying source" in succeeds(capsys, "deploy", drive)
    assert "engine/game.py" in sources_on(drive)


@pytest.mark.parametrize(
    ("platform", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("linux", "armv6l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_pip_asks_for_the_compiler_only_where_it_has_a_wheel(platform, machine, has_wheel):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    [wanted] = [Requirement(line) for line in project["dependencies"] if "mpy-cross" in line]
    computer = {"sys_platform": platform, "platform_machine": machine, "platform_version": "1"}
    assert wanted.marker.evaluate(computer) == has_wheel


def stand_in(folder, header):
    """For mpy-cross: `-O3 -o OUTPUT -s NAME SOURCE`."""
    put(folder, {"mpy-cross": f'#!/bin/sh\n(printf "{header}"; cat "$6") > "$3"\n'})
    (folder / "mpy-cross").chmod(0o755)
    return folder / "mpy-cross"


@posix_only
@pytest.mark.parametrize(("version", "format_"), [("10.0.3", 6), ("11.0.0", 7)])
def test_a_named_compiler_is_used_as_it_is(drive, tmp_path, capsys, version, format_):
    put(drive, {"boot_out.txt": boot_out(version=version)})
    succeeds(capsys, "deploy", drive, "--mpy-cross", stand_in(tmp_path, rf"C\00{format_}"))
    assert (drive / "engine/game.mpy").read_bytes() == b"C%cRULES = 1\n" % format_


@posix_only
@pytest.mark.parametrize(("header", "cause"), [(r"M\006", "MicroPython's"), (r"C\005", "9 or 10")])
def test_another_mpy_cross_is_refused(drive, tmp_path, capsys, header, cause):
    assert cause in refused(capsys, "deploy", drive, "--mpy-cross", stand_in(tmp_path, header))
    assert list(contents(drive)) == ["boot_out.txt"]
