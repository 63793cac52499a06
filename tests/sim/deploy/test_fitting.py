"""Every board's drive holds the program."""

import ast

import pytest

from deploying import succeeds
from pocket_patience.common.boards import NAMES
from pocket_patience.common.paths import device_root
from pocket_patience.deploy.choose_board import build_of
from pocket_patience.deploy.compiler import bundled_compiler, compiled
from pocket_patience.deploy.fitting import (
    books_emptied,
    condensed,
    fits,
    fitted,
    partly_compiled,
    squeezed,
)
from pocket_patience.deploy.program import program_files
from pocket_patience.driving.handheld import Handheld

SOURCE = '''"""A module."""
TYPE_CHECKING = False
if TYPE_CHECKING:
    @decorated
    class Rules: ...
class Empty:
    """Two
    lines."""
def f(é: "int" = 1, *rest: str) -> "list[int]":
    """A function."""
    return "é # kept"  # dropped
'''


@pytest.mark.skipif(not bundled_compiler(), reason="needs mpy-cross")
@pytest.mark.parametrize("board", NAMES)
def test_the_compiled_program_fits_with_room_to_spare(board):
    build = build_of(board)
    files, _ = fitted(
        compiled(program_files(device_root(), build), bundled_compiler()), build, True
    )
    books = books_emptied(files, build, True)
    assert bool(books) == (board == "featherwing-24-s3")
    assert fits(files | books, build, True, spare=40 * 1024)
    assert f"lib/palmtop/art/standard-{build.width}.bin" in files


@pytest.mark.skipif(not bundled_compiler(), reason="needs mpy-cross")
def test_a_drive_with_no_room_for_the_books_still_gives_hints(tmp_path, capsys):
    board, drive = "featherwing-24-s3", tmp_path / "drive"
    assert "no room for the coach's books" in succeeds(capsys, "deploy", drive, "--board", board)
    with Handheld(board, drive=drive) as handheld:
        handheld.open("freecell", 1)
        handheld.key("find")
        handheld.wait(5000)
        assert any(text.startswith("Hint: ") for text in handheld.look()["text"])


@pytest.mark.parametrize(("board", "whole"), [("titano", True), ("pico", False)])
def test_source_is_condensed_only_where_it_would_not_fit(board, whole):
    build = build_of(board)
    sources = program_files(device_root(), build)
    files, is_condensed = fitted(sources, build, True)
    assert fits(files, build, saves=whole)
    assert (files == sources) == (not is_condensed) == whole


@pytest.mark.skipif(not bundled_compiler(), reason="needs mpy-cross")
@pytest.mark.parametrize("board", ["pico", "featherwing-24-s3"])
def test_source_fits_beside_the_saves_with_the_games_uncompiled(board):
    build = build_of(board)
    sources = program_files(device_root(), build)
    files, folders = partly_compiled(fitted(sources, build, True)[0], sources, build, True)
    assert fits(files | books_emptied(files, build, True), build, True, spare=20 * 1024)
    assert "lib/apps/table/piles.py" in files
    was_compiled = tuple(folder.removesuffix("*") for folder in folders)
    assert all(path.startswith(was_compiled) for path in files if path.endswith(".mpy"))


def test_condensed_source_keeps_its_code_on_its_lines():
    assert condensed(SOURCE.encode()).decode().split("\n") == [
        *("", "TYPE_CHECKING = False", "if TYPE_CHECKING:", "\tpass", ""),
        *("class Empty:", "\tpass", ""),
        *("def f(é = 1, *rest):", "", '\treturn "é # kept"', ""),
    ]


def test_the_spaces_in_a_long_string_are_kept():
    source = b'if a:\n    b = """one  \n    two"""\n'
    assert ast.dump(ast.parse(condensed(source))) == ast.dump(ast.parse(source))


def test_squeezed_source_is_the_same_program_on_the_same_lines():
    source = 'if é:\n\tf(1 .real, "a = b", f"{x = }", - -1) if é else [\n\t\t(1, 2)]\n'
    expected = 'if é:\n\tf(1 .real,"a = b",f"{x = }",--1)if é else[\n\t\t(1,2)]\n'
    assert squeezed(source.encode()).decode() == expected
    for path, data in program_files(device_root(), "pico").items():
        if path.endswith(".py"):
            before, after = condensed(data), squeezed(condensed(data))
            assert ast.dump(ast.parse(after)) == ast.dump(ast.parse(before)), path
            assert after.count(b"\n") == before.count(b"\n"), path
