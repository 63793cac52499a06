"""The saved record of equations."""

import random
from pathlib import Path

import pytest

from engine.equations import book
from engine.equations.book import Book, Equation
from engine.equations.parser import parse
from equation_inputs import evaluate

FIXTURES = Path(__file__).parent / "fixtures"


def image(name):
    return (FIXTURES / f"{name}.bin").read_bytes()


def book_of(record):
    saved = Book()
    assert saved.read([record])
    return saved


def record_of(saved):
    return b"".join(saved.snapshot()())


def entry_of(equation):
    return "\t".join(equation.fields())


def outputs(equation, **typed):
    typed = equation.typed | typed
    return evaluate(parse(equation.lines), typed, True, equation.digits, equation.fixed)


def test_format_1_is_read():
    saved = book_of(image("format-1-equations"))
    circle, draft = map(Equation, saved.entries)
    assert not saved.degrees
    assert (circle.name, circle.lines) == ("Circle", "area = pi * r^2\nd = 2 * r")
    assert (circle.labels["r"], circle.labels["area"]) == ("Radius", "Area")
    assert outputs(circle) == ["7.06858e6", "3000"]
    assert (circle.unfinished, draft.unfinished, draft.lines) == (False, True, "y = (")
    assert [entry_of(circle), entry_of(draft)] == saved.entries
    assert record_of(saved) == b"\3" + image("format-1-equations")[1:]


def test_format_1_s_loan_shows_what_it_did_and_now_takes_a_rate_of_0():
    old = image("format-1-stock-equations")
    old += b"\tFiller\ty=1".ljust(book.MOST_BYTES - len(old) - 1) + b"\f"
    saved = book_of(old)
    loan = Equation(saved.entries[1])
    assert outputs(loan) == ["1199.1", "431676", "231676"]
    assert outputs(loan, rate="0") == ["555.556", "200000", "0"]
    assert len(saved.entries) == 4
    assert saved.size() <= book.MOST_BYTES


def test_format_2_is_read():
    saved = book_of(image("format-2-equations"))
    heat, third, draft = map(Equation, saved.entries)
    assert (heat.name, heat.labels["c"], heat.typed["c"]) == ("Wärme", "Heat, °C", "36,6")
    assert (outputs(heat), outputs(third)) == (["97.9"], ["0.333333333333"])
    assert (draft.unfinished, draft.digits, draft.fixed) == (True, 0, True)
    assert [entry_of(each) for each in (heat, third, draft)] == saved.entries
    assert record_of(saved) == b"\3" + image("format-2-equations")[1:]


def test_format_2_s_names_that_are_now_functions_mean_what_they_did():
    saved = book_of(image("format-2-names-equations"))
    (race,) = map(Equation, saved.entries)
    assert parse(race.lines)[:2] == (
        ["atan2", "ceil", "floor", "if", "min"],
        ["max", "round", "mod"],
    )
    assert outputs(race) == ["90", "97", "-13"]


def test_format_3_is_read_and_written():
    saved = book_of(image("format-3-equations"))
    root, draft = map(Equation, saved.entries)
    assert (root.grouped, root.digits, root.fixed, draft.grouped) == (True, 2, True, True)
    assert outputs(root) == ["2000000.00", "0.00"]
    assert evaluate(parse(root.lines), root.typed, True) == ["2e6", "0"]
    assert [entry_of(root), entry_of(draft)] == saved.entries
    assert record_of(saved) == image("format-3-equations")


@pytest.mark.parametrize("size", [1, 2, 7, 512])
def test_a_record_may_be_cut_anywhere(size):
    record, saved = image("format-3-equations"), Book()
    assert saved.read(record[at : at + size] for at in range(0, len(record), size))
    assert record_of(saved) == record


@pytest.mark.parametrize(
    "record",
    [
        *[b"\1", b"\0\0", b"\1\2", b"\1\1\tcut\ty=", b"\1\1\tx\f", b"\1\1\t\xff\ty=1\f"],
        *[b"\2\1" + marks + b"\tA\ty=1\f" for marks in (b"13", b"0", b".", b"1 2", b"??", b"2?")],
        *[b"\2\1,\tA\ty=1\f", b"\3\1,,\tA\ty=1\f", b"\3\1.2,\tA\ty=1\f"],
        *[b"\2\1\tA\nB\ty=1\f", b"\2\1\tA\ty=\0\f", b"\2\1\t" + b"A" * 300 + b"\ty=1\f"],
    ],
)
def test_what_is_not_a_record_is_refused(record):
    assert not Book().read([record])


def test_a_changed_byte_costs_at_most_its_own_equation():
    chance, whole, noticed = random.Random(1), Book(), 0
    record = record_of(whole)
    for _ in range(3000):
        at, changed, saved = chance.randrange(1, len(record)), bytearray(record), Book()
        changed[at] = chance.choice((chance.randrange(256), *b"\t\f\n?"))
        noticed += not saved.read([bytes(changed)])
        hit = record[:at].count(b"\f") if at > 1 else None
        kept = [entry.partition("\t")[2] for entry in saved.entries]
        for index, entry in enumerate(whole.entries):
            assert index == hit or entry.partition("\t")[2] in kept, changed
        assert book_of(record_of(saved)).entries == saved.entries
        assert all(entry_of(Equation(entry)) for entry in saved.entries)
    assert noticed > 1500


def test_a_record_cannot_outgrow_the_store():
    saved = book_of(b"\1\1\ta\tb\f")
    assert saved.put(0, "\ta\t" + "é" * ((book.MOST_BYTES - 6) // 2))
    assert len(record_of(saved)) == saved.size() == 3500
    assert not saved.put(0, saved.entries[0] + "b")
    assert saved.put(0, saved.entries[0][:-1], book.TEXT_BYTES)
