"""Runs the device's real `open_store` on a simulated flash, without the rest of a board."""

import builtins
import errno
import os
import sys
from types import SimpleNamespace
from unittest import mock

from hardware.storage.opening import open_store
from pocket_patience.common.paths import device_root
from pocket_patience.flash import PowerCut


def boot(flash, drive="writable"):
    """Pull the power, then open the store. `drive` is one of:

    "writable"; "lent", read-only with our boot.py on it; "read-only", with none; "no file".
    """
    flash.power_off()
    real_open = open

    def device_open(path, mode="r", **options):
        if path == "/boot.py" and drive == "lent":
            return real_open(device_root() / "boot.py", mode)
        if path != "/saves.bin":
            return real_open(path, mode, **options)
        if drive == "no file":
            raise OSError(errno.ENOENT, path)
        if mode != "rb" and (drive != "writable" or mode != "r+b"):
            raise OSError(errno.EROFS, path)
        return flash.open_saves(writable=mode == "r+b")

    with (
        mock.patch.object(builtins, "open", device_open),
        mock.patch.object(os, "sync", flash.sync, create=True),
        mock.patch.dict(sys.modules, microcontroller=SimpleNamespace(nvm=flash.nvm)),
    ):
        return open_store()


def with_nvm(handheld):
    """For `before_boot`: a drive with no saves file, so that saves go to nvm."""
    drive = handheld.machine.processor.drive
    real_open = drive.open

    def without_saves(path, mode="r"):
        if path == "/saves.bin":
            raise OSError(errno.ENOENT, path)
        return real_open(path, mode)

    drive.open = without_saves


def was_cut(flash, step, action, *arguments):
    """Run an action with a cut armed at one of its steps. False if it had fewer steps."""
    flash.cut(step)
    try:
        action(*arguments)
    except PowerCut:
        return True
    flash.cut(None)
    return False


def troubles(store):
    """All but "empty", which every first start on nvm has."""
    return [trouble for trouble in iter(store.take_trouble, None) if trouble != "empty"]


def with_spare(needed, size):
    """A record that can do without its last `size` bytes."""
    return needed + payload(size, size - 6) + size.to_bytes(2, "little") + b"\xffCut"


def payload(seed, size):
    period = bytes((seed * 31 + 7 * place) % 251 for place in range(251))
    return (period * (size // 251 + 1))[:size]
