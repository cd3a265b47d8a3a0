from fractions import Fraction

import pytest
from flint import arb, fmpq

from theory import (
    Abs,
    KroneckerDelta,
    Mod,
    Piecewise,
    Product,
    Sum,
    cos,
    exp,
    floor,
    function,
    integers,
    log,
    pi,
    reals,
    sqrt,
)
from theory.core import balls
from theory.core.language import quote
from theory.numerics.values import evaluator, tabulator

j, k, n, L = integers("j k n L")
x = reals("x")
m, c = function("m", j), function("c", j, k, integer=True)
FORMULAS = [
    Sum(m(j) * cos(2 * pi * n * j / L + x), (j, 0, L - 1)),
    Sum(Sum(cos(pi * Sum(c(j, k) * n, (k, 1, 2)) / L) * exp(-x * k), (k, 0, j)), (j, 0, Abs(n))),
    Product(1 + x / (j + n**2), (j, 1, L)) * (-1) ** n + Mod(n, L),
    Piecewise((log(n), n > 0), (x**n, True)) + KroneckerDelta(c(n, 1), 2) * sqrt(L),
    Sum(floor((j - n) * x) * m(j - n) / L, (j, n, 3)) + 2**n,
]


@pytest.mark.parametrize("formula", FORMULAS, ids=range(len(FORMULAS)))
def test_values_are_those_of_the_core(formula):
    values = {
        "L": 5,
        "x": Fraction(2, 3),
        "m": lambda j: Fraction(1, 7 + j * j),
        "c": lambda j, k: j - k,
    }
    point = {quote(L): fmpq(5), quote(x): fmpq(2, 3)}
    point |= {m.variable: lambda j: 1 / (7 + j * j), c.variable: lambda j, k: j - k}
    over = [-2, 3, 0, 1, 3, 4]
    for at, found in zip(over, tabulator(formula, "n")(over, **values), strict=True):
        expected = arb(balls.value(quote(formula), point | {quote(n): fmpq(at)}))
        for value in (found, evaluator(formula)(n=at, **values)):
            assert value.overlaps(expected) and value.rad() < 1e-10


def test_nothing_is_remembered_between_calls_or_across_real_values():
    table = tabulator(exp(x) * L, "x")
    assert [v.overlaps(arb(2).exp() * 3) for v in table([2, 1], L=3)] == [True, False]
    assert table([0], L=4) == [4]


@pytest.mark.parametrize("formula", [1 / (n - 1), log(n - 1), Sum(1 / j, (j, -n, n))], ids=str)
def test_a_point_off_the_domain_has_no_value(formula):
    with pytest.raises(balls.Undecided):
        evaluator(formula)(n=1)
