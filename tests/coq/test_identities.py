"""Coq accepts the identities that the core accepts, and no false ones."""

import random

import sympy as sp
from sympy import Integral, Pow, Rational, Sum, cos, exp, floor, log, oo, pi, sin, sqrt

from tests.core.test_against_mpmath import tempting_law
from theory.core import rules
from theory.core.language import quote
from theory.core.terms import BOOL, ZERO, Refused, implies, make
from theory.notation import Derivative, ForAll, Le, Limit, Ne, function
from verify.coq.identities import identity

x, y = sp.symbols("x y")
j, n = sp.symbols("j n", integer=True)
f = function("f", x)


def raw(operation, *args):
    return operation(*args, evaluate=False)


def claimed(left, right, *conditions):
    """A step for an identity that the core has not checked."""
    left, right = quote(left), quote(right)
    claim = make("implies" if left.sort == BOOL else "eq", left, right)
    return identity(rules.assume(implies([quote(c) for c in conditions], claim)))


def test_each_kind_of_identity_is_replayed(replays):
    product, expanded = x * (x + y), x**2 + x * y
    pairs = [
        (sin(2 * x), 2 * sin(x) * cos(x)),
        (raw(sin, pi / 6), Rational(1, 2)),
        (sum(raw(cos, x + 2 * pi * k / 15) for k in range(0, 15, 3)), 0),
        (sum(raw(cos, 2 * pi * k / 15) for k in (1, 2, 4, 7)), Rational(1, 2)),
        (raw(cos, x + pi * n * floor(y)), cos(x) * (-1) ** (n * floor(y))),
        (Sum(2 * f(j) + x * j, (j, 1, n)), 2 * Sum(f(j), (j, 1, n)) + x * Sum(j, (j, 1, n))),
        (
            Sum(sin(x + j), (j, 1, n)),
            sin(x) * Sum(cos(j), (j, 1, n)) + cos(x) * Sum(sin(j), (j, 1, n)),
        ),
        (raw(Pow, sqrt(x + 1), 3), x * sqrt(x + 1) + sqrt(x + 1)),
        (x ** (y + 1), x * x**y),
        (x ** (n + 1), x * x**n),
        ((x**2 - 1) / (x - 1), x + 1),
        (raw(log, exp(x) ** y), x * y),
        (Integral(product, (x, 0, 1)), Integral(expanded, (x, 0, 1))),
        (Derivative(product, x), Derivative(expanded, x)),
        (Limit(raw(cos, 2 * pi * j) / j, j, oo), Limit(1 / j, j, oo)),
        (ForAll(x, x > 0, Le(0, product)), ForAll(x, x > 0, Le(0, expanded))),
    ]
    steps = [identity(rules.identity(quote(left), quote(right))) for left, right in pairs]
    assert replays(steps) == [True] * len(steps)


def test_a_condition_may_imply_one_that_was_withheld(replays):
    same_x = raw(sp.Add, x, 0)
    inverse = raw(Pow, same_x, -1)
    left = raw(sp.Mul, raw(Pow, raw(sp.Add, inverse, 1), -1), raw(sp.Add, 1, inverse), 1 / x, x)
    withheld = [make("not", make("eq", quote(same_x), ZERO))]
    theorem = rules.identity(quote(left), quote(1), withheld)
    assert replays([identity(theorem)]) == [True]


def test_random_identities_are_replayed(replays):
    rng, steps = random.Random(0), []
    while len(steps) < 100:
        try:
            steps.append(identity(rules.identity(*tempting_law(rng))))
        except Refused:
            continue
    assert all(replays(steps))


def test_false_identities_are_not(replays):
    steps = [
        claimed(x + y, x + y + Rational(1, 10**30)),
        claimed(raw(sp.Mul, x, 1 / x), 1),
        claimed(raw(Pow, sqrt(x), 2), x, Ne(x, 0)),
        claimed(sqrt(x**2), x, Le(0, x**2)),
        claimed(cos(2 * pi * x), 1),
        claimed(raw(sin, pi / 3), Rational(1, 2)),
        claimed(Sum(j * f(j), (j, 1, n)), j * Sum(f(j), (j, 1, n))),
        claimed(Limit(cos(2 * pi * x), x, oo), Limit(1, x, oo)),
        claimed(Le(0, x), Le(0, y)),
    ]
    assert not any(replays(steps))


def test_identities_that_differ_in_a_shared_part_have_one_lemma():
    first, second = (claimed(x * (part + y), x * part + x * y) for part in (exp(y), f(y + 1)))
    assert first.statement == second.statement
