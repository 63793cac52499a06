"""Export and Import: between an image of the saves file and the file of `backup` and `restore`."""

import io
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import list_games
from pocket_patience.deploy import backups
from pocket_patience.flash import records

_HERE = "this browser"
_TOOLS = {"prefs": "Preferences", "equations": "Equations", "calculator": "Calculator"}


class Imported(NamedTuple):
    """The new `image`, the `names` of what the file has saves of, and those that are `replaced`."""

    image: bytes
    names: list[str]
    replaced: list[str]
    warning: str


def exported(image: bytes) -> bytes:
    with TemporaryDirectory() as folder:
        file = Path(folder, "backup")
        backups.write_backup(file, backups.records_in(image, _HERE))
        return file.read_bytes()


def imported(image: bytes, name: str, data: bytes) -> Imported:
    """Changes nothing. `name` is the file's, for messages."""
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as warning:
        file = Path(folder, "backup")
        file.write_bytes(data)
        try:
            saves = backups.read_backup(file)
        except BadInput as error:
            raise BadInput(str(error).replace(str(file), name)) from None
    if not saves:
        raise BadInput(f"{name} holds no saves")
    before = backups.records_in(image, _HERE)
    image = records.with_records(image, saves)
    if refused := saves.items() - records.records_of(records.store_of(image)).items():
        raise BadInput(
            f"{_titles([min(refused)[0]])[0][:40]!r} in {name} does not fit among the saves"
        )
    replaced = [key for key, record in saves.items() if before.get(key, record) != record]
    said = warning.getvalue().replace(str(file), name)
    return Imported(image, _titles(list(saves)), _titles(replaced), said)


def _titles(names: list[str]) -> list[str]:
    """What a player calls these records. One whose game is not here keeps its name."""
    known = _TOOLS | {game.record: game.title for game in list_games().values()}
    return [known.get(name, name) for name in names]
