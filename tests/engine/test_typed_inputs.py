"""What the text of an input is read as."""

import random
from fractions import Fraction

import pytest

from engine.equations.tokens import MOST_TYPED
from equation_inputs import reading


def table(text):
    return [pair.strip().split(" -> ") for pair in text.strip().replace("\n", ";").split(";")]


@pytest.mark.parametrize(
    ("keys", "shown"),
    table("""
    1/2 -> 0.5; 8*3 -> 24; 2^8 -> 256; 5-3 -> 2; -5-3 -> -8; +7 -> 7; (1 + 2) * 3 -> 9
    4,5 -> 4.5; 1.234,5 -> 1234.5; 1,234.5 -> 1234.5; 1,250,000 -> 1250000; 250 000 -> 250000
    1,500 -> 1500; 0,500 -> 0.5; 1234,567 -> 1234.567; 1,50 -> 1.5; 1,5000 -> 1.5; ,5 -> 0.5
    1.500 -> 1.5; 1.250.000 -> 1250000; 1 250,500 -> 1250.5; -1,500 -> -1500; 1,5e3 -> 1500
    1,500*4,5 -> 6750; 250\u202f000 -> 250000; 1.602176634e-19 -> 1.602176634e-19; 1E+2 -> 100
    6\xd77 -> 42; 1÷4 -> 0.25; 5\u22123 -> 2; 5\u20133 -> 2; 3² -> 9; 2³ -> 8; 2¹⁰ -> 1024
    10⁻² -> 0.01; π -> 3.14159265359; 2·π -> 6.28318530718; sqrt(16) -> 4; sin(30) -> 0.5
    E6 -> 1000000; -e3 -> -1000; 2*E3 -> 2000; e -> 2.71828182846
    annuity(0.05,10) -> 7.72173492918; ANNUITY(0, 12)*1,5 -> 18; annuity((0,0),1 200) -> 1200
    5.25% -> 0.0525; 5,25 % -> 0.0525; 200+10% -> 220; 200-10% -> 180; 200*10% -> 20; -5% -> -0.05
    100+10%+5% -> 115.5; (1+5%)^2 -> 1.1025; 2+(5%) -> 2.05; 1+6%/12 -> 1.005; (2^3)% -> 0.08
    round(2.567,2) -> 2.57; floor(2,5) -> 2; max(1,500) -> 500; atan2(1,1) -> 45; if(1≥2,3,4) -> 4
    1/0 -> Division by zero; 1e999 -> Overflow; √9 -> 3
    """),
)
def test_what_is_read(keys, shown):
    assert reading(keys) == (shown, None)


@pytest.mark.parametrize(
    "keys",
    [
        *["1.2.3", "4e3.5", "4e3,5", "1,2,3", "12,34,567", "1.234,5.6", "1 2345", "1.5 000", "5 x"],
        *["1 1/2", "2^2 300", "12abc", "$5", "2π", "π2", "ππ", "1=1", "_", "x", "1)", "2**3"],
        *["%5", "5%+10%", "1<500", "max(1,500,2)", "5%2", "1.21^50%", "2^3%", "2^-1%"],
        *["round(200*1,05)", "round(25400/1,000)", "max(2, 0,05)", "max(1,000.50, 900)"],
        *["2²3", "2².5", "2²e3", "2²E3", "2²⁻¹", "annuity(0,05,10)", "annuity(0.05,1,200)"],
        *["0x10", "1_000", "\u0663", "1\ufffd2", "½", "1e2e3", "1" * (MOST_TYPED + 1)],
    ],
)
def test_a_mistake_gives_no_result(keys):
    assert reading(keys)[0] == "Mistake in x"


@pytest.mark.parametrize(
    "keys", ["", "-", ".", "1/", "1e", "1e-", "(1", "250 0", "1,250,", "((1)", "(5%"]
)
def test_what_more_keys_can_finish_is_not_yet_a_mistake(keys):
    assert reading(keys) == ("Needs x", "Unfinished")


@pytest.mark.parametrize("label", ["Yearly rate, %", "Rate (%)", "% "])
def test_in_an_input_of_per_cents_the_sign_is_only_the_unit(label):
    shown = [reading(keys, label=label)[0] for keys in ("5.25%", "5.25", "5%+1%", "6%/12")]
    assert shown == ["5.25", "5.25", "6", "0.5"]
    assert reading("5.25%", label="% of the price")[0] == "0.0525"


def test_an_unknown_function_is_named():
    assert reading("sinh(2)") == ("Mistake in x", "No function sinh. Try exp")
    assert reading("fact(5)") == ("Mistake in x", "No function fact")


def test_numbers_in_each_country_s_style():
    chance = random.Random(1)
    for _ in range(1000):
        whole, cents = chance.randrange(10 ** chance.randint(1, 9)), chance.randrange(100)
        group, point = chance.choice((",.", ".,", " ,", " .", "\xa0,"))
        keys = f"{whole:,}".replace(",", group) + f"{point}{cents:02}"
        assert Fraction(reading(keys)[0]) == whole + Fraction(cents, 100), keys


def test_no_digit_is_lost_from_a_number_that_is_accepted():
    chance, accepted = random.Random(2), 0
    for _ in range(4000):
        keys = "".join(chance.choices("123456789123456789.,  é$'", k=chance.randint(1, 9)))
        shown, mistake = reading(keys)
        if not mistake:
            accepted += 1
            assert shown.replace(".", "").lstrip("0") == "".join(filter(str.isdigit, keys))
            assert not set(keys) & set("é$'")
    assert accepted > 1000
