"""Arguments that many commands take. It imports nothing slow, for the sake of `replay`."""

import argparse
import os
from contextlib import suppress
from pathlib import Path


def add_games_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--games", metavar="DIR", type=path, help="add the rule files and app folders in DIR"
    )


def game(text: str) -> str:
    """A game's name or title. Someone who has just written a rule file may well give that."""
    file = Path(text)
    if file.suffix.lower() == ".txt":
        is_elsewhere = text == file.name and not os.path.exists(file)
        folder = "DIR" if is_elsewhere else f'"{file.parent}"'
        raise argparse.ArgumentTypeError(
            f'give a rule file by its title and its folder: "{file.stem}" --games {folder}'
        )
    return text


def path(text: str) -> Path:
    """A path from the command line. An empty one, from an unset variable, is a mistake."""
    if not text:
        raise argparse.ArgumentTypeError("the name is empty")
    try:
        found = Path(text).expanduser()
        with suppress(FileNotFoundError, NotADirectoryError):
            found.stat()  # only for what that raises: links in a circle, or too long a name
    except RuntimeError as error:  # an unknown ~user
        raise argparse.ArgumentTypeError(f"cannot follow {text}: {error}") from None
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot reach {text}: {error.strerror}") from None
    return found
