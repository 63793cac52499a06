"""Writing a file that the user named."""

from pathlib import Path

from pocket_patience.common.errors import BadInput


def write_file(file: Path, data: bytes, append: bool = False) -> None:
    """Write it, making its folder if need be. Appending nothing checks that it can be written."""
    try:
        if not file.parent.exists():
            file.parent.mkdir(parents=True)
        with file.open("ab" if append else "wb") as stream:
            stream.write(data)
    except OSError as error:
        raise BadInput(f"cannot write {file}: {error.strerror}") from None
