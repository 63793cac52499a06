"""Every board's drive holds the program."""

import ast

import pytest

from deploying import contents, succeeds
from engine import deals
from engine.coaches import book
from pocket_patience.common.boards import NAMES
from pocket_patience.common.paths import device_root
from pocket_patience.deploy.choose_board import build_of
from pocket_patience.deploy.compiler import bundled_compiler, compiled
from pocket_patience.deploy.destination import Folder
from pocket_patience.deploy.fitting import (
    condensed,
    drive_needed,
    fits,
    fitted,
    partly_compiled,
    shorter_books,
    squeezed,
)
from pocket_patience.deploy.program import program_files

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
    books = shorter_books(files, build, True)
    assert bool(books) == (board == "featherwing-24-s3")
    assert fits(files | books, build, True, spare=40 * 1024)
    assert f"lib/palmtop/art/standard-{build.width}.bin" in files


@pytest.mark.skipif(not bundled_compiler(), reason="needs mpy-cross")
def test_the_smallest_drive_has_room_to_change_its_store_both_ways(tmp_path, capsys, monkeypatch):
    def space(_):
        return 960 * 1024 - drive_needed(contents(tmp_path), 960, saves=False), 512

    monkeypatch.setattr(Folder, "space", space)
    for store in ("nvm", "file", "nvm"):
        succeeds(capsys, "deploy", tmp_path, "--board", "featherwing-24-s3", "--store", store)
        assert (tmp_path / "boot.py").exists() == (store == "file")


@pytest.mark.skipif(not bundled_compiler(), reason="needs mpy-cross")
def test_on_a_small_drive_every_winnable_deal_is_still_in_its_book(tmp_path, capsys, monkeypatch):
    def lines(engine, game, name):
        monkeypatch.setattr(book, "__file__", str(engine / "coaches/book.py"))
        monkeypatch.setattr(deals, "__file__", str(engine / "deals/__init__.py"))
        return {deal: book._line(game, deal) for deal in deals.listed(game, name)}

    said = succeeds(capsys, "deploy", tmp_path, "--board", "featherwing-24-s3")
    assert "fewer winnable deals" in said
    for listing in (("freecell", "winnable"), ("montana", "winnable"), ("montana", "winnable-0")):
        whole, short = (lines(root / "engine", *listing) for root in (device_root(), tmp_path))
        assert short == {deal: line for deal, line in whole.items() if deal <= 150}
        assert len(short) > 50
        assert all(short.values())
    assert book._line("freecell", 151) == 0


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
    assert fits(files | shorter_books(files, build, True), build, True, spare=18 * 1024)
    assert "lib/apps/table/piles.py" in files
    was_compiled = tuple(folder.removesuffix("*") for folder in folders)
    assert all(path.startswith(was_compiled) for path in files if path.endswith(".mpy"))


def test_condensed_source_keeps_its_code_on_its_lines():
    assert condensed(SOURCE.encode()).decode().split("\n") == [
        *("", "TYPE_CHECKING = False", "if TYPE_CHECKING:", "\tpass", ""),
        *("class Empty:", "\tpass", ""),
        *("def f(é = 1, *rest):", "", '\treturn "é # kept"', ""),
    ]


def test_a_variables_type_goes_only_where_that_leaves_the_same_statement():
    kept = b"a: int\nb: (int) = 1\nc: list[\nint] = []\n"
    assert condensed(kept + b"d.e: list[int] = (\n1)\n") == kept + b"d.e = (\n1)\n"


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
