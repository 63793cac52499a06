"""Rewrites the table of boards in docs/boards.md from the records in hardware/profiles.py."""

import re

from pocket_patience.common.boards import PROFILES
from pocket_patience.common.paths import device_root

PAGE = device_root() / "docs" / "boards.md"
_HEAD = "| Profile | Parts | Panel | Touch | Sound | Deep sleep | Drive | `board_id` |"
_TOUCH = {"resistive": "four-wire", "wing": "STMPE610 (V1) or TSC2007 (V2)"}


def row(name: str) -> str:
    profile = PROFILES[name]
    settings = dict(setting.split("=") for setting in profile.settings.split())
    large = profile.panel in ("hx8357", "ili9488") or settings.get("SIZE") == "320480"
    panel = "built in" if profile.panel == "builtin" else profile.panel.upper()
    piezo = settings["PIEZO"]
    sleeps = {"TOUCH_IRQ", "BACKLIGHT"} <= settings.keys() and "alarm" not in profile.lacks
    cells = (
        f"`{name}`",
        profile.parts,
        f"{panel}, " + "\N{MULTIPLICATION SIGN}".join(("320", "480") if large else ("240", "320")),
        _TOUCH.get(profile.touch, profile.touch.upper()),
        "speaker" if piezo.startswith("SPEAK") else f"piezo on `{piezo}`",
        "yes" if sleeps else "no",
        f"{profile.drive_kb:,} KB" + ("" if profile.has_drive else ", serial only"),
        ", ".join(f"`{board_id}`" for board_id in profile.ids),
    )
    return f"| {' | '.join(cells)} |"


def with_table(page: str) -> str:
    """The page, with its table brought up to date."""
    table = "\n".join([_HEAD, "|---" * 8 + "|", *map(row, PROFILES)]) + "\n"
    return re.sub(rf"{re.escape(_HEAD)}\n(\|.*\n)*", table, page)


if __name__ == "__main__":
    PAGE.write_text(with_table(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
