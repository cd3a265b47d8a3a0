"""Bounds on an integral or a sum with no closed form, by comparison with one that has."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import sympy as sp
from flint import fmpq
from mpmath import chebyfit, mp

from theory.core.rules import Theorem
from theory.core.terms import ZERO, Term, bind, make, minus, number
from theory.lemmas.cited import volumes
from theory.lemmas.sums.finite import below_telescoping
from theory.tactics.effort import suggest
from theory.tactics.logic import Unproved, infer
from theory.tactics.search import finders, samples
from theory.tactics.search.building import (
    add,
    as_term,
    eq,
    inverse,
    le,
    mul,
    rewritten,
    to_sympy,
)
from theory.tactics.search.equations import noted
from theory.tactics.search.induction import by_induction
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import flatten

MARGINS = (Fraction(1, 10), Fraction(1, 100), Fraction(1, 1000))


def by_integrands(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Bound the integrand by a constant, another integrand, or a polynomial fitted to it."""
    for side in (0, 1) if goal.op in ("lt", "le") else ():
        integral, other = goal.args[side], goal.args[1 - side]
        if integral.op != "integral":
            continue
        function, a, b = integral.args
        for bound in _bounds(scope, integral, other, above=side == 0):
            order = -1 if side else 1
            f, g = (function, bound)[::order]
            estimate = make("integral", bound, a, b)
            with suppress(Unproved):
                rest = scope.prove(make(goal.op, *(estimate, other)[::order]), 1)
                law = volumes.monotone_integral(f=f, g=g, a=a, b=b).theorem()
                compared = scope.use(law, scope.prove(law.conclusion.args[0], depth))
                return noted(infer(goal, rest, compared), "compare the integrands")
    return None


def _bounds(scope: Scope, integral: Term, other: Term, above: bool) -> Iterator[Term]:
    function, a, b = integral.args
    _, x, body = scope.opening(function)
    if other.op == "integral":
        yield other.args[0]
        return
    yield bind(x, rewritten(mul(other, inverse(minus(b, a)))))
    ends = [samples.estimate(end, {}) for end in (a, b)]

    def value(at: float) -> float | None:
        return samples.estimate(body, {x: fmpq(*float(at).as_integer_ratio())})

    fit = (
        suggest(lambda: chebyfit(lambda at: mp.mpf(value(at)), ends, 7))
        if not integral.free
        else None
    )
    for margin in MARGINS if fit else ():
        polynomial = ZERO
        for c in fit or ():
            polynomial = add(mul(polynomial, x), number(Fraction(f"{float(c):.8g}")))
        yield bind(x, add(polynomial, number(margin if above else -margin)))


def by_integral_test(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Compare each term of a sum with the area over the step before, after or around it."""
    for side in (0, 1) if goal.op in ("lt", "le") else ():
        total, other = goal.args[side], goal.args[1 - side]
        if total.op != "sum":
            continue
        function, low, high = total.args
        _, j, body = scope.opening(function)
        sign = number(-1 if side else 1)  # a lower bound is an upper bound on the negative
        summand = bind(j, mul(sign, body))
        for area in running_areas(mul(sign, body), j):
            law = below_telescoping(s=summand, S=area, m=low, n=high).theorem()
            (inequality,) = flatten(law.conclusion.args[1])
            signed, estimate = inequality.args
            with suppress(Unproved):
                rest = scope.prove(make(goal.op, estimate, mul(sign, other)), depth)
                compared = scope.use(law, scope.prove(law.conclusion.args[0], depth))
                linear = scope.need(eq(signed, mul(sign, total)))
                return noted(infer(goal, rest, compared, linear), "compare each term with an area")
    return None


def running_areas(summand: Term, j: Term) -> Iterator[Term]:
    index, t = to_sympy(j), sp.Dummy(positive=True)
    primitive = next(finders.antiderivatives(to_sympy(summand).subs(index, t), t), None)
    if primitive is None:
        return
    for lag in (1, 0, sp.S.Half):
        if area := as_term(primitive.subs(t, index - lag)):
            yield bind(j, area)


def by_stronger_claim(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Induction carries a bound on a growing sum only if it leaves room for the later terms."""
    total = goal.args[0]
    if goal.op not in ("lt", "le") or total.op != "sum" or not total.args[2].free:
        return None
    opened, j, body = scope.opening(total.args[0])
    t = sp.Dummy(positive=True)
    area = suggest(
        lambda: sp.integrate(
            to_sympy(body).subs(to_sympy(j), t), (t, to_sympy(total.args[2]), sp.oo), conds="none"
        )
    )
    if not (room := as_term(area)):
        return None
    stronger = le(add(total, room), goal.args[1])
    proof = by_induction(scope, stronger, depth) if scope.plausible(stronger) else None
    return proof and infer(goal, proof, scope.need(make(goal.op, ZERO, room)))
