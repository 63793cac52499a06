"""A digest stands for its rule file, and for no other."""

from pathlib import Path

import pytest

from engine.patience.digest import digest, rules_of, stored
from engine.patience.reader import read
from pocket_patience.common.paths import device_root
from pocket_patience.deploy.digests import DIGESTS, digests
from pocket_patience.deploy.program import program_files

OURS = sorted((device_root() / "games").glob("*.txt"))
OTHERS = sorted((Path(__file__).parents[2] / "fixtures" / "games").glob("*.txt"))


@pytest.mark.parametrize("file", OURS + OTHERS, ids=lambda file: file.stem)
def test_a_digest_gives_the_rules_that_the_reader_does(file):
    rules = read(str(file))
    assert vars(rules_of(str(file), digest(rules))) == vars(rules)


def test_deploy_leaves_a_digest_of_each_game(tmp_path):
    known = tmp_path / "digests.bin"
    known.write_bytes(program_files(device_root(), "pico")[DIGESTS])
    for file in OURS:
        assert stored(str(known), str(file)) == digest(read(str(file)))


@pytest.mark.parametrize("added", [b"draw: 2\n", b" ", b"#" * 5000], ids=len)
def test_an_edited_file_has_none(tmp_path, added):
    known, game = tmp_path / "digests.bin", tmp_path / "Game.txt"
    known.write_bytes(digests(file.read_bytes() for file in OURS))
    game.write_bytes(OURS[0].read_bytes() + added)
    assert stored(str(known), str(game)) == ""


def test_nor_has_a_file_with_a_mistake_or_one_that_is_gone(tmp_path):
    assert digests([b"columns: many\n"]) == b""
    assert stored(str(tmp_path / "digests.bin"), str(OURS[0])) == ""
    assert stored(str(OURS[0]), str(tmp_path / "Gone.txt")) == ""
