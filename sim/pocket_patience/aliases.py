"""Modules that have moved, under the names by which earlier releases offered them."""

import importlib
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "cli": "commands.cli",
    "deploy.drives": "deploy.finding",
    "deploy.serial_target": "deploy.serial_board",
    "deploy.target": "deploy.destination",
    "deploy.transfer": "commands.transfer",
    "errors": "common.errors",
    "flash.drive": "flash.block_driver",
    "handheld": "driving.handheld",
    "handheld_options": "commands.handheld_options",
    "machine": "virtual.machine",
    "notation": "text_games.notation",
    "output_file": "common.output_file",
    "paths": "common.paths",
    "places": "driving.places",
    "png": "driving.png",
    "screen_text": "driving.screen_text",
    "script": "driving.script",
    "self_play": "text_games.self_play",
    "signals": "common.signals",
    "snapshot": "driving.snapshot",
    "sound": "driving.sound",
    "table_text": "text_games.table_text",
    "text_input": "common.text_input",
}

_PREFIX = "pocket_patience."


class _Aliases(MetaPathFinder, Loader):
    """Gives the very same module for both names, and imports it only when asked."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        moved = name.startswith(_PREFIX) and name.removeprefix(_PREFIX) in MOVED
        return ModuleSpec(name, self) if moved else None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        sys.modules[name] = importlib.import_module(_PREFIX + MOVED[name.removeprefix(_PREFIX)])


def install() -> None:
    sys.meta_path.append(_Aliases())
