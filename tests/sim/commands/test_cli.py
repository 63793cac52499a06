"""Choosing a command."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from deploying import refused, succeeds
from pocket_patience.commands import COMMANDS
from pocket_patience.commands.cli import main


def printed_by(capsys, *words):
    with pytest.raises(SystemExit) as stop:
        main(list(words))
    assert stop.value.code == 0
    return capsys.readouterr().out


def test_the_version_is_the_packages(capsys):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    assert printed_by(capsys, "--version") == f"pocket-patience {project['version']}\n"


@pytest.mark.parametrize("word", ["-h", "--help", "help"])
def test_help_lists_every_command(capsys, word):
    assert set(COMMANDS) <= set(printed_by(capsys, word).split())


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_its_own_help(capsys, name):
    assert printed_by(capsys, name, "--help").startswith(f"usage: pocket-patience {name} [-h]")


def test_options_alone_are_plays(capsys):
    assert "pocket-patience play --help" in refused(capsys, "--bored", "pico")


def test_a_command_is_in_any_case_and_its_options_go_anywhere(capsys):
    expected = succeeds(capsys, "replay", "four-column", "d", "d", "--deal", 3)
    assert succeeds(capsys, "Replay", "four-column", "d", "--deal", 3, "d") == expected


def test_replay_loads_no_display():
    check = "from pocket_patience.commands.cli import *; main(['replay', 'montana']); "
    check += "sys.exit('displayio' in sys.modules or 'pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-Pc", check], check=False).returncode == 0
