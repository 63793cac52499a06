"""Games recorded from PySolFC, which lie beside the checkout when they are at hand."""

import json
from functools import cache
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "oracle"


@cache
def _lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def recorded(game_name):
    path = FOLDER / ("more-games.jsonl" if game_name in ("klondike", "freecell") else "games.jsonl")
    if not path.exists():
        pytest.skip(f"the recorded games (../shared/oracle/{path.name}) are not here")
    lines = [line for line in _lines(path) if line["game"] == game_name]
    assert lines
    return lines
