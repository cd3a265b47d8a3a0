"""What SymPy does to a formula as it is typed must not change its value."""

import runpy
from fractions import Fraction
from pathlib import Path

import pytest

from theory import (
    Abs,
    Derivative,
    Eq,
    Integral,
    Le,
    Limit,
    Lt,
    Ne,
    Piecewise,
    Product,
    Rational,
    Sum,
    at,
    define,
    exp,
    integers,
    pi,
    reals,
    sin,
)
from theory.core.language import quote
from theory.core.terms import Refused

(n,) = integers("n,")


@pytest.mark.parametrize(
    "formula",
    [
        lambda n: 2 * (n % 3) % 5,
        lambda n: 4 * (n % 6) % 6,
        lambda n: (1 + n * (n % -3)) % 6,
        lambda n: -(n % 3) % 5,
        lambda n: n % (-3 * n),
        lambda n: (-n / 3) % n,
        lambda n: (7 * n / 2 + 1) % -n,
    ],
)
def test_a_remainder_has_the_value_that_python_gives_it(formula):
    for k in (-7, -2, -1, 1, 2, 4, 5):
        assert formula(n).subs(n, k) == Rational(formula(Fraction(k)))


def test_what_was_tidied_for_an_integer_takes_no_other_value():
    wave, half = define("wave", n, value=sin(pi * n)), Rational(1, 2)
    assert quote(wave(n + 1)) == quote(0)
    for use in (lambda: wave(n + half), lambda: at(sin(pi * n), n, half)):
        with pytest.raises(Refused, match="n is an integer"):
            quote(use())


@pytest.mark.parametrize(("relation", "holds"), [(Eq, True), (Ne, False), (Lt, False), (Le, True)])
def test_a_case_may_compare_two_numbers(relation, holds):
    assert Piecewise((1, relation(2, 2)), (0, True)) == int(holds)


def test_a_case_stays_under_what_binds_its_variable():
    (i, j), x = integers("i j"), reals("x")
    step = Piecewise((1, x >= j), (0, True))
    for inner in (Integral(step, (x, 0, 1)), Derivative(step, x), Limit(step, x, 0)):
        assert Sum(j * inner, (j, 1, 3)).function == j * inner
    column = Sum(Piecewise((1, Eq(i, j)), (0, True)), (j, 1, 3))
    assert not quote(Sum(column**2, (i, 1, 3))).free


def test_random_formulas_keep_their_values():
    wrong, compared = runpy.run_path(str(Path(__file__).with_name("typed.py")))["changed"](400)
    assert not wrong and compared > 1000


def test_a_modulus_stays_real():
    x = reals("x")
    for inside in exp(-x), sin(x) * exp(x), 2**x, -3 * exp(x**2):
        assert quote(Abs(inside)).free == {quote(x)}


def test_a_product_of_zeros_may_be_empty():
    j, n = integers("j n")
    assert Abs(Product(0, (j, 1, n))).subs(n, 0).doit() == 1
