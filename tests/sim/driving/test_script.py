"""The script language, read into calls on a stand-in for the handheld."""

import io
import os
from unittest.mock import Mock, call

import pytest

from pocket_patience.common.errors import BadInput
from pocket_patience.common.text_input import LONGEST_LINE, is_text, numbered_lines
from pocket_patience.driving import places, script


def calls_of(data):
    handheld = Mock()
    script.run(handheld, numbered_lines(io.BufferedReader(io.BytesIO(data))))
    return handheld.mock_calls


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("  TAP\tNew  # why", call.tap("New")),
        ("tap 7", call.tap("7")),
        ("tap 10, 20.5", call.tap((10, 20))),
        ('tap "Ohm\'s Law"', call.tap("Ohm's Law")),
        ("tap \u201c4 Column\u201d", call.tap("4 Column")),
        ("tap '#'", call.tap("#")),
        ("drag 5H,6H", call.drag("5H", "6H")),
        ("drag 1 2", call.drag("1", "2")),
        ("drag 5H 1 2", call.drag("5H", (1, 2))),
        ("drag 1 2 5H", call.drag((1, 2), "5H")),
        ("drag 1 2 3 4", call.drag((1, 2), (3, 4))),
        ("type area = pi * r^2, roughly  # note", call.type("area = pi * r^2, roughly")),
        ('type " a # b" # note', call.type(" a # b")),
        ("type 4,5", call.type("4,5")),
        ("type 1,250,000#3", call.type("1,250,000#3")),
        ("type 250 000", call.type("250 000")),
        ("type 5' 3", call.type("5' 3")),
        ('type "4,5', call.type('"4,5')),
        (
            "type\xa0250\u202f000\u22126\xd7\u03c0\xb2",
            call.type("250\u202f000\u22126\xd7\u03c0\xb2"),
        ),
        ("type 4\u200b5", call.type("4\u200b5")),
        ("type \u201c Ohm\u2019s \u201d # note", call.type(" Ohm\u2019s ")),
        ("stroke 40 170, 41.5 180  42,190", call.stroke((40, 170), (41, 180), (42, 190))),
        ("shot C:\\my shots\\a.png", call.shot("C:\\my shots\\a.png")),
        ("open montana", call.open("montana", None)),
        ("open montana undo=last", call.open("montana", None, "undo=last")),
        ("open montana 7 redeals = 0", call.open("montana", "7", "redeals=0")),
        ("wait 250#ms", call.wait(250)),
        ("Up", call.up()),
    ],
)
def test_a_line_becomes_one_call(line, expected):
    assert calls_of(line.encode()) == [expected]


def test_every_typed_character_survives_quoting():
    characters = [chr(code) for code in range(32, 0x2300) if is_text(chr(code))]
    lines = "\n".join(f"send {script.quote(character)}" for character in characters)
    assert calls_of(lines.encode()) == [call.send(character) for character in characters]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
def test_any_editors_file_reads_alike(encoding, newline):
    text = newline.join(["# caf\xe9", "", "tap\xa0\u201cFour Kings\u201d ", "up"])
    assert calls_of(text.encode(encoding)) == [call.tap("Four Kings"), call.up()]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("jump", "unknown command 'jump'"),
        ("tap", "tap takes PLACE"),
        ("tap Four Kings", "quoted if it has spaces"),
        ('tap "Four Kings', "not closed"),
        ("drag 1 2 3", "three numbers"),
        ("stroke", "stroke takes X Y"),
        ("stroke 1 2 3", "last point has no Y"),
        ("stroke 1 2 deck", "'deck' is not a number"),
        ("look here", "look takes nothing"),
        ("type # nothing", "type takes TEXT"),
        ("wait -5", "whole number"),
        ("wait " + "9" * 5000, "whole number"),
        ("tap \0", "not a text file"),
        ("x" * (LONGEST_LINE + 1), "at most 1,000,000 characters"),
    ],
    ids=lambda value: value[:16].replace("\0", ""),
)
def test_a_mistake_names_its_line_and_cause(line, cause):
    with pytest.raises(BadInput, match=f"^line 3: .*{cause}") as refusal:
        calls_of(f"up\n\n{line}".encode())
    assert len(str(refusal.value)) < 250


def test_an_exact_name_wins_over_one_in_another_case():
    targets = [("A", 0, 0, 10, 10), ("a", 20, 0, 10, 10), ("TH", 40, 0, 10, 10)]
    found = [places.middle_of(name, targets) for name in ("a", "A", "th", "10H")]
    assert found == [(25, 5), (5, 5), (45, 5), (45, 5)]


@pytest.mark.parametrize(("width", "height", "rows"), [(320, 480, 240), (240, 320, 213)])
def test_every_unit_lands_on_a_pixel_of_its_own(width, height, rows):
    pixels = [places.pixel_at((0, y), width, height)[1] for y in range(rows)]
    assert [pixel * 160 // width for pixel in pixels] == list(range(rows))
    for outside in ((-1, 0), (160, 0), (0, rows)):
        with pytest.raises(BadInput, match="off the panel"):
            places.pixel_at(outside, width, height)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_a_file_is_read(tmp_path, encoding):
    (tmp_path / "script").write_bytes(("wait 10\n" * 40_000 + "type 5\xb2\xd73\n").encode(encoding))
    *_, last = numbered_lines(script.open_file(tmp_path / "script"))
    assert last == (40_001, "type 5\xb2\xd73")


def test_a_pipe_that_starts_with_plain_letters_goes_on_in_utf8():
    reader, writer = os.pipe()
    with open(reader, "rb") as stream, open(writer, "wb", buffering=0) as pipe:
        lines = numbered_lines(stream)
        for number, line in enumerate(["look", "type 2\xd73"], 1):
            pipe.write(f"{line}\n".encode())
            assert next(lines) == (number, line)
