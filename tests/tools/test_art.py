"""The built art, read the way a board reads it, and the builder as a contributor runs it."""

import io
import struct
import subprocess
import sys
from contextlib import redirect_stderr
from itertools import pairwise
from pathlib import Path
from unittest import mock

import bitmaptools
import displayio
import pytest

import build_art

ROOT = Path(__file__).parents[2]
LIB = ROOT / "lib"
CHARACTERS = "".join(map(chr, range(32, 127))) + "\u2013…\u00d7÷°π♣♦♥♠√"
ICON = "picture 32 22\nframe\nuse card 16,11 ; a comment\ntext ink 16,11 index K\n"

both_densities = pytest.mark.parametrize("density", [320, 240])
both_fonts = pytest.mark.parametrize("font", ["standard", "bold"])


def build(*arguments):
    words = ["build_art.py", *map(str, arguments)]
    with mock.patch.object(sys, "argv", words), redirect_stderr(io.StringIO()) as errors:
        return subprocess.CompletedProcess(words, build_art.main(), stderr=errors.getvalue())


def build_one(folder, name, source):
    (folder / name).write_bytes(source if isinstance(source, bytes) else source.encode())
    return build(folder, folder / "out")


def pixels(units, density):
    return units * density // 160


def read_rows(file, width, height, bits):
    bitmap = displayio.Bitmap(width, height, 1 << bits)
    bitmaptools.readinto(bitmap, file, bits, 1, True)
    return tuple(tuple(bitmap[x, y] for x in range(width)) for y in range(height))


def read_strip(name, density, root=LIB):
    with (root / f"{name}-{density}.bin").open("rb") as file:
        height, count = struct.unpack("<HH", file.read(4))
        offsets = struct.unpack(f"<{count + 1}H", file.read(2 * count + 2))
        rows = read_rows(file, offsets[-1], height, 1)
        assert not file.read()
    return [tuple(row[left:right] for row in rows) for left, right in pairwise(offsets)]


def read_picture(name, density, root=LIB):
    path = root / f"{name}-{density}.bin"
    frames = []
    with path.open("rb") as file:
        width, height = struct.unpack("<HH", file.read(4))
        while file.tell() < path.stat().st_size:
            frames.append(read_rows(file, width, height, 2))
    return frames


def read_font(font, density):
    return dict(zip(CHARACTERS, read_strip(f"palmtop/art/{font}", density), strict=True))


def measure(glyphs, text):
    return sum(len(glyphs[character][0]) for character in text)


def inked_rows(cell):
    return [y for y, row in enumerate(cell) if any(row)]


def test_the_committed_files_equal_a_fresh_build(tmp_path):
    def contents(root):
        return {path.relative_to(root): path.read_bytes() for path in root.glob("**/art/*.b??")}

    script = ROOT / "tools" / "build_art.py"
    subprocess.run([sys.executable, script, ROOT / "art", tmp_path], check=True)
    fresh, committed = contents(tmp_path), contents(LIB)
    committed |= {"games" / path: data for path, data in contents(ROOT / "games").items()}
    stale = [path for path in fresh | committed if fresh.get(path) != committed.get(path)]
    assert fresh
    assert not stale, "run: python tools/build_art.py"


@both_densities
@both_fonts
def test_a_font_has_a_different_glyph_for_every_character_each_with_a_gap(font, density):
    glyphs = read_font(font, density)
    assert len(set(glyphs.values())) == len(CHARACTERS)
    assert [character for character, cell in glyphs.items() if not inked_rows(cell)] == [" "]
    assert not any(row[-1] for cell in glyphs.values() for row in cell)


@both_densities
@pytest.mark.parametrize(("font", "digit", "title"), [("standard", 5, 73), ("bold", 6, 90)])
def test_a_font_has_the_palms_metrics(font, digit, title, density):
    glyphs = read_font(font, density)
    baseline = pixels(9, density)
    assert len(glyphs["H"]) == pixels(11, density)
    for character in "0123456789ABCDEFGHIJKLMNOPRSTUVWXYZ":
        assert inked_rows(glyphs[character]) == list(range(pixels(2, density), baseline))
    for character in "acemnorsuvwxz":
        assert inked_rows(glyphs[character]) == list(range(baseline - pixels(5, density), baseline))
    assert {measure(glyphs, figure) for figure in "0123456789"} == {pixels(digit, density)}
    assert measure(glyphs, "4 Column Solitaire") * 160 / density == pytest.approx(title, rel=0.05)


@both_fonts
@pytest.mark.parametrize(
    "text",
    [
        "The quick brown fox jumps over the lazy dog.",
        "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG",
        "Fill all its piles, little by little.",
        "Won: 1234567890 (50%)",
        "Re-deal",
        "Statistics…",
        "Preferences",
    ],
)
def test_text_that_fits_at_2x_fits_at_one_and_a_half(font, text):
    assert (
        measure(read_font(font, 240), text) / 1.5 <= measure(read_font(font, 320), text) / 2 * 1.03
    )


@both_densities
@pytest.mark.parametrize(
    ("name", "height", "widths"),
    [
        ("palmtop/art/symbols", 11, [8, 12, 12, 12, 12, 13, 13, 11, 12, 9, 10, 6, 6]),
        ("apps/table/art/narrow", 11, [10] * 20),
        ("apps/table/art/pips", 16, [16] * 6),
    ],
)
def test_strips_have_their_sizes(name, height, widths, density):
    cells = read_strip(name, density)
    assert len(cells[0]) == pixels(height, density)
    assert [len(cell[0]) for cell in cells] == [pixels(width, density) for width in widths]
    assert len({cell for cell in cells if inked_rows(cell)}) == len(widths)


@both_densities
def test_card_corners_fit_a_covered_card(density):
    cells = read_strip("apps/table/art/index", density)
    assert len(set(cells)) == 19
    assert len(cells[0]) == pixels(7, density)
    assert max(len(cell[0]) for cell in cells[:13]) <= pixels(11, density)
    assert {len(cell[0]) for cell in cells[13:]} == {pixels(8, density)}


@both_densities
def test_narrow_glyphs_keep_clear_of_the_card_borders(density):
    cells = read_strip("apps/table/art/narrow", density)
    assert not any(row[0] or row[-1] for cell in cells for row in cell)


@both_densities
@pytest.mark.parametrize(("name", "first"), [("index", 13), ("narrow", 13), ("pips", 0)])
def test_black_suits_are_solid_and_red_suits_hollow(name, first, density):
    suits = read_strip(f"apps/table/art/{name}", density)[first : first + 4]
    assert [cell[len(cell) // 2][len(cell[0]) // 2 - 1] for cell in suits] == [1, 0, 0, 1]


@both_densities
@pytest.mark.parametrize(
    ("name", "width", "height", "count"),
    [
        ("palmtop/art/alerts", 20, 20, 4),
        ("apps/table/art/back", 25, 30, 2),
        ("apps/four_kings/art/creatures", 25, 22, 13),
        ("apps/four_kings/art/carp", 44, 44, 4),
        *(
            (f"{path.parent.relative_to(LIB).as_posix()}/icon", 32, 22, 1)
            for path in sorted(LIB.rglob("icon-320.bin"))
        ),
    ],
)
def test_pictures_have_their_sizes(name, width, height, count, density):
    frames = read_picture(name, density)
    assert (len(frames[0][0]), len(frames[0])) == (pixels(width, density), pixels(height, density))
    assert len(frames) == len({frame for frame in frames if inked_rows(frame)}) == count


def test_every_creature_has_a_short_name():
    names = (LIB / "apps/four_kings/creatures.txt").read_text(encoding="ascii").splitlines()
    assert len(set(names)) == 13
    assert max(map(len, names)) <= 14


@pytest.mark.parametrize(("density", "height"), [(320, 160), (240, 80)])
def test_displayio_reads_the_silkscreen(density, height):
    with (LIB / f"palmtop/art/silkscreen-{density}.bmp").open("rb") as file:
        bitmap = displayio.OnDiskBitmap(file)
        assert (bitmap.width, bitmap.height) == (height, density)
        top, bottom = (bitmap.pixel_shader[bitmap._get_pixel(y, 0)] for y in (0, height - 1))
    assert top < bottom  # the screen's shadow is at the top


def test_one_drawing_builds_both_densities_and_previews(tmp_path):
    game = tmp_path / "in/apps/sir_tommy"
    game.mkdir(parents=True)
    (game / "icon.draw").write_text("picture 4 2\nframe\nbox shade 0,0 2,2\n")
    assert build(tmp_path / "in", tmp_path, "--preview", tmp_path / "look").returncode == 0
    assert read_picture("apps/sir_tommy/art/icon", 320, tmp_path) == [((2,) * 4 + (0,) * 4,) * 4]
    assert read_picture("apps/sir_tommy/art/icon", 240, tmp_path) == [((2,) * 3 + (0,) * 3,) * 3]
    assert (tmp_path / "look/apps/sir_tommy/icon-240.bmp").read_bytes().startswith(b"BM")


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("box shade/ink/0.5 0,0 2,2", "1111 1221 1221 1111"),
        ("box shade/ink/0.5 0,0 2,2\nin box accent 0,0 1,2", "1111 1321 1321 1111"),
        ("box ink 0,0 2,1\nand box 0,0 1,2\nnot box 0,0 1,1", "0011 0011 1100 1100"),
        ("line ink 0.5 0,0 1.9,1.9\nmirror", "1001 0110 0000 0000"),
        ("use dot 2,0 0.5 90\npart dot\nbox ink 0,0 4,1", "0001 0001 0001 0001"),
    ],
)
def test_drawing_steps(tmp_path, steps, expected):
    assert build_one(tmp_path, "a.draw", f"picture 2 2\nframe\n{steps}").returncode == 0
    [frame] = read_picture("out/art/a", 320, tmp_path)
    assert " ".join("".join(map(str, row)) for row in frame) == expected


@pytest.mark.parametrize("source", [".", "games"])
def test_a_rule_files_icon_is_held_to_the_size_too(tmp_path, source):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "Aces Up.draw").write_text("picture 40 40\nframe")
    assert "an icon may be 32 x 22 units" in build(tmp_path / source, tmp_path / "out").stderr


def test_a_source_reads_the_same_however_it_was_saved(tmp_path):
    untidy = ICON.replace("\n", " \r\n\t").replace(",", ", ")
    for encoding in ("utf-8-sig", "utf-16"):
        (tmp_path / f"{encoding}.draw").write_bytes(untidy.encode(encoding))
    assert build_one(tmp_path, "clean.draw", ICON).returncode == 0
    built = [path.read_bytes() for path in tmp_path.glob("out/art/*-320.bin")]
    assert built == [built[0]] * 3


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("a.draw", "", "a.draw: empty"),
        ("a.draw", b"\xff\x00\x01", "a.draw:1: a drawing starts with"),
        pytest.param("a.draw", ";" * 60_001, "larger than 60000 bytes", id="huge"),
        ("a.draw", "picture 999 2", "a.draw:1: 999 is not between 1 and 160"),
        ("a.draw", "picture 2 2", "no 'frame' follows"),
        ("a.draw", ICON + "star ink 1,1", "a.draw:5: 'star' is not a shape"),
        ("a.draw", ICON + "oval pink 1,1 2", "a.draw:5: no colour 'pink'"),
        ("a.draw", ICON + "oval ink 1,nan 2", "nan is not between"),
        ("a.draw", ICON + "box ink 1,1", "expected: box PAINT X,Y WIDTH,HEIGHT"),
        ("a.draw", ICON + "text ink 1,1 bold é", "font 'bold' has no"),
        ("a.draw", ICON + "use horse 1,1", "no part 'horse'"),
        ("a.draw", ICON + "use a 0,0\npart a\nuse a 0,0", "does a part use itself?"),
        ("icon.draw", "picture 33 22\nframe", "icon.draw: an icon may be 32 x 22 units"),
        ("icon.draw", "picture 32 23\nframe", "an icon may be 32 x 22 units"),
        ("icon-240.txt", "picture\n" + "#" * 49, "48 x 33 pixels at 240, but this is 49 x 1"),
        ("a.txt", "strip\n#.", "a sheet's name ends in -320 or -240"),
        ("a-320.txt", "strip\n#. #\n# .#", "a-320.txt:3: does not line up with line 2"),
        ("a-320.txt", "strip\n#+", "'+' is not one of the pixels"),
        ("a-320.txt", "strip\n#\n\n#\n#", "2 rows, but the first block has 1"),
    ],
)
def test_a_faulty_source_gets_one_message_and_nothing_is_written(tmp_path, name, source, message):
    (tmp_path / "0-good.draw").write_text(ICON)
    result = build_one(tmp_path, name, source)
    assert result.returncode == 2
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
    assert not (tmp_path / "out").exists()
