"""Where the worker comes in."""

import marshal
from pathlib import Path

from pocket_patience.virtual.importer import PRECOMPILED
from pocket_patience.web.inside.page import Page

DEVICE_CODE = Path("/app/device.marshal")


def start(stored: memoryview) -> Page:
    if DEVICE_CODE.exists():  # unless the site was built without Node.js
        PRECOMPILED.update(marshal.loads(DEVICE_CODE.read_bytes()))
    return Page("/saves", bytes(stored))
