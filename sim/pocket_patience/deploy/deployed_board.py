"""What can be told from a drive that deploy wrote: its board, and where it saves."""

from pathlib import Path

from pocket_patience.common import boards
from pocket_patience.common.errors import BadInput
from pocket_patience.deploy import manifest, releases
from pocket_patience.deploy.choose_board import board_setting, build_of
from pocket_patience.deploy.destination import Destination, Folder
from pocket_patience.flash import SAVES_FILE

# The first release's list names no board, but these drivers tell. A cyd had none.
_BY_DRIVER = {"adafruit_touchscreen": "titano", "adafruit_ili9341": "pico"}


def board_for(drive: Path, asked: str | None) -> str | None:
    """The board asked for, if the folder suits it; else the folder's own, if it can be told."""
    folder = Folder(drive)
    listed = folder.read_at_most(manifest.MANIFEST, manifest.LARGEST_MANIFEST)
    if not listed:
        return asked
    if (release := manifest.release_of(listed)) != releases.CURRENT:
        raise BadInput(
            f"{drive} holds release {release}, and this simulator runs {releases.CURRENT}: "
            "deploy to it first"
        )
    written = {Path(entry.path).stem for entry in manifest.parse(listed)}
    recorded = manifest.board_of(listed)
    try:
        setting = board_setting(folder)
    except BadInput:
        setting = ""  # the board explains it
    known = (*boards.NAMES, boards.CUSTOM)
    guesses = [name for driver, name in _BY_DRIVER.items() if driver in written]
    own = next(name for name in (setting, recorded, *guesses, "cyd") if name in known)
    name = (asked or "").lower()
    if name in boards.NAMES and name != own:
        if setting == own != boards.CUSTOM:
            raise BadInput(f"PATIENCE_BOARD on {drive} is {own}, not {name}: give --board {own}")
        if own != boards.CUSTOM and not written.issuperset(build_of(name).libraries):
            raise BadInput(
                f"{drive} was deployed without the drivers of a {name}: give --board {own}"
            )
    return asked or own


def saves_in_nvm(destination: Destination) -> bool:
    """Whether the program there lacks a saves file, or the boot.py that lets it write to one."""
    if destination.size(manifest.MANIFEST) is None or destination.size("code.py") is None:
        return False
    if destination.size(SAVES_FILE) is None or (destination.size("boot.py") or 0) <= 0:
        return True
    return b"hand_over_drive" not in destination.read("boot.py")
