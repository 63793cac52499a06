"""The size that its user last gave the window, kept in the data folder for each size of panel."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pocket_patience.common.errors import BadInput
from pocket_patience.common.output_file import write_file
from pocket_patience.window.layout import LARGEST_SCALE, SMALLEST_SCALE, Layout, Size

FILE = "window.json"
_LONGEST_FILE = 10_000


class _Entry(NamedTuple):
    width: int
    height: int
    scale: float


def opening_layout(data: Path, panel: Size, desktop: Size, scale: float | None) -> Layout:
    """At the scale asked for; else as last time, if that still fits; else a comfortable one."""
    if scale:
        return Layout.at_scale(panel, desktop, scale)
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        last = _Entry(**_read(data)[_name(panel)])
        if SMALLEST_SCALE <= last.scale <= LARGEST_SCALE:
            layout = Layout(panel, (int(last.width), int(last.height)), last.scale)
            if layout.fits(desktop):
                return layout
    return Layout.for_desktop(panel, desktop)


def remember(data: Path, layout: Layout) -> None:
    entry = _Entry(*layout.window_size, layout.scale)
    sizes = _read(data) | {_name(layout.panel_size): entry._asdict()}
    with suppress(BadInput):  # a folder that cannot be written is reported for the saves in it
        write_file(data / FILE, json.dumps(sizes).encode())


def _name(panel: Size) -> str:
    return "{}x{}".format(*panel)


def _read(data: Path) -> dict[str, dict[str, int]]:
    try:
        with (data / FILE).open("rb") as file:
            sizes = json.loads(file.read(_LONGEST_FILE))
    except (OSError, ValueError, RecursionError):
        return {}
    return sizes if isinstance(sizes, dict) else {}
