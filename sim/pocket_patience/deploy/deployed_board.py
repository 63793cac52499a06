"""Which board to simulate for a folder that deploy wrote."""

from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.deploy import manifest
from pocket_patience.deploy.choose_board import board_setting, profiles
from pocket_patience.deploy.destination import Destination, Folder


def board_for(drive: Path, asked: str | None) -> str | None:
    """The board asked for, if the folder suits it; else the folder's own, if it can be told."""
    folder = Folder(drive)
    listed = folder.read_at_most(manifest.MANIFEST, manifest.LARGEST_MANIFEST)
    if not listed:
        return asked
    written = {Path(path).stem for path, _ in manifest.parse(listed)}
    suited = [name for name in profiles.PROFILES if written.issuperset(profiles.libraries(name))]
    own = max(suited, key=lambda name: len(profiles.libraries(name)))
    name = (asked or "").lower()
    try:
        setting = board_setting(folder)
    except BadInput:
        setting = ""  # the board explains it
    if setting in suited:
        own = setting
        if name in profiles.PROFILES and name != own:
            raise BadInput(f"PATIENCE_BOARD on {drive} is {own}, not {name}: give --board {own}")
    if name in profiles.PROFILES and name not in suited:
        raise BadInput(f"{drive} was deployed without the drivers of a {name}: give --board {own}")
    return asked or own


def saves_in_nvm(destination: Destination) -> bool:
    """Whether the program there has no boot.py, and so is never given the drive to save on."""
    deployed = destination.size(manifest.MANIFEST) is not None
    return deployed and destination.size("boot.py") is None
