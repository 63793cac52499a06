"""The parser, the arithmetic, and the digits shown."""

import ast
import math
import random
import re
import sys
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from fractions import Fraction
from pathlib import Path

import pytest

from engine.equations import angles, number, powers, series
from engine.equations.book import Book, Equation
from engine.equations.digits import in_thousands, read, show
from engine.equations.evaluator import Sheet
from engine.equations.parser import parse
from engine.equations.tokens import FUNCTIONS, Mistake, is_number
from equation_inputs import evaluate

REASONS = (number.DIVISION, number.DOMAIN, number.OVERFLOW, number.LOST)


def outputs(lines, degrees=False, **typed):
    return evaluate(parse(lines), typed, degrees)


def value(expression, degrees=False, **typed):
    return outputs("y = " + expression, degrees, **typed)[0]


def table(text):
    return [pair.strip().split(" -> ") for pair in re.split("[;\n]", text.strip())]


@pytest.mark.parametrize(
    ("expression", "shown"),
    table("""
    -2^2 -> -4; 2^3^2 -> 512; (-2)^2 -> 4; 2^-1*3 -> 1.5; 2^-1^2 -> 0.5; --3 -> 3; +3 -> 3
    1-2-3 -> -4; 8/4/2 -> 1; 2+3*4 -> 14; 2*-3 -> -6; 1.5e3 -> 1500; .5 -> 0.5; 5. -> 5; 007 -> 7
    1E+2 -> 100; pi -> 3.14159; PI -> 3.14159; e -> 2.71828; SQRT (9) -> 3; -abs(-2)^2 -> -4
    ln(e) -> 1; log(1000) -> 3; exp(0) -> 1; 0^0 -> 1; 0^.5 -> 0; 8^(1/3) -> 2; (-1)^2001 -> -1
    (-2)^log(1000) -> -8; 2/3 -> 0.666667; 999999 -> 999999; 999999.5 -> 1e6; 100000 -> 100000
    1234567 -> 1.23457e6; 0.0001 -> 0.0001; 0.00001 -> 1e-5; -0 -> 0; -1.234565 -> -1.23457
    1.234565/3*3 -> 1.23457; 0.1+0.2-0.3 -> 0; 1/3*3-1 -> 0; sqrt(2)^2-2 -> 0; sin(pi) -> 0
    16777217-16777216 -> 1; (1+1e-9)^1e9 -> 2.71828; sin(1e-70) -> 1e-70; asin(1e-70) -> 1e-70
    1-cos(1e-9) -> 5e-19; sin(1e22) -> -0.852201; atan(1e90) -> 1.5708; sqrt(1/3*3-1) -> 0
    9.9e99 -> 9.9e99; 1e-200 -> 1e-200; exp(-1000) -> 0; 1e-99999999999 -> 0; 0e99999999999 -> 0
    1/0 -> Division by zero; 0/0 -> Division by zero; 0^-1 -> Division by zero
    0^-.5 -> Division by zero; 1/sin(pi) -> Division by zero; sqrt(-1e-30) -> Domain error
    ln(0) -> Domain error; log(-1) -> Domain error; asin(1.1) -> Domain error
    acos(-1e90) -> Domain error; (-8)^(1/3) -> Domain error; tan(pi/2) -> Domain error
    1e100 -> Overflow; 9^9^9 -> Overflow; exp(1e99) -> Overflow; 1e99999999999 -> Overflow
    1e50+1-1e50 -> Digits lost; 1e37+1/3-1e37 -> Digits lost; sin(1e99) -> Digits lost
    acos(cos(0)) -> 0; 1e30*acos(sin(1)^2+cos(1)^2) -> 0; asin(1/3*3) -> 1.5708; (1/3*3-1)^.5 -> 0
    acos(cos(pi)) -> 3.14159; 1e9*sqrt(1-sin(pi/2)) -> 0; sqrt(1e50+1-1e50) -> Digits lost
    annuity(0, 360) -> 360; annuity(.1, 2) -> 1.73554; -ANNUITY(1+1-1, annuity(0, 2))^2 -> -0.5625
    annuity(1e-30, 7) -> 7; annuity(-1, 2) -> Division by zero; annuity -> Needs annuity
    floor(1/3*3) -> 1; ceil(1/3*3) -> 1; floor(-1/3*3) -> -1; floor(log(1000)) -> 3
    ceil(-.5) -> 0; ceil(sqrt(2)^2) -> 2; floor(1-1e-30) -> 0; ceil(1e-150) -> 1; FLOOR (2.9) -> 2
    floor(1e60/3) -> 3.33333e59; floor(1e50+1-1e50) -> Digits lost; floor(1e30/3*3) -> Digits lost
    round(2.5) -> 3; round(-2.5) -> -3; round(.49999999999999999999) -> 0; round(sin(pi/6)) -> 1
    round(1.005, 2) -> 1.01; round(-1250, -2) -> -1300; round(2.5/3*3, 1/3*3-1) -> 3
    round(1, .5) -> Domain error; round(1, 234) -> Domain error; round(1/3, 60) -> 0.333333
    mod(7, 3) -> 1; mod(-7, 3) -> 2; mod(7, -3) -> -2; mod(.3, .1) -> 0; mod(1, 1/3) -> 0
    mod(1e99, 7) -> 6; mod(1, 0) -> Division by zero; mod(1e60/3, 7) -> Digits lost
    mod(-1e-30, 1) -> 1; mod(3*pi, pi) -> 0; min(3, 1+1) -> 2; max(1,2,30,4) -> 30
    max(1/3*3, 1) -> 1; min(1, 1/0) -> Division by zero; max(-1, min(2, 3), -abs(9))^2 -> 4
    atan2(1, 1) -> 0.785398; atan2(0, -1) -> 3.14159; atan2(-1e-50, -1) -> -3.14159
    atan2(-sin(pi), -1) -> 3.14159; atan2(1e-50, 1) -> 1e-50; atan2(0, 0) -> Domain error
    1+1 < 3 -> 1; 2 <= 1 -> 0; 1/3*3 >= 1 -> 1; 1/3*3 < 1 -> 0; .1+.2 == .3 -> 1; 1 != 1 -> 0
    1 <> 2 -> 1; (1 < 2) + (3 > 2) -> 2; 1e50+1 > 1e50 -> Digits lost; -1 > -2 -> 1; √9+√√16 -> 5
    if(1 = 1, 2, 1/0) -> 2; if(0, 1/0, 3) -> 3; if(sin(pi), 1, 2) -> 2
    if(1/0, 1, 1) -> Division by zero; floor(-.5) -> -1; min(50,100) -> 50
    1 + if(0, if(1, 2, 3), if(0, 4, 5)) * if(if(1, 0, 1), 6, 7) -> 36; if(1, 2, unset) -> 2
    min -> Needs min; if * round -> Needs if
    """),
)
def test_expressions(expression, shown):
    assert value(expression) == shown


@pytest.mark.parametrize(
    ("expression", "shown"),
    table("""
    sin(180) -> 0; cos(90) -> 0; sin(30) -> 0.5; cos(-120) -> -0.5; tan(45) -> 1
    tan(90) -> Domain error; tan(-270) -> Domain error; tan(89.9999) -> 572958; sin(36e60) -> 0
    asin(1) -> 90; acos(1) -> 0; acos(-1) -> 180; atan(-1) -> -45; asin(sin(90)) -> 90
    atan2(1, 0) -> 90; atan2(-1, -1) -> -135; atan2(cos(90), -2) -> 180; atan2(-5, cos(90)) -> -90
    """),
)
def test_degrees(expression, shown):
    assert value(expression, True) == shown


def test_the_shipped_equations():
    quadratic, loan, ohm = map(Equation, Book().entries[:3])
    assert (quadratic.name, loan.name, ohm.name) == ("Quadratic", "Loan", "Ohm's Law")
    assert parse(quadratic.lines)[:2] == (["a", "b", "c"], ["x1", "x2"])
    assert outputs(quadratic.lines, a="1", b="-3", c="2") == ["2", "1"]
    assert outputs(quadratic.lines, a="1", b="1e9", c="1") == ["-1e-9", "-1e9"]
    assert outputs(quadratic.lines, a="1", b="-.2", c=".01") == ["0.1", "0.1"]
    assert outputs(loan.lines, **loan.typed) == ["1199.1", "431676", "231676"]
    assert evaluate(parse(loan.lines), loan.typed | {"rate": "0"}, True, 2, True) == [
        "555.56",
        "200000.00",
        "0.00",
    ]
    assert outputs(ohm.lines, **ohm.typed) == ["0.12", "1.44"]


def test_the_everyday_equations():
    tip, temperature, length = map(Equation, Book().entries[3:])
    assert outputs(tip.lines, **tip.typed) == ["7.5", "57.5", "28.75"]
    assert outputs(temperature.lines, C="-40") == ["-40", "233.15"]
    assert outputs(length.lines, **length.typed) == ["177.8", "5", "10"]
    assert outputs(length.lines, feet="1/3", inches="68") == ["182.88", "6", "0"]


def test_rounding_mod_and_comparisons_agree_with_exact_fractions():
    def half_away(x, places):
        whole = math.floor(abs(x) * Fraction(10) ** int(places) + Fraction(1, 2))
        return whole / Fraction(10) ** int(places) * (-1 if x < 0 else 1)

    names = {"floor": math.floor, "ceil": math.ceil, "round": half_away, "min": min, "max": max}
    names["mod"] = lambda x, y: x % y
    shapes = ("floor(X)", "ceil(X)", "round(X, P)", "mod(X, Y)", "min(X, Y)", "max(X, Y)")
    chance, six, compared = random.Random(6), Context(6, ROUND_HALF_UP), 0
    for _ in range(2500):
        expression = chance.choice((*shapes, "X < Y", "X >= Y", "X == Y"))
        for letter in "XY":
            part = random_expression(chance, ("3", "7", "0.5", "1.5", "21"), ("",), "+-**//", 1)
            expression = expression.replace(letter, part)
        expression = expression.replace("P", str(chance.randint(-1, 2)))
        exact, shown = by_python(expression, names, Fraction), value(expression)
        if exact is not None:
            assert Decimal(shown) == six.divide(exact.numerator, exact.denominator), expression
            compared += 1
    assert compared > 2400


def test_atan2_agrees_with_pythons():
    sides = (-1e9, -3, -1, -1e-9, 0, 0.2, 1, 7)
    for y, x in [(y, x) for y in sides for x in sides if x or y]:
        assert float(value(f"atan2({y}, {x})")) == pytest.approx(math.atan2(y, x), rel=5.1e-6)


@pytest.mark.parametrize(
    ("plain", "grouped"),
    table("""
    999 -> 999; -100 -> -100; 1000 -> 1,000; -123456.7891 -> -123,456.7891; 1234567 -> 1,234,567
    1.23457e100 -> 1.23457e100; 0.00012345 -> 0.00012345; Needs a1234 -> Needs a1234
    """),
)
def test_thousands(plain, grouped):
    assert in_thousands(plain) == grouped


def test_a_fault_spoils_only_what_depends_on_it():
    lines = "p = 1/x\nq = p + 1\nr = sqrt(x - 1)\ns = x + 2\nt = 0 * r\nu = big\nv = late * s"
    shown = [number.DIVISION] * 2 + [number.DOMAIN, "2", number.DOMAIN, "Overflow", "Needs late"]
    assert outputs(lines, x="0", big="1e999", late="1e") == shown


def test_capitals_tell_names_apart():
    assert parse("E = m * c^2 + R - r + e")[:2] == (["c", "m", "R", "r"], ["E"])


def sum_of(count):
    return "y=" + "+".join(f"n{index}" for index in range(count))


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("«» \n", "Write a line"),
        ("«2» + 2", "Start a line"),
        ("y «+» 2", "Expected ="),
        ("y =«»", "Expected a number"),
        ("y = 2 +«»\nz = 1", "Expected a number"),
        ("y = 2 *«*» 3", "Expected a number"),
        ("y = («)»", "Expected a number"),
        ("y = «.»", "Expected a number"),
        ("y = 2«x»", "Expected +"),
        ("y = 2«(»3)", "Expected +"),
        ("y = 1«,»5", "Expected +"),
        ("y = sin(1«,»5)", "Expected +"),
        ("y = annuity(1«)»", "annuity(rate"),
        ("y = annuity(1, 2«,» 3)", "annuity(rate"),
        ("y = annuity((1«,» 2))", "Expected +"),
        ("y = 3 «é»", "Expected +"),
        ("y = 1 «=» 2", "Expected +"),
        ("y = 1.2«.3»", "Expected +"),
        ("y = sin «x»", "Expected ( after sin"),
        ("y = «sinh»(x)", "No function sinh. Try exp"),
        ("y = «Sqr»(x)", "No function Sqr. Try sqrt"),
        ("y = «flor»(x)", "Try floor"),
        ("y = «mni»(x, 1)", "Try min"),
        ("y = «maximum»(x, 1)", "Try max"),
        ("y = «log10»(x)", "Try log"),
        ("y = «cosine»(x)", "Try cos"),
        ("y = «arctan»(x)", "Try atan"),
        ("y = «pow»(x, 2)", "Try ^"),
        ("y = rate + «rate»(1 + x)", "No function rate. Missing *?"),
        ("y = min(1«)»", "min(a, b)"),
        ("y = min(x, 1«,»500)", "Drop this ,"),
        ("y = min(x1,500, 2«,»500)", "Drop this ,"),
        ("y = round(x/1«,»000)", "Drop this ,"),
        ("y = round(x*1«,»05)", "Write a point"),
        ("y = round(x*1«,»19)", "Use a point"),
        ("y = round(1«,»234)", "Use a point"),
        ("y = max(x, 0«,»05)", "Write a point"),
        ("y = floor(1«,»5)", "floor(x)"),
        ("y = round(1, 2«,» 3)", "round(x, places)"),
        ("y = if(1, 2«)»", "if(test, a, b)"),
        ("y = 1 < x + 1 «<» 5", "only two at a time"),
        ("y = 5«%»", "Expected +"),
        ("y = «(1 + (2)»", "never closed"),
        ("y = 1«)»", "never opened"),
        ("«pi» = 3", "built in"),
        ("y = «y» + 1", "its own name"),
        ("y = 1\n«y» = 2", "earlier line"),
        ("y = x\n«x» = 2", "before it is used"),
        ("y = «" + "x" * 17 + "»", "16 letters"),
        ("y = " + "(" * 16 + "«(»1" + ")" * 17, "16 ( deep"),
        (sum_of(19) + "+«z»", "20 names"),
        ("".join(f"y{line}=1\n" for line in range(12)) + "«z»=1", "12 lines"),
        ("y=" + "-" * 498 + "«1»", "500 characters"),
    ],
)
def test_a_mistake_is_pointed_at(marked, message):
    with pytest.raises(Mistake) as caught:
        parse(re.sub("[«»]", "", marked))
    assert message in caught.value.args[0]
    assert caught.value.args[1:] == (marked.index("«"), marked.index("»") - 1)


def test_each_limit_can_be_reached():
    assert value("(" * 16 + "x" * 16 + ")" * 16, **{"x" * 16: "3"}) == "3"
    assert len(parse(sum_of(19))[0]) == 19
    assert outputs("\n".join(f"y{line}=1" for line in range(12))) == ["1"] * 12
    assert outputs("y=" + "-" * 497 + "1") == ["-1"]
    assert outputs("y=" + "1^" * 248 + "1") == ["1"]


def random_expression(chance, atoms, wrappers, operators, depth=3):
    """Brackets are random, so that the two parsers must agree on precedence."""
    terms = []
    for _ in range(chance.randint(1, 3)):
        term = chance.choice(atoms)
        if depth and chance.random() < 0.4:
            inner = random_expression(chance, atoms, wrappers, operators, depth - 1)
            term = f"{chance.choice(wrappers)}({inner})"
        terms += [chance.choice(("", "", "-")) + term, chance.choice(operators)]
    return "".join(terms[:-1])


def by_python(expression, names, convert):
    text = re.sub(r"[\d.]+(e-?\d+)?", lambda found: f"n('{found[0]}')", expression)
    try:
        return eval(text.replace("^", "**"), {"n": convert, **names})
    except (ArithmeticError, ValueError, TypeError):
        return None


def test_agrees_with_pythons_floats():
    chance, compared = random.Random(1), 0
    names = {name: getattr(math, name, None) for name in (*FUNCTIONS, "pi", "e")}
    names |= {"abs": math.fabs, "ln": math.log, "log": math.log10}
    atoms = ("2", "3", "0.37", "12.5", "1.5e3", ".8", "pi", "e", "x")
    for _ in range(2500):
        expression = random_expression(chance, atoms, (*FUNCTIONS, "", ""), "+-*/^")
        x = f"{chance.uniform(-9, 9):.4f}"
        # Where a nudge to each number moves the answer, it is the floats that cannot be trusted.
        wanted, *nudged = (
            by_python(
                expression,
                names | {"x": float(x), "pi": math.pi * (1 + by)},
                lambda text, by=by: float(text) * (1 + by * chance.random()),
            )
            for by in (0, 1e-11, -1e-11)
        )
        if not all(isinstance(each, float) for each in (wanted, *nudged)) or abs(wanted) < 1e-9:
            continue
        if all(math.isclose(wanted, each, rel_tol=1e-7) for each in nudged):
            shown = value(expression, x=x)
            if shown not in (number.OVERFLOW, number.DIVISION, number.LOST):  # a narrower range
                assert float(shown) == pytest.approx(wanted, rel=5.1e-6), (expression, x)
                compared += 1
    assert compared > 1300


def test_every_digit_agrees_with_exact_fractions():
    chance, six, compared = random.Random(2), Context(6, ROUND_HALF_UP), 0
    atoms = ("0.1", "0.2", "0.3", "3", "7", "1e9", "1000000001", "1e-9", "0.999999", "3^-2", "7^5")
    for _ in range(2500):
        expression = random_expression(chance, atoms, ("",), "+-+-*/")
        exact, shown = by_python(expression, {}, Fraction), value(expression)
        if exact is None:
            assert shown in REASONS, expression
        elif shown == "0":
            assert abs(exact) < 1e-18, expression
        elif shown not in REASONS:
            assert Decimal(shown) == six.divide(exact.numerator, exact.denominator), expression
            compared += 1
    assert compared > 2400


@pytest.mark.parametrize(
    ("text", "digits", "fixed", "shown"),
    [
        ("364813.424", 2, True, "364813.42"),
        ("-.004", 2, True, "0.00"),
        ("-.005", 2, True, "-0.01"),
        ("99.5", 0, True, "100"),
        ("1e-150", 9, True, "0.000000000"),
        ("1234567890123.4", 2, True, "1.23456789012e12"),
        ("999999999999.5", 12, False, "1e12"),
        ("120000000000", 12, False, "120000000000"),
        (".00001", 12, False, "0.00001"),
        (".0000123456789", 12, False, "1.23456789e-5"),
        ("1250", 2, False, "1.3e3"),
    ],
)
def test_formats(text, digits, fixed, shown):
    assert show(read(text), digits, fixed) == shown


def test_every_format_agrees_with_exact_fractions():
    chance, compared = random.Random(5), 0
    atoms = ("0.1", "0.25", "3", "7", "1e5", "1000000001", "1e-9", "0.999999", "1e33")
    for _ in range(2000):
        expression = random_expression(chance, atoms, ("",), "+-*/", depth=2)
        fixed = chance.random() < 0.5
        digits = chance.randrange(10) if fixed else chance.randint(1, 12)
        exact = by_python(expression, {}, Fraction)
        shown = evaluate(parse("y=" + expression), {}, True, digits, fixed)[0]
        if shown in REASONS or abs(exact) < 1e-18:
            continue
        if fixed and "e" not in shown and abs(exact) < 1e12:
            assert len(shown.partition(".")[2]) == digits
            assert abs(Fraction(shown) - exact) * 10**digits <= Fraction(501, 1000), expression
        else:
            context = Context(12 if fixed else digits, ROUND_HALF_UP)
            wanted = context.divide(exact.numerator, exact.denominator)
            assert Decimal(shown) == wanted, expression
        compared += 1
    assert compared > 1850


def test_only_what_depends_on_a_changed_input_is_worked_out_again():
    typed = {"a": "1", "ab": "2"}
    sheet = Sheet(parse("p = a + 1\nq = sin(ab)\nr = p * q\ns = q^2"), typed, False, {})
    assert [name for name in sheet.work() if name] == ["a", "ab", "p", "q", "r", "s"]
    typed["a"] = "-1"
    sheet.changed("a")
    assert [name for name in sheet.work() if name] == ["a", "p", "r"]
    assert sheet.shown("r") == "0"


@pytest.mark.parametrize(
    "line", ["x^" * 248 + "x", "x/" * 248 + "x", "x^1023*" * 70 + "x", "acos(x)*tan(x)+" * 33 + "x"]
)
def test_no_slice_does_much(line):
    """Work is counted in calls and in terms of a series, of which a whole line has thousands."""
    work, most, calls = Sheet(parse("y=" + line), {"x": "0.7"}, True, {}).work(), 0, 0

    def count(frame, event, _):
        nonlocal calls
        calls += event == "call" or (event == "line" and "series" in frame.f_code.co_name) / 4
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        for _ in work:
            most, calls = max(most, calls), 0
    finally:
        sys.settrace(before)
    assert 10 < most < 100


def fine_sin(x):
    total, term, n = 0, x, 1
    while abs(term) > abs(x) * Decimal("1e-130"):
        total, term, n = total + term, -term * x * x / ((n + 1) * (n + 2)), n + 2
    return total


def fine_atan(x):
    for _ in range(12):
        x /= 1 + (1 + x * x).sqrt()
    return 4096 * sum((-1) ** n * x ** (2 * n + 1) / (2 * n + 1) for n in range(20))


def test_the_constants():
    with localcontext(prec=100):
        exact = (4 * fine_atan(Decimal(1)), Decimal(2).ln(), Decimal(10).ln())
        ours = [series.PI, series.LN2, series.LN10]
        assert ours == [round(each * series.UNIT) for each in exact]


def radians(name):
    return lambda x: number.finished(angles.turning(name, x, False))


@pytest.mark.parametrize(
    ("ours", "fine"),
    [
        (number.add, lambda x, y: x + y),
        (number.multiply, lambda x, y: x * y),
        (number.divide, lambda x, y: x / y),
        (lambda x, y: number.finished(powers.raising(x, y)), lambda x, y: x**y),
        (number.sqrt, lambda x: x.sqrt()),
        (powers.exp, lambda x: x.exp()),
        (powers.log, lambda x: x.log10()),
        (radians("sin"), fine_sin),
        (radians("atan"), fine_atan),
        (radians("asin"), lambda x: fine_atan(x / (1 - x * x).sqrt())),
    ],
)
def test_the_truth_is_within_the_error_bound(ours, fine):
    chance, checked = random.Random(3), 0
    for _ in range(300):
        given, true = [], []
        with localcontext(prec=140):
            for _ in range(fine.__code__.co_argcount):
                length = chance.randint(2, 40)
                x = chance.randrange(-(10**length), 10**length) | 1
                error = chance.choice((0, 0, 1, abs(x) // 50))
                given.append((x, error, chance.choice((2, 1, 0, -1, -25)) - length))
                true.append(Decimal(x + chance.choice((-error, error))).scaleb(given[-1][2]))
            try:
                result, error, power = ours(*given)
                assert abs(fine(*true).scaleb(-power) - result) <= error, given
            except (number.Spoiled, ArithmeticError):
                continue
        checked += 1
    assert checked > 100


def test_random_text_never_crashes():
    chance, parsed = random.Random(4), 0
    atoms = ("0", "1", "2", ".5", "90", "1e99", "1e-199", "1e50", "(1/3*3-1)", "(1e45+1-1e45)", "x")
    junk = [*"()=+-*/^. \n\t\0,eE09π²×", "sin", "z=", "1e", "\udc80"]  # noqa: RUF001
    for _ in range(4000):
        letters = list("y=" + random_expression(chance, atoms, (*FUNCTIONS, ""), "+-*/^^"))
        for _ in range(chance.choice((0, 0, 1, 3, 30))):
            at = chance.randrange(len(letters))
            letters[at : at + chance.randint(0, 1)] = [chance.choice(junk)]
        text = "".join(letters)
        try:
            shown = outputs(text, chance.random() < 0.5, x="-1")
        except Mistake as mistake:
            assert 0 <= mistake.args[1] <= mistake.args[2] <= len(text)
        else:
            parsed += 1
            for each in shown:
                assert is_number(each) or each in REASONS or each.startswith("Needs "), text
    assert 1500 < parsed < 3000


def test_no_float_is_used():
    for path in Path(number.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            assert not isinstance(node, ast.Div), path
            assert not isinstance(getattr(node, "value", None), float), path
            assert getattr(node, "id", None) not in ("float", "eval", "exec", "math"), path
