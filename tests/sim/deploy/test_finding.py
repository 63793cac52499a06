"""Finding a board's drive, against stand-ins for each operating system."""

import ctypes
import sys
from types import SimpleNamespace

import pytest

from pocket_patience.common.errors import BadInput
from pocket_patience.deploy import finding
from pocket_patience.deploy.destination import Folder


def test_the_drive_is_found_on_linux(tmp_path, monkeypatch):
    mounts = tmp_path / "mounts"
    monkeypatch.setattr(finding, "_LINUX_MOUNTS", mounts)
    lines = "/dev/sda1 / ext4 rw 0 0\n"
    mounts.write_text(lines)
    with pytest.raises(BadInput, match="no CIRCUITPY drive"):
        finding.find_drive("linux")
    lines += "/dev/sdb1 /media/a\\040b/CIRCUITPY vfat ro 0 0\n"
    mounts.write_text(lines)
    assert finding.find_drive("linux").as_posix() == "/media/a b/CIRCUITPY"
    mounts.write_text(lines + "/dev/sdc1 /media/a/CIRCUITPY1 vfat rw 0 0\n")
    with pytest.raises(BadInput, match=r"several.*CIRCUITPY1"):
        finding.find_drive("linux")


def test_the_drive_is_found_on_macos(drive, monkeypatch):
    monkeypatch.setattr(finding, "_MACOS_VOLUMES", drive.parent)
    assert finding.find_drive("darwin") == drive


def test_the_drive_is_found_on_windows(monkeypatch):
    def volume(root, label, *_):
        found = {"C:\\": "Windows", "E:\\": "CIRCUITPY"}.get(root)
        label.value = found or label.value
        return bool(found)

    kernel = SimpleNamespace(GetVolumeInformationW=volume, SetErrorMode=lambda mode: 0)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert str(finding.find_drive("win32")) == "E:\\"


@pytest.mark.parametrize(("flags", "read_only"), [(0x20006, False), (0xA0006, True)])
def test_windows_is_asked_whether_the_volume_is_read_only(drive, monkeypatch, flags, read_only):
    def volume(_root, _label, _length, _serial, _longest, answer, *_):
        ctypes.cast(answer, ctypes.POINTER(ctypes.c_ulong))[0] = flags

    kernel = SimpleNamespace(GetVolumeInformationW=volume)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert Folder(drive).is_read_only() == read_only


def test_the_attribute_files_that_macos_adds_are_removed(drive):
    for name in ("._lib", "._code.py"):
        (drive / name).write_bytes(bytes(4096))
    Folder(drive).make_directory("lib")
    Folder(drive).replace("code.py", b"")
    assert not list(drive.glob("._*"))
