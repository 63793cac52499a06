"""Which board this is, from --board, boot_out.txt, settings.toml or the last deploy; or why not."""

import re
from dataclasses import replace
from typing import NamedTuple

from pocket_patience.common import boards
from pocket_patience.common.boards import Build
from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import expose_engine
from pocket_patience.deploy import manifest, settings_file
from pocket_patience.deploy.boot_out import BOOT_OUT, Firmware, read_firmware
from pocket_patience.deploy.destination import Destination, Write
from pocket_patience.deploy.settings_file import SETTINGS

expose_engine()

from hardware import settings  # noqa: E402

_LARGEST = 65_536
_HELLO_WORLD = 32  # bytes, more than the code.py of a new board has
BLUETOOTH_SINCE = 10
_WHAT_TO_DO = (
    "docs/boards.md says which board to buy, and how to describe your own in settings.toml"
)

# Boards with a screen of their own, by the touch chip that the program has no driver for.
_UNDRIVEN = {
    "lilygo_tdeck": "GT911",
    "m5stack_cores3": "FT6336U",
    "m5stack_cores3_se": "FT6336U",
    "sunton_esp32_2432S032C": "GT911",
    "waveshare_esp32_s3_touch_lcd_2": "CST816D",
    "waveshare_esp32_s3_touch_lcd_2_8": "CST328",
}


class Choice(NamedTuple):
    build: Build
    firmware: Firmware | None  # None for a plain folder
    writes: list[Write]  # the change to settings.toml, if it needs one
    notes: list[str]


def choose(destination: Destination, asked: str | None) -> Choice:
    """The board, with its settings checked as it will check them."""
    firmware = read_firmware(destination)
    old = toml = destination.read_at_most(SETTINGS, _LARGEST) or b""
    values = _values(destination, toml)
    setting = values.get("BOARD", "").lower()
    if firmware:
        _refuse_unfit(firmware, values)
    unaided = boards.unaided(firmware.board_id) if firmware else None
    described = boards.CUSTOM if "PANEL" in values else None
    name = asked or setting or unaided or described or (not firmware and _last_board(destination))
    if not name:
        raise BadInput(_why_unknown(destination, firmware))
    board_id = firmware.board_id if firmware else boards.usual_id(name)
    if name != (setting or boards.unaided(board_id or "") or described):
        toml = settings_file.with_board(toml, name)
    build = _checked(toml, board_id, name)
    if build.bluetooth and (not firmware or firmware.major >= BLUETOOTH_SINCE):
        toml = settings_file.with_bluetooth_off(toml)
    toml = settings_file.with_enough_stack(toml)
    if re.search("raspberry_pi_pico|rp2040|rp2350", board_id or ""):
        # The firmware of a board that is not listed may have a display of its own.
        may_be_parted = build.drive_kb is None or _has_another_program(destination)
        toml = settings_file.with_heap_in_few_pieces(toml, may_be_parted)
    _checked(toml, board_id, name)  # it may have grown
    if firmware and build.drive_kb is None and firmware.chip.startswith("rp2350"):
        same_chip = build_of("pico2")
        build = replace(build, lacks=same_chip.lacks, left_out=same_chip.left_out)
    writes = [Write(SETTINGS, toml, len(old))] if toml != old else []
    return Choice(build, firmware, writes, list(settings_file.near_misses(toml)))


def _has_another_program(destination: Destination) -> bool:
    """Its display would outlive it, as deploy's own writes reload the board without a reset.

    Every release of ours turns that reload off.
    """
    return any(
        (destination.size(name) or 0) > _HELLO_WORLD and b"palmtop" not in destination.read(name)
        for name in ("code.txt", "code.py", "main.py", "main.txt")
    )


def build_of(name: str) -> Build:
    """A profile as it is with no settings of its owner's."""
    return boards.check_settings(f'PATIENCE_BOARD = "{name}"'.encode(), boards.usual_id(name))


def board_setting(target: Destination) -> str:
    """PATIENCE_BOARD in the target's settings, or ""."""
    return _values(target, target.read_at_most(SETTINGS, _LARGEST) or b"").get("BOARD", "").lower()


def _last_board(folder: Destination) -> str | None:
    """What a plain folder was last deployed for."""
    listed = folder.read_at_most(manifest.MANIFEST, manifest.LARGEST_MANIFEST)
    name = manifest.board_of(listed or b"")
    return name if name in boards.NAMES else None


def _values(destination: Destination, toml: bytes) -> dict[str, str]:
    try:
        return settings.parse(toml)
    except settings.SetupError as error:
        raise BadInput(f"{SETTINGS} on {destination.name}: {error}") from None


def _checked(toml: bytes, board_id: str | None, name: str) -> Build:
    try:
        return boards.check_settings(toml, board_id)
    except BadInput as error:
        own = boards.names_for(board_id or "")
        if not own or name in (*own, boards.CUSTOM):
            raise
        raise BadInput(f"{error} For the {board_id}, give --board {' or '.join(own)}") from None


def _refuse_unfit(firmware: Firmware, values: dict[str, str]) -> None:
    if cause := boards.too_small(firmware.board_id):
        raise BadInput(f"this board is too small: {cause}")
    if firmware.chip.startswith("samd21"):
        raise BadInput(f"this board is too small: its SAMD21 has 32 KB of RAM. {_WHAT_TO_DO}")
    if firmware.board_id in _UNDRIVEN and "TOUCH" not in values:
        raise BadInput(
            f"the {firmware.board_id} is not supported: the program has no driver for its "
            f"{_UNDRIVEN[firmware.board_id]} touch chip. {_WHAT_TO_DO}"
        )
    version = [int(number) for number in re.findall(r"\d{1,3}", firmware.version)]
    if values.get("PANEL", "").lower() == "ili9488" and version < [9, 2, 2]:
        raise BadInput(
            f"CircuitPython {firmware.version} draws nothing on an ILI9488: "
            "install 9.2.2 or later, from circuitpython.org/downloads"
        )


def _why_unknown(destination: Destination, firmware: Firmware | None) -> str:
    if not firmware:
        return (
            f"{destination.name} has no {BOOT_OUT} to say which board it is: "
            f"give --board {' or '.join(boards.NAMES)}"
        )
    if own := boards.names_for(firmware.board_id):
        return f"the {firmware.board_id} takes several screens: give --board {' or '.join(own)}"
    return (
        f"the {firmware.board_id} is not a board that the program knows. {_WHAT_TO_DO}. "
        "If it is wired just as a listed board is, give that one with --board"
    )
