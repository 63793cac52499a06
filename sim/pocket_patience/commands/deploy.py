"""Copy the program to a CircuitPython board, or to a folder."""

import argparse
from pathlib import Path

from pocket_patience.commands.handheld_options import path
from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import device_root
from pocket_patience.deploy import compiler
from pocket_patience.deploy.choose_board import BOOT_OUT, board_name, choose_board, firmware_version
from pocket_patience.deploy.destination import Destination
from pocket_patience.deploy.finding import LABEL, open_destination
from pocket_patience.deploy.install import install
from pocket_patience.deploy.plan import PRECIOUS, make_plan
from pocket_patience.deploy.program import program_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", metavar="DIR", type=path, help=f"default: find the {LABEL} drive")
    add("--board", metavar="B", help=f"the profile, where {BOOT_OUT} cannot tell")
    add("--port", help="the serial port of a board that has no drive, such as the cyd")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--source", action="store_true", help="leave the modules uncompiled, to edit them there")
    either("--mpy-cross", metavar="PATH", type=path, help="compile with CircuitPython's mpy-cross")
    add(
        "--store",
        choices=("file", "nvm"),
        default="file",
        type=str.lower,
        help="nvm leaves the drive to the computer, but a power cut can lose saves (default: file)",
    )


def main(args: argparse.Namespace) -> int:
    asked = None if args.board is None else board_name(args.board)
    if args.folder and not args.port:
        _prepare_folder(args.folder, asked)
    with open_destination(args.folder, args.port) as destination:
        if not destination.is_read_only():
            destination.recover(*PRECIOUS)
        board, settings = choose_board(destination, asked)
        sources = program_files(device_root(), board)
        if args.store == "nvm":
            del sources["boot.py"]
        mpy_cross = _choose_compiler(args, firmware_version(destination))
        files = compiler.compiled(sources, mpy_cross) if mpy_cross else sources
        plan = make_plan(destination, files, settings, args.store == "file", sources)
        for module in plan.owners_modules:
            print(f"Your {module} stays, and runs in place of ours. To undo: delete it and deploy.")
        for folder in plan.added_games:
            print(f"Your game in {folder} stays, with the modules that it uses.")
        if not plan:
            print(f"{destination.name} is up to date: nothing was copied.")
            return 0
        print(f"Deploying for the {board} to {destination.name}.")
        install(destination, plan)
        advice = _what_next(destination, board, args)
    print(f"Done: {len(plan.writes)} written, {plan.unchanged} unchanged.\n{advice}")
    return 0


def _choose_compiler(args: argparse.Namespace, version: int | None) -> Path | None:
    """The compiler to use, or None to deploy source."""
    known_format = version is None or version in compiler.FIRMWARES
    named: Path | None = args.mpy_cross
    if named:
        compiler.check_compiler(named, known_format)
        return named
    if args.source:
        return None
    if not known_format:
        cause = f"the compiled format of CircuitPython {version} is not known"
    elif bundled := compiler.bundled_compiler():
        return bundled
    else:
        cause = "this computer has no mpy-cross from PyPI that runs"
    print(f"Deploying source, which is slower to load: {cause}. To compile, give --mpy-cross.")
    return None


def _prepare_folder(folder: Path, board: str | None) -> None:
    try:
        if folder.resolve().is_relative_to(device_root()):
            inside = folder.resolve().relative_to(device_root()).parts
            if not inside or inside[0] in ("engine", "hardware", "lib"):
                raise BadInput(f"{folder} is the program's own source: name another folder")
        if not folder.exists():
            # A drive that is not plugged in must not become a folder of the same name.
            if not board or folder.name.upper().startswith(LABEL) or not folder.parent.is_dir():
                raise BadInput(f"{folder} does not exist: plug in the board, or make the folder")
            folder.mkdir()
    except OSError as error:
        raise BadInput(f"cannot use {folder}: {error.strerror}") from None


def _what_next(destination: Destination, board: str, args: argparse.Namespace) -> str:
    if args.port:
        return "Now press the board's reset button."
    if destination.size(BOOT_OUT) is not None:
        return "Now eject the drive, then press the board's reset button."
    if board == "cyd":
        advice = "A cyd has no drive. To put this on one: pocket-patience deploy --port PORT"
    else:
        advice = "This is not a board's drive. To put it on one: plug in, deploy, and press reset."
    command = f'pocket-patience play --board {board} --drive "{destination.name}"'
    return f"{advice}\nTo try it here: {command}"
