"""Copy the program to a CircuitPython board, or to a folder."""

import argparse
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pocket_patience.commands.handheld_options import add_games_option, path
from pocket_patience.commands.rule_files import mistakes
from pocket_patience.common.board_files import refuse_apps_without_code
from pocket_patience.common.boards import Build, board_name
from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import rule_files_among
from pocket_patience.common.games_folder import added_files
from pocket_patience.common.paths import device_root
from pocket_patience.deploy import compiler
from pocket_patience.deploy.boot_out import BOOT_OUT, NEWEST, OLDEST, Firmware
from pocket_patience.deploy.choose_board import BLUETOOTH_SINCE, choose
from pocket_patience.deploy.deployed_board import saves_in_nvm
from pocket_patience.deploy.destination import Destination
from pocket_patience.deploy.finding import LABEL, open_destination
from pocket_patience.deploy.fitting import (
    HEAP_FOR_FIVE,
    HEAP_NEEDED,
    fits,
    fitted,
    partly_compiled,
    shorter_books,
)
from pocket_patience.deploy.imports import refuse_missing_rules
from pocket_patience.deploy.install import install
from pocket_patience.deploy.plan import PRECIOUS, Plan, make_plan, parents
from pocket_patience.deploy.program import Program, program_files
from pocket_patience.flash import SAVES_FILE
from pocket_patience.flash.records import RULE_FILES_SAVED


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", metavar="DIR", type=path, help=f"default: find the {LABEL} drive")
    add("--board", metavar="B", help=f"the profile, where {BOOT_OUT} cannot tell")
    add("--port", help="the serial port of a board that has no drive, such as the cyd")
    add_games_option(parser)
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
    is_new = bool(args.folder and not args.port and _prepare_folder(args.folder, asked))
    try:
        with open_destination(args.folder, args.port) as destination:
            ending = _deploy(destination, asked, args)
    except BadInput:
        if is_new:
            with suppress(OSError):
                args.folder.rmdir()  # only if nothing was written
        raise
    print(ending)
    return 0


def _deploy(destination: Destination, asked: str | None, args: argparse.Namespace) -> str:
    """Returns what to say once the destination is closed."""
    if not destination.is_read_only():
        destination.recover(*PRECIOUS)
    build, firmware, settings, notes = choose(destination, asked)
    sources = program_files(device_root(), build, args.games)

    def on_drive(path: str) -> bool:
        return destination.size(path) is not None

    refuse_apps_without_code(sources, on_drive)
    refuse_missing_rules(sources, on_drive)
    if args.store == "nvm" and build.has_drive:
        del sources["boot.py"]
    version = firmware.major if firmware else None
    mpy_cross = _choose_compiler(args, version)
    files = compiler.compiled(sources, mpy_cross) if mpy_cross else sources
    saves = args.store == "file"
    has_saves = saves or destination.size(SAVES_FILE) is not None  # one that is there stays
    files, is_condensed = fitted(files, build, has_saves)
    folders: list[str] = []
    if is_condensed and version in (None, *compiler.FIRMWARES):
        files, folders = partly_compiled(files, sources, build, has_saves)
    books = shorter_books(files, build, has_saves)
    files = files | books
    added = frozenset(added_files(args.games))
    plan = make_plan(destination, Program(files, sources, build, added), settings, saves)

    notes += [*_doubts(build, firmware), *_what_stays(plan), *mistakes(args.games)]
    notes += _too_many_to_save([*files, *plan.added])
    if is_condensed:
        notes.append("To fit this board's drive, the source has no comments, docstrings or types.")
    if folders:
        notes.append(f"Even so it has no room for all, so these are compiled: {' '.join(folders)}")
    if books:
        notes.append("To fit this board's drive, Montana and FreeCell have fewer winnable deals.")
    if not saves and not build.has_drive and destination.size(SAVES_FILE):
        notes.append(f"This board can always write to its {SAVES_FILE}, so it will not use nvm.")
    if not firmware and not fits(files, build, has_saves):
        notes.append(f"This is too much for a {build.name}'s {build.drive_kb:,} KB drive.")
    shortage = list(_heap_shortage(destination, build, firmware))
    if not plan:
        return "\n".join(
            [*notes, f"{destination.name} is up to date: nothing was copied.", *shortage]
        )
    print(f"Deploying for the {build.name} to {destination.name}.")
    install(destination, plan, leaves_nvm=saves and saves_in_nvm(destination))
    written = {write.path for write in plan.writes}
    removed = len(plan.obsolete.keys() - written)
    done = f"Done: {len(written)} written, {removed} removed, {plan.unchanged} unchanged."
    advice = _what_next(destination, build, firmware, args, plan)
    return "\n".join([*notes, done, advice, *shortage])


def _doubts(build: Build, firmware: Firmware | None) -> Iterator[str]:
    if firmware and firmware.major > NEWEST:
        yield f"This is written for CircuitPython {OLDEST} and {NEWEST}, not {firmware.version}."
    if build.drive_kb is None:
        yield (
            "Deploy does not know this board, so it could not check its pins or modules. "
            "If the program cannot start, it says why on the serial console."
        )


def _heap_shortage(
    destination: Destination, build: Build, firmware: Firmware | None
) -> Iterator[str]:
    free = destination.free_heap(HEAP_NEEDED)
    if free is None or free >= HEAP_NEEDED:
        return
    advice = "docs/boards.md says which boards have enough"
    if build.bluetooth and firmware and firmware.major >= BLUETOOTH_SINCE:
        advice = "Install CircuitPython 9.2, which keeps none for Bluetooth, and deploy again"
    who, needed = ("the games", HEAP_FOR_FIVE)
    if free >= needed:
        who, needed = "the rule files' hints", HEAP_NEEDED
    yield (
        f"This board has too little memory: {free // 1024} KB of heap are free, and {who} "
        f"need {needed // 1024} KB. {advice}."
    )


def _what_stays(plan: Plan) -> Iterator[str]:
    for edit in plan.edits:
        if edit.endswith(".mpy") and compiler.source_name(edit) in plan.edits:
            yield f"Your {edit} stays, but the .py beside it hides it."
        else:
            yield (
                f"Your {edit} stays, and is used in place of this computer's. "
                "To go back, delete it and run this command again."
            )
    games = [file.removesuffix("/app.txt") for file in plan.added if file.endswith("/app.txt")]
    others = [file for file in plan.added if not set(games) & set(parents(file))]
    if plan.added:
        yield f"What you added stays: {', '.join(games + others)}."


def _too_many_to_save(paths: list[str]) -> Iterator[str]:
    count = len(rule_files_among(paths))
    if count > RULE_FILES_SAVED:
        yield (
            f"The board has {count} rule files, and saves only the first {RULE_FILES_SAVED} "
            "that are opened. `pocket-patience forget GAME` makes room for another."
        )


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


def _prepare_folder(folder: Path, board: str | None) -> bool:
    """True if it had to be made."""
    try:
        if folder.resolve().is_relative_to(device_root()):
            inside = folder.resolve().relative_to(device_root()).parts
            if not inside or inside[0] in ("engine", "games", "hardware", "lib"):
                raise BadInput(f"{folder} is the program's own source: name another folder")
        if not folder.exists():
            # A drive that is not plugged in must not become a folder of the same name.
            if not board or folder.name.upper().startswith(LABEL) or not folder.parent.is_dir():
                raise BadInput(f"{folder} does not exist: plug in the board, or make the folder")
            folder.mkdir()
            return True
    except OSError as error:
        raise BadInput(f"cannot use {folder}: {error.strerror}") from None
    return False


def _what_next(
    destination: Destination,
    build: Build,
    firmware: Firmware | None,
    args: argparse.Namespace,
    plan: Plan,
) -> str:
    if args.port:
        return "The handheld is restarting."
    if firmware and build.has_drive:
        advice = "Now eject the drive, then press the board's reset button, or plug it in again."
        if "boot.py" in plan.obsolete:  # which is what ends HotSync at a reset
            advice += " If HotSync still shows, tap Done."
        return advice
    if build.has_drive:
        advice = "This is not a board's drive. To put it on one: plug in, deploy, and press reset."
    else:
        advice = f"A {build.name} has no drive: reach it with pocket-patience deploy --port PORT"
    return "\n".join([advice, *_how_to_try(destination, build, args.games, plan)])


def _how_to_try(
    destination: Destination, build: Build, games: Path | None, plan: Plan
) -> Iterator[str]:
    words = ["pocket-patience", "play", "--board", build.name, "--drive", destination.name]
    if games:  # the simulator runs an added app from its source
        words += ["--games", str(games)]
    command = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    yield f"To try it here: {command}"
    if any(file.endswith(".mpy") for file in plan.added):
        yield "An app that you added earlier runs here only if --games names its source."
