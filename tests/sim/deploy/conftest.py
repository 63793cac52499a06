import os
from binascii import crc32

import pytest

from deploying import PROGRAM, boot_out, put


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda handle: None)


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Deploy takes a program of a few files, so that each rule can be seen on its own.

    Those files are what every release shipped. Any that a test adds are a maker's.
    """
    clutter = {"lib/__pycache__/x.pyc": "", "lib/._shell.py": "\0", "sim/x.py": "", "dev.py": ""}
    root = put(tmp_path / "source", PROGRAM | clutter)
    monkeypatch.setattr("pocket_patience.commands.deploy.device_root", lambda: root)
    shipped = {path: crc32(text.encode()) for path, text in PROGRAM.items()}
    every_release = {release: dict(shipped) for release in ("1.0", "1.1")}
    monkeypatch.setattr("pocket_patience.deploy.releases.shipped", lambda: every_release)
    return root


@pytest.fixture
def drive(tmp_path):
    return put(tmp_path / "CIRCUITPY", {"boot_out.txt": boot_out()})
