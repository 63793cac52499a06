"""The `pocket-patience` command: choose a command, and turn errors into exit codes."""

import argparse
import importlib
import os
import sys
from typing import NoReturn

from pocket_patience.commands import COMMANDS
from pocket_patience.common.errors import BadInput

PROGRAM = "pocket-patience"
_BAD_INPUT = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see {self.prog} --help)")


def main(argv: list[str] | None = None) -> int:
    try:
        code = _dispatch(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except BadInput as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would flush again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return code


def _dispatch(argv: list[str]) -> int:
    first = argv[0].lower() if argv else ""
    if first in ("-h", "--help", "help"):
        print(_overview())
        return 0
    if first == "--version":
        from importlib.metadata import version  # slow to import

        print(PROGRAM, version(PROGRAM))
        return 0
    name, rest = ("play", argv) if not argv or first.startswith("-") else (first, argv[1:])
    if name not in COMMANDS:
        raise BadInput(f"unknown command {argv[0]!r}; the commands are {', '.join(COMMANDS)}")
    command = importlib.import_module(f"pocket_patience.commands.{name}")
    parser = _Parser(prog=f"{PROGRAM} {name}", description=command.__doc__)
    command.add_arguments(parser)
    code: int = command.main(parser.parse_intermixed_args(rest))
    return code


def _overview() -> str:
    commands = "\n".join(f"  {name:<11}{summary}" for name, summary in COMMANDS.items())
    return (
        f"usage: {PROGRAM} [COMMAND] ...\n\n"
        "Five solitaires on a Palm-style handheld.\n\n"
        f"commands:\n{commands}\n\n"
        f"'{PROGRAM} COMMAND --help' lists a command's options."
    )
