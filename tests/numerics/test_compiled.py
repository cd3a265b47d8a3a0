from fractions import Fraction
from itertools import product

import pytest
from flint import arb, ctx, fmpq
from sympy import Add, And, Or, asin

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
from theory.numerics import compiled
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
    Piecewise((cos(floor(L / n) * x), And(n > 0, Or(x < n, L < 2))), (m(n * L) ** 2, True)),
    Sum(m(j) * Sum(m(k) * cos(x * j * k) * c(k, n), (k, 0, L)), (j, 1, 3)),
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


def test_nothing_stale_is_used_between_calls_or_across_real_values():
    table = tabulator(exp(x) * L, "x")
    assert [v.overlaps(arb(2).exp() * 3) for v in table([2, 1], L=3)] == [True, False]
    assert table([0], L=4) == [4]


@pytest.mark.parametrize("formula", [1 / (n - 1), log(n - 1), Sum(1 / j, (j, -n, n))], ids=str)
def test_a_point_off_the_domain_has_no_value(formula):
    with pytest.raises(balls.Undecided):
        evaluator(formula)(n=1)


def same(one, other):
    return (one.mid(), one.rad()) == (other.mid(), other.rad())


@pytest.mark.parametrize("formula", FORMULAS, ids=range(len(FORMULAS)))
def test_a_value_does_not_depend_on_earlier_calls(formula):
    used, weights = tabulator(formula, "n"), [1]
    functions = {"m": lambda j: Fraction(weights[0], 7 + j * j), "c": lambda j, k: j - weights[0]}
    choices = [5, 3], [Fraction(2, 3), Fraction(1, 7)], [1, 2], [53, 200]
    for order in (1, -1):  # so that each of the four is at some time the only one to change
        for chosen in product(*choices[::order]):
            size, real, weights[0], bits = chosen[::order]
            with ctx.workprec(bits):
                new = tabulator(formula, "n")
                tables = (table([3, 1], L=size, x=real, **functions) for table in (used, new))
                assert all(map(same, *tables))


def test_a_function_is_asked_once_for_each_index():
    asked = []
    table = tabulator(Sum(m(j) * cos(n * j), (j, 0, 3)), "n")
    table(range(5), m=lambda j: asked.append(j) or 1)
    assert asked == [0, 1, 2, 3]


def test_a_function_may_call_the_formula_that_calls_it():
    value = evaluator(Sum(m(j) + n, (j, 0, n - 1)))

    def inner(j):
        return value(n=j, m=inner)

    assert [inner(0), inner(1), inner(2), inner(3)] == [0, 1, 5, 15]


def test_a_refused_point_leaves_nothing_behind():
    value = evaluator(exp(x) / (n - 1))
    for _ in range(2):
        assert value(x=0, n=2) == 1
        with pytest.raises(balls.Undecided):
            value(x=0, n=1)
        with pytest.raises(TypeError):
            value(x=0.5, n=2)


def test_a_full_table_starts_again(monkeypatch):
    monkeypatch.setattr(compiled, "MAX_TABLE", 2)
    asked = []
    tabulator(m(2 * n), "n")([0, 0, 1, 2, 0], m=lambda j: asked.append(j) or 1)
    assert asked == [0, 2, 4, 0]


def test_a_sum_may_have_very_many_terms():
    assert evaluator(Add(*(x**power for power in range(3000))))(x=1) == 3000


def test_a_ball_may_stand_for_an_integer():
    (value,) = tabulator(cos(n * L), "n")([arb(1, 1e-9)], L=2)
    assert value.contains(arb(2).cos())


@pytest.mark.parametrize(
    "formula",
    [1 / x, sqrt(x - 1), x**x, log(x), asin(x + 1), floor(x), Piecewise((1, x > 0), (2, True))],
    ids=str,
)
def test_a_ball_that_may_be_off_the_domain_is_refused_inside_a_bounded_function(formula):
    with pytest.raises(balls.Undecided):
        evaluator(cos(formula + 1))(x=arb(0, 1e-9))


def test_a_function_that_is_not_finite_is_refused():
    with pytest.raises(balls.Undecided):
        evaluator(Piecewise((1, m(n) > 0), (2, True)))(n=0, m=lambda j: arb("inf"))
