"""A book at its limits, under MicroPython with a board's heap."""

import pytest

from pocket_patience.rig.full_stores import with_full_stores
from pocket_patience.rig.handheld import Rig

pytestmark = pytest.mark.usefixtures("micropython")


def test_the_largest_equation_in_a_full_book_is_written_worked_out_and_saved():
    names = [letter * 16 for letter in "abcdfghijklmnopqrst"]
    lines = "y=" + "+".join(names) + "+asin(.5)*ln(2)" + "+1" * 80 + "0"
    assert len(lines) == 500
    with Rig(may_run_out=True) as rig:
        rig.tap("Calc")
        for body in ["y=" + "9^" * 248 + "1"] * 2 + ["y=" + "e^" * 248 + "0", lines]:
            rig.tap("New")
            rig.type("T" * 24 + "\n" + body)
            if body == lines:
                rig.tap("Labels")
                rig.type(("L" * 20 + "\n") * 14)
                rig.tap("Done")
            rig.tap("Done")
            if body != lines:
                rig.tap("Done")
        rig.type(("1,5+" * 9 + "2^.5\n") * len(names))
        rig.wait(10_000)
        assert rig.machine.restarts <= 3
        rig.reboot()
        assert 3400 < rig.shell.app.book.size() <= 3500


def test_a_loan_is_solved_in_a_full_book():
    with Rig(files=with_full_stores("titano")) as rig:
        for name in ("Calc", "Loan", "payment", *"1,500", "Solve", "rate"):
            rig.tap(name)
        assert "Undo" in rig.look()["targets"]
