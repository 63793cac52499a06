"""The `pocket-patience` command: choose a command, and turn errors into exit codes."""

import argparse
import errno
import importlib
import sys
from contextlib import suppress
from typing import Any, NoReturn

from pocket_patience.commands import COMMANDS
from pocket_patience.common.errors import BadInput
from pocket_patience.common.game_checks import check_games
from pocket_patience.common.streams import OutputLost, guarded_streams
from pocket_patience.common.version import VERSION

PROGRAM = "pocket-patience"
_BAD_INPUT = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141
# These stop when their output is lost. The others finish their work, such as a deploy.
_ONLY_FOR_OUTPUT = ("run", "replay", "autoplay", "benchmark")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see {self.prog} --help)")

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        """After --help or --version, which are run only for their output."""
        sys.stdout.flush()
        if getattr(sys.stdout, "failure", None):
            raise OutputLost
        super().exit(status, message)


class _CommandParser(_Parser):
    """Imports its command only when that is chosen: `replay` must not wait for a display."""

    def __init__(self, module: str, **options: Any) -> None:
        super().__init__(**options)
        self._module: str | None = module

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self._module is None:  # parse_intermixed_args has come back here
            return super().parse_known_args(args, namespace)
        command, self._module = importlib.import_module(self._module), None
        self.description = command.__doc__
        self.set_defaults(main=command.main)
        command.add_arguments(self)
        return self.parse_intermixed_args(args, namespace), []  # moves may follow options


def main(argv: list[str] | None = None) -> int:
    argv = _with_command(sys.argv[1:] if argv is None else argv)
    with guarded_streams() as output:
        output.is_vital = argv[0] in _ONLY_FOR_OUTPUT
        try:
            with suppress(OutputLost):
                code = _dispatch(argv)
                output.flush()
            if isinstance(output.failure, BrokenPipeError):  # the reader has left, as `head` does
                return _PIPE_CLOSED
            if output.failure:
                raise BadInput(f"cannot write the output: {output.failure.strerror}")
        except BadInput as error:
            print(f"{PROGRAM}: {error}", file=sys.stderr)
            return _BAD_INPUT
        except KeyboardInterrupt:
            return _INTERRUPTED
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            print(f"{PROGRAM}: cannot write a file: {error.strerror}", file=sys.stderr)
            return _BAD_INPUT
    return code


def _dispatch(argv: list[str]) -> int:
    parser = _Parser(
        prog=PROGRAM,
        description="Solitaires on a Palm-style handheld.",
        epilog=f"'{PROGRAM} COMMAND --help' lists a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {VERSION}")
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", parser_class=_CommandParser
    )
    for name in argv[:1] if argv[0] in COMMANDS else COMMANDS:  # all, to list them
        commands.add_parser(name, help=COMMANDS[name], module=f"pocket_patience.commands.{name}")
    args = parser.parse_args(argv)
    if "games" in args:
        for note in check_games(args.games):
            print(f"{PROGRAM}: {note}", file=sys.stderr)
    code: int = args.main(args)
    return code


def _with_command(argv: list[str]) -> list[str]:
    """The command may be in any case, and is `play` if there is none."""
    first = argv[0].lower() if argv else ""
    if first == "help":
        return [*argv[1:2], "--help"]
    if not argv or (first.startswith("-") and first not in ("-h", "--help", "--version")):
        return ["play", *argv]
    return [first, *argv[1:]]
