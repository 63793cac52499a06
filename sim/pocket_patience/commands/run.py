"""Boot code.py on a virtual board and obey a script, in simulated time and with no window."""

import argparse
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import cast

from pocket_patience.commands.handheld_options import add_handheld_options, chosen_board, path
from pocket_patience.common.errors import BadInput
from pocket_patience.common.output_file import refuse_saves, write_file
from pocket_patience.common.signals import on_stop_signal
from pocket_patience.common.text_input import numbered_lines
from pocket_patience.driving import script, sound
from pocket_patience.driving.handheld import Handheld
from pocket_patience.driving.live_board import NotRunning
from pocket_patience.text_games.added_modules import expose_added

_FAULT = 1
_BAD_INPUT = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", metavar="SCRIPT", type=path, help="a file; - is standard input")
    add_handheld_options(parser, "a fresh, temporary folder")
    parser.add_argument("--wav", metavar="FILE", type=path, help="write what the piezo played")
    parser.epilog = "script commands: " + "; ".join(
        f"{command} {usage}".strip() for command, usage in script.USAGE.items()
    )


def main(args: argparse.Namespace) -> int:
    with ExitStack() as stack:
        source = stack.enter_context(_open_script(args.script))
        if args.wav:
            _check_wav(args.wav, args.script)
        expose_added(args.games)  # for an added game's notation, in `look`
        handheld = Handheld(chosen_board(args), args.data, args.drive, games=args.games)
        if args.wav:  # written after switching off, which ends the last tone
            stack.callback(_write_wav, args.wav, handheld)
        stack.callback(report_save_failure, handheld)
        stack.enter_context(handheld)
        try:
            _obey_until_stopped(handheld, source)
        except BadInput as error:
            # After a fault, a missing target is our doing and not the script's.
            if not handheld.machine.faults:
                raise
            print(f"pocket-patience: after the fault above, {error}", file=sys.stderr)
        except NotRunning:
            if not handheld.machine.halted:
                raise
        halted = handheld.machine.halted
    if handheld.machine.faults:
        return _FAULT
    if halted and halted != handheld.machine.processor.console.text.strip():
        raise BadInput(f"the board is not running: {halted}")
    # Else code.py has stopped over a wrong setting, and has named it on the console.
    return _BAD_INPUT if halted or handheld.save_failure else 0


def report_save_failure(handheld: Handheld) -> None:
    """Said on the way out, whatever else has gone wrong."""
    if handheld.save_failure:
        print(f"pocket-patience: {handheld.save_failure}", file=sys.stderr)


def _obey_until_stopped(handheld: Handheld, source: io.BufferedReader) -> None:
    """Run the script. Ctrl-C stops it between the device's turns, where it can still save."""
    reading = True

    def lines() -> Iterator[tuple[int, str]]:
        nonlocal reading
        for line in numbered_lines(source):
            reading = False
            yield line
            reading = True
            if handheld.interrupted:
                raise KeyboardInterrupt

    def stop() -> None:
        handheld.interrupted = True
        if reading:
            raise KeyboardInterrupt

    with on_stop_signal(stop):
        script.run(handheld, lines())


def _open_script(file: Path) -> io.BufferedReader:
    if str(file) == "-":
        if not sys.stdin:
            raise BadInput("cannot read the script: standard input is closed")
        return cast(io.BufferedReader, sys.stdin.buffer)
    return script.open_file(file)


def _check_wav(file: Path, script_file: Path) -> None:
    """Refuse now, and not after a long script."""
    if file.resolve() == script_file.resolve():
        raise BadInput(f"--wav {file} would overwrite the script")
    refuse_saves(file)
    write_file(file, b"", append=True)


def _write_wav(file: Path, handheld: Handheld) -> None:
    write_file(file, sound.wav(handheld.machine.tones, handheld.machine.now))
