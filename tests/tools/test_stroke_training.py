"""The learning of handwriting templates."""

from argparse import ArgumentTypeError
from random import Random

import pytest

import train_strokes
from handwriting import learning, strokes


def test_seeded_training_repeats_and_reads_new_hands(tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "_STEPS", 2000)
    first, again = (train_strokes.templates_of("suw", [], 100) for _ in range(2))
    assert first == again
    (tmp_path / "suw.bin").write_bytes(first)
    chance, ways, wanted = Random(5), strokes.shown_ways(), "suw" * 30
    shapes = [learning.shape_of(strokes.drawn(ways[each], chance)) for each in wanted]
    got = [learning.reader["read"](str(tmp_path / "suw.bin"), shape) for shape in shapes]
    assert sum(map(str.__eq__, got, wanted)) >= 84


@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "cannot read"), ("1 5 5 5 9\n2 5 5 5\n", "line 2"), ("1 5 5 5 9\n", "has 1 digits")],
)
def test_bad_data_is_named(tmp_path, text, cause):
    if text:
        (tmp_path / "digits.txt").write_text(text)
    with pytest.raises(ArgumentTypeError, match=cause):
        strokes.read_digits(tmp_path / "digits.txt")
