import re

import pytest

from engine.patience.lines import BYTE_LIMIT, LINE_LIMIT
from engine.patience.reader import Mistake
from pocket_patience.common.paths import device_root
from pocket_patience.text_games.notation import new_game
from rule_files import SETTINGS, VALUES, titled, written

MANUAL = (device_root() / "docs" / "rule-files.md").read_text(encoding="utf-8")
GAMES = re.findall(r"```rules\n(.*?)```", MANUAL, re.DOTALL)
LINES = sorted(set(re.findall(r"`([a-z ]+: [^`\n]+)`", MANUAL)))
# Each example must be right in one of these games.
GAMES_AROUND = (
    "columns: 7; cells: 4; build: down; deal: 5 to the reserve; deal: 4 rounds",
    "columns: 7; cells: 4; deal: 1 round",
    "columns: 7; deal: 1 round",
    "play: sequence; columns: 7; deal: 1 round",
    "play: pairs; columns: 7; deal: 1 round",
    "play: pairs; deal: the places",
    "play: pairs; row: x.x.x.x.x.x.x.x.x",
)


def test_it_starts_with_a_whole_game_in_ten_lines(tmp_path):
    assert len(GAMES[0].splitlines()) == 10
    assert written(tmp_path, GAMES[0]).EDITION == titled("Easthaven").EDITION


@pytest.mark.parametrize("text", GAMES)
def test_each_whole_game_can_be_played(tmp_path, text):
    assert new_game(written(tmp_path, text), 1).moves()


@pytest.mark.parametrize("line", LINES)
def test_each_example_of_a_line_reads(tmp_path, line):
    name = line.removeprefix("option ").partition(":")[0]
    mistakes = []
    for game in GAMES_AROUND:
        kept = [
            each for each in game.split("; ") if name == "deal" or not each.startswith(name + ":")
        ]
        try:
            written(tmp_path, "; ".join([*kept, line]))
            return
        except Mistake as mistake:
            mistakes.append(mistake.text)
    pytest.fail(str(mistakes))


def test_every_setting_has_an_example_and_every_value_is_named():
    assert set(SETTINGS) - {line.partition(":")[0] for line in LINES} == set()
    for name, values in VALUES.items():
        row = re.search(rf"^\| `{name}` \|(.*?)\|", MANUAL, re.MULTILINE)
        assert set(re.findall("`(.*?)`", row[1])) == set(values)
    assert f"{BYTE_LIMIT:,} bytes, with {LINE_LIMIT} lines" in MANUAL
