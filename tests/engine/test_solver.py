"""Solving for an input. Run it with -s to see how many of the seeded equations are solved."""

import os
import random
from pathlib import Path

import pytest
from mpmath import mp, mpf

from engine.equations import solver, trials
from engine.equations.book import Book, Equation
from engine.equations.evaluator import Sheet
from engine.equations.number import finished
from engine.equations.parser import parse
from equation_solving import DIGITS, by_mpmath, is_answer, solved

TIMES = int(os.environ.get("SOLVER_TIMES", "1"))  # for a longer search
EVERYDAY = Path(__file__).parents[1] / "fixtures" / "everyday_equations.txt"


def table(text):
    return [[part.strip() for part in line.split("|")] for line in text.strip().split("\n")]


@pytest.mark.parametrize(
    ("expression", "goal", "start", "answer"),
    table("""
    12/x | .5 | 100 | 24
    x*9/5+32 | -40 | 20 | -40
    x*9/5+32 | 32 | 20 | 0
    x^x | 1e10 | | 10
    x^2 | 2 | 1/0 | 1.41421356237
    x^2 | 2 | -.1 | -1.41421356237
    x^2 | 1e-60 | 1 | 1e-30
    x^2 | 1e98 | 1 | 1e49
    x^2-2e30 | 0 | 1 | 1.41421356237e15
    x | 1e-99 | 1 | 1e-99
    x | -9.9e99 | 1 | -9.9e99
    ln(x) | -200 | 1 | 1.38389652674e-87
    exp(x) | 1 | 3 | 0
    x*exp(-x) | 0 | 1000 | 0
    x*ln(x) | 0 | .1 | 1
    200000/annuity(x/1200,360) | 200000/360 | 6 | 0
    1/x | 1e50 | 1 | 1e-50
    1/(x-pi) | 1000 | 1 | 3.14259265359
    tan(x) | 1000 | 1 | 1.56979632713
    sin(x) | .5 | 1000 | 999.550062617
    (x-100)*(x-100.001) | 0 | 1 | 100
    (x-100)*(x-100.001) | 0 | 1000 | 100.001
    (x-3)^2 | 0 | 1 | 3
    x^2-2*pi*x+pi^2 | 0 | 1 | 3.14159265359
    x^3-3*x^2+3*x-1 | 0 | 5 | 1
    abs(x-pi) | 0 | 1 | 3.14159265359
    sin(x) | 1 | 1 | 1.57079632679
    cos(x) | 1 | 1 | 0
    sqrt(x-5) | 0 | 1 | 5
    sqrt(x-pi) | 0 | 1 | 3.14159265359
    sqrt(x-5) | 1e-5 | 100 | 5.0000000001
    acos(x/3) | pi | 0 | -3
    sqrt(x-5)+sqrt(7-x) | 1.999 | 10 | 6.06320602819
    ln(x-7)+ln(7.5-x) | -3 | 14 | 7.36275163694
    x^2*sqrt(9-x) | 69 | 10 | 7.47531382082
    (-2)^x | 16 | 1 | 4
    floor(x) | 3 | 1 | 3
    floor(x) | 3 | 3.5 | 3.5
    floor(x) | 3 | 10 | 3.99999999999
    ceil(x) | 1 | -5 | 0.001
    floor(x/3*3) | 7 | 1 | 7
    ceil(x)/60*30 | 10 | 1 | 19.0000000001
    min(x,10)/3 | 10/3 | 1 | 10
    max(x,0) | 0 | 5 | 0
    ceil(exp(x)) | 1 | 0 | 0
    (x+.01)^3+.543 | .543 | 1 | -0.01
    x+floor(x) | 4 | 1 | 2
    mod(x,7) | 0 | 10 | 7
    mod(x,7) | 6.9 | 10 | 6.9
    if(x<=1,x,5) | 1 | 0 | 1
    if(x<1e4,x/3,1e4/3+(x-1e4)/2) | 1e4/3 | 1 | 10000
    floor((60+x)*2.54/30.48) | 4 | 10 | -0.001
    x>1e-30 | 1 | -1 | 1.00000000001e-30
    x+k | 1 | 7 | Needs k
    sqrt(x-5)+k | 1 | 1 | Needs k
    if(x<5,x,k) | 3 | 1 | 3
    """),
)
def test_the_nearest_answer(expression, goal, start, answer):
    assert solved(expression, goal, start) == answer


@pytest.mark.parametrize(
    ("expression", "goal", "start"),
    table("""
    x^2 | -1 | 1
    x-x | 1 | 7
    sqrt(x-pi) | -1 | 1
    (x-pi)^2+1e-30 | 0 | 1
    (x-1)^2+1e-50 | 0 | 3
    1/x | 0 | 1
    1/(x-pi) | 0 | 1
    exp(-x) | 0 | 1
    exp(x) | 0 | -1000
    1+exp(-x) | 1 | 200
    x/(x+1) | 1 | 1
    atan(x) | pi/2 | 1
    200000/annuity(.005,12*x) | 1000 | 30
    exp(-1/(x-pi)^2) | 0 | 1
    sqrt(exp(-x)) | 0 | 1
    sqrt(1-x/(x+1)) | 0 | 1
    floor(1-exp(-x)) | 1 | 1
    if(x<100,2,1+exp(-x)) | 1 | 1
    sin(x)/x | 1 | 1
    (x^2-1)/(x-1) | 2 | 3
    (x^2-2)/(x-sqrt(2)) | 2*sqrt(2) | 3
    floor(x) | 2.5 | 1
    x+floor(x) | 3 | 1
    x+floor(x*pi)*1e-20 | 1/pi+5e-21 | 1
    mod(x,1) | 1 | .5
    if(x<1,x,5) | 1 | 0
    if(x<pi,x,5) | pi | 0
    if(x<pi,1+(x-pi)^2,5) | 1 | 0
    if(x<5,1+(x-5)^2/3,5) | 1 | 0
    if(x>5,1+(x-5)^5,0) | 1 | 1
    if(x<1,-1e-30,1e-30) | 0 | 3
    """),
)
def test_what_is_never_reached_has_no_solution(expression, goal, start):
    assert solved(expression, goal, start) == solver.NO_SOLUTION


@pytest.mark.parametrize(
    ("expression", "goal", "guess", "angles", "answer"), table(EVERYDAY.read_text())[2:]
)
def test_everyday_equations(expression, goal, guess, angles, answer):
    shown = solved(expression, goal, guess, angles == "deg")
    assert float(shown) == float(answer) if answer else shown == solver.NO_SOLUTION


def test_degrees():
    assert [solved("sin(x)", goal, "10", True) for goal in (".5", "1", "-1")] == ["30", "90", "-90"]


def test_only_the_inputs_that_an_output_depends_on_are_offered():
    sheet = Sheet(parse("p = a + ab\nq = min(min, c)\nr = p * 2\ns = 5"), {}, True, {})
    offered = [sheet.part_for(name).inputs for name in "pqrs"]
    assert offered == [["a", "ab"], ["c", "min"], ["a", "ab"], []]


@pytest.mark.parametrize("start", ["6", "0.1"])
@pytest.mark.parametrize("months", [1, 12, 36, 360, 1200])
def test_a_loan_without_interest_has_a_rate_of_0(start, months):
    interest = f"10000 / annuity(x/1200, {months}) * {months} - 10000"
    assert solved(interest, "0", start) == "0"


@pytest.mark.parametrize(("name", "most"), [("amount", 15), ("rate", 21), ("years", 24)])
def test_the_loan_takes_few_trials(name, most, monkeypatch):
    """Its times on a board rest on these counts."""
    loan, tried, at = Equation(Book().entries[1]), [], trials.Trials.at
    monkeypatch.setattr(trials.Trials, "at", lambda *args: tried.append(args) or at(*args))
    sheet = Sheet(parse(loan.lines), loan.typed, True, {}).part_for("payment")
    finished(solver.solve(sheet, name, (1500, 0, 0)))
    assert 5 < len(tried) <= most


def number(chance, spread=1):
    return f"{10 ** chance.uniform(-spread, spread):.{chance.randint(1, 4)}g}"


def start_for(chance):
    return chance.choice(("", "0", number(chance, 3), "-" + number(chance, 3)))


# Each is one-to-one, so that a chain of them has one answer.
CHAIN = "A*X; X+A; A-X; X/A; A/X; X^3; sqrt(X); exp(X/A); ln(X); log(X); atan(X); X^0.37; exp(X)"
# Each meets the goal only at R: where it turns, has a corner, or its domain ends.
TOUCHES = "A*(x-R)^2+B; x^2-2*R*x+R^2+B; B-A*abs(x-R); sqrt(x-R)*A+B; B+(R-x)^1.5; A*(x-R)^3+B"
# None of them reaches B.
MISSES = """A/(x-R)+B; B+exp(-A*x); B+A/(1+x^2); B+(x-R)^2+A/1e9; B+floor(x/R)+.5; B-A+A*x/(x+R)
    B+A-mod(x,A); if(x<R,B-A,B+A); if(x<R,x-R+B,B+A); B+(x-R)^2/(x-R); B+sqrt(x-R)+A/1e9
    B+sqrt(exp(-x/A)); B+pi/2-atan(A*x); B+max(A/x^2,0); B+(x-R)/abs(x-R)"""


def shapes(text):
    return [shape.strip() for shape in text.replace("\n", ";").split(";")]


def filled(shape, **parts):
    for letter, part in parts.items():
        shape = shape.replace(letter, f"({part})")
    return shape


def report(kind, found, tried):
    print(f"\n{kind}: {found} of {tried} found")
    return found / tried


def test_chains_of_functions_with_answers_of_every_size():
    chance, found, tried = random.Random(1), 0, 0
    while tried < 100 * TIMES:
        expression = "x"
        for shape in chance.choices(shapes(CHAIN), k=chance.randint(1, 4)):
            expression = filled(shape, A=number(chance, 2), X=expression)
        x = chance.choice((1, 1, -1)) * mpf(10) ** chance.uniform(
            *chance.choice(((-3, 4), (-30, 30)))
        )
        with mp.workdps(DIGITS):
            y, beside = map(by_mpmath(expression), (x, x * 1.001))
            if not (y and beside and 1e-90 < abs(y) < 1e90 and abs(beside / y - 1) > 1e-9):
                continue
            goal = mp.nstr(y, 12)
        shown, tried = solved(expression, goal, start_for(chance)), tried + 1
        if shown != solver.NO_SOLUTION:
            assert is_answer(expression, goal, shown), (expression, goal, shown)
            found += 1
    assert report("chains", found, tried) > 0.97


def test_double_roots_corners_and_edges_of_domains():
    chance, found, tried = random.Random(2), 0, 40 * TIMES
    for _ in range(tried):
        root = chance.choice(("", "-")) + number(chance, 3) + chance.choice(("", "/7", "*pi"))
        goal = chance.choice(("0", number(chance)))
        expression = filled(chance.choice(shapes(TOUCHES)), A=number(chance), B=goal, R=root)
        shown = solved(expression, goal, start_for(chance))
        if shown != solver.NO_SOLUTION:
            with mp.workdps(DIGITS):
                assert mpf(shown) == mpf(mp.nstr(by_mpmath(root)(0), 12)), expression
            found += 1
    assert report("double roots and edges", found, tried) > 0.9


def test_poles_jumps_holes_and_asymptotes_give_no_answer():
    chance = random.Random(3)
    for shape in shapes(MISSES) * 2 * TIMES:
        root = number(chance, 3) + chance.choice(("", "/7", "*pi"))
        goal, start = chance.choice(("0", number(chance))), start_for(chance)
        expression = filled(shape, A=number(chance), B=goal, R=root)
        assert solved(expression, goal, start) == solver.NO_SOLUTION, (expression, goal, start)


TANGLE = """X+Y; X-Y; X*Y; X/Y; X+Y; X*Y; X^2; sqrt(X); exp(X); ln(X); sin(X); tan(X); atan(X)
    abs(X)
    floor(X); ceil(X); round(X); mod(X,Y); min(X,Y); max(X,Y); if(X<Y,Y,Z); atan2(X,Y); asin(X)"""


def test_random_tangles_of_every_function():
    chance, found, tried = random.Random(4), 0, 0
    while tried < 60 * TIMES:
        parts = ["x"]
        for shape in chance.choices(shapes(TANGLE), k=chance.randint(2, 5)):
            y, z = (chance.choice((number(chance), chance.choice(parts))) for _ in "yz")
            parts.append(filled(shape, X=parts[-1], Y=y, Z=z))
        expression = parts[-1]
        with mp.workdps(DIGITS):
            x = mpf(chance.uniform(-20, 20))
            below, y, above = map(by_mpmath(expression), (x - 1e-6, x, x + 1e-6))
            if None in (below, y, above) or not 1e-9 < abs(y) < 1e9 or len(expression) > 200:
                continue
            goal = mp.nstr(y, 12)
            if mpf(goal) != y and (below < mpf(goal)) == (above < mpf(goal)):
                continue  # as for floor(x)/3, whose rounded goal is never met
        start = start_for(chance)
        shown, tried = solved(expression, goal, start), tried + 1
        if shown != solver.NO_SOLUTION:
            assert is_answer(expression, goal, shown), (expression, goal, start, shown)
            found += 1
    assert report("tangles", found, tried) > 0.9
