from fractions import Fraction
from types import SimpleNamespace

import sympy as sp
from sympy import Abs, Piecewise, Product, Rational, Sum, asin, atan, cos, exp, log, oo, pi, sin

from theory.core import rules
from theory.core.language import All, quote
from theory.core.terms import bind, implies, make
from theory.notation import Eq, Exists, ForAll, Le, Lt, Ne, function, integers, reals
from verify.coq import analysis

x, a, c = reals("x a c")
j, k, n = integers("j k n")
f = function("f", x)
BODIES = [
    *(c, x, x * sin(x) * cos(c * x) + atan(x) + 1, exp(-x) * log(x), asin(x / 2) * Abs(x)),
    *(x**3 + x**-2, sp.Pow(x, 0, evaluate=False), sp.sqrt(x) + x ** Rational(-2, 3)),
    *(x**c + c**x + x**x + x**k, f(x) ** 2 * f(2 * x) + f(a), sp.floor(x) + Sum(x**j, (j, 0, k))),
]


def computed(formula, box=None, bits=128):
    return analysis.compute(rules.compute(quote(formula), box or {}, bits))


def claimed(conclusion):
    return SimpleNamespace(conclusion=conclusion)


def test_derivatives(replays):
    functions = [bind(quote(x), quote(body)) for body in BODIES]
    theorems = [rules.derivative(make("derivative", g, quote(a))) for g in functions]
    assert all(replays([analysis.derivative(theorem) for theorem in theorems]))


def test_limits(replays):
    limits = [make("limit", bind(quote(x), quote(body)), quote(a)) for body in BODIES]
    limits += [quote(sp.Limit(exp(1 / y) + Abs(f(y)) * c, y, oo)) for y in (x, n)]
    theorems = [rules.limit(term) for term in limits]
    theorems += [rules.limit(limits[-1], [bind(quote(n), quote(1 / n))])]
    assert all(replays([analysis.limit(theorem) for theorem in theorems]))


def test_a_law_needs_its_conditions_and_its_own_value(replays):
    steps, g = [], bind(quote(x), quote(log(x)))
    for name in ("derivative", "limit"):
        theorem = getattr(rules, name)(term := make(name, g, quote(a)))
        conditions, claim = theorem.conclusion.args
        wrong = make("and", claim.args[0], make("eq", term, quote(a)))
        for false in (implies([], claim), make("implies", conditions, wrong)):
            steps.append(getattr(analysis, name)(claimed(false)))
    assert not any(replays(steps))


def test_exact_evaluation_does_without_intervals(replays):
    steps = [
        computed(Eq(Sum(1 / (j * (j + 1)), (j, 1, 99)), Rational(99, 100))),
        computed(Eq(Product(Abs(j - Rational(5, 2)), (j, 1, 4)), Rational(9, 16))),
        computed(ForAll([j, k], [j >= 0, j < 5, k > j, k <= 6], Le(sp.floor(j / k), 0))),
        computed(Exists(j, [j > -3, j < 9], Eq(j**2, 49))),
        computed(
            Eq(Sum(Piecewise((j, j < 3), (sp.Integral(j * x, (x, 0, 1)), True)), (j, 1, 2)), 3)
        ),
    ]
    assert {step.library for step in steps} == {"Numbers"}
    assert all(replays(steps))


def test_interval_evaluation(replays):
    def at(body, value):
        return sp.Subs(body, x, value)

    box = {quote(x): (Fraction(-1, 3), Fraction(1, 2)), quote(n): (Fraction(1), Fraction(2))}
    close = Lt(Abs(at(sin(x) ** 2 + cos(x) ** 2, 100) - 1), Rational(1, 10**15))
    steps = [
        computed(All(close, Ne(pi, 3), Lt(atan(2) + log(3), exp(1)), Lt(2**pi, 9))),
        computed(All(Eq(at(asin(x) + atan(x) + sin(x) + x**pi, 0), 0), Lt(at(asin(x), -1), -1))),
        computed(All(Eq(at(sp.floor(sp.sqrt(x)), 49), 7), Eq(at(x**pi + log(x), 1), 1))),
        computed(Lt(at(x**100000, Rational(99999, 100000)), Rational(1, 2))),
        computed(Lt(x ** Rational(1, 3) + asin(x) + 1 / n, 3), box),
        computed(ForAll(j, [j >= 1, j <= 4], Lt(Sum((-1) ** k * sin(k), (k, 0, j)), 1))),
    ]
    assert all(replays(steps))


def test_a_false_evaluation_fails(replays):
    false = [Lt(pi, 3), Eq(Sum(j, (j, 1, 4)), 11), ForAll(j, [j >= 0], Lt(j, 5))]
    assert not any(replays([analysis.compute(claimed(implies([], quote(p)))) for p in false]))
