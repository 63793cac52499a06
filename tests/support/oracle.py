"""Games recorded from PySolFC, which lie beside the checkout when they are at hand."""

import json
from functools import cache
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "oracle"

_FILES = dict.fromkeys(("four-column", "montana", "four-kings"), "games.jsonl")
_FILES |= dict.fromkeys(("klondike", "freecell"), "more-games.jsonl")


@cache
def _lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def recorded(game_name):
    path = FOLDER / _FILES.get(game_name, "collection.jsonl")
    if not path.exists():
        pytest.skip(f"the recorded games (../shared/oracle/{path.name}) are not here")
    lines = [line for line in _lines(path) if line["game"] == game_name]
    assert lines
    return lines
