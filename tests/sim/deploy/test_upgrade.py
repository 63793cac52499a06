"""A drive that the first release wrote, whose list is in format 1."""

from binascii import crc32

import pytest

from deploying import PROGRAM, contents, put, succeeds
from pocket_patience.flash.records import with_records

TITLE = "# Format 1. The files that pocket-patience deploy wrote: CRC-32, size, path.\n"
RETIRED = {"engine/retired.py": "", "lib/palmtop/retired.py": "", "lib/adafruit_retired.py": ""}
ADDED = {
    "lib/apps/sir_tommy/app.txt": "Sir Tommy\n",
    "lib/apps/sir_tommy/app.py": "from engine import sir_tommy\nimport adafruit_extra.part\n",
    "lib/apps/sir_tommy/art/icon.bin": "icon",
    "engine/sir_tommy.py": "from engine.game import RULES\n",
    "engine/coaches/sir_tommy.py": "",
    "lib/adafruit_extra/__init__.py": "",
    "lib/adafruit_extra/part.py": "",
}


@pytest.mark.parametrize("options", [[], ["--source"]])
def test_one_deploy_keeps_the_saves_and_an_added_game(drive, source, tmp_path, capsys, options):
    old = {path: f"# old\n{text}" for path, text in PROGRAM.items()} | RETIRED
    entries = old.items()
    lines = [f"{crc32(text.encode()):08x} {len(text)} {path}\n" for path, text in entries]
    theirs = ADDED | {"saves.bin": with_records(b"", {"sir-tommy": b"half played"})}
    fresh = put(tmp_path / "fresh", contents(drive))
    put(drive, old | theirs | {"pocket-patience.lst": TITLE + "".join(lines)})

    succeeds(capsys, "deploy", drive, *options)
    succeeds(capsys, "deploy", fresh, *options)
    assert contents(drive) == contents(put(fresh, theirs))
    assert "up to date" in succeeds(capsys, "deploy", drive, *options)


def test_a_drive_whose_list_was_lost_is_not_filled_with_copies(drive, source, capsys):
    succeeds(capsys, "deploy", drive, "--source")
    put(drive, {"pocket-patience.lst": ""})
    assert "kept" not in succeeds(capsys, "deploy", drive)
