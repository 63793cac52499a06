"""When dev.py sets up, with venv and pip replaced by a record of the calls."""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def dev(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[1] / "dev.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("first")
    spec = importlib.util.spec_from_file_location("dev", tmp_path / "dev.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.steps, module.pip_exit = [], 0

    def call(command, **_):
        if "venv" in command:
            module.PYTHON.parent.mkdir(parents=True)
            module.PYTHON.touch()
            module.steps.append("venv")
            return 0
        module.steps.append(command[-1])
        return module.pip_exit

    monkeypatch.setattr(module.subprocess, "call", call)
    monkeypatch.setattr(module, "become", lambda command: module.steps.append(command[3]) or 0)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    return module


def test_sets_up_once_and_adds_the_tools_when_they_are_needed(dev):
    for command in ("play", "deploy", "test", "play", "test"):
        assert dev.main([command]) == 0
    app = "pocket_patience"
    assert dev.steps == ["venv", ".", app, app, ".[dev]", "pytest", app, "pytest"]


def test_sets_up_again_when_the_project_file_changes(dev):
    dev.main(["play"])
    (dev.ROOT / "pyproject.toml").write_text("second")
    dev.main(["play"])
    assert dev.steps == ["venv", ".", "pocket_patience"] * 2


def test_failed_set_up_is_explained_and_done_again(dev, capsys):
    dev.pip_exit = 1
    assert dev.main(["play"]) == 2
    assert "needs the network" in capsys.readouterr().err
    dev.pip_exit = 0
    assert dev.main(["play"]) == 0
    assert dev.steps == ["venv", ".", "venv", ".", "pocket_patience"]


def test_an_old_python_is_named(dev, capsys):
    dev.OLDEST_PYTHON = (3, 99)
    assert (dev.main(["play"]), dev.steps) == (2, [])
    assert "needs Python 3.99 or later" in capsys.readouterr().err


def test_a_python_without_pip_is_explained(dev, capsys, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert (dev.main(["play"]), dev.steps) == (2, [])
    assert "python3-venv" in capsys.readouterr().err
