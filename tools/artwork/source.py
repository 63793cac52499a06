"""Reading a source file into numbered lines of words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pocket_patience.common.text_input import encoding_of

PROJECT_ART = Path(__file__).resolve().parents[2] / "art"
MAX_BYTES = 60_000  # also keeps a strip's offsets within 16 bits


class ArtError(Exception):
    """A fault in a source, worded for the person who wrote it."""


@dataclass(frozen=True)
class Line:
    path: Path
    number: int
    words: list[str]

    def error(self, message: str) -> ArtError:
        return ArtError(f"{self.path}:{self.number}: {message}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report a ValueError as this line's fault."""
        try:
            yield
        except ValueError as error:
            raise self.error(str(error)) from None


def read_lines(path: Path) -> list[Line]:
    """The lines from the first that says something. A comment runs from ";" to the line's end."""
    if path.stat().st_size > MAX_BYTES:
        raise ArtError(f"{path}: larger than {MAX_BYTES} bytes")
    data = path.read_bytes()
    text = data.decode(encoding_of(data), "replace")
    lines = [
        Line(path, number, re.sub(r",\s+(?=[-.\d])", ",", line.partition(";")[0]).split())
        for number, line in enumerate(text.splitlines(), 1)
    ]
    for index, line in enumerate(lines):
        if line.words:
            return lines[index:]
    raise ArtError(f"{path}: empty")
