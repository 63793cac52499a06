"""The pocket calculator's keys, digits and record."""

import operator
import random
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from engine.equations import calculator
from engine.equations.calculator import Calculator
from equation_inputs import reading

FIXTURE = Path(__file__).parent / "fixtures" / "format-1-calculator.bin"
KEYS = {
    "P": calculator.MEMORY_PLUS,
    "M": calculator.MEMORY_MINUS,
    "R": calculator.MEMORY_RECALL,
    "Z": calculator.MEMORY_CLEAR,
    "X": calculator.CLEAR_ENTRY,
    "<": "\b",
}


def after(keys, state=None):
    state = state or Calculator()
    for key in keys:
        state.press(KEYS.get(key, key))
    return state


def table(text):
    return [pair.strip().split(" -> ") for pair in text.strip().replace("\n", ";").split(";")]


@pytest.mark.parametrize(
    ("keys", "shown"),
    table("""
    0.1 + 0.2 = -> 0.3; 2+3*4= -> 20; 2+3* -> 5; 1/3= -> 0.333333333333; 2/3= -> 0.666666666667
    1/3*3= -> 1; 1/3*3-1= -> 0; 999999999999+1= -> 1e12; 1/100000= -> 0.00001; -5+3= -> -2
    007 -> 7; .5 -> 0.5; 1.50 -> 1.50; 1.50= -> 1.5; 5+*3= -> 15; 5*= -> 25; 2+3=== -> 11
    2+3=7 -> 7; 2+3=7= -> 7; 2+3=*2= -> 10; 12<3 -> 13; 5+2<= -> 5; 5+2X3= -> 8; 5+2C3= -> 3
    5± -> -5; 5±± -> 5; ±5 -> -5; 5±2 -> -52; 6*±2= -> -12; 2+3=± -> -5; 2+3=±+1= -> -4; 5±<7 -> -7
    50% -> 0.5; 200+10% -> 220; 200+10%= -> 220; 200-10%= -> 180; 200*10%= -> 20; 5/10%= -> 50
    5P3P2MR -> 6; 2*3P1+R= -> 7; 5PCR -> 5; 5PZR -> 0; 5P2 -> 2; 4PR*R= -> 16
    1/0= -> Division by zero; 1/0+5= -> Division by zero; 1/0=+5= -> Division by zero
    1/0=2+2= -> 4; 1/0+5=7 -> 7; 1/0+C7 -> 7; 1e99*10= -> Overflow; 1e50+1-1e50= -> Digits lost
    4,5*2= -> 9; 1,500+250 000= -> 251500; 1e-5*2= -> 0.00002; 2^8= -> 256; 6*(-2)= -> -12
    -5*-5= -> 25; 10/-2= -> -5; 9--2= -> 11; 6*-2= -> -12; 9+-2= -> 7; 9---2= -> 7; --5= -> 5
    6*+2= -> 8; 6-*2= -> 12; 6*-/2= -> 3; 6 * - 2 = -> -12; 6\xd7\u22122= -> -12; 2*3-1= -> 5
    6*2<-3= -> -18; 6*2X-3= -> -18; 6*-2<3= -> -18; 5*2<+3= -> 8; 6*R-3= -> -3; 6*-2== -> 24
    -5% -> -0.05; +5% -> 0.05; 200+-10% -> 180; -5== -> -5; -2^2= -> -4; 2+3=-1= -> 4; -.5 -> -0.5
    ±pi= -> -3.14159265359; 2^±3= -> 0.125; 1e±3= -> 0.001; (3*±2)= -> -6; 2E3= -> 2000; E3= -> 1000
    2*cos(60)= -> 1; 2*COS(60)= -> 1; cos(60)+1= -> 1.5; (1+2*cos(60))= -> 2; ACOS(0.5)= -> 60
    1+acos(1)= -> 1; 7c2+2= -> 4; 7+ccos(0)= -> 1; 7+csqrt(4)= -> 2; piC -> 0; 1/0=cos(0)= -> 1
    1/0+cos(0)= -> Division by zero; annuity(0.05,10)= -> 7.72173492918; 2¹⁰= -> 1024; 10⁻²= -> 0.01
    9√ -> 3; 2+9√= -> 5; 2+√9= -> 5; √9= -> 3; 7+9=√√ -> 2; 2√*= -> 2; 9√C4 -> 4; 4PR√ -> 2; 0√ -> 0
    9±√ -> Domain error; 1+9±√5= -> Domain error; 9±√5 -> 5; 1/0=√4= -> 2
    16-16=√+3= -> 3; 5*0=√-2= -> -2; 5-5P√+4= -> 4; 2+3=C√9= -> 3
    5*9√% -> 0.15; 2*ceil(2.5)= -> 6; 7ce= -> 2.71828182846; 7ce3= -> 1000; if(1=2,3,4)= -> 4
    if(2>=2,3,4)= -> 3; 5-5=+3== -> 6; 5-5=-3== -> -6; 5-5=+10% -> 0; 5-5=-10% -> 0; 9√ + 1= -> 4
    5PC2*-R= -> -10; 5PC2*±R= -> -10; 5PC-R= -> -5; 5P-5=-R= -> -5; 9PC2+√R= -> 5; 5PC7R -> 5
    9MC2+√R= -> Domain error; 9*R±+2= -> 2; (3+±4)= -> -1; (3+4±)= -> -1; (5-±2)= -> 7; 2^±±3= -> 8
    (5-2±±)= -> 3; max(3,±4)= -> 3; 1e±±3= -> 1000; ±±5 -> 5; 200+(2^2)% -> 208; 1.21^(50%)= -> 1.1
    2 + 3 = ^ 2 = -> 25; 2-7=^2= -> 25; 2+3=² -> 5^2; 2+3=^2<< -> 5; 1/8=^-1= -> 8; 5-5=^2= -> 0
    1e20*2=^2= -> 4e40; 1/3=^2 -> ^2; 2+3+^2 -> ^2; ^2 -> ^2; 5MC-R^2 -> ^2; 1/0=^2 -> ^2
    2*pi= -> 6.28318530718; 1234567890123456-1234567890123455= -> 1; 1.2.3<<+1= -> 2.2
    """),
)
def test_keys(keys, shown):
    assert after(keys).shown() == shown


@pytest.mark.parametrize(
    "keys", ["1.2.3", "4e3.5", "12$", "1 2", "2(3)", "1" * 41, "1é2", "5cos(0)", "12abc", "SEC(1)"]
)
def test_a_mistake_holds_all_that_follows_and_gives_no_result(keys):
    state = after(keys + "+4=P")
    assert (state.shown(), state.memory) == (keys + "+4", (0, 0, 0))
    assert state.mistake
    assert not state.press("=")


@pytest.mark.parametrize(
    ("keys", "note"),
    table("""
    200.000 -> Read as 200; 1,500 -> Read as 1500; 1e-250 -> Read as 0; 2*1,500 -> Read as 2 * 1500
    6*- -> 6 *; 6*-= -> Unfinished; 5+P -> Unfinished; 5+% -> Unfinished; 5+< -> Nothing to rub out
    1/0=-5 -> Press C to start again; 1e999 -> Overflow; 2²3= -> Mistake at "3"; 2+1.25 -> 2 +
    """),
)
def test_the_note_says_how_a_number_was_read_or_why_a_key_was_refused(keys, note):
    state = after(keys)
    assert (state.note(), state.has_memory()) == (note, False)


@pytest.mark.parametrize("before", ["2", "5+2", "√9="])
@pytest.mark.parametrize("number", ["9", " 9", ".5", "(16)", "pi", "π", "E3", "cos(0)", "R"])
def test_a_number_straight_after_a_root_is_refused(before, number):
    """The root may have been meant for it, and must not be dropped in silence."""
    assert not after(before + "√" + number).press("=")


@pytest.mark.parametrize("keys", ["2^R", "2^R+3", "1eR", "(2*R+3)", "sin(R)", "-√R", "1.2.3R"])
def test_the_memory_drops_no_part_of_an_unfinished_number(keys):
    state = after("3PC" + keys)
    assert state.shown() == keys.replace("R", "MR")
    assert not state.press("=")


@pytest.mark.parametrize("keys", ["1.21^50%", "2²%", "2^-1%", "(pi±+2)", "((1+2)±+2)"])
def test_a_per_cent_or_a_sign_that_could_mean_two_things_is_refused(keys):
    assert not after(keys).press("=")


@pytest.mark.parametrize("key", "1±R")
def test_the_longest_entry_leaves_a_record_that_opens(key):
    state = after("5P" + "1" * 150 + key)
    assert Calculator(state.record()).record() == state.record()


def test_the_m_goes_when_the_memory_reads_zero():
    assert after("1/3*3P").has_memory()
    state = after("1/3*3P1MR")
    assert (state.shown(), state.has_memory()) == ("0", False)


def test_angles_follow_the_unit():
    assert after("sin(pi/2)=", Calculator(degrees=False)).shown() == "1"


def operand(chance):
    """Mostly a number in somebody's style; else a call, a constant or a jumble."""
    digits = "".join(chance.choices("0001234567890", k=chance.randint(1, 3)))
    ends = ("", "", ".5", ",5", ".000", ",500", " 000", ".000,5", "e3", "e-2", "E+2", ".", "²", " ")
    number = chance.choice(("", "", "-", "\u2212", "- ")) + digits + chance.choice(ends)
    call = chance.choice(("cos", "COS", "acos", "sin", "sqrt", "exp", "Ln", "")) + f"({number})"
    call = chance.choice((call, call, f"ceil({number})", f"mod({digits},7)", f"({number}%)"))
    call = chance.choice((call, call, call, "√" + number, f"if({digits}>=5,1,2)"))
    jumble = "".join(chance.choices("00125.,  eE²⁻()πc\b", k=chance.randint(1, 6)))
    named = chance.choice(("pi", "e", "π", "-e", "e3", "E3", ".5", ",5", f"annuity(.05,{digits})"))
    return chance.choice((number, number, number, call, jumble, named))


def test_it_agrees_with_an_input_on_every_text_of_one_operator_or_none():
    chance, compared = random.Random(4), 0
    for _ in range(5000):
        keys, degrees = operand(chance), chance.random() < 0.5
        if chance.random() < 0.7:
            second = operand(chance).replace("\b", "")  # an operator here cannot be rubbed out
            keys += chance.choice(("", " ")) + chance.choice("+-*/^\xd7÷\u2212") + second
        if "\b" not in keys:  # rubbing out ".", which shows as "0.", leaves a 0 to take a share of
            keys += "%" * (chance.random() < 0.3)
        state = Calculator(degrees=degrees)
        taken = all(state.press(key) for key in keys + "=") and not state.fault
        shown, mistake = reading(keys, degrees)
        if taken and not mistake and shown < "A":
            assert state.shown() == shown, keys
            compared += 1
    assert compared > 2500


def test_all_twelve_digits_agree_with_exact_fractions():
    chance, twelve, compared = random.Random(1), Context(12, ROUND_HALF_UP), 0
    works = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
    for _ in range(400):
        state, exact = Calculator(), Fraction(0)
        for _ in range(12):
            digits = str(chance.randrange(1, 10 ** chance.randint(1, 12)))
            point, key = chance.randint(0, len(digits)), chance.choice("+-*/")
            text = digits[:point] + "." + digits[point:]
            exact = works[key](exact, Fraction(text))
            state = Calculator(after(key + text + "=", state).record())
            assert Decimal(state.shown()) == twelve.divide(exact.numerator, exact.denominator)
            compared += 1
    assert compared == 4800


def test_any_keys_leave_a_record_that_goes_on_the_same():
    chance = random.Random(2)
    for _ in range(600):
        keys = chance.choices("0123456789990.,+-*/*/==%±e^(PMRX< é", k=30)
        at = chance.randrange(30)
        resumed = after(keys[at:], Calculator(after(keys[:at]).record()))
        assert resumed.record() == after(keys).record(), keys


def test_format_1_is_read_and_written():
    state = Calculator(FIXTURE.read_bytes())
    assert state.record() == FIXTURE.read_bytes()
    assert (state.note(), state.shown()) == ("Read as 4.5", "4,5")
    assert after("<<", Calculator(FIXTURE.read_bytes())).note() == "0.333333333333 *"
    assert after("+R=", state).shown() == "8.5"


def test_a_changed_byte_is_refused_or_harmless():
    chance, refused = random.Random(3), 0
    for _ in range(2000):
        record = bytearray(FIXTURE.read_bytes())
        for _ in range(chance.randint(1, 3)):
            record[chance.randrange(len(record))] = chance.choice((chance.randrange(256), *b"9- "))
        try:
            state = Calculator(bytes(record))
        except ValueError:
            refused += 1
        else:
            assert after("+R*2%=P", state).shown()
    assert 1000 < refused < 2000
